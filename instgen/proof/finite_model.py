"""Finite interpretations, and their check against the input formulas themselves."""

from typing import final

from instgen.logic.effort import Effort
from instgen.logic.steps import Problem
from instgen.logic.terms import (
    AND,
    EQUALS,
    FORALL,
    NOT,
    Symbol,
    Term,
    symbols_in,
    variables_in,
)
from instgen.proof.canonical import Canonical
from instgen.proof.checker import CheckError


@final
class FiniteModel:
    """The domain is 0 to `size - 1`; truth is 1. An entry that `tables` lacks is 0."""

    def __init__(self, size: int, tables: dict[Symbol, dict[tuple[int, ...], int]]) -> None:
        self.size = size
        self.tables = tables

    def value(self, symbol: Symbol, args: tuple[int, ...]) -> int:
        table = self.tables.get(symbol)
        return 0 if table is None else table.get(args, 0)


def check_model(problem: Problem, model: FiniteModel, effort: Effort) -> None:
    """Raise CheckError unless every axiom is true and, if there are conjectures, one is false."""
    symbols = symbols_in([step.formula for step in problem.inputs])
    objects = [model.value(symbol, ()) for symbol in symbols if symbol.distinct]
    if len(set(objects)) < len(objects):
        raise CheckError("the model makes distinct objects equal")
    canonical = Canonical(problem.signature)
    evaluator = _Evaluator(model, effort)
    refuted = not problem.conjectures
    for step in problem.inputs:
        if not evaluator.holds(canonical.of(problem.signature.closure(step.formula))):
            if step.role != "conjecture":
                raise CheckError(f"{step.name} is false in the model")
            refuted = True
    if not refuted:
        raise CheckError("the conjecture is true in the model")


@final
class _Evaluator:
    def __init__(self, model: FiniteModel, effort: Effort) -> None:
        self.model = model
        self.effort = effort
        self.values: dict[Term, int] = {}
        self.known: dict[tuple[Term, tuple[int, ...]], bool] = {}

    def holds(self, formula: Term) -> bool:
        self.effort.spend(5)
        if formula.kind == NOT:
            return not self.holds(formula.args[0])
        if formula.kind == EQUALS:
            return self._value(formula.args[0]) == self._value(formula.args[1])
        if formula.kind < EQUALS:
            return self._value(formula) == 1
        # The canonical form shares subformulas; without a memo the large ones would be exponential.
        if formula.size < 200:
            return self._compound(formula)
        key = formula, tuple([self.values[var] for var in variables_in(formula.free)])
        self.effort.heed(20 * len(key[1]))
        if key not in self.known:
            self.known[key] = self._compound(formula)
        return self.known[key]

    def _compound(self, formula: Term) -> bool:
        every = formula.kind == AND or formula.kind == FORALL
        if formula.kind < FORALL:
            for part in formula.args:
                if self.holds(part) != every:
                    return not every
            return every
        var = formula.args[0]
        shadowed = self.values.get(var, 0)
        truth = every
        for element in range(self.model.size):
            self.values[var] = element
            truth = self.holds(formula.args[1])
            if truth != every:
                break
        self.values[var] = shadowed
        return truth

    def _value(self, term: Term) -> int:
        if term.var >= 0:
            return self.values[term]
        self.effort.heed(len(term.args))
        return self.model.value(term.symbol, tuple([self._value(arg) for arg in term.args]))
