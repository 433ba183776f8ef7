"""One HTML page of benchmark results, training curves and overlap."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from gnn2rnn.checkpoint import CheckpointError, load_checkpoint
from instgen.bench import page
from instgen.bench.commands import Run
from instgen.bench.compare import by_set_and_prover, read_runs, score
from instgen.errors import UserError
from instgen.learning.overlap import read_overlap
from instgen.learning.plots import overlap_figures
from instgen.tptp.szs import DISPROVED, PROVED


def report(
    results: Sequence[Path], models: Sequence[Path] = (), overlaps: Sequence[Path] = ()
) -> str:
    """The page's HTML. Where a prover ran on a problem twice at one limit, the last run counts."""
    latest = {
        (
            run.attempt.time_limit,
            run.attempt.problem_set,
            run.attempt.prover,
            run.attempt.problem,
        ): run
        for path in results
        for run in read_runs(path)
    }
    parts: list[str] = []
    with rc_context({"text.parse_math": False}):
        for limit in sorted({key[0] for key in latest}):
            parts += _benchmark([run for key, run in latest.items() if key[0] == limit], limit)
        for path in models:
            parts += [page.text("h2", f"Training of {path.name}"), _training_curve(path)]
        for path in overlaps:
            measured = read_overlap(path)
            parts += [page.text("h2", f"Overlap in {path.name}"), page.table(measured.table())]
            parts += [page.image(it, name) for name, it in overlap_figures(measured).items()]
    return page.page("instgen report", parts)


def _benchmark(runs: list[Run], limit: float) -> Iterator[str]:
    sets = by_set_and_prover(runs)
    provers = list(dict.fromkeys(run.attempt.prover for run in runs))
    rows: list[list[object]] = [["set", "problems", *provers]]
    for name, by_prover in sets.items():
        cells = [score(by_prover[it]) if it in by_prover else "not run" for it in provers]
        rows.append([name, max(map(len, by_prover.values())), *cells])
    yield page.text("h2", f"Solved in {limit:g} s") + page.table(rows)
    for name, by_prover in sets.items():
        yield page.text("h3", name) + _cactus(by_prover, provers, limit)
        yield from _only_one(by_prover)
        yield _disagreements(by_prover)


def _cactus(by_prover: dict[str, list[Run]], provers: list[str], limit: float) -> str:
    figure = Figure((6.4, 4), layout="constrained")
    axes = figure.subplots()
    lines = []
    for prover, runs in by_prover.items():
        seconds = sorted(max(run.seconds, 1e-3) for run in runs if run.solved)
        solved = [*range(1, len(seconds) + 1), len(seconds)]
        lines += axes.plot(solved, [*seconds, limit], color=f"C{provers.index(prover)}")
    axes.set(xlabel="problems solved", ylabel="seconds for each", yscale="log")
    axes.yaxis.set_major_formatter("{x:g}")
    axes.yaxis.set_minor_formatter("")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.legend(lines, list(by_prover))
    return page.image(figure, "problems solved against time")


def _only_one(by_prover: dict[str, list[Run]]) -> Iterator[str]:
    solved = {
        prover: {run.attempt.problem for run in runs if run.solved}
        for prover, runs in by_prover.items()
    }
    for prover, problems in solved.items():
        others = [it for other, it in solved.items() if other != prover]
        if others and (alone := sorted(problems.difference(*others))):
            names = ", ".join(Path(problem).name for problem in alone)
            yield page.folded(f"Only {prover} solved {len(alone)}", names)


def _disagreements(by_prover: dict[str, list[Run]]) -> str:
    claims: dict[str, dict[str | None, str | None]] = {}  # the header's are filed under None
    for prover, runs in by_prover.items():
        for run in runs:
            claims.setdefault(run.attempt.problem, {None: run.expected})[prover] = run.status
    rows = [
        [Path(problem).name, *(said.get(it) or "" for it in (None, *by_prover))]
        for problem, said in claims.items()
        if PROVED.intersection(said.values()) and DISPROVED.intersection(said.values())
    ]
    if not rows:
        return page.text("p", "No answer contradicts another or a problem's header.")
    return page.table([["disagreement", "header", *by_prover], *rows])


def _training_curve(path: Path) -> str:
    figure = Figure((6.4, 4), layout="constrained")
    axes = figure.subplots()
    try:
        history = load_checkpoint(path)[2]["history"]
        for kind in ("training", "validation"):
            losses = [epoch[f"{kind}_loss"] for epoch in history]
            axes.plot(range(1, len(losses) + 1), losses, marker=".", label=kind)
    except CheckpointError as error:
        raise UserError(str(error)) from None
    except (KeyError, TypeError):
        raise UserError(f"{path} holds no training history") from None
    axes.set(xlabel="epoch", ylabel="loss for each proof")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.legend()
    return page.image(figure, "loss by epoch")
