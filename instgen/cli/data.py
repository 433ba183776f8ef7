"""Fetch a public data set, or import it as TPTP files split by theorem.

instgen data fetch neural-synthesis    (it has the split, which the others need)
instgen data fetch deepmath
instgen data import deepmath           (writes datasets/mizar/train and its siblings)
"""

import argparse
from pathlib import Path

from instgen.cli import options as shared
from instgen.learning.datasets import MANIFEST, fetch, import_dataset


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    fetching = actions.add_parser("fetch", help="clone a data set from its public home")
    importing = actions.add_parser("import", help="write its problems, split by theorem")
    for action in (fetching, importing):
        action.add_argument("name", choices=list(MANIFEST))
        action.add_argument("--root", type=Path, default=Path("datasets"), help="default: datasets")
    fetching.add_argument("--url", help="another git repository with the same layout")
    importing.add_argument("--from", dest="source", type=Path, help="a local copy of the data set")
    importing.add_argument("--lists", type=Path, help="the folder of neural-synthesis's lists")
    importing.add_argument(
        "--hold-out",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="names of problems whose theorems must stay out of training",
    )
    shared.add_json(importing)


def run(options: argparse.Namespace) -> int:
    if options.action == "fetch":
        print(fetch(options.name, options.root, options.url))
        return 0
    counts = import_dataset(
        options.name, options.root, options.source, options.lists, options.hold_out
    )
    if options.json:
        shared.print_json(counts)
    else:
        shared.print_table([(options.root / folder, count) for folder, count in counts.items()])
    return 0
