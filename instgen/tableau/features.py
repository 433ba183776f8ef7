"""What the policy and the value know of moves and states: sums of weights that belong to pairs.

The pairs are a literal with each literal that it connects to, a variable with each function symbol,
and a literal with itself. A network gives each pair a weight for every channel, once for a problem,
so scoring a move is a few additions.
"""

from __future__ import annotations

from math import log
from typing import Final, final

from instgen.logic.clauses import symbols_of
from instgen.logic.terms import FUNCTION, Symbol, Term
from instgen.logic.unification import Binding
from instgen.tableau.calculus import Copy, Goal, Reduction, State, Tableau
from instgen.tableau.matrix import Connection, Entry

# The policy's channels: for a connection,
_EXTENSION: Final = 0
_DEPTH: Final = 1
_GOAL_SIZE: Final = 2
_GOAL_IS_OPEN: Final = 3
_BOUND_IN_TABLEAU: Final = 4
_USES_ON_PATH: Final = 5
_REDUCTION: Final = 6
# for a variable and a symbol,
_BINDS_NEW: Final = 7
_BINDS_OLD: Final = 8
# and for a literal.
_START: Final = 9
# The value's: for a connection, for a variable and a symbol, and for a literal.
_CONNECTED: Final = 10
_BOUND: Final = 11
_STARTED: Final = 12
_WAITING: Final = 13
_SELECTED: Final = 14
_SELECTED_DEPTH: Final = 15
_SELECTED_SIZE: Final = 16
_SELECTED_IS_OPEN: Final = 17
_SELECTED_MOVES: Final = 18
CHANNELS: Final = 19

_MOST_MEASURED: Final = 60  # symbols of a goal


@final
class Row:
    """An item with its partners. Items are the literals, then the variables, then the symbols."""

    def __init__(self, item: int, partners: list[int]) -> None:
        self.item = item
        self.partners = partners
        self.weights: list[float] | None = None  # partner after partner, a weight for each channel


class Tally:
    def add(self, row: Row, column: int, channel: int, amount: float) -> None:
        raise NotImplementedError


@final
class Features:
    def __init__(self, tableau: Tableau) -> None:
        self.tableau = tableau
        self.unifier = tableau.unifier
        matrix = self.matrix = tableau.matrix
        self.functions = [it for it in symbols_of(matrix.clauses) if it.kind == FUNCTION]
        self._columns: dict[Symbol, int] = {it: at for at, it in enumerate(self.functions)}
        self._own = [Row(entry.number, [entry.number]) for entry in matrix.entries]
        self._connections: list[Row | None] = [None] * len(matrix.entries)
        item = len(matrix.entries)
        first_symbol = item + sum([clause.variable_count for clause in matrix.clauses])
        symbols = list(range(first_symbol, first_symbol + len(self.functions)))
        self._variables: list[list[Row]] = []
        for clause in matrix.clauses:
            self._variables.append([Row(item + at, symbols) for at in range(clause.variable_count)])
            item += clause.variable_count
        self._measured: State | None = None
        self._size = 0
        self._is_open = False

    def of_move(self, state: State, number: int, tally: Tally) -> None:
        move, goal = state.moves[number], state.goal
        if isinstance(move, int):
            self._add_literals(self.matrix.by_clause[move], 0, _START, tally)
            return
        assert goal is not None
        self._measure(state, goal)
        connection = move.connection if isinstance(move, Reduction) else move
        row, column, place = self._row(goal.entry), connection.column, connection.target.place
        trail = self.unifier.trail
        mark, old = len(trail), 0
        self.tableau.unify(state, goal, move)
        for at in range(mark, len(trail)):
            binding = trail[at]
            if binding.slot < state.free_frame:
                old += 1
                self._add_old_binding(state.last_copy, binding, _BINDS_OLD, tally)
            else:
                self._add_binding(place, state.free_frame, binding, _BINDS_NEW, tally)
        self.unifier.undo(mark)
        if old:
            tally.add(row, column, _BOUND_IN_TABLEAU, float(min(old, 3)))
        if not isinstance(move, Connection):
            tally.add(row, column, _REDUCTION, 1.0)
            return
        tally.add(row, column, _EXTENSION, 1.0)
        tally.add(row, column, _DEPTH, goal.copy.depth / (goal.copy.depth + 6.0))
        tally.add(row, column, _GOAL_SIZE, self._size / (self._size + 8.0))
        if self._is_open:
            tally.add(row, column, _GOAL_IS_OPEN, 1.0)
        uses = 0
        above: Goal | None = goal
        while above is not None:
            uses += int(above.copy.place == place)
            above = above.copy.parent
        if uses:
            tally.add(row, column, _USES_ON_PATH, float(uses))

    def of_step(self, state: State, tally: Tally) -> None:
        """What the way from the state before adds to the value of this and all later states."""
        self.tableau.focus(state)
        copy = state.last_copy
        while copy is not None and state.before is not None and copy is not state.before.last_copy:
            if copy.parent is None:
                self._add_literals(copy.goals, 0, _STARTED, tally)
            else:
                tally.add(self._row(copy.parent.entry), copy.column, _CONNECTED, 1.0)
            copy = copy.earlier
        for binding in state.bindings:
            self._add_old_binding(state.last_copy, binding, _BOUND, tally)

    def of_goals(self, state: State, tally: Tally) -> None:
        """The rest of the state's value."""
        goal = state.goal
        if goal is None:
            return
        self._measure(state, goal)
        row = self._own[goal.entry.number]
        tally.add(row, 0, _SELECTED, 1.0)
        tally.add(row, 0, _SELECTED_DEPTH, goal.copy.depth / 6.0)
        tally.add(row, 0, _SELECTED_SIZE, self._size / 8.0)
        tally.add(row, 0, _SELECTED_IS_OPEN, float(self._is_open))
        tally.add(row, 0, _SELECTED_MOVES, log(1.0 + len(state.moves)))
        while goal is not None:
            self._add_literals(goal.copy.goals, goal.at + 1, _WAITING, tally)
            goal = goal.copy.parent

    def _add_literals(self, entries: list[Entry], first: int, channel: int, tally: Tally) -> None:
        for at in range(first, len(entries)):
            tally.add(self._own[entries[at].number], 0, channel, 1.0)

    def _add_old_binding(
        self, copy: Copy | None, binding: Binding, channel: int, tally: Tally
    ) -> None:
        while copy is not None and copy.frame > binding.slot:
            copy = copy.earlier
        assert copy is not None
        self._add_binding(copy.place, copy.frame, binding, channel, tally)

    def _add_binding(
        self, place: int, frame: int, binding: Binding, channel: int, tally: Tally
    ) -> None:
        head = self.unifier.head(binding)
        if head.var < 0:
            row = self._variables[place][(binding.slot - frame) >> 1]
            tally.add(row, self._columns[head.symbol], channel, 1.0)

    def _row(self, entry: Entry) -> Row:
        row = self._connections[entry.number]
        if row is None:
            partners = [it.target.number for it in self.matrix.connections(entry)]
            row = self._connections[entry.number] = Row(entry.number, partners)
        return row

    def _measure(self, state: State, goal: Goal) -> None:
        self.tableau.focus(state)
        if self._measured is not state:
            self._measured, self._size, self._is_open = state, 0, False
            self._count(goal.entry.atom, goal.copy.frame)

    def _count(self, term: Term, frame: int) -> None:
        if term.free == 0:
            self._size += min(term.size, _MOST_MEASURED)
        elif term.var < 0:
            self._size += 1
            for arg in term.args:
                if self._size < _MOST_MEASURED:
                    self._count(arg, frame)
        elif (binding := self.unifier.lookup(term, frame)) is not None:
            self._count(binding.term, binding.frame)
        else:
            self._size += 1
            self._is_open = True


@final
class Record(Tally):
    """The terms of many sums, for training. `sums` says which one each belongs to."""

    def __init__(self) -> None:
        self.count = 0
        self.sums: list[int] = []
        self.items: list[int] = []
        self.partners: list[int] = []
        self.channels: list[int] = []
        self.amounts: list[float] = []

    def add(self, row: Row, column: int, channel: int, amount: float) -> None:
        self.sums.append(self.count)
        self.items.append(row.item)
        self.partners.append(row.partners[column])
        self.channels.append(channel)
        self.amounts.append(amount)
