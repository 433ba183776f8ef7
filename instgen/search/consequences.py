"""Derived clauses as shorthand for instances.

A consequence records which instances of its parents entail it, modulo equality. So a ground
instance of it unfolds into ground instances of the input, and a contradiction into a certificate.
"""

from __future__ import annotations

from typing import Final, final

from instgen.logic.clauses import Clause, Instance, Literal
from instgen.logic.effort import Effort
from instgen.logic.substitution import renumber
from instgen.logic.terms import Signature, Term, variable
from instgen.proof.certificate import Certificate
from instgen.proof.checker import CheckError
from instgen.search.refute import refute

LARGEST: Final = 500  # symbols in a clause that superposition takes or derives
_SOURCE: Final = "superposition"
# A derivation can stand for exponentially many instances, with exponentially large terms.
_MOST_UNFOLDED: Final = 50_000
_LARGEST_UNFOLDED: Final = 5_000


@final
class Use:
    """A parent, with a term for each of its variables."""

    def __init__(self, parent: Consequence, images: list[Term]) -> None:
        self.parent = parent
        self.images = images


@final
class Consequence:
    """It is simplified in place until it is settled. Only then may others use it."""

    def __init__(
        self, literals: list[Literal], uses: list[Use], given: Clause | None = None
    ) -> None:
        self.literals = literals
        self.uses = uses
        self.given = given  # the input clause that it started as
        self.near_goal: bool = given is not None and given.goal
        self.depth: int = 0
        self.private = False  # it holds a symbol to eliminate; known once it is settled
        self.from_private = False  # a parent does
        for use in uses:
            self.near_goal = self.near_goal or use.parent.near_goal
            self.from_private = self.from_private or use.parent.private
            self.depth = max(self.depth, use.parent.depth + 1)
        self.active = False
        self.variable_count = 0  # once it is settled
        self.symbols = 0  # a mask, for a quick test of inclusion

    def size(self) -> int:
        size = 0
        for literal in self.literals:
            size += literal.atom.size
        return size

    def free(self) -> int:
        free = 0
        for literal in self.literals:
            free |= literal.atom.free
        return free

    def under(self, bindings: dict[Term, Term]) -> Use:
        variables = [variable(number) for number in range(self.variable_count)]
        return Use(self, [bindings.get(it, it) for it in variables])

    def copy(self) -> Consequence:
        copy = Consequence(self.literals, [self.under({})])
        copy.depth, copy.from_private = self.depth, self.from_private
        return copy

    def settled(self) -> Consequence:
        """The same without gaps in the numbers of its variables."""
        free = self.free()
        self.variable_count = free.bit_length()
        if self.variable_count == free.bit_count():
            return self
        renaming: dict[Term, Term] = {}
        literals = [Literal(renumber(it.atom, renaming), it.positive) for it in self.literals]
        gaps = {variable(at): variable(len(renaming)) for at in range(self.variable_count)}
        compact = Consequence(literals, [self.under(gaps | renaming)])
        compact.variable_count, compact.depth = len(renaming), self.depth
        compact.from_private = self.from_private
        return compact


def unfolded(
    signature: Signature, instances: list[Instance], uses: list[Use], filler: Term, effort: Effort
) -> Certificate | None:
    """For ground instances and uses that contradict each other, unless it would be too large."""
    instances = instances.copy()
    waiting = [(use.parent, tuple(use.images)) for use in uses]
    seen: set[tuple[Consequence, tuple[Term, ...]]] = set()
    while waiting:
        step = waiting.pop()
        if step in seen:
            continue
        seen.add(step)
        consequence, values = step
        if len(seen) > _MOST_UNFOLDED or any(it.size > _LARGEST_UNFOLDED for it in values):
            return None
        if consequence.given is not None:
            terms = _ground(list(consequence.given.itself().terms), values, filler, effort)
            instances.append(Instance(consequence.given, terms, _SOURCE))
        waiting += [
            (it.parent, _ground(it.images, values, filler, effort)) for it in consequence.uses
        ]
    certificate = refute(signature, instances, filler, effort)
    if certificate is None:
        raise CheckError("the instances behind a derivation are not contradictory")
    return certificate


def _ground(
    terms: list[Term], values: tuple[Term, ...], filler: Term, effort: Effort
) -> tuple[Term, ...]:
    """Variables past the last value vanished from the clause, so any term will do for them."""
    grounded: list[Term] = []
    for term in terms:
        effort.spend(10)
        if term.var >= 0:
            term = values[term.var] if term.var < len(values) else filler
        elif term.free != 0:
            term = term.symbol.apply(_ground(list(term.args), values, filler, effort))
        grounded.append(term)
    return tuple(grounded)
