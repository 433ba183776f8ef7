"""A discrimination tree over tuples of terms.

It ignores variable names and everything below a fixed depth, so a query returns a superset of the
true answers, and the caller unifies or matches each.
"""

from __future__ import annotations

from typing import Final, Generic, TypeVar, final

from instgen.logic.terms import VARIABLE_SYMBOL, Symbol, Term

Value = TypeVar("Value")

_DEPTH: Final = 4


@final
class TermIndex(Generic[Value]):
    def __init__(self) -> None:
        self.children: dict[Symbol, TermIndex[Value]] = {}
        self.values: list[Value] = []

    def add(self, terms: tuple[Term, ...], value: Value) -> None:
        node = self
        for symbol in _Key(terms).symbols:
            child = node.children.get(symbol)
            if child is None:
                child = TermIndex()
                node.children[symbol] = child
            node = child
        node.values.append(value)

    def unifiable(self, terms: tuple[Term, ...]) -> list[Value]:
        found: list[Value] = []
        self._walk(_Key(terms), 0, 0, True, found)
        return found

    def generalisations(self, terms: tuple[Term, ...]) -> list[Value]:
        found: list[Value] = []
        self._walk(_Key(terms), 0, 0, False, found)
        return found

    def _walk(self, key: _Key, at: int, skip: int, unify: bool, found: list[Value]) -> None:
        """Follow `key` from position `at`, after passing over `skip` whole terms in the tree."""
        if skip > 0:
            for symbol, below in self.children.items():
                below._walk(key, at, skip - 1 + symbol.arity, unify, found)
        elif at == len(key.symbols):
            found.extend(self.values)
        elif unify and key.symbols[at] is VARIABLE_SYMBOL:
            self._walk(key, at + 1, 1, unify, found)
        else:
            child = self.children.get(VARIABLE_SYMBOL)
            if child is not None:
                child._walk(key, key.ends[at], 0, unify, found)
            if key.symbols[at] is not VARIABLE_SYMBOL:
                child = self.children.get(key.symbols[at])
                if child is not None:
                    child._walk(key, at + 1, 0, unify, found)


@final
class _Key:
    """Head symbols in prefix order, with the position at which each subterm ends."""

    def __init__(self, terms: tuple[Term, ...]) -> None:
        self.symbols: list[Symbol] = []
        self.ends: list[int] = []
        for term in terms:
            self._append(term, _DEPTH)

    def _append(self, term: Term, depth: int) -> None:
        start = len(self.symbols)
        self.ends.append(0)
        if depth == 0:
            self.symbols.append(VARIABLE_SYMBOL)
        else:
            self.symbols.append(term.symbol)
            for arg in term.args:
                self._append(arg, depth - 1)
        self.ends[start] = len(self.symbols)
