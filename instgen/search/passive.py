"""The consequences that wait for their turn, in three queues: by weight, by size and by age."""

from heapq import heappop, heappush
from typing import Final, final

from instgen.logic.clauses import Clause
from instgen.logic.effort import Effort
from instgen.logic.terms import FUNCTION, Symbol, Term, subterms
from instgen.search.consequences import Consequence
from instgen.search.preferences import Preferences

_AGE_BITS: Final = 28  # a queue's entry is one number: the priority, then the age
_STEPS_PER_UNIT: Final = 16


@final
class Passive:
    def __init__(
        self, goals: list[Clause], private: set[Symbol], preferences: Preferences, effort: Effort
    ) -> None:
        self.preferences = preferences
        self.effort = effort
        self._private = private
        self._goal_terms = set(subterms([atom for goal in goals for atom in goal.atoms()]))
        self.goal_symbols = {term.symbol for term in self._goal_terms}
        self._clauses: list[Consequence | None] = []
        self._queues: list[list[int]] = [[], [], []]
        self._shares = [1.0, preferences.by_size, preferences.by_age]
        self._turns = [0.0, 0.0, 0.0]

    def add(self, clause: Consequence, distance: float = 0.0) -> None:
        preferences, size = self.preferences, clause.size()
        self.effort.spend(40 + size)
        weight = preferences.per_depth * clause.depth
        for literal in clause.literals:
            weight += self._weight(literal.atom) + preferences.per_literal
            weight += preferences.per_positive if literal.positive else 0.0
        weight *= 1.0 if clause.free() else preferences.ground
        weight *= 1.0 if clause.near_goal else preferences.off_goal
        factor = 1.0 if clause.from_private else preferences.public
        factor = factor if clause.given is None else preferences.given
        extra = preferences.per_distance * distance
        self._push(0, factor * weight + extra)
        self._push(1, factor * size + extra)
        self._push(2, 0.0)
        self._clauses.append(clause)

    def take(self) -> Consequence | None:
        at = self._turns.index(min(self._turns))
        self._turns[at] += 1 / self._shares[at]
        queue = self._queues[at]
        while queue:
            self.effort.spend(20)
            age = heappop(queue) & (1 << _AGE_BITS) - 1
            clause = self._clauses[age]
            if clause is not None:
                self._clauses[age] = None
                return clause
        return None

    def _push(self, queue: int, priority: float) -> None:
        entry = int(_STEPS_PER_UNIT * priority) << _AGE_BITS | len(self._clauses)
        heappush(self._queues[queue], entry)

    def _weight(self, term: Term) -> float:
        preferences = self.preferences
        if term.var >= 0:
            return preferences.variable
        weight = preferences.goal_symbol if term.symbol in self.goal_symbols else 1.0
        weight *= 1.0 if term.kind == FUNCTION else preferences.predicate
        for arg in term.args:
            weight += self._weight(arg)
        if term.free == 0 and term in self._goal_terms:
            weight *= preferences.goal_term
        return weight * preferences.private_term if term.symbol in self._private else weight
