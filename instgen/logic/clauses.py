"""Literals, clauses, and instances of clauses."""

from __future__ import annotations

from typing import Final, final

from instgen.logic.effort import Effort
from instgen.logic.steps import Step
from instgen.logic.substitution import fill, renumber, substitute
from instgen.logic.terms import (
    EQUALS,
    FUNCTION,
    OR,
    Signature,
    Symbol,
    Term,
    symbols_in,
    variable,
)

_CLAUSES_AT_ONCE: Final = 1000


@final
class Literal:
    def __init__(self, atom: Term, positive: bool) -> None:
        self.atom = atom
        self.positive = positive

    def orientations(self) -> list[Term]:
        """The atom, and an equation also with its sides swapped."""
        args = self.atom.args
        if self.atom.kind != EQUALS or args[0] is args[1]:
            return [self.atom]
        return [self.atom, self.atom.symbol.apply((args[1], args[0]))]


@final
class Clause:
    """A disjunction over the variables 0 to `variable_count - 1`.

    It follows from the formula of `source` under `bindings`. Axioms of equality have no source.
    """

    def __init__(self, literals: list[Literal], goal: bool, source: Step | None = None) -> None:
        self.literals = literals
        self.goal = goal
        self.source = source
        self.bindings: dict[Term, Term] = {}
        self.group = 0  # shared by the clauses of one input formula
        free = 0
        for literal in literals:
            free |= literal.atom.free
        self.variable_count = free.bit_length()

    def atoms(self) -> list[Term]:
        return [literal.atom for literal in self.literals]

    def itself(self) -> Instance:
        return Instance(self, tuple([variable(number) for number in range(self.variable_count)]))


@final
class Instance:
    """A clause with a term for each of its variables. The terms may hold variables again."""

    def __init__(self, clause: Clause, terms: tuple[Term, ...], source: str = "input") -> None:
        self.clause = clause
        self.terms = terms
        self.source = source  # what proposed it

    def variable_count(self) -> int:
        free = 0
        for term in self.terms:
            free |= term.free
        return free.bit_length()

    def literals(self) -> list[Literal]:
        return [
            Literal(substitute(literal.atom, self.terms), literal.positive)
            for literal in self.clause.literals
        ]

    def refined(self, images: tuple[Term, ...]) -> Instance:
        """Substitute for the variables that remain. Variants come out with identical terms."""
        renaming: dict[Term, Term] = {}
        terms = [renumber(substitute(term, images), renaming) for term in self.terms]
        return Instance(self.clause, tuple(terms), self.source)

    def filled(self, filler: Term) -> Instance:
        return Instance(
            self.clause, tuple([fill(term, filler) for term in self.terms]), self.source
        )


def disjunction(signature: Signature, literals: list[Literal]) -> Term:
    parts = [it.atom if it.positive else signature.negation(it.atom) for it in literals]
    return signature.junction(OR, parts)


def symbols_of(clauses: list[Clause], effort: Effort | None = None) -> list[Symbol]:
    symbols: list[Symbol] = []
    for start in range(0, len(clauses), _CLAUSES_AT_ONCE):
        atoms = [
            it.atom
            for clause in clauses[start : start + _CLAUSES_AT_ONCE]
            for it in clause.literals
        ]
        symbols += symbols_in(atoms)
        if effort is not None:
            effort.spend(30 * len(atoms))
    return symbols if len(clauses) <= _CLAUSES_AT_ONCE else list(dict.fromkeys(symbols))


def some_constant(signature: Signature, clauses: list[Clause]) -> Term:
    """A constant of the goal, else of any clause, else a new one."""
    for clause in [clause for clause in clauses if clause.goal] + clauses:
        for symbol in symbols_in(clause.atoms()):
            if symbol.kind == FUNCTION and symbol.arity == 0:
                return symbol.apply(())
    return signature.spare_constant()
