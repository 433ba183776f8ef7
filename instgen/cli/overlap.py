"""Report how many of the proofs' instances a model guesses at each level, beside random choice.

instgen overlap test.corpus
instgen overlap test.corpus --model my.safetensors --plots figures/
"""

import argparse
from pathlib import Path

from instgen.cli import options as shared
from instgen.learning.guide import SHIPPED
from instgen.learning.overlap import Share, overlap


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpora", type=Path, nargs="+", metavar="CORPUS")
    parser.add_argument("--model", default=SHIPPED, help="default: the shipped model")
    parser.add_argument(
        "--samples", type=shared.count, default=25, help="guesses a clause (default: 25)"
    )
    parser.add_argument("--plots", type=Path, metavar="FOLDER", help="write the two figures here")
    shared.add_seed(parser)
    shared.add_json(parser)


def run(options: argparse.Namespace) -> int:
    report = overlap(options.corpora, options.model, options.samples, options.seed)
    if options.json:
        shared.print_json(report)
    else:
        levels = zip(report.model.levels, report.random.levels, strict=True)
        shared.print_table(
            [
                ["level", "problems", "overlap", "random", "all guessed", "random"],
                *(_row(str(level), *pair) for level, pair in enumerate(levels)),
                _row("all", report.model.coverage, report.random.coverage),
            ]
        )
    if options.plots:
        from instgen.learning.plots import plot_overlap

        plot_overlap(report, options.plots)
    return 0


def _row(name: str, model: Share, random: Share) -> list[object]:
    shares = (model.mean, random.mean, model.full, random.full)
    return [name, model.problems, *(f"{share:.1%}" for share in shares)]
