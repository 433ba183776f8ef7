"""Split and merge (Chvalovský et al.): when an attempt fails, search each component alone, then
try the whole again with the best of what each gave."""

from dataclasses import replace
from functools import cached_property
from itertools import count
from pathlib import Path

from instgen.components.detection import Affinities, Detector, affinities, load_detector, nearest
from instgen.logic.clauses import Clause
from instgen.prover import prove
from instgen.search.engine import Answer, Engine
from instgen.search.merging import Merging
from instgen.search.result import Result
from instgen.search.schedule import Schedule, restarted, run
from instgen.search.slots import DEFAULT_SLOTS, HARD, LARGE, TYPED
from instgen.search.task import Task

_PLAIN_TICKS = 10_000_000  # before each round of retries
_RETRY_TICKS = 4_000_000
_GROWTH_PER_ROUND = 1.5

# A component runs without the goal, as the lemma that it stands for was proved.
_DERIVING = replace(
    TYPED, share=0.25, lemmas=50, rank_of_goal=2.0, predicate=1.6, per_distance=1.0, given=0.08
)
_ELIMINATING = replace(
    _DERIVING, eliminating=True, lemmas=30, variable=0.76, private_term=0.74, public=3.6
)
# How many components, the search of each, and that of the whole.
_RETRIES = [
    (2, _ELIMINATING, HARD),
    (3, _DERIVING, LARGE),
    (2, _DERIVING, HARD),
    (3, _ELIMINATING, LARGE),
    (4, _DERIVING, HARD),
    (4, _ELIMINATING, HARD),
    (2, _DERIVING, LARGE),
    (2, _ELIMINATING, LARGE),
]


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
        turn = next(self._turns)
        rounds, position = divmod(turn, len(_RETRIES))
        growth = _GROWTH_PER_ROUND ** min(rounds, 30)
        if position == 0 and (answer := self._run(self.plain, _PLAIN_TICKS * growth**2)):
            return answer
        parts, preferences, strategy = _RETRIES[position]
        seed, ticks = self.seed * 1_000_003 + turn + 1, round(_RETRY_TICKS * growth)
        strategy = restarted(strategy, seed, rounds)
        retry = Merging(self.task, self._split(parts), preferences, strategy, ticks, seed)
        return self._run(retry, ticks)

    @cached_property
    def _affinities(self) -> Affinities:
        task = self.task
        return affinities(self.detector, task.signature, nearest(task.selection), task.effort)

    def _split(self, parts: int) -> list[list[Clause]]:
        labels = self._affinities.labels(parts)
        split: dict[int, list[Clause]] = {}
        for clause in self.task.clauses:
            if clause.group in labels:
                split.setdefault(labels[clause.group], []).append(clause)
        return list(split.values())

    def _run(self, engine: Engine, ticks: float) -> Answer | None:
        before = engine.instance_count
        try:
            return run(engine, self.task.effort, ticks)
        finally:
            self.instance_count += engine.instance_count - before


def prove_by_splitting(file: Path, detector: Path | None, time_limit: float = 60.0) -> Result:
    loaded = load_detector(detector)
    return prove(
        file, time_limit=time_limit, engine=lambda task, seed: SplitAndMerge(task, loaded, seed)
    )
