"""Superposition on each part of a problem, then instantiation of the whole with their lemmas."""

from collections.abc import Iterator

from instgen.logic.clauses import Clause
from instgen.proof.certificate import Certificate
from instgen.search.consequences import Consequence, Use, unfolded
from instgen.search.engine import Answer, Engine
from instgen.search.preferences import Preferences
from instgen.search.strategy import Strategy
from instgen.search.task import Task


class Merging(Engine):
    """The parts divide superposition's share of `ticks` between them."""

    def __init__(
        self,
        task: Task,
        parts: list[list[Clause]],
        preferences: Preferences,
        strategy: Strategy,
        ticks: int,
        seed: int,
    ) -> None:
        super().__init__()
        self.task = task
        self.parts = parts
        self._steps = self._search(preferences, strategy, ticks, seed)

    def step(self) -> Answer | None:
        return next(self._steps, None)

    def _search(
        self, preferences: Preferences, strategy: Strategy, ticks: int, seed: int
    ) -> Iterator[Answer | None]:
        task, parts, effort = self.task, self.parts, self.task.effort
        lemmas: dict[Clause, Consequence] = {}
        group = max((clause.group for clause in task.clauses), default=0)
        for part in parts:
            deriving = task.superposition(part, preferences)
            yield from self._steps_of(deriving, preferences.share * ticks / len(parts))
            for lemma in deriving.lemmas(preferences.lemmas // len(parts)):
                clause = Clause(lemma.literals, goal=False)
                clause.group = group = group + 1
                lemmas[clause] = lemma
        loop = task.extended(strategy, list(lemmas)).start(strategy, seed)
        for answer in self._steps_of(loop, float("inf")):
            if isinstance(answer, Certificate):
                own = [it for it in answer.instances if it.clause not in lemmas]
                uses = [
                    Use(lemmas[it.clause], list(it.terms))
                    for it in answer.instances
                    if it.clause in lemmas
                ]
                self.exhausted = True
                yield unfolded(task.signature, own, uses, loop.filler, effort)
            yield None
        self.exhausted = True

    def _steps_of(self, engine: Engine, ticks: float) -> Iterator[Answer | None]:
        start, before = self.task.effort.ticks, self.instance_count
        while not engine.exhausted and self.task.effort.ticks - start < ticks:
            answer = engine.step()
            self.instance_count = before + engine.instance_count
            yield answer
