"""A trigger compiled to a chain of operations for the matcher.

Each subterm of the clause has a register; the variables have the first ones. Every literal is
evaluated as soon as its variables are bound, so that satisfied and dear instances are cut early.
"""

from __future__ import annotations

from typing import Final, final

from instgen.logic.clauses import Clause
from instgen.logic.effort import Effort
from instgen.logic.terms import EQUALS, Term, variable
from instgen.search.triggers import Pattern, unbound_count

SCAN: Final = 0  # try each node with this head
ENUMERATE: Final = 1  # try each class for a variable
LOOK_UP: Final = 2  # find the term with these arguments, or count it as new
EVALUATE: Final = 3  # the literal with these arguments


@final
class Operation:
    def __init__(self, code: int, term: Term, target: int, args: list[int], value: int) -> None:
        self.code = code
        self.symbol = term.symbol
        self.target = target
        self.args = args
        self.value = value  # the truth value that makes the literal false; 0 for a term
        self.compares: list[bool] = []  # for a scan: which argument registers are already set
        self.anchors: list[int] = []  # those of them that were set before it
        self.binds: list[int] = []  # the variables that it gives a value
        self.nested = False  # whether the scan is confined to the class in `target`
        self.following: Operation | None = None


@final
class Plan:
    def __init__(self, clause: Clause, trigger: list[Pattern], effort: Effort) -> None:
        self._effort = effort
        self.enumerated = unbound_count(clause, trigger)
        self.joins = max(len(trigger) - 1, 0)
        self.subterms = sum([pattern.value == 0 for pattern in trigger])
        self.scans: list[Operation] = []
        self.matched: list[int] = []  # the registers of the whole patterns
        self.registers = {variable(number): number for number in range(clause.variable_count)}
        self._known: set[Term] = set()
        self._operations: list[Operation] = []
        self._waiting = clause.literals
        self._bound = 0
        self._evaluate_ready()
        remaining = list(trigger)
        while remaining:
            pattern = max(remaining, key=lambda it: self._selectivity(it.term))
            remaining.remove(pattern)
            if pattern.term.free & ~self._bound:
                self._scan(pattern.term, pattern.value, False)
                self.matched.append(self.registers[pattern.term])
                if pattern.value != 0:
                    self._waiting = [it for it in self._waiting if it.atom is not pattern.term]
                self._evaluate_ready()
        for number in range(clause.variable_count):
            if not self._bound >> number & 1:
                self._emit(ENUMERATE, variable(number), 0).binds.append(number)
                self.matched.append(number)
                self._bound |= 1 << number
                self._evaluate_ready()
        self.start = self._operations[0]

    def _selectivity(self, term: Term) -> int:
        return 1000 * (term.free & self._bound != 0) + 10 * term.free.bit_count() + term.size

    def _register(self, term: Term) -> int:
        return self.registers.setdefault(term, len(self.registers))

    def _emit(self, code: int, term: Term, value: int) -> Operation:
        self._effort.heed(10 + 4 * len(term.args))
        args = [self._register(arg) for arg in term.args]
        operation = Operation(code, term, self._register(term), args, value)
        if self._operations:
            self._operations[-1].following = operation
        self._operations.append(operation)
        self._known.add(term)
        return operation

    def _scan(self, term: Term, value: int, nested: bool) -> None:
        for arg in term.args:
            if arg.free & ~self._bound == 0:
                self._look_up(arg)
        scan = self._emit(SCAN, term, value)
        scan.nested = nested
        scan.anchors = [self.registers[arg] for arg in term.args if arg in self._known]
        self.scans.append(scan)
        unmatched = []
        for arg in term.args:
            scan.compares.append(arg in self._known)
            if arg.var >= 0:
                if arg not in self._known:
                    scan.binds.append(arg.var)
                self._bound |= arg.free
            elif arg not in self._known:
                unmatched.append(arg)
            self._known.add(arg)
        for arg in unmatched:
            self._scan(arg, 0, True)

    def _look_up(self, term: Term) -> None:
        if term not in self._known:
            for arg in term.args:
                self._look_up(arg)
            self._emit(LOOK_UP, term, 0)

    def _evaluate_ready(self) -> None:
        self._effort.heed(4 * len(self._waiting))
        unbound = ~self._bound
        ready = [it for it in self._waiting if it.atom.free & unbound == 0]
        self._waiting = [it for it in self._waiting if it.atom.free & unbound != 0]
        # Conclusions first: a known instance is mostly satisfied there.
        for literal in sorted(ready, key=lambda it: not it.positive or it.atom.kind == EQUALS):
            for arg in literal.atom.args:
                self._look_up(arg)
            self._emit(EVALUATE, literal.atom, -1 if literal.positive else 1)
