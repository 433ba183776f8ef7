"""Write one self-contained HTML page from what bench, train and overlap saved.

  instgen report results.jsonl --out report.html
  instgen report results.jsonl --model my.safetensors --overlap overlap.json --out report.html

overlap.json is the output of `instgen overlap --json`.
"""

import argparse
from pathlib import Path

from instgen.errors import UserError
from instgen.report import report


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("results", type=Path, nargs="*", help="files from bench --out")
    for flag in ("--model", "--overlap"):
        parser.add_argument(flag, type=Path, action="append", default=[], help="may repeat")
    parser.add_argument("--out", type=Path, required=True, help="the page to write")
    parser.add_argument("--force", action="store_true", help="replace that file if it exists")


def run(options: argparse.Namespace) -> int:
    if not (options.results or options.model or options.overlap):
        raise UserError("name at least one file of results, model or overlap")
    if options.out.exists() and not options.force:
        raise UserError(f"{options.out} exists; add --force to replace it")
    html = report(options.results, options.model, options.overlap)
    options.out.write_text(html, "utf-8", "replace")
    return 0
