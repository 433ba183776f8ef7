"""Running a schedule: many short searches instead of one long one.

The slots repeat, each time for longer. Heuristic searches restart with more axioms and with fresh
noise on their weights and clause costs. The complete search and the model finder go on where they
stopped, so the whole is complete.
"""

from dataclasses import replace
from itertools import count
from typing import Final, final

from instgen.logic.effort import Effort
from instgen.search.engine import Answer, Engine
from instgen.search.merging import Merging
from instgen.search.model_finder import ModelFinder
from instgen.search.slots import Slot
from instgen.search.strategy import Strategy
from instgen.search.task import Task
from instgen.search.variation import shaken

_GROWTH_PER_PASS: Final = 2
_NOISE_ON_RESTART: Final = 1.5
_SPREAD_ON_RESTART: Final = 0.4
_TICKS_TO_TAKE_A_CLAUSE: Final = 1000


@final
class Schedule(Engine):
    """Of `workers` processes, number `worker` runs every `workers`-th restart."""

    def __init__(
        self, task: Task, slots: list[Slot], seed: int, worker: int = 0, workers: int = 1
    ) -> None:
        super().__init__()
        self.task = task
        self.slots = slots
        self.seed = seed
        self.worker = worker
        self.workers = workers
        self._turns = count()
        self._lasting: dict[bool, Engine] = {}  # by whether it is the model finder

    def step(self) -> Answer | None:
        turn = next(self._turns)
        passes, position = divmod(turn, len(self.slots))
        slot = self.slots[position]
        ticks = slot.ticks * _GROWTH_PER_PASS ** min(passes, 20)
        engine = self._engine(slot, ticks, turn, passes)
        self.task.effort.check()
        if engine is None:
            return None
        before = engine.instance_count
        try:
            return run(engine, self.task.effort, ticks)
        finally:
            self.instance_count += engine.instance_count - before

    def _engine(self, slot: Slot, ticks: int, turn: int, passes: int) -> Engine | None:
        task, strategy, preferences = self.task, slot.strategy, slot.preferences
        seed = self.seed * 1_000_003 + turn
        if strategy is None or strategy.complete:
            finds_models = strategy is None
            if (1 + finds_models) % self.workers != self.worker:
                return None
            # These two take every clause, so on a large theory they wait for a longer turn.
            if ticks < _TICKS_TO_TAKE_A_CLAUSE * len(task.clauses):
                return None
            if finds_models not in self._lasting:
                self._lasting[finds_models] = (
                    ModelFinder(task.clauses, task.effort)
                    if strategy is None
                    else task.start(strategy, seed)
                )
            return self._lasting[finds_models]
        if turn % self.workers != self.worker or (strategy.advice_round and task.guide is None):
            return None
        if slot.widest < task.width:
            return None
        if passes > 0 or self.seed != 0:
            strategy = restarted(strategy, seed, passes)
            preferences = preferences and shaken(preferences, seed, _SPREAD_ON_RESTART)
        if preferences is not None:
            whole = task.selected(preferences.most_formulas * (1 + passes))
            return Merging(task, [whole], preferences, strategy, ticks, seed)
        return task.start(strategy, seed)


def restarted(strategy: Strategy, seed: int, passes: int) -> Strategy:
    strategy = shaken(strategy, seed, _SPREAD_ON_RESTART)
    most = strategy.most_formulas * (1 + passes)
    return replace(strategy, noise=_NOISE_ON_RESTART, most_formulas=most)


def run(engine: Engine, effort: Effort, ticks: float = float("inf")) -> Answer | None:
    """Step an engine until it answers, runs out of things to try, or has had its ticks."""
    start = effort.ticks
    while not engine.exhausted and effort.ticks - start < ticks:
        answer = engine.step()
        if answer is not None:
            return answer
    return None
