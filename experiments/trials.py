"""Single strategies on single problems, in ticks, so that a busy machine does not matter."""

from functools import cache
from math import inf
from pathlib import Path
from time import monotonic

from instgen.clausify.clausifier import clausify
from instgen.learning.guide import load_model
from instgen.logic.effort import Effort
from instgen.search.preferences import Preferences
from instgen.search.runtime import deep_recursion
from instgen.search.schedule import run
from instgen.search.strategy import Strategy
from instgen.search.task import Task
from instgen.tptp.reader import read_problem

guide = cache(load_model)


def load(problem: Path, model: str | None = None, **clausification: bool) -> Task:
    with deep_recursion():
        read = read_problem(str(problem))
        clauses = clausify(read, **clausification)
        return Task(read.signature, clauses, Effort(), guide(model) if model else None)


def ticks_to_solve(task: Task, strategy: Strategy | Preferences, budget: float) -> int | None:
    task.effort.deadline = monotonic() + 2 + budget * 1e-7
    try:
        with deep_recursion():
            if isinstance(strategy, Preferences):
                engine = task.superposition(task.selected(strategy.most_formulas), strategy)
            else:
                engine = task.start(strategy, 0)
            start = task.effort.ticks
            return run(engine, task.effort, budget) and task.effort.ticks - start + 1
    except TimeoutError:
        return None
    finally:
        task.effort.deadline = inf
