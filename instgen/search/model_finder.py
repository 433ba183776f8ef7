"""Finite models by SAT, one domain size after another (in the manner of MACE and Paradox).

Clauses are not ground out in advance. The solver proposes tables; the instances that they violate
are added, with variables for the value of each nested term, until none is violated.
"""

from itertools import product
from typing import Final, final

from instgen.ground.sat import Sat
from instgen.logic.clauses import Clause, Literal, symbols_of
from instgen.logic.effort import Effort
from instgen.logic.terms import EQUALS, FUNCTION, Symbol, Term
from instgen.proof.finite_model import FiniteModel
from instgen.search.engine import Answer, Engine

_MOST_LINKS_PER_TERM: Final = 50_000
_MOST_CLAUSES: Final = 3_000_000
_MOST_TABLE_ENTRIES: Final = 1_000_000
_MOST_TICKS_PER_SCAN: Final = 30_000_000
_VIOLATIONS_PER_CLAUSE: Final = 64


class _TooLargeError(Exception):
    pass


@final
class ModelFinder(Engine):
    def __init__(self, clauses: list[Clause], effort: Effort) -> None:
        super().__init__()
        self.effort = effort
        self.scans = [_Scan(clause, effort) for clause in clauses]
        self.symbols = symbols_of(clauses, effort)
        objects = sum([symbol.distinct for symbol in self.symbols])
        self.encoding: _Encoding | None = None
        self.size = max(objects, 1)

    def step(self) -> Answer | None:
        try:
            return self._refine()
        except _TooLargeError:
            self.exhausted = True
            return None

    def _refine(self) -> FiniteModel | None:
        if self.encoding is None:
            self.encoding = _Encoding(self.size, self.symbols, self.effort)
        satisfiable = self.encoding.sat.solve_slice([])
        if satisfiable is None:
            return None
        if not satisfiable:
            self.size += 1
            self.encoding = None
            return None
        model = self.encoding.decode()
        before = self.instance_count
        for scan in self.scans:
            for elements in scan.violations(model):
                self.instance_count += 1
                self.encoding.require(scan.clause, elements)
        return model if self.instance_count == before else None


@final
class _Encoding:
    """A value is a domain element, or `size` plus the first of `size` one-hot SAT variables."""

    def __init__(self, size: int, symbols: list[Symbol], effort: Effort) -> None:
        if size**3 > _MOST_CLAUSES or any(size**it.arity > _MOST_TABLE_ENTRIES for it in symbols):
            raise _TooLargeError
        self.size = size
        self.sat = Sat(effort, hard=True)
        self.clause_count = 0
        self.variables: dict[tuple[Symbol, tuple[int, ...]], int] = {}
        self.cells: list[tuple[Symbol, tuple[int, ...], int]] = []
        self._break_symmetry([it for it in symbols if it.kind == FUNCTION and it.arity == 0])

    def require(self, clause: Clause, elements: list[int]) -> None:
        encoded = []
        for literal in clause.literals:
            args = tuple([self._value(arg, elements) for arg in literal.atom.args])
            if literal.atom.kind == EQUALS and max(args) < self.size:
                continue  # false, since the instance is violated
            var = self._variable(literal.atom.symbol, args)
            encoded.append(var if literal.positive else -var)
        self._add(encoded)

    def decode(self) -> FiniteModel:
        assignment = self.sat.model()
        self.sat.effort.spend(10 * len(self.cells))
        tables: dict[Symbol, dict[tuple[int, ...], int]] = {}
        for symbol, args, first in self.cells:
            if symbol.kind == FUNCTION:
                value = 0
                while assignment[first + value - 1] < 0:
                    value += 1
            else:
                value = int(assignment[first - 1] > 0)
            tables.setdefault(symbol, {})[args] = value
        return FiniteModel(self.size, tables)

    def _break_symmetry(self, constants: list[Symbol]) -> None:
        """Each constant takes an element that an earlier one took, or the next unused one."""
        earlier: list[int] = []
        for position, symbol in enumerate(sorted(constants, key=lambda it: not it.distinct)):
            first = self._variable(symbol, ())
            if symbol.distinct:
                self._add([first + position])
            if position < 100:
                for element in range(1, self.size):
                    self._add([-(first + element), *[other + element - 1 for other in earlier]])
                earlier.append(first)

    def _add(self, literals: list[int]) -> None:
        self.clause_count += 1
        if self.clause_count > _MOST_CLAUSES:
            raise _TooLargeError
        self.sat.add(literals)

    def _value(self, term: Term, elements: list[int]) -> int:
        if term.var >= 0:
            return elements[term.var]
        args = tuple([self._value(arg, elements) for arg in term.args])
        return self.size + self._variable(term.symbol, args)

    def _variable(self, symbol: Symbol, args: tuple[int, ...]) -> int:
        """The variable of an atom, or the first of a term's."""
        if symbol.kind == EQUALS and min(args) < self.size:
            return max(args) - self.size + min(args)
        first = self.variables.get((symbol, args))
        if first is not None:
            return first
        first = self.variables[symbol, args] = self.sat.variables + 1
        width = self.size if symbol.kind == FUNCTION else 1
        self.sat.variables += width
        if symbol.kind == FUNCTION:
            self._add(list(range(first, first + width)))
            for var in range(first, first + width):
                for other in range(first, var):
                    self._add([-var, -other])
        if symbol.kind == EQUALS:
            for element in range(self.size):
                left, right = args[0] - self.size + element, args[1] - self.size + element
                self._add([-left, -right, first])
                self._add([-left, right, -first])
                self._add([left, -right, -first])
        elif all(arg < self.size for arg in args):
            self.cells.append((symbol, args, first))
        else:
            self._link(symbol, args, first, width)
        return first

    def _link(self, symbol: Symbol, args: tuple[int, ...], first: int, width: int) -> None:
        """Tie a nested term to the table entry that its arguments' values pick."""
        size = self.size
        nested = [position for position, arg in enumerate(args) if arg >= size]
        if width * size ** len(nested) > _MOST_LINKS_PER_TERM:
            raise _TooLargeError
        elements = list(args)
        for values in product(range(size), repeat=len(nested)):
            unless = []
            for position, value in zip(nested, values, strict=True):
                elements[position] = value
                unless.append(-(args[position] - size + value))
            cell = self._variable(symbol, tuple(elements))
            for offset in range(width):
                self._add([*unless, -(cell + offset), first + offset])
            if symbol.kind != FUNCTION:
                self._add([*unless, cell, -first])


@final
class _Scan:
    """Searches a clause's instances for violated ones, testing each literal as soon as it can."""

    def __init__(self, clause: Clause, effort: Effort) -> None:
        effort.spend(100)
        self.clause = clause
        self.effort = effort
        self.ready: list[list[Literal]] = [[] for _ in range(clause.variable_count + 1)]
        for literal in clause.literals:
            self.ready[literal.atom.free.bit_length()].append(literal)
        self.elements = [0] * clause.variable_count
        self.found: list[list[int]] = []
        self.until = 0

    def violations(self, model: FiniteModel) -> list[list[int]]:
        self.found = []
        self.until = self.effort.ticks + _MOST_TICKS_PER_SCAN
        self._extend(model, 0)
        return self.found

    def _extend(self, model: FiniteModel, assigned: int) -> None:
        if self.effort.ticks > self.until:
            raise _TooLargeError
        for literal in self.ready[assigned]:
            self.effort.spend(3 * literal.atom.size)
            if self._value(model, literal.atom) == int(literal.positive):
                return
        if assigned == len(self.elements):
            self.found.append(list(self.elements))
            return
        for element in range(model.size):
            if len(self.found) < _VIOLATIONS_PER_CLAUSE:
                self.elements[assigned] = element
                self._extend(model, assigned + 1)

    def _value(self, model: FiniteModel, term: Term) -> int:
        if term.var >= 0:
            return self.elements[term.var]
        if term.kind == EQUALS:
            return int(self._value(model, term.args[0]) == self._value(model, term.args[1]))
        return model.value(term.symbol, tuple([self._value(model, arg) for arg in term.args]))
