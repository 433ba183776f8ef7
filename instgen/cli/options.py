"""Options and output that several commands share."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from gnn2rnn import SHIPPED_WEIGHTS


def positive(text: str) -> float:
    if not float(text) > 0:
        raise ValueError
    return float(text)


def count(text: str) -> int:
    if int(text) < 1:
        raise ValueError
    return int(text)


def share(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise ValueError
    return float(text)


def natural(text: str) -> int:
    if int(text) < 0:
        raise ValueError
    return int(text)


def add_numbers(
    parser: argparse.ArgumentParser, **numbers: tuple[Callable[[str], float], float | None, str]
) -> None:
    """An option for each name, with its type, default and meaning."""
    for name, (kind, default, meaning) in numbers.items():
        flag, note = "--" + name.replace("_", "-"), f"{meaning} (default: %(default)s)"
        parser.add_argument(flag, type=kind, default=default, metavar="N", help=note)


def add_time_limit(parser: argparse.ArgumentParser, default: float) -> None:
    parser.add_argument(
        "--time-limit",
        type=positive,
        default=default,
        metavar="S",
        help="seconds of wall time for a problem (default: %(default)g)",
    )


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def add_jobs(parser: argparse.ArgumentParser, default: int | None = None) -> None:
    parser.add_argument(
        "--jobs",
        type=count,
        default=default or _usable_cores(),
        metavar="N",
        help="processes to use (default: %(default)s)",
    )


def add_workers(parser: argparse.ArgumentParser) -> None:
    add_jobs(parser)
    parser.add_argument(
        "--scheduler", metavar="ADDRESS", help="use this Dask cluster instead of local processes"
    )


def workers(options: argparse.Namespace) -> int | str:
    chosen: int | str = options.scheduler or options.jobs
    return chosen


def add_seed(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=natural, default=0, metavar="N", help="for random choices")


def add_model(
    parser: argparse.ArgumentParser,
    flag: str,
    default: str,
    purpose: str,
    shipped: str = SHIPPED_WEIGHTS,
) -> None:
    named = {"none": None, "shipped": shipped}
    parser.add_argument(
        flag,
        dest="model",
        type=lambda text: named.get(text, text),
        default=default,
        metavar="PATH|shipped|none",
        help=f"the model {purpose} (default: {default})",
    )


def add_validation(parser: argparse.ArgumentParser, metavar: str, examples: str) -> None:
    parser.add_argument(
        "--validation",
        type=Path,
        action="append",
        default=[],
        metavar=metavar,
        help=f"default: a twentieth of the {examples}",
    )


def add_settings(parser: argparse.ArgumentParser) -> None:
    from gnn2rnn.encoder import Architecture
    from gnn2rnn.settings import ADAPTING_RATE, FRESH_RATE, Settings

    parser.add_argument("--device", choices=["cpu", "cuda"], help="default: CUDA if there is one")
    add_numbers(
        parser,
        epochs=(count, Settings.epochs, "passes over the data"),
        batch=(count, Settings.batch, "examples a step"),
        width=(count, Architecture.width, "of the network"),
        layers=(count, Architecture.layers, "of the network"),
    )
    parser.add_argument(
        "--learning-rate",
        type=positive,
        help=f"default: {FRESH_RATE:g}, or {ADAPTING_RATE:g} when starting from a model",
    )
    add_seed(parser)


def add_tableau_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--search",
        choices=["learned", "policy", "value", "uct", "deepening"],
        default="learned",
        help="for the tableau engine: UCT with the model (default), with half of it or with none; "
        "or iterative deepening",
    )
    parser.add_argument(
        "--inferences", type=count, metavar="N", help="for the tableau engine: its budget"
    )


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON instead of text")


def print_json(value: object) -> None:
    import json
    from dataclasses import asdict

    print(json.dumps(value, indent=2, default=asdict), flush=True)


def print_either(options: argparse.Namespace, value: object, text: str) -> None:
    if options.json:
        print_json(value)
    else:
        print(text)


def print_table(rows: Sequence[Sequence[object]]) -> None:
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for first, *rest in cells:
        print(first.ljust(widths[0]), *map(str.rjust, rest, widths[1:]), sep="  ")
