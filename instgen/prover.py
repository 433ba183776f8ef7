"""Proving and checking from Python. The commands are thin layers over these functions."""

import os
import time
from collections.abc import Callable, Sequence
from typing import Literal, get_args

from instgen.clausify.clausifier import clausify
from instgen.learning.guide import SHIPPED, Model, load_model
from instgen.logic.effort import Effort
from instgen.logic.steps import Problem
from instgen.proof.checker import CheckError, check_refutation
from instgen.proof.finite_model import check_model
from instgen.proof.interpretation import read_model
from instgen.proof.tstp import read_derivation, read_evidence
from instgen.search.engine import Engine
from instgen.search.queue import Scorer
from instgen.search.result import Result
from instgen.search.runtime import proving_runtime
from instgen.search.schedule import Schedule, run
from instgen.search.slots import DEFAULT_SLOTS, GUIDED_SLOTS, INST_GEN, SEEDED_INST_GEN
from instgen.search.source import SourceMaker
from instgen.search.task import Task
from instgen.search.verdict import checked_result, status_of
from instgen.tptp.reader import parse_problem, problem_name, read_problem, read_text
from instgen.tptp.szs import ProblemError, Status

PathLike = str | os.PathLike[str]
EngineName = Literal["auto", "guided", "instgen", "guess", "tableau"]
_WHY_IT_ENDED = {
    "guess": "the guesses are not contradictory",
    "tableau": "no tableau closed within the inferences allowed",
}


def prove(
    path: PathLike | None = None,
    *,
    text: str | None = None,
    time_limit: float = 60.0,
    memory_limit: float = float("inf"),
    engine: EngineName | Callable[[Task, int], Engine] = "auto",
    model: Model | PathLike | None = SHIPPED,
    samples: Sequence[int] | None = None,
    scorer: Scorer | None = None,
    sources: Sequence[SourceMaker] = (),
    seed: int = 0,
    jobs: int = 1,
    evidence: bool = True,
    search: str = "learned",
    inferences: int | None = None,
) -> Result:
    """Prove or disprove the TPTP problem in the file `path`, or in `text`.

    A problem that cannot be read gives a status and a reason; a bad `model` raises UserError.
    `samples` makes the guess engine run once, with that many guesses a clause at each level.
    `search` and `inferences` are for the tableau engine. An engine of one's own is a function of
    the task and a seed.
    """
    if (path is None) == (text is None):
        raise ValueError("give either a path or text")
    if not callable(engine) and engine not in get_args(EngineName):
        raise ValueError(f"there is no engine named {engine}")
    start = time.monotonic()
    file = "input" if path is None else os.fspath(path)
    name = problem_name(file)
    effort = Effort(time_limit, memory_limit)
    why_it_ended = _WHY_IT_ENDED.get(str(engine), "")
    if engine == "tableau":
        from instgen.tableau.engine import tableau_engine

        guidance = model.path if isinstance(model, Model) else model
        engine, model = tableau_engine(guidance, search, inferences), None
    guide = model if model is None or isinstance(model, Model) else load_model(model)

    def attempt(problem: Problem, task: Task, worker: int) -> Result:
        running: Engine
        if engine == "guess":
            from instgen.learning.guessing import GuessAndSat

            guesser = None if guide is None else guide.guesser()
            running = GuessAndSat(task, guesser, samples, seed + worker)
        elif callable(engine):
            running = engine(task, seed + worker)
        elif engine == "instgen":
            running = task.start(INST_GEN if guide is None else SEEDED_INST_GEN, seed)
        else:
            slots = GUIDED_SLOTS if engine == "guided" else DEFAULT_SLOTS
            running = Schedule(task, slots, seed, worker, jobs)

        def conclude() -> Result:
            if (answer := run(running, effort)) is None:
                return Result(Status.GAVE_UP, name, why_it_ended)
            return checked_result(problem, answer, effort, evidence)

        result = _within_limits(conclude, name)
        result.instances_tried = running.instance_count
        return result

    def solve() -> Result:
        problem = read_problem(file, effort) if text is None else parse_problem(text, file, effort)
        task = Task(problem.signature, clausify(problem, effort), effort, guide, scorer, sources)
        if jobs == 1 or engine == "instgen":
            return attempt(problem, task, 0)
        from instgen.search.race import race

        return race(lambda worker: attempt(problem, task, worker), jobs, name)

    with proving_runtime():
        result = _within_limits(solve, name)
    result.seconds = time.monotonic() - start
    return result


def _within_limits(work: Callable[[], Result], name: str) -> Result:
    try:
        return work()
    except TimeoutError:
        return Result(Status.TIMEOUT, name)
    except MemoryError:
        return Result(Status.MEMORY_OUT, name)
    except ProblemError as error:
        return Result(error.status, name, str(error))
    except CheckError as error:
        return Result(Status.GAVE_UP, name, f"a bug: the checker refused the answer, as {error}")


def check(problem_path: PathLike, evidence_path: PathLike, time_limit: float = 600.0) -> Status:
    """The status that a printed proof or model establishes. Raises UserError if it does not."""
    effort = Effort(time_limit)
    file = os.fspath(evidence_path)
    with proving_runtime():
        try:
            problem = read_problem(os.fspath(problem_path), effort)
            text = read_text(file)
            if "% SZS output start Saturation" in text:
                raise CheckError(
                    f"{file} holds a saturation; only proofs and models can be checked"
                )
            statements = read_evidence(text, file, problem.signature)
            last = statements[-1]
            if last.role == "interpretation" and last.formula is not None:
                check_model(problem, read_model(problem, last.formula), effort)
                return status_of(problem, refuted=False)
            check_refutation(problem, read_derivation(statements), effort)
            return status_of(problem, refuted=True)
        except TimeoutError:
            raise CheckError(f"the check did not end within {time_limit:g} s") from None
