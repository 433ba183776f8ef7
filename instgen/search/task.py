"""A clausified problem, prepared once for all the searches that the schedule starts on it."""

from random import Random
from typing import Final, final

from instgen.clausify.redundancy import without_pure, without_subsumed
from instgen.clausify.selection import goal_distances, nearest_clauses
from instgen.logic.clauses import Clause
from instgen.logic.effort import Effort
from instgen.logic.terms import Signature
from instgen.search.guidance import Advice, Guide
from instgen.search.loop import InstantiationLoop
from instgen.search.matching import PlanCache
from instgen.search.queue import Scorer
from instgen.search.strategy import Strategy

_FARTHEST: Final = 15.0
FORMULAS_TO_ADVISE_ON: Final = 128
_MOST_SURPRISE: Final = 7.0


@final
class Task:
    def __init__(
        self,
        signature: Signature,
        clauses: list[Clause],
        effort: Effort,
        guide: Guide | None = None,
        scorer: Scorer | None = None,
    ) -> None:
        self.signature = signature
        self.clauses = clauses
        self.effort = effort
        self.guide = guide
        self.scorer = scorer
        self._advice: Advice | None = None
        self.distances = goal_distances(clauses)
        self.plans = PlanCache()
        self._selected: dict[tuple[int, bool, bool], list[Clause]] = {}

    def selected(
        self, most_formulas: int, drop_pure: bool = True, drop_subsumed: bool = True
    ) -> list[Clause]:
        key = min(most_formulas, len(self.distances)), drop_pure, drop_subsumed
        if key not in self._selected:
            clauses = nearest_clauses(self.clauses, self.distances, most_formulas)
            clauses = without_pure(clauses) if drop_pure else clauses
            clauses = without_subsumed(clauses, self.effort) if drop_subsumed else clauses
            self._selected[key] = clauses
        return self._selected[key]

    def start(self, strategy: Strategy, seed: int) -> InstantiationLoop:
        random = Random(seed)
        clauses = self.clauses
        if not strategy.complete:
            clauses = self.selected(
                strategy.most_formulas, strategy.drop_pure, strategy.drop_subsumed
            )
        noise = {group: strategy.noise * random.random() for group in self.distances}
        costs = {
            clause: noise[clause.group]
            + strategy.per_distance * min(self.distances[clause.group], _FARTHEST)
            for clause in clauses
        }
        advice = self.advice() if strategy.guided else Advice({}, [])
        for clause in clauses:
            surprise = min(advice.surprise.get(clause, _MOST_SURPRISE), _MOST_SURPRISE)
            costs[clause] += strategy.per_surprise * surprise
        loop = InstantiationLoop(
            self.signature, costs, strategy, self.effort, self.plans, self.scorer
        )
        if strategy.seeded:
            loop.seed(advice.guesses)
        return loop

    def advice(self) -> Advice:
        if self._advice is None:
            self._advice = Advice({}, [])
            if self.guide is not None:
                clauses = self.selected(FORMULAS_TO_ADVISE_ON)
                self._advice = self.guide.advise(self.signature, clauses, self.effort)
        return self._advice
