"""Running provers over sets of problems, and counting what each solved."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import median

from instgen.bench.commands import NO_STATUS, Attempt, Run, check_command, packed, run_command
from instgen.bench.problems import find_problems
from instgen.bench.workers import Workers, run_jobs
from instgen.errors import UserError
from instgen.journal import Journal
from instgen.tptp.szs import DISPROVED, PROVED


@dataclass(frozen=True)
class Score:
    problems: int
    proved: int
    disproved: int
    wrong: int
    no_status: int
    median_seconds: float | None

    def __str__(self) -> str:
        notes = {"disproved": self.disproved, "wrong": self.wrong, "no status": self.no_status}
        details = ", ".join(f"{count} {note}" for note, count in notes.items() if count)
        return f"{self.proved + self.disproved}" + (f" ({details})" if details else "")


def bench(
    sources: Sequence[Path],
    provers: Mapping[str, str],
    time_limit: float = 5.0,
    jobs: Workers = 1,
    out: Path | None = None,
) -> list[Run]:
    """Run each prover's command on each problem. With `out`, finished runs are kept and reused.

    In a command `{}` stands for the problem file and `{limit}` for the limit in seconds.
    """
    for name, command in provers.items():
        check_command(name, command)
    attempts = [
        Attempt(name, command, str(source), str(problem), time_limit)
        for source in sources
        for problem in find_problems(source)
        for name, command in provers.items()
    ]
    done: dict[Attempt, Run] = {}
    with ExitStack() as stack:
        save = None
        if out is not None:
            save = stack.enter_context(_journal(out).appending())
            done = {run.attempt: run for run in read_runs(out)}
        missing = [attempt for attempt in dict.fromkeys(attempts) if attempt not in done]
        parcels = (packed(attempt, jobs) for attempt in missing)
        for (attempt, _, _), run in run_jobs(run_command, parcels, len(missing), jobs, "bench"):
            done[attempt] = run or Run(attempt, NO_STATUS, 0.0, None)
            if save is not None:
                save(asdict(done[attempt]))
    return [done[attempt] for attempt in attempts]


def read_runs(path: Path) -> list[Run]:
    try:
        return [Run(Attempt(**it.pop("attempt")), **it) for it in _journal(path).records()]
    except (KeyError, TypeError):
        raise UserError(f"{path} is damaged: it has a record that is no run") from None


def _journal(path: Path) -> Journal:
    return Journal(path, "instgen-results", 1)


def by_set_and_prover(runs: Iterable[Run]) -> dict[str, dict[str, list[Run]]]:
    groups: dict[str, dict[str, list[Run]]] = {}
    for run in runs:
        by_prover = groups.setdefault(run.attempt.problem_set, {})
        by_prover.setdefault(run.attempt.prover, []).append(run)
    return groups


def scores(runs: Iterable[Run]) -> dict[str, dict[str, Score]]:
    """The score of each prover on each problem set."""
    return {
        name: {prover: score(group) for prover, group in by_prover.items()}
        for name, by_prover in by_set_and_prover(runs).items()
    }


def score(runs: list[Run]) -> Score:
    solved = [run for run in runs if run.solved]
    return Score(
        problems=len(runs),
        proved=sum(run.status in PROVED for run in solved),
        disproved=sum(run.status in DISPROVED for run in solved),
        wrong=sum(run.wrong for run in runs),
        no_status=sum(run.status == NO_STATUS for run in runs),
        median_seconds=median(run.seconds for run in solved) if solved else None,
    )
