"""Verify a proof or finite model that `instgen prove --proof` printed, clausification included.

  instgen prove problem.p --proof > answer.tstp
  instgen check problem.p answer.tstp

Exit code: 0 if it holds, 1 if not, 2 for a file that cannot be read.
"""

import argparse

from instgen.cli import options as shared
from instgen.proof.checker import CheckError
from instgen.prover import check


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("problem")
    parser.add_argument("proof")
    shared.add_time_limit(parser, 600)


def run(options: argparse.Namespace) -> int:
    try:
        print(f"Verified: {check(options.problem, options.proof, options.time_limit)}")
    except CheckError as error:
        print(f"Not verified: {error}")
        return 1
    return 0
