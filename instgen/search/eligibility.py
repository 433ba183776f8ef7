"""Which literals of a clause, and which sides of them, take part in superposition."""

from math import inf, log
from typing import final

from instgen.logic.clauses import Clause, Literal
from instgen.logic.effort import Effort
from instgen.logic.ordering import Order
from instgen.logic.terms import EQUALS, Symbol, Term, subterms, symbols_in
from instgen.search.preferences import Preferences


@final
class Eligibility:
    def __init__(
        self,
        clauses: list[Clause],
        goal: set[Symbol],
        private: set[Symbol],
        preferences: Preferences,
        effort: Effort,
    ) -> None:
        self.preferences = preferences
        self.effort = effort
        self._private = private
        counts: dict[Symbol, int] = {}
        for clause in clauses:
            for term in subterms(clause.atoms()):
                counts[term.symbol] = counts.get(term.symbol, 0) + 1
        self._rarities = {symbol: -log(count) for symbol, count in counts.items()}
        ranks = {
            it: rarity
            + preferences.rank_per_argument * it.arity
            + preferences.rank_of_goal * (it in goal)
            for it, rarity in self._rarities.items()
        }
        self.order = Order(sorted(ranks, key=lambda symbol: ranks[symbol]))

    def positions(self, literals: list[Literal]) -> list[int]:
        """A selected negative literal, or else the maximal ones.

        To eliminate, the private ones, or else all: a lemma's conditions must survive in it.
        """
        if len(literals) == 1:
            return [0]
        self.effort.spend(5 * len(literals) * len(literals))
        negative = [at for at, literal in enumerate(literals) if not literal.positive]
        for at in negative:
            if _is_solved(literals[at].atom):
                return [at]
        if self.preferences.eliminating:
            private = [at for at, literal in enumerate(literals) if self.is_private(literal)]
            return private or list(range(len(literals)))
        sides = [self.sides(literal.atom) for literal in literals]
        everything = [side for own in sides for side in own]
        maximal = [at for at, own in enumerate(sides) if not self._exceeded(own, everything)]
        positive = [literal.atom.symbol for literal in literals if literal.positive]
        if len(maximal) == 1 and literals[maximal[0]].positive:
            if len(positive) <= self.preferences.positives_unselected:
                return maximal
        selected, best = maximal, -inf
        for at in negative:
            atom = literals[at].atom
            merit = self._merit(atom, at in maximal, atom.symbol in positive)
            if merit > best:
                selected, best = [at], merit
        return selected

    def is_private(self, literal: Literal) -> bool:
        return bool(self._private) and not self._private.isdisjoint(symbols_in([literal.atom]))

    def sides(self, atom: Term) -> list[Term]:
        if atom.kind != EQUALS:
            return [atom]
        left, right = atom.args[0], atom.args[1]
        if self.order.greater(left, right):
            return [left]
        return [right] if self.order.greater(right, left) else [left, right]

    def _exceeded(self, sides: list[Term], others: list[Term]) -> bool:
        for side in sides:
            if not any(self.order.greater(other, side) for other in others):
                return False
        return True

    def _merit(self, atom: Term, maximal: bool, recursive: bool) -> float:
        preferences = self.preferences
        merit = preferences.merit_of_size * log(atom.size)
        merit += preferences.merit_per_variable * atom.free.bit_count()
        merit += preferences.merit_of_rarity * self._rarities[atom.symbol]
        merit += preferences.merit_if_maximal if maximal else 0.0
        merit += preferences.merit_if_recursive if recursive else 0.0
        merit += preferences.merit_if_ground if atom.free == 0 else 0.0
        return merit + (preferences.merit_if_equation if atom.kind == EQUALS else 0.0)


def _is_solved(atom: Term) -> bool:
    """Whether it is X = t, which equality resolution removes for nothing."""
    if atom.kind != EQUALS or atom.args[0].free & atom.args[1].free:
        return False
    return atom.args[0].var >= 0 or atom.args[1].var >= 0
