"""A clausified problem, prepared once for all the searches that the schedule starts on it."""

from collections.abc import Sequence
from random import Random
from typing import Final, final

from instgen.clausify.redundancy import without_pure, without_subsumed
from instgen.clausify.selection import goal_distances, nearest_clauses
from instgen.logic.clauses import Clause
from instgen.logic.effort import Effort
from instgen.logic.terms import Signature
from instgen.search.advisor import Advisor
from instgen.search.guidance import Guide
from instgen.search.loop import InstantiationLoop
from instgen.search.matching import PlanCache
from instgen.search.queue import Scorer
from instgen.search.source import SourceMaker
from instgen.search.strategy import Strategy

_FARTHEST: Final = 15.0
FORMULAS_TO_ADVISE_ON: Final = 128
_UNADVISED_DOUBT: Final = 2.0  # for each variable


@final
class Task:
    def __init__(
        self,
        signature: Signature,
        clauses: list[Clause],
        effort: Effort,
        guide: Guide | None = None,
        scorer: Scorer | None = None,
        sources: Sequence[SourceMaker] = (),
    ) -> None:
        self.signature = signature
        self.clauses = clauses
        self.effort = effort
        self.guide = guide
        self.scorer = scorer
        self.sources = sources
        self.distances = goal_distances(clauses, effort)
        self.plans = PlanCache()
        self._selected: dict[tuple[int, bool, bool], list[Clause]] = {}
        self.advisor = Advisor(guide, signature, self.selected, effort)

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
        clauses = self.clauses
        if not strategy.complete:
            clauses = self.selected(
                strategy.most_formulas, strategy.drop_pure, strategy.drop_subsumed
            )
        advice = self.advisor.advice(strategy.advised_formulas, strategy.advice_round)
        random = Random(seed)
        noise: dict[int, float] = {}
        costs: dict[Clause, float] = {}
        for clause in clauses:
            cost = noise.setdefault(clause.group, strategy.noise * random.random())
            cost += strategy.per_distance * min(self.distances[clause.group], _FARTHEST)
            if advice.surprise:
                most = strategy.most_surprise
                cost += strategy.per_surprise * min(advice.surprise.get(clause, most), most)
                doubt = advice.doubts.get(clause, _UNADVISED_DOUBT * clause.variable_count)
                cost += strategy.per_doubt * doubt
            costs[clause] = cost
        loop = InstantiationLoop(
            self.signature, costs, strategy, self.effort, self.plans, advice, self.scorer
        )
        for make in self.sources:
            loop.add_source(make)
        loop.seed([it for it, log in advice.guesses.items() if -log < strategy.seed_surprise])
        return loop
