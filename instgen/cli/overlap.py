"""Report how many of the proofs' instances a model guesses at each level, beside random choice.

instgen overlap test.corpus
instgen overlap test.corpus --model my.safetensors --plots figures/
"""

import argparse
from pathlib import Path

from instgen.cli import options as shared
from instgen.learning.guide import SHIPPED
from instgen.learning.overlap import overlap


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpora", type=Path, nargs="+", metavar="CORPUS")
    parser.add_argument("--model", default=SHIPPED, help="default: the shipped model")
    parser.add_argument(
        "--samples", type=shared.count, default=25, help="guesses a clause (default: 25)"
    )
    parser.add_argument("--pointing", action="store_true", help="let guesses be whole ground terms")
    parser.add_argument(
        "--one-step",
        action="store_true",
        help="also ground each level's guesses with constants and call the solver (slow)",
    )
    parser.add_argument("--plots", type=Path, metavar="FOLDER", help="write the two figures here")
    shared.add_seed(parser)
    shared.add_json(parser)


def run(options: argparse.Namespace) -> int:
    report = overlap(
        options.corpora,
        options.model,
        options.samples,
        options.seed,
        options.pointing,
        options.one_step,
    )
    if options.json:
        shared.print_json(report)
    else:
        shared.print_table(report.table())
    if options.plots:
        from instgen.learning.plots import plot_overlap

        plot_overlap(report, options.plots)
    return 0
