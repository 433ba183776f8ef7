"""Run provers over folders or lists of problems, and print what each solved.

  instgen bench problems/ --time-limit 5
  instgen bench problems/ --out results.jsonl --prover instgen \\
      --prover 'E=eprover --auto-schedule -s --cpu-limit={limit} {}'

In a command {} is the problem and {limit} the time limit. It must print an SZS status.
"""

import argparse
from pathlib import Path

from instgen.bench.commands import OWN_COMMAND
from instgen.bench.compare import bench, scores
from instgen.cli import options as shared
from instgen.errors import UserError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", type=Path, nargs="+", metavar="PATH")
    parser.add_argument(
        "--prover",
        action="append",
        metavar="NAME=COMMAND",
        help="may repeat; `instgen` alone, the default, is this prover",
    )
    parser.add_argument("--out", type=Path, help="keep each run in this file, and resume from it")
    shared.add_time_limit(parser, 5)
    shared.add_workers(parser)
    shared.add_json(parser)


def run(options: argparse.Namespace) -> int:
    provers: dict[str, str] = {}
    for entry in options.prover or ["instgen"]:
        name, _, command = entry.partition("=")
        if name in provers or not (command or name == "instgen"):
            raise UserError(f"--prover {entry}: write NAME=COMMAND, with each name once")
        provers[name] = command or OWN_COMMAND
    runs = bench(options.paths, provers, options.time_limit, shared.workers(options), options.out)
    table = scores(runs)
    if options.json:
        shared.print_json(table)
        return 0
    rows = [[name, next(iter(row.values())).problems, *row.values()] for name, row in table.items()]
    shared.print_table([[f"solved in {options.time_limit:g} s", "problems", *provers], *rows])
    for run in runs:
        if run.wrong:
            attempt = run.attempt
            print(f"{attempt.prover} says {run.status} for {attempt.problem}, not {run.expected}")
    return 0
