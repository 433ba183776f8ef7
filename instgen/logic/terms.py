"""Shared terms. Equal terms are one object, so comparing and hashing them takes constant time.

Atoms and formulas are terms too: their head is a predicate or a connective. A quantified formula
has two arguments, the variable and the body.
"""

from __future__ import annotations

from typing import Final, final

VARIABLE: Final = 0
FUNCTION: Final = 1
PREDICATE: Final = 2
EQUALS: Final = 3
NOT: Final = 4
AND: Final = 5
OR: Final = 6
IMPLIES: Final = 7
IFF: Final = 8
FORALL: Final = 9
EXISTS: Final = 10


@final
class Symbol:
    """A function, predicate or connective. Owns every term that it heads."""

    def __init__(self, name: str, arity: int, kind: int, index: int) -> None:
        self.name = name
        self.arity = arity
        self.kind = kind
        self.index = index
        # "Objects" and numerals: different ones are unequal.
        self.distinct = kind == FUNCTION and name[0] in '"-0123456789'
        self.terms: dict[tuple[Term, ...], Term] = {}

    def apply(self, args: tuple[Term, ...]) -> Term:
        term = self.terms.get(args)
        if term is None:
            term = Term(self, args, -1)
            self.terms[args] = term
        return term


@final
class Term:
    """Make terms with `Symbol.apply` and `variable`, never directly."""

    def __init__(self, symbol: Symbol, args: tuple[Term, ...], var: int) -> None:
        self.symbol = symbol
        self.kind = symbol.kind
        self.args = args
        self.var = var
        free = 1 << var if var >= 0 else 0
        size = 1
        depth = 0
        for arg in args:
            free |= arg.free
            size += arg.size
            if arg.depth > depth:
                depth = arg.depth
        if symbol.kind >= FORALL:
            free &= ~args[0].free
        self.free: int = free  # bit i is set if variable i occurs free
        self.size: int = size
        self.depth: int = depth + 1 if var < 0 else 0


VARIABLE_SYMBOL: Final = Symbol("X", 0, VARIABLE, -1)
_VARIABLES: Final[dict[int, Term]] = {}


def variable(number: int) -> Term:
    term = _VARIABLES.get(number)
    if term is None:
        term = _VARIABLES.setdefault(number, Term(VARIABLE_SYMBOL, (), number))
    return term


@final
class Signature:
    """The symbols of one problem. A name used with two arities is two symbols."""

    def __init__(self) -> None:
        self.equals = Symbol("=", 2, EQUALS, 0)
        self.symbols = [self.equals]
        self._by_name: dict[str, list[Symbol]] = {}
        self._fresh_count = 0
        self._spare: Term | None = None
        self.connectives = {
            kind: Symbol(name, 0, kind, -1)
            for kind, name in enumerate(["~", "&", "|", "=>", "<=>", "!", "?"], NOT)
        }
        self.true = self.connectives[AND].apply(())
        self.false = self.connectives[OR].apply(())

    def symbol(self, name: str, arity: int, kind: int) -> Symbol:
        namesakes = self._by_name.get(name)
        if namesakes is None:
            namesakes = self._by_name[name] = []
        for symbol in namesakes:
            if symbol.arity == arity and symbol.kind == kind:
                return symbol
        symbol = Symbol(name, arity, kind, len(self.symbols))
        namesakes.append(symbol)
        self.symbols.append(symbol)
        return symbol

    def fresh(self, prefix: str, arity: int, kind: int) -> Symbol:
        while True:
            self._fresh_count += 1
            name = f"{prefix}{self._fresh_count}"
            if name not in self._by_name:
                return self.symbol(name, arity, kind)

    def spare_constant(self) -> Term:
        """A constant that the problem does not mention."""
        if self._spare is None:
            self._spare = self.fresh("any", 0, FUNCTION).apply(())
        return self._spare

    def negation(self, formula: Term) -> Term:
        return self.connectives[NOT].apply((formula,))

    def binary(self, kind: int, left: Term, right: Term) -> Term:
        return self.connectives[kind].apply((left, right))

    def junction(self, kind: int, parts: list[Term]) -> Term:
        """A conjunction or disjunction; the empty ones are true and false."""
        return parts[0] if len(parts) == 1 else self.connectives[kind].apply(tuple(parts))

    def closure(self, formula: Term) -> Term:
        for free in reversed(variables_in(formula.free)):
            formula = self.binary(FORALL, free, formula)
        return formula


def variables_in(mask: int) -> list[Term]:
    """The variables whose bits are set, in increasing order."""
    found = []
    while mask:
        lowest = mask & -mask
        found.append(variable(lowest.bit_length() - 1))
        mask ^= lowest
    return found


def subterms(roots: list[Term]) -> list[Term]:
    """Every distinct subterm, each after its arguments."""
    seen: dict[Term, None] = {}
    for root in roots:
        _collect(root, seen)
    return list(seen)


def _collect(term: Term, seen: dict[Term, None]) -> None:
    if term not in seen:
        for arg in term.args:
            _collect(arg, seen)
        seen[term] = None


def symbols_in(roots: list[Term]) -> list[Symbol]:
    """The functions and predicates that occur, without equality, in a repeatable order."""
    heads = [term.symbol for term in subterms(roots) if FUNCTION <= term.kind <= PREDICATE]
    return list(dict.fromkeys(heads))
