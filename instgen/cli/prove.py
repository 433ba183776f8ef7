"""Prove or disprove a TPTP problem, and print its SZS status.

  instgen prove problem.p --proof
  instgen prove problem.p --engine guess --model my.safetensors --time-limit 5

Exit code: 0 with an answer, 1 without, 2 for bad input.
"""

import argparse
import sys
from collections.abc import Callable
from typing import get_args

from instgen.cli import options as shared
from instgen.cli.signals import OutOfTime, stopped_by_signals
from instgen.prover import EngineName, prove
from instgen.search.result import Result
from instgen.tptp.reader import problem_name, read_text
from instgen.tptp.szs import DISPROVED, PROVED, ProblemError, Status

_GRACE_SECONDS = 0.1  # after which an alarm ends even a wait for input
_BAD_INPUT = (Status.SYNTAX_ERROR, Status.INPUT_ERROR, Status.INAPPROPRIATE)


def sample_counts(text: str) -> list[int]:
    return [shared.count(part) for part in text.split(",")]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", help="a problem in FOF, CNF, TFF or TCF, or - for standard input")
    shared.add_time_limit(parser, 60)
    parser.add_argument("--memory-limit", type=shared.positive, default=float("inf"), metavar="MB")
    parser.add_argument("--proof", action="store_true", help="print the proof or model")
    parser.add_argument(
        "--explain", action="store_true", help="list the axioms used, and with which values"
    )
    parser.add_argument(
        "--engine",
        choices=get_args(EngineName),
        default="auto",
        help="the whole schedule (default), the same with the model first, plain Inst-Gen, "
        "guess-and-SAT alone, or the connection prover",
    )
    shared.add_model(parser, "--model", "shipped", "that guides the search")
    parser.add_argument(
        "--samples",
        type=sample_counts,
        metavar="N,N",
        help="guess once, with at most this many instances a clause at each level",
    )
    shared.add_tableau_options(parser)
    shared.add_seed(parser)
    shared.add_jobs(parser, 1)
    shared.add_json(parser)


def _prove(options: argparse.Namespace) -> Result:
    piped = options.file == "-"
    return prove(
        None if piped else options.file,
        text=read_text(0) if piped else None,
        time_limit=options.time_limit,
        memory_limit=options.memory_limit,
        engine=options.engine,
        model=options.model,
        samples=options.samples,
        seed=options.seed,
        jobs=options.jobs,
        evidence=options.proof or options.explain,
        search=options.search,
        inferences=options.inferences,
    )


def run(options: argparse.Namespace) -> int:
    file = "input" if options.file == "-" else options.file
    return answer(options, file, lambda: _prove(options), options.explain)


def answer(
    options: argparse.Namespace, file: str, attempt: Callable[[], Result], explain: bool = False
) -> int:
    """Run the attempt under the time limit, print its result, and give the exit code."""
    name = problem_name(file)
    try:
        with stopped_by_signals(options.time_limit + _GRACE_SECONDS):
            result = attempt()
    except KeyboardInterrupt:
        result = Result(Status.USER, name)
    except OutOfTime:
        result = Result(Status.TIMEOUT, name)
    except ProblemError as error:
        result = Result(error.status, name, str(error))
    if options.json:
        shared.print_json(result)
    else:
        explanation = result.explanation() if explain else ""
        print(result.szs(options.proof) + explanation, end="", flush=True)
    if result.reason:
        print(f"instgen: {result.reason}", file=sys.stderr)
    return 0 if result.status in PROVED | DISPROVED else 2 if result.status in _BAD_INPUT else 1
