"""Split and merge (Chvalovský et al.): when an attempt fails, search each component alone, then
try the whole again with the best instances of each."""

from dataclasses import replace
from itertools import count
from pathlib import Path

from gnn2rnn.encoder import Encoder
from instgen.components.detection import Affinities, affinities, load_detector, nearest
from instgen.logic.clauses import Clause, Instance
from instgen.proof.certificate import Certificate
from instgen.prover import prove
from instgen.search.engine import Answer, Engine
from instgen.search.result import Result
from instgen.search.schedule import Schedule, restarted, run
from instgen.search.slots import DEFAULT_SLOTS, GUIDED
from instgen.search.task import Task

_PLAIN_TICKS = 10_000_000  # before each split
_PART_TICKS = 1_000_000
_MERGED_TICKS = 5_000_000
_BEST_OF_A_PART = 60
_COUNTS = (2, 3, 4)


class SplitAndMerge(Engine):
    """Takes turns with the default schedule, and so stays complete."""

    def __init__(self, task: Task, detector: Encoder | None, seed: int) -> None:
        super().__init__()
        self.task = task
        self.detector = detector
        self.seed = seed
        self.plain = Schedule(task, DEFAULT_SLOTS, seed)
        self._turns = count()
        self._clauses: list[Clause] = []
        self._affinities: Affinities | None = None

    def step(self) -> Answer | None:
        turn, before = next(self._turns), self.plain.instance_count
        try:
            return run(self.plain, self.task.effort, _PLAIN_TICKS) or self._split(turn)
        finally:
            self.instance_count += self.plain.instance_count - before

    def _split(self, turn: int) -> Answer | None:
        task = self.task
        if self._affinities is None:
            self._clauses = nearest(task.selection)
            self._affinities = affinities(self.detector, task.signature, self._clauses, task.effort)
        labels = self._affinities.labels(_COUNTS[turn % len(_COUNTS)])
        best: list[Instance] = []
        for label in sorted(set(labels.values())):
            # The goal goes with each part, since its terms are what the instances are about.
            part = [it for it in self._clauses if labels.get(it.group, label) == label]
            alone = Task(task.signature, part, task.effort, task.guide)
            answer, found = self._attempt(alone, turn, _PART_TICKS, [])
            if answer is not None:
                return answer
            best += found[:_BEST_OF_A_PART]
        return self._attempt(task, turn, _MERGED_TICKS, best)[0]

    def _attempt(
        self, task: Task, turn: int, ticks: int, seeds: list[Instance]
    ) -> tuple[Certificate | None, list[Instance]]:
        """A proof, if any, and the ground instances made, the cheapest first."""
        seed = self.seed * 1_000_003 + turn
        strategy = restarted(GUIDED, seed, 0) if turn >= len(_COUNTS) else GUIDED
        # Within a part, the clauses that lead to the others look pure.
        loop = task.start(replace(strategy, drop_pure=False), seed)
        loop.seed(seeds)
        answer = run(loop, task.effort, ticks)
        self.instance_count += loop.instance_count
        found = [it for it in loop.added if it.terms and it.variable_count() == 0]
        return answer if isinstance(answer, Certificate) else None, found


def prove_by_splitting(file: Path, detector: Path | None, time_limit: float = 60.0) -> Result:
    encoder = load_detector(detector)
    return prove(
        file, time_limit=time_limit, engine=lambda task, seed: SplitAndMerge(task, encoder, seed)
    )
