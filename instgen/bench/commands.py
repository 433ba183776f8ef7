"""One prover command on one problem, under a limit of wall time."""

import os
import re
import shlex
import signal
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from instgen.bench.parcels import Parcel
from instgen.bench.workers import Workers, end_with_parent
from instgen.errors import UserError
from instgen.tptp.reader import read_text
from instgen.tptp.szs import DISPROVED, PROVED, ProblemError, Status

OWN_COMMAND = "instgen prove --time-limit {limit} {}"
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

    @property
    def solved(self) -> bool:
        return self.status in PROVED | DISPROVED and not self.wrong


def check_command(name: str, command: str) -> None:
    try:
        shlex.split(command)
    except ValueError as error:
        raise UserError(f"the command of {name}: {error}") from None
    if "{}" not in command:
        raise UserError(f"the command of {name} needs {{}} where the problem file goes")


def packed(attempt: Attempt, workers: Workers) -> tuple[Attempt, Parcel, dict[str, Path]]:
    """With the files that the command's arguments name, such as a model."""
    words = shlex.split(attempt.command)[1:]
    named = {word: Path(word).absolute() for word in words if os.path.isfile(word)}
    return attempt, Parcel(workers, Path(attempt.problem), *named.values()), named


def run_command(job: tuple[Attempt, Parcel, dict[str, Path]]) -> Run:
    attempt, parcel, named = job
    with parcel.opened() as place:
        problem = place.path(parcel.problem)
        program, *words = (
            place.path(named[word])
            if word in named
            else word.replace("{limit}", f"{attempt.time_limit:g}").replace("{}", problem)
            for word in shlex.split(attempt.command)
        )
        # `instgen` is this installation, whether or not it is on the PATH.
        start = [sys.executable, "-m", "instgen"] if program == "instgen" else [program]
        environment = os.environ | ({"TPTP": place.library} if place.library else {})
        status, seconds = _status([*start, *words], environment, attempt)
        return Run(attempt, status, round(seconds, 4), _expected(problem))


def _status(words: list[str], environment: dict[str, str], attempt: Attempt) -> tuple[str, float]:
    start = time.monotonic()
    try:
        process = subprocess.Popen(
            words,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment,
            start_new_session=True,
            preexec_fn=end_with_parent,
        )
    except OSError as error:
        raise UserError(f"{attempt.prover}: cannot run {words[0]}: {error.strerror}") from None
    with process:
        try:
            output, _ = process.communicate(timeout=attempt.time_limit)
            answers = re.findall(rb"SZS status (\w+)", output)
            return answers[-1].decode() if answers else NO_STATUS, time.monotonic() - start
        except subprocess.TimeoutExpired:
            return Status.TIMEOUT, time.monotonic() - start
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def _expected(problem: str) -> str | None:
    with suppress(ProblemError):
        if header := re.search(r"^\ufeff?% Status\s*:\s*(\w+)", read_text(problem), re.MULTILINE):
            return header[1]
    return None
