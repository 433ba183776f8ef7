"""Running provers as commands over sets of problems, and counting what each solved."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import median

from instgen.bench.problems import find_problems
from instgen.bench.workers import run_jobs
from instgen.errors import UserError
from instgen.journal import Journal
from instgen.tptp.szs import DISPROVED, PROVED, Status

OWN_COMMAND = f"{shlex.quote(sys.executable)} -m instgen prove --time-limit {{limit}} {{}}"
NO_STATUS = "NoStatus"


@dataclass(frozen=True)
class Attempt:
    prover: str
    command: str
    problem_set: str
    problem: str
    time_limit: float


@dataclass(frozen=True)
class Run:
    attempt: Attempt
    status: str
    seconds: float
    expected: str | None

    @property
    def wrong(self) -> bool:
        """Whether the answer contradicts the problem's own `% Status` header."""
        return (self.status in PROVED and self.expected in DISPROVED) or (
            self.status in DISPROVED and self.expected in PROVED
        )


@dataclass(frozen=True)
class Score:
    problems: int
    proved: int
    disproved: int
    wrong: int
    no_status: int
    median_seconds: float | None


def bench(
    sources: Sequence[Path],
    provers: Mapping[str, str],
    time_limit: float = 5.0,
    jobs: int = 1,
    out: Path | None = None,
) -> list[Run]:
    """Run each prover's command on each problem. With `out`, finished runs are kept and reused.

    In a command `{}` stands for the problem file and `{limit}` for the limit in seconds.
    """
    for name, command in provers.items():
        _check_command(name, command)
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
            journal = Journal(out, "instgen-results", 1)
            save = stack.enter_context(journal.appending())
            for record in journal.records():
                attempt = Attempt(**record.pop("attempt"))
                done[attempt] = Run(attempt, **record)
        missing = [attempt for attempt in attempts if attempt not in done]
        for attempt, run in run_jobs(_run, missing, jobs, "bench"):
            done[attempt] = run or Run(attempt, NO_STATUS, 0.0, None)
            if save is not None:
                save(asdict(done[attempt]))
    return [done[attempt] for attempt in attempts]


def scores(runs: Iterable[Run]) -> dict[str, dict[str, Score]]:
    """The score of each prover on each problem set."""
    groups: dict[str, dict[str, list[Run]]] = {}
    for run in runs:
        by_prover = groups.setdefault(run.attempt.problem_set, {})
        by_prover.setdefault(run.attempt.prover, []).append(run)
    return {
        name: {prover: _score(group) for prover, group in by_prover.items()}
        for name, by_prover in groups.items()
    }


def _score(runs: list[Run]) -> Score:
    solved = [run for run in runs if run.status in PROVED | DISPROVED and not run.wrong]
    return Score(
        problems=len(runs),
        proved=sum(run.status in PROVED for run in solved),
        disproved=sum(run.status in DISPROVED for run in solved),
        wrong=sum(run.wrong for run in runs),
        no_status=sum(run.status == NO_STATUS for run in runs),
        median_seconds=median(run.seconds for run in solved) if solved else None,
    )


def _check_command(name: str, command: str) -> None:
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise UserError(f"the command of {name}: {error}") from None
    if "{}" not in command:
        raise UserError(f"the command of {name} needs {{}} where the problem file goes")
    if shutil.which(words[0]) is None:
        raise UserError(f"the command of {name} starts with {words[0]}, which is not a program")


def _run(attempt: Attempt) -> Run:
    problem = Path(attempt.problem).absolute()
    words = [
        word.replace("{limit}", f"{attempt.time_limit:g}").replace("{}", str(problem))
        for word in shlex.split(attempt.command)
    ]
    start = time.monotonic()
    with subprocess.Popen(
        words,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    ) as process:
        try:
            output, _ = process.communicate(timeout=attempt.time_limit)
            answers = re.findall(rb"SZS status (\w+)", output)
            status = answers[-1].decode() if answers else NO_STATUS
        except subprocess.TimeoutExpired:
            status = Status.TIMEOUT
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    seconds = round(time.monotonic() - start, 4)
    header = re.search(rb"^% Status\s*:\s*(\w+)", problem.read_bytes(), re.MULTILINE)
    return Run(attempt, status, seconds, header[1].decode() if header else None)
