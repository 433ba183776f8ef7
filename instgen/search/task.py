"""A clausified problem, prepared once for all the searches that the schedule starts on it."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from instgen.clausify.redundancy import without_pure, without_subsumed
from instgen.clausify.selection import Selection
from instgen.logic.clauses import Clause, Instance
from instgen.logic.effort import Effort
from instgen.logic.terms import Signature
from instgen.search.advisor import Advisor
from instgen.search.guidance import Advice, Guide
from instgen.search.loop import InstantiationLoop
from instgen.search.matching import PlanCache
from instgen.search.preferences import Preferences
from instgen.search.queue import Scorer
from instgen.search.source import SourceMaker
from instgen.search.strategy import Strategy
from instgen.search.superposition import Superposition

_FORMULAS_TO_GUESS_ON = Strategy().advised_formulas
_SCOUTING_ROUNDS = 8
_FARTHEST = 15.0
_UNADVISED_DOUBT = 2.0  # for each variable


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
        self.selection = Selection(clauses, effort)
        self.width = sum([len(it.literals) for it in clauses]) / max(len(clauses), 1)
        self.plans = PlanCache()
        self.advisor = Advisor(guide, signature, self.selected, effort)
        self._reduced: dict[tuple[bool, bool, tuple[Clause, ...]], list[Clause]] = {}
        self._found: dict[tuple[int, int, int], tuple[Instance, ...]] = {}

    def selected(
        self,
        most_formulas: int = _FORMULAS_TO_GUESS_ON,
        by_overlap: bool = True,
        drop_pure: bool = True,
        drop_subsumed: bool = True,
    ) -> list[Clause]:
        clauses = self.selection.nearest(most_formulas, by_overlap)
        key = drop_pure, drop_subsumed, tuple(clauses)
        if key not in self._reduced:
            clauses = without_pure(clauses) if drop_pure else clauses
            clauses = without_subsumed(clauses, self.effort) if drop_subsumed else clauses
            self._reduced[key] = clauses
        return self._reduced[key]

    def _distances(self, clauses: list[Clause], by_overlap: bool) -> dict[Clause, float]:
        distances = self.selection.distances(by_overlap)
        return {clause: min(distances[clause.group], _FARTHEST) for clause in clauses}

    def superposition(self, clauses: list[Clause], preferences: Preferences) -> Superposition:
        distances = self._distances(clauses, True)
        private = self.selection.private() if preferences.eliminating else set()
        return Superposition(self.signature, distances, private, preferences, self.effort)

    def extended(self, strategy: Strategy, lemmas: list[Clause]) -> "Task":
        """The clauses that the strategy would take, and these."""
        clauses = self.selection.nearest(strategy.most_formulas, strategy.by_overlap) + lemmas
        task = Task(self.signature, clauses, self.effort, self.guide, self.scorer, self.sources)
        task.plans = self.plans
        return task

    def start(self, strategy: Strategy, seed: int) -> InstantiationLoop:
        clauses = self.clauses
        if not strategy.complete:
            clauses = self.selected(
                strategy.most_formulas,
                strategy.by_overlap,
                strategy.drop_pure,
                strategy.drop_subsumed,
            )
        scouts = self.guide is not None and strategy.advice_round and strategy.scouted
        found = self._scouted(strategy, seed) if scouts else ()
        advice = self.advisor.advice(strategy.advised_formulas, strategy.advice_round, found)
        random = Random(seed)
        noise: dict[int, float] = {}
        costs: dict[Clause, float] = {}
        for clause, distance in self._distances(clauses, strategy.by_overlap).items():
            self.effort.spend(50)
            cost = noise.setdefault(clause.group, strategy.noise * random.random())
            cost += strategy.per_distance * distance
            costs[clause] = cost + (
                _advised_cost(clause, advice, strategy) if advice.surprise else 0
            )
        loop = InstantiationLoop(
            self.signature, costs, strategy, self.effort, self.plans, advice, self.scorer
        )
        for make in self.sources:
            loop.add_source(make)
        loop.seed([it for it, log in advice.guesses.items() if -log < strategy.seed_surprise])
        return loop

    def _scouted(self, strategy: Strategy, seed: int) -> tuple[Instance, ...]:
        """The first instances of an unguided search. The guide ranks them, so that the best become
        seeds, and builds its own guesses on their terms.

        Slots without noise share what was found, and so the rounds of advice on it.
        """
        key = strategy.scouted, strategy.advised_formulas, seed if strategy.noise else 0
        if key not in self._found:
            unguided = replace(strategy, advice_round=0, most_formulas=strategy.advised_formulas)
            loop = self.start(unguided, seed)
            self._found[key] = tuple(loop.first_instances(strategy.scouted, _SCOUTING_ROUNDS))
        return self._found[key]


def _advised_cost(clause: Clause, advice: Advice, strategy: Strategy) -> float:
    surprise = min(advice.surprise.get(clause, strategy.most_surprise), strategy.most_surprise)
    doubt = advice.doubts.get(clause, _UNADVISED_DOUBT * clause.variable_count)
    return strategy.per_surprise * surprise + strategy.per_doubt * doubt
