"""Split and merge (Chvalovský et al.): when an attempt fails, search each component alone, then
try the whole again with the best instances of each."""

from dataclasses import replace
from functools import cached_property
from itertools import count
from pathlib import Path

from gnn2rnn.encoder import Encoder
from instgen.components.detection import Affinities, affinities, load_detector, nearest
from instgen.logic.clauses import Instance
from instgen.prover import prove
from instgen.search.engine import Answer, Engine
from instgen.search.result import Result
from instgen.search.schedule import Schedule, run
from instgen.search.slots import DEFAULT_SLOTS
from instgen.search.strategy import Strategy
from instgen.search.task import Task

_PLAIN_TICKS = 10_000_000  # before each retry
_COUNTS = (2, 3, 4)
_RETRY = [it for it in DEFAULT_SLOTS if it.strategy and it.strategy.scouted]


class _SplitTask(Task):
    """It scouts each component alone. The guide then picks the best of what they found."""

    def __init__(self, whole: Task, detector: Encoder | None) -> None:
        super().__init__(whole.signature, whole.clauses, whole.effort, whole.guide)
        self.detector = detector
        self._splits = count()

    @cached_property
    def _affinities(self) -> Affinities:
        return affinities(self.detector, self.signature, nearest(self.selection), self.effort)

    def scout(self, strategy: Strategy, seed: int) -> list[Instance]:
        parts = _COUNTS[next(self._splits) % len(_COUNTS)]
        labels = self._affinities.labels(parts)
        # Within a part, the clauses that lead to the others look pure.
        strategy = replace(strategy, drop_pure=False, scouted=strategy.scouted // parts)
        found: list[Instance] = []
        for label in sorted(set(labels.values())):
            # The goal goes with each part, since its terms are what the instances are about.
            part = [it for it in nearest(self.selection) if labels.get(it.group, label) == label]
            found += Task(self.signature, part, self.effort).scout(strategy, seed)
        return list({(it.clause, it.terms): it for it in found}.values())


class SplitAndMerge(Engine):
    """Takes turns with the default schedule, and so stays complete."""

    def __init__(self, task: Task, detector: Encoder | None, seed: int) -> None:
        super().__init__()
        self.effort = task.effort
        self.plain = Schedule(task, DEFAULT_SLOTS, seed)
        self.retries = Schedule(_SplitTask(task, detector), _RETRY, seed + 1)

    def step(self) -> Answer | None:
        try:
            return run(self.plain, self.effort, _PLAIN_TICKS) or run(
                self.retries, self.effort, sum(slot.ticks for slot in _RETRY)
            )
        finally:
            self.instance_count = self.plain.instance_count + self.retries.instance_count


def prove_by_splitting(file: Path, detector: Path | None, time_limit: float = 60.0) -> Result:
    encoder = load_detector(detector)
    return prove(
        file, time_limit=time_limit, engine=lambda task, seed: SplitAndMerge(task, encoder, seed)
    )
