"""Monomorphic types: checking them, and writing them as guards, which keeps satisfiability.

    ! [X: t] : F   becomes   ! [X] : (is_t(X) => F)
    ? [X: t] : F   becomes   ? [X] : (is_t(X) & F)

New axioms say that no type is empty and which type each function's values have. A problem that
uses one type only needs none of this. The parser leaves a variable's type as its quantifier's third
argument.
"""

from typing import Final, final

from instgen.logic.steps import INPUT, Step
from instgen.logic.terms import (
    AND,
    EQUALS,
    EXISTS,
    FORALL,
    IMPLIES,
    PREDICATE,
    Signature,
    Symbol,
    Term,
    variable,
)

INDIVIDUAL: Final = "$i"
TRUTH: Final = "$o"
KIND: Final = "$tType"


class SortError(Exception):
    pass


@final
class Sorts:
    def __init__(self, signature: Signature) -> None:
        self.signature = signature
        self.declared: dict[str, list[str]] = {}  # the arguments' types, then the result's
        self.known = {INDIVIDUAL, TRUTH}
        self.used: dict[str, None] = {}
        self._results: dict[Symbol, str] = {}
        self._guards: dict[str, Symbol] = {}

    def declare(self, name: str, sorts: list[str]) -> None:
        if sorts == [KIND]:
            self.known.add(name)
            return
        for sort in sorts:
            self._require_known(sort)
        if self.declared.setdefault(name, sorts) != sorts:
            raise SortError(f"{name} is declared with two types")

    def untyped(self, formula: Term) -> Term:
        """Check the formula, and drop its types or, after `start_guarding`, guard them."""
        return self._rewrite(self.signature.closure(formula), {})

    def start_guarding(self, file: str) -> list[Step]:
        """The axioms that the guards need, for the formulas checked so far."""
        signature, some = self.signature, variable(0)
        axioms: list[Term] = []
        for sort in self.used:
            prefix = f"is_{sort.lstrip('$')}" if sort[0] != "'" else "is_sort"
            self._guards[sort] = signature.fresh(prefix, 1, PREDICATE)
            axioms.append(signature.binary(EXISTS, some, self._guards[sort].apply((some,))))
        for symbol, sort in self._results.items():
            value = symbol.apply(tuple([variable(at) for at in range(symbol.arity)]))
            axioms.append(signature.closure(self._guards[sort].apply((value,))))
        steps = [Step(axiom, INPUT, []) for axiom in axioms]
        for step in steps:
            step.name, step.role, step.file = "types", "axiom", file
        return steps

    def _require_known(self, sort: str) -> None:
        if sort not in self.known:
            raise SortError(f"the type {sort} is not declared")

    def _rewrite(self, formula: Term, scope: dict[Term, str]) -> Term:
        kind, args = formula.kind, formula.args
        if kind == EQUALS:
            left, right = self._sort_of(args[0], scope), self._sort_of(args[1], scope)
            if left != right:
                raise SortError(f"an equation compares a {left} with a {right}")
        elif kind < EQUALS:
            self._sort_of(formula, scope)
        elif kind < FORALL:
            return formula.symbol.apply(tuple([self._rewrite(arg, scope) for arg in args]))
        else:
            var, sort = args[0], args[2].symbol.name if len(args) > 2 else INDIVIDUAL
            self._require_known(sort)
            self.used[sort] = None
            shadowed, scope[var] = scope.get(var, ""), sort
            body = self._rewrite(args[1], scope)
            scope[var] = shadowed
            if self._guards:
                guard = self._guards[sort].apply((var,))
                body = self.signature.binary(IMPLIES if kind == FORALL else AND, guard, body)
            return formula.symbol.apply((var, body))
        return formula

    def _sort_of(self, term: Term, scope: dict[Term, str]) -> str:
        if term.var >= 0:
            return scope[term]
        name, is_atom = term.symbol.name, term.kind == PREDICATE
        given = [self._sort_of(arg, scope) for arg in term.args]
        wanted = self.declared.get(name)
        if wanted is None:
            wanted = [INDIVIDUAL] * len(given) + [TRUTH if is_atom else INDIVIDUAL]
        if given != wanted[:-1]:
            raise SortError(f"{name} takes ({', '.join(wanted[:-1])}), not ({', '.join(given)})")
        if is_atom != (wanted[-1] == TRUTH):
            raise SortError(f"{name} is not a {'predicate' if is_atom else 'function'}")
        if not is_atom:
            self.used[wanted[-1]] = None
            self._results[term.symbol] = wanted[-1]
        return wanted[-1]
