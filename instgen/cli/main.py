"""The `instgen` command. Only the module of the chosen command is imported."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from instgen.cli.signals import OutOfTime, stopped_by_signals
from instgen.errors import UserError

COMMANDS = {
    "prove": "prove or disprove a TPTP problem",
    "check": "verify a printed proof or model",
    "data": "fetch and import the public data sets",
    "corpus": "build, import and describe training corpora",
    "train": "fit gnn2rnn to corpora",
    "overlap": "report how many of the proofs' instances a model guesses, level by level",
    "loop": "prove, learn from the proofs and prove again, keeping the best model",
    "bench": "run provers over problems and count what they solve",
    "report": "write an HTML page of results, training curves and overlap",
    "selfplay": "learn to prove in a logic of Horn rules, with no problems given",
    "components": "build problems with known parts, find the parts, and prove by splitting",
    "beliefs": "weigh sentences by Hintikka trees, conjecture, and learn beliefs by games",
}


def run(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="instgen", description="A first-order prover that finds the right instances."
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(
            name, help=summary, formatter_class=argparse.RawDescriptionHelpFormatter
        )
        if name in arguments[:1]:
            module = import_module(f"instgen.cli.{name}")
            command.description = module.__doc__
            module.configure(command)
    options = parser.parse_args(arguments)
    try:
        with stopped_by_signals():
            return int(module.run(options))
    except BrokenPipeError:
        return 141
    except (UserError, OSError) as error:
        print(f"instgen: {error}", file=sys.stderr)
        return 2
    except (KeyboardInterrupt, OutOfTime):
        return 130


def main() -> None:
    # The matrices of one problem are too small for threads, and `prove` promises one core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    code = run(sys.argv[1:])
    if sys.argv[1] == "prove" or sys.argv[1:3] == ["components", "prove"]:
        # It has flushed its answer; freeing a long search's terms would take longer than the limit.
        os._exit(code)
    sys.exit(code)
