"""Trivial inconsistency, expansion, and the refinement tree.

A constituent is trivially inconsistent if it has no individual at some level, or contradicts itself
in one of two ways:

    listing   an individual of one branch, taken first or again, fits none of the kinds listed
    meeting   a kind exists beside an individual, but is none of the kinds seen from it
"""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import chain, product
from math import prod

import numpy as np

from instgen.beliefs.constituents import TOP, Filtration, Kind
from instgen.errors import UserError

MOST_CONSTITUENTS = 70_000
_MOST_SETS_TRIED = 300_000

Path = tuple[int, ...]  # the facts of individuals 1, 2, ..., which are named 0, 1, ...
Known = dict[tuple[str, tuple[int, ...]], bool]


class TooLargeError(UserError):
    pass


class Refinement:
    """`levels[d]` are the constituents of depth d, each parent's children together.

    A lazy tree never builds those that contradict their parent, which are nearly all. They are
    trivially inconsistent.
    """

    def __init__(self, filtration: Filtration, lazy: bool = True) -> None:
        self.filtration = filtration
        self.lazy = lazy
        self.levels = [[TOP]]
        self.children: dict[Kind, list[Kind]] = {}
        self.spans: dict[Kind, slice] = {}  # of a parent's children in their level
        self._lists = cache(self._list)
        self._is_torn = cache(self._tear)
        self._meets = cache(self._meet)
        self.table = cache(self._table)
        self._others = {filtration: self}
        self._sets_left = _MOST_SETS_TRIED
        for _ in range(filtration.depth):
            level: list[Kind] = []
            if 2 * len(self.levels[-1]) > MOST_CONSTITUENTS:
                raise TooLargeError
            for parent in self.levels[-1]:
                room = MOST_CONSTITUENTS - len(self.children) - len(level)
                self.children[parent] = self._expanded(parent, (), parent, parent, room)
                self.spans[parent] = slice(len(level), len(level) + len(self.children[parent]))
                level += self.children[parent]
            self.levels.append(level)

    def of(self, filtration: Filtration) -> "Refinement":
        """The tree of this or another filtration, each built once."""
        if filtration not in self._others:
            self._others[filtration] = refinement_of(filtration)
        return self._others[filtration]

    @cached_property
    def places(self) -> dict[Kind, int]:
        return {it: place for level in self.levels for place, it in enumerate(level)}

    def _table(self, depth: int) -> tuple[list[Kind], np.ndarray]:
        """The kinds that occur at this depth, and [constituents, kinds] which exist in which."""
        columns: dict[Kind, int] = {}
        level = self.levels[depth]
        cells = [columns.setdefault(kind, len(columns)) for it in level for kind in it.kinds]
        exists = np.zeros((len(level), len(columns)), bool)
        exists[np.repeat(np.arange(len(level)), [len(it.kinds) for it in level]), cells] = True
        return list(columns), exists

    def is_trivially_inconsistent(self, constituent: Kind) -> bool:
        return self._tear((), constituent) or not all(
            self._is_listed(path, constituent)
            for kind in constituent.kinds
            for path in _paths(kind)
        )

    def _is_listed(self, path: Path, constituent: Kind) -> bool:
        return constituent.depth == 0 or all(
            any(self._lists(path, name, kind) for kind in constituent.kinds)
            for name in range(len(path))
        )

    def _list(self, path: Path, name: int, kind: Kind) -> bool:
        return self._fits(kind, (name,), self._known(path), len(path))

    def _tear(self, path: Path, kind: Kind) -> bool:
        return kind.depth > 0 and (
            not kind.kinds
            or any(self._is_torn((*path, it.facts), it) for it in kind.kinds)
            or (
                kind.depth > 1
                and not all(
                    self._meets(path, one, other) for one in kind.kinds for other in kind.kinds
                )
            )
        )

    def _meet(self, path: Path, one: Kind, other: Kind) -> bool:
        return any(self._could_be((*path, one.facts, it.facts), other) for it in one.kinds)

    def _could_be(self, path: Path, kind: Kind) -> bool:
        """Whether the last individual could be of this kind, were the one before it left out."""
        names = (*range(len(path) - 2), len(path) - 1)
        return self._fits(kind, names, self._known(path), len(path))

    def _fits(self, kind: Kind, names: tuple[int, ...], known: Known, count: int) -> bool:
        """Whether the last of these individuals, of the `count` known, could be of this kind."""
        known = dict(known)
        for at, (predicate, places) in enumerate(self.filtration.levels[len(names)]):
            value = bool(kind.facts >> at & 1)
            if known.setdefault((predicate, tuple(names[it - 1] for it in places)), value) != value:
                return False
        return kind.depth == 0 or all(
            any(self._fits(below, (*names, name), known, count) for below in kind.kinds)
            for name in range(count)
        )

    def _known(self, path: Path) -> Known:
        return {
            (predicate, tuple(it - 1 for it in places)): bool(facts >> at & 1)
            for level, facts in enumerate(path, 1)
            for at, (predicate, places) in enumerate(self.filtration.levels[level])
        }

    def _expanded(self, kind: Kind, path: Path, above: Kind, top: Kind, room: int) -> list[Kind]:
        """The kinds of one more depth that refine this one, which is part of `top`."""
        if kind.depth == 0:
            choices = [self._deepest(path, above, top)]
        else:
            finer = [self._expanded(it, (*path, it.facts), kind, top, room) for it in kind.kinds]
            if any(len(it) > room.bit_length() for it in finer):
                raise TooLargeError
            choices = [[_subset(kinds, it) for it in range(1, 2 ** len(kinds))] for kinds in finer]
        if prod(map(len, choices)) > room:
            raise TooLargeError
        return [
            Kind(kind.facts, kind.depth + 1, tuple(sorted(chain.from_iterable(chosen))))
            for chosen in product(*choices)
        ]

    def _deepest(self, path: Path, above: Kind, top: Kind) -> list[tuple[Kind, ...]]:
        """The sets of kinds that the next individual may have."""
        count = 2 ** len(self.filtration.levels[len(path) + 1])
        self._try(count)
        kinds = [Kind(facts, 0, ()) for facts in range(count)]
        demands: list[list[bool]] = []
        if self.lazy:
            kinds = [kind for kind in kinds if self._is_listed((*path, kind.facts), top)]
            known, names = self._known(path), range(len(path))
            demands = [[True] * len(kinds)]
            demands += [
                [self._fits(it, (*names, name), known, 0) for it in kinds] for name in names
            ]
            demands += [
                [self._could_be((*path, it.facts), other) for it in kinds] for other in above.kinds
            ]
        self._try(2 ** min(len(kinds), 64))
        masks = [sum(met << at for at, met in enumerate(demand)) for demand in demands]
        return [
            _subset(kinds, it) for it in range(2 ** len(kinds)) if all(it & mask for mask in masks)
        ]

    def _try(self, sets: int) -> None:
        self._sets_left -= sets
        if self._sets_left < 0:
            raise TooLargeError


def _subset(kinds: list[Kind], mask: int) -> tuple[Kind, ...]:
    return tuple(kind for at, kind in enumerate(kinds) if mask >> at & 1)


def _paths(kind: Kind) -> Iterator[Path]:
    for rest in chain.from_iterable(map(_paths, kind.kinds)) if kind.kinds else [()]:
        yield kind.facts, *rest


def refinement_of(filtration: Filtration, wanted: Filtration | None = None) -> Refinement:
    """If it is too large, the refusal names a filtration that fits: `wanted`, or a part of it."""
    try:
        return Refinement(filtration)
    except TooLargeError:
        wanted = wanted or filtration
    fitting = Filtration(frozenset(), 0)
    for atom in sorted(wanted.atoms, key=lambda it: (max(it.places), it)):
        larger = Filtration(fitting.atoms | {atom}, wanted.depth)
        try:
            Refinement(larger)
        except TooLargeError:
            break
        fitting = larger
    note = (
        "" if fitting.atoms == wanted.atoms else ", though it leaves out atoms that were asked for"
    )
    raise TooLargeError(
        f"there are {filtration.size()} constituents of depth {filtration.depth}, too many even "
        f'without the trivially inconsistent ones; --observe "{fitting}" would fit{note}'
    )
