"""Split and merge (Chvalovský et al.): when an attempt fails, search each component alone, then
try the whole again with the best instances of each."""

from dataclasses import replace
from functools import cached_property
from itertools import count
from pathlib import Path

from instgen.components.detection import Detector, affinities, load_detector, nearest
from instgen.logic.clauses import Instance
from instgen.prover import prove
from instgen.search.engine import Answer, Engine
from instgen.search.result import Result
from instgen.search.schedule import Schedule, run
from instgen.search.slots import DEFAULT_SLOTS, GUIDED
from instgen.search.strategy import Strategy
from instgen.search.task import Task

_PLAIN_TICKS = 10_000_000  # before each retry
_FIRST_OF_A_PART = 25
_COUNTS = (2, 3, 4)
_RETRY = [it for it in DEFAULT_SLOTS if it.strategy and it.strategy.scouted]


class _SplitTask(Task):
    """Its scouts are the searches of the components. The guide picks the best of what they find."""

    def __init__(self, whole: Task, detector: Detector | None) -> None:
        super().__init__(whole.signature, whole.clauses, whole.effort, whole.guide)
        self.found: list[Instance] = []
        self._nearest = nearest(self.selection)
        self._affinities = affinities(detector, self.signature, self._nearest, self.effort)

    def split(self, parts: int, seed: int) -> None:
        labels = self._affinities.labels(parts)
        # Within a part, the clauses that lead to the others look pure.
        strategy = replace(GUIDED, drop_pure=False, scouted=_FIRST_OF_A_PART)
        found: list[Instance] = []
        for label in sorted(set(labels.values())):
            # The goal goes with each part, since its terms are what the instances are about.
            part = [it for it in self._nearest if labels.get(it.group, label) == label]
            found += Task(self.signature, part, self.effort).scout(strategy, seed)
        self.found = list({(it.clause, it.terms): it for it in found}.values())

    def scout(self, strategy: Strategy, seed: int) -> list[Instance]:
        return self.found


class SplitAndMerge(Engine):
    """Takes turns with the default schedule, and so stays complete."""

    def __init__(self, task: Task, detector: Detector | None, seed: int) -> None:
        super().__init__()
        self.task = task
        self.detector = detector
        self.seed = seed
        self.plain = Schedule(task, DEFAULT_SLOTS, seed)
        self._turns = count()

    def step(self) -> Answer | None:
        return self._run(self.plain, _PLAIN_TICKS) or self._retry(next(self._turns))

    @cached_property
    def _merged(self) -> _SplitTask:
        return _SplitTask(self.task, self.detector)

    def _retry(self, turn: int) -> Answer | None:
        seed = self.seed * 1_000_003 + turn + 1
        self._merged.split(_COUNTS[turn % len(_COUNTS)], seed)
        return self._run(Schedule(self._merged, _RETRY, seed), sum(it.ticks for it in _RETRY))

    def _run(self, schedule: Schedule, ticks: int) -> Answer | None:
        before = schedule.instance_count
        try:
            return run(schedule, self.task.effort, ticks)
        finally:
            self.instance_count += schedule.instance_count - before


def prove_by_splitting(file: Path, detector: Path | None, time_limit: float = 60.0) -> Result:
    loaded = load_detector(detector)
    return prove(
        file, time_limit=time_limit, engine=lambda task, seed: SplitAndMerge(task, loaded, seed)
    )
