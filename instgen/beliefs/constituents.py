"""Hintikka's constituents, as seen through a filtration.

A constituent of depth d says which kinds of individual exist. A kind, or attributive constituent,
gives the facts about one more individual, and again which kinds exist beside it, d levels deep.

A filtration observes only some atoms. Its constituents are the super constituents: each stands for
all the full ones that agree with it on those atoms. Observing every atom gives the full ones.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import product
from operator import and_, or_
from typing import Any, NamedTuple

from instgen.errors import UserError
from instgen.logic.terms import AND, EQUALS, EXISTS, FORALL, IFF, IMPLIES, NOT, PREDICATE, Term
from instgen.tptp.writer import show

MOST_DEPTH = 6
_MOST_ATOMS = 1_000
_ATOM = re.compile(r"\s*([a-z]\w*|'(?:[^'\\]|\\.)+')\(\s*([1-9](?:\s*,\s*[1-9])*)\s*\)[\s,;]*")


class Atom(NamedTuple):
    """A predicate of the individuals that the quantifiers at these depths bring."""

    predicate: str
    places: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self.predicate}({','.join(map(str, self.places))})"


class Kind(NamedTuple):
    """At level 0 it is a constituent. At level k it describes individual k."""

    facts: int  # a bit for each observed atom of its level
    depth: int
    kinds: tuple["Kind", ...]  # sorted; of the next level, and of one depth less

    def parent(self) -> "Kind":
        """The one that it refines: the same without its deepest level."""
        kinds = {kind.parent() for kind in self.kinds} if self.depth > 1 else set()
        return Kind(self.facts, self.depth - 1, tuple(sorted(kinds)))


TOP = Kind(0, 0, ())


@dataclass(frozen=True)
class Filtration:
    atoms: frozenset[Atom]
    depth: int

    def __post_init__(self) -> None:
        if (
            not max((max(atom.places) for atom in self.atoms), default=0)
            <= self.depth
            <= MOST_DEPTH
        ):
            raise UserError(
                f"the depth must cover every observed atom, and be at most {MOST_DEPTH}"
            )

    @staticmethod
    def full(predicates: Iterable[tuple[str, int]], depth: int) -> "Filtration":
        predicates = set(predicates)
        if sum(depth ** min(arity, 64) for _, arity in predicates) > _MOST_ATOMS:
            raise UserError(f"these predicates have more than {_MOST_ATOMS} atoms at depth {depth}")
        places = range(1, depth + 1)
        atoms = {
            Atom(name, it) for name, arity in predicates for it in product(places, repeat=arity)
        }
        return Filtration(frozenset(atoms), depth)

    @staticmethod
    def parse(text: str, depth: int = 0) -> "Filtration":
        """From atoms as in `r(1,1) r(2,1)`. The depth is at least theirs."""
        if rest := _ATOM.sub("", text).strip():
            raise UserError(
                f"{rest} is not an atom like r(2,1), with a quantifier's depth in each place"
            )
        atoms = {Atom(name, tuple(map(int, it.split(",")))) for name, it in _ATOM.findall(text)}
        return Filtration(frozenset(atoms), max([depth, *(max(atom.places) for atom in atoms)]))

    def __str__(self) -> str:
        return " ".join(str(atom) for atoms in self.levels for atom in atoms)

    @cached_property
    def levels(self) -> list[list[Atom]]:
        """The atoms that mention individual k and no later one, for each k from 0."""
        return [
            sorted(it for it in self.atoms if max(it.places) == k) for k in range(self.depth + 1)
        ]

    def size(self) -> str:
        """The number of its deepest constituents, inconsistent ones included."""
        exponent: int | str = 0
        for atoms in reversed(self.levels[1:]):
            # Each kind is some facts and a set of the kinds below.
            if isinstance(exponent, str):
                exponent = f"(2^({len(atoms)} + {exponent}))"
            else:
                exponent += len(atoms)
                exponent = 2**exponent if exponent < 20 else f"(2^{exponent})"
        return f"2^{exponent}"

    def coarsened(self, kind: Kind, coarser: "Filtration", level: int = 0) -> Kind:
        """The cell of a filtration with fewer atoms that this one lies in."""
        own = self.levels[level]
        facts = sum(
            (kind.facts >> own.index(it) & 1) << at for at, it in enumerate(coarser.levels[level])
        )
        kinds = {self.coarsened(it, coarser, level + 1) for it in kind.kinds}
        return Kind(facts, kind.depth, tuple(sorted(kinds)))

    def formula(self, kind: Kind, level: int = 0) -> str:
        """In TPTP; individual k is Xk."""
        parts = [
            f"{'' if kind.facts >> at & 1 else '~ '}{name}({','.join(f'X{it}' for it in places)})"
            for at, (name, places) in enumerate(self.levels[level])
        ]
        if kind.depth > 0:
            below = [self.formula(it, level + 1) for it in kind.kinds]
            parts += [f"(? [X{level + 1}] : {it})" for it in below]
            parts.append(f"(! [X{level + 1}] : ({' | '.join(below) or '$false'}))")
        return f"({' & '.join(parts) or '$true'})"

    def holds(self, formula: Term, path: tuple[Kind, ...], scope: tuple[Term, ...] = ()) -> bool:
        """Whether it is true of the individuals that `path` describes, from a constituent down."""
        kind, args = formula.kind, formula.args
        if kind == PREDICATE:
            atom = _atom(formula, scope)
            level = max(atom.places)
            return bool(path[level].facts >> self.levels[level].index(atom) & 1)
        if kind >= FORALL:
            cases = (self.holds(args[1], (*path, it), (*scope, args[0])) for it in path[-1].kinds)
            return any(cases) if kind == EXISTS else all(cases)
        return bool(connected(kind, [self.holds(arg, path, scope) for arg in args]))


def connected(connective: int, values: list[Any]) -> Any:
    """The value of a connective, on truth values or on arrays of them."""
    if connective == NOT:
        return values[0] ^ True
    if connective == IMPLIES:
        return (values[0] ^ True) | values[1]
    if connective == IFF:
        return values[0] == values[1]
    return reduce(and_, values, True) if connective == AND else reduce(or_, values, False)


def needed_by(formula: Term, scope: tuple[Term, ...] = ()) -> Filtration:
    """The coarsest filtration in which the sentence has a distributive normal form."""
    if formula.kind <= EQUALS:
        return Filtration(frozenset([_atom(formula, scope)]), len(scope))
    if formula.kind >= FORALL:
        if len(scope) == MOST_DEPTH:
            raise UserError(f"quantifiers are nested more than {MOST_DEPTH} deep")
        return needed_by(formula.args[1], (*scope, formula.args[0]))
    return joint([needed_by(arg, scope) for arg in formula.args], len(scope))


def joint(filtrations: list[Filtration], depth: int = 0) -> Filtration:
    atoms = frozenset(atom for filtration in filtrations for atom in filtration.atoms)
    return Filtration(atoms, max([depth, *(filtration.depth for filtration in filtrations)]))


def _atom(atom: Term, scope: tuple[Term, ...]) -> Atom:
    if atom.kind == EQUALS or not atom.args or not set(atom.args) <= set(scope):
        raise UserError(
            f"{show(atom)} is not a predicate of variables, and beliefs know no other atoms"
        )
    return Atom(atom.symbol.name, tuple(len(scope) - scope[::-1].index(it) for it in atom.args))
