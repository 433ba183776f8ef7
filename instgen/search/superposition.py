"""The given-clause loop. Unification builds terms that no ground model would suggest."""

from typing import final

from instgen.logic.clauses import Clause, some_constant
from instgen.logic.effort import Effort
from instgen.logic.terms import Signature, Symbol
from instgen.search.consequences import LARGEST, Consequence, Use, unfolded
from instgen.search.eligibility import Eligibility
from instgen.search.engine import Answer, Engine
from instgen.search.inferences import Inferences
from instgen.search.passive import Passive
from instgen.search.preferences import Preferences
from instgen.search.simplifier import Simplifier


@final
class Superposition(Engine):
    """`distances` holds the clauses to use, with how far each is from the goal. The `private`
    symbols are those to eliminate."""

    def __init__(
        self,
        signature: Signature,
        distances: dict[Clause, float],
        private: set[Symbol],
        preferences: Preferences,
        effort: Effort,
    ) -> None:
        super().__init__()
        self.signature = signature
        self.effort = effort
        self.preferences = preferences
        clauses = list(distances)
        self._filler = some_constant(signature, clauses)
        self._passive = Passive([it for it in clauses if it.goal], private, preferences, effort)
        eligibility = Eligibility(clauses, self._passive.goal_symbols, private, preferences, effort)
        self._eligibility = eligibility
        self._simplifier = Simplifier(eligibility.order, effort)
        self._inferences = Inferences(eligibility, preferences.extensionality, effort)
        for clause, distance in distances.items():
            effort.spend(100)
            given = Consequence(clause.literals, [], clause)
            if given.size() <= LARGEST:
                self._passive.add(given, distance)

    def step(self) -> Answer | None:
        chosen = self._passive.take()
        self.exhausted = chosen is None
        pending = [] if chosen is None else [chosen]
        while pending:
            clause = pending.pop()
            if not self._simplifier.fully(clause):
                continue
            if not clause.literals:
                return self._certificate(clause)
            self.instance_count += 1
            clause = clause.settled()
            clause.private = any(self._eligibility.is_private(it) for it in clause.literals)
            pending += [old.copy() for old in self._simplifier.activate(clause)]
            for conclusion in self._inferences.conclusions(clause):
                if conclusion.size() <= LARGEST and self._simplifier.by_units(conclusion):
                    if not conclusion.literals:
                        return self._certificate(conclusion)
                    self._passive.add(conclusion)
        return None

    def lemmas(self, most: int) -> list[Consequence]:
        """The smallest of what was derived and is not redundant."""
        derived = [clause for clause in self._simplifier.active if clause.uses]
        if self.preferences.eliminating:
            derived = [clause for clause in derived if clause.from_private and not clause.private]
        return sorted(derived, key=lambda clause: clause.size())[:most]

    def _certificate(self, contradiction: Consequence) -> Answer | None:
        self.exhausted = True
        return unfolded(self.signature, [], [Use(contradiction, [])], self._filler, self.effort)
