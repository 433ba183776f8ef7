"""Naming subformulas, so that distributing | over & stays polynomial (Plaisted and Greenbaum).

    F[G]   becomes   F[d(X)]   with the definition   ! [X] : (d(X) <=> G)

A subformula is named only where the clause count would pass a threshold, because instantiation
works better on the problem's own predicates. Only the direction that its polarity needs is used.
"""

from typing import Final, final

from instgen.logic.steps import DEFINE, DIRECTION, Step
from instgen.logic.terms import (
    AND,
    EQUALS,
    FORALL,
    IFF,
    IMPLIES,
    NOT,
    PREDICATE,
    Signature,
    Symbol,
    Term,
    symbols_in,
    variables_in,
)

_MOST_CLAUSES: Final = 32
_SATURATED: Final = 1 << 20


@final
class _Counted:
    """A formula with the number of clauses that it and its negation give."""

    def __init__(self, formula: Term, positive: int, negative: int) -> None:
        self.formula = formula
        self.positive = min(positive, _SATURATED)
        self.negative = min(negative, _SATURATED)

    def count(self, positive: bool) -> int:
        return self.positive if positive else self.negative


@final
class Naming:
    def __init__(self, signature: Signature) -> None:
        self.signature = signature
        self.definitions: dict[Symbol, Step] = {}
        self.needed: list[Step] = []  # the directions of the definitions that must be clausified

    def fold(self, formula: Term) -> Term:
        return self._walk(formula, 1).formula

    def _walk(self, formula: Term, polarity: int) -> _Counted:
        """Polarity is 1 or -1, or 0 under an equivalence."""
        kind, args = formula.kind, formula.args
        if kind <= EQUALS or not args:
            return _Counted(formula, 1, 1)
        if kind == NOT:
            inner = self._walk(args[0], -polarity)
            return _Counted(self.signature.negation(inner.formula), inner.negative, inner.positive)
        if kind >= FORALL:
            inner = self._walk(args[1], polarity)
            rebuilt = formula.symbol.apply((args[0], inner.formula))
            return _Counted(rebuilt, inner.positive, inner.negative)
        if kind == IFF:
            return self._equivalence(self._walk(args[0], 0), self._walk(args[1], 0))
        return self._junction(formula, polarity)

    def _equivalence(self, left: _Counted, right: _Counted) -> _Counted:
        positive = left.negative * right.positive + left.positive * right.negative
        negative = left.positive * right.positive + left.negative * right.negative
        if max(positive, negative) <= _MOST_CLAUSES:
            rebuilt = self.signature.binary(IFF, left.formula, right.formula)
            return _Counted(rebuilt, positive, negative)
        if left.positive + left.negative >= right.positive + right.negative:
            return self._equivalence(self._name(left, 0), right)
        return self._equivalence(left, self._name(right, 0))

    def _junction(self, formula: Term, polarity: int) -> _Counted:
        """Counts multiply where the formula is a disjunction: `disjunctive` is that sign."""
        disjunctive = formula.kind != AND
        multiplies = polarity == 0 or (polarity > 0) == disjunctive
        parts: list[Term] = []
        product, total = 1, 0
        for position, arg in enumerate(formula.args):
            flipped = formula.kind == IMPLIES and position == 0
            own_polarity = -polarity if flipped else polarity
            part = self._walk(arg, own_polarity)
            factor = part.count(disjunctive != flipped)
            if multiplies and factor > 1 and product * factor > _MOST_CLAUSES:
                part = self._name(part, own_polarity)
            product = min(product * part.count(disjunctive != flipped), _SATURATED)
            total += part.count(disjunctive == flipped)
            parts.append(part.formula)
        rebuilt = formula.symbol.apply(tuple(parts))
        if disjunctive:
            return _Counted(rebuilt, product, total)
        return _Counted(rebuilt, total, product)

    def _name(self, part: _Counted, polarity: int) -> _Counted:
        signature, body = self.signature, part.formula
        free = tuple(variables_in(body.free))
        atom = signature.fresh("def", len(free), PREDICATE).apply(free)
        # Citing the definitions that it uses puts them before it in a proof.
        used = [self.definitions[it] for it in symbols_in([body]) if it in self.definitions]
        definition = Step(signature.closure(signature.binary(IFF, atom, body)), DEFINE, used)
        definition.new_symbols = [atom.symbol]
        self.definitions[atom.symbol] = definition
        if polarity == 0:
            self.needed.append(definition)
        else:
            left, right = (atom, body) if polarity > 0 else (body, atom)
            direction = signature.closure(signature.binary(IMPLIES, left, right))
            self.needed.append(Step(direction, DIRECTION, [definition]))
        return _Counted(atom, 1, 1)
