"""Inner Skolemisation of a negation normal form:

    ? [Y] : F(X, Y)   becomes   F(X, sk(X))   where X is only what occurs free in F

Each universal quantifier also gets a variable of its own, so that all can be dropped.
"""

from typing import final

from instgen.logic.substitution import replace
from instgen.logic.terms import (
    FORALL,
    FUNCTION,
    NOT,
    Signature,
    Symbol,
    Term,
    variable,
    variables_in,
)


@final
class Skolemiser:
    """For one closed formula."""

    def __init__(self, signature: Signature) -> None:
        self.signature = signature
        self.new_symbols: list[Symbol] = []
        self._bindings: dict[Term, Term] = {}
        self._universals = 0

    def rewrite(self, formula: Term) -> Term:
        if formula.kind <= NOT:
            return replace(formula, self._bindings)
        if formula.kind < FORALL:
            return formula.symbol.apply(tuple([self.rewrite(arg) for arg in formula.args]))
        var = formula.args[0]
        if formula.kind == FORALL:
            image = variable(self._universals)
            self._universals += 1
        else:
            image = self._witness(formula)
        shadowed = self._bindings.get(var, var)
        self._bindings[var] = image
        body = self.rewrite(formula.args[1])
        self._bindings[var] = shadowed
        return formula.symbol.apply((image, body)) if formula.kind == FORALL else body

    def _witness(self, formula: Term) -> Term:
        free = 0
        for var in variables_in(formula.free):
            free |= self._bindings[var].free
        args = tuple(variables_in(free))
        self.new_symbols.append(self.signature.fresh("sk", len(args), FUNCTION))
        return self.new_symbols[-1].apply(args)
