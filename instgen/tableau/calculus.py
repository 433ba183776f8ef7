"""The connection calculus of leanCoP (Otten and Bibel), as states and moves.

    start       the literals of a copy of a clause become the goals
    extension   unify the goal with a complementary literal in a new copy of a clause, whose other
                literals become goals below it
    reduction   unify the goal with a complementary literal on its path
    lemma       a goal is closed if an equal one was closed beside its path
    regularity  a goal fails if an equal one is on its path

A state never changes, so a search can go on from any. Steps that lose no proof are made at once:
lemmas, closings that bind nothing, and a goal's only move.
"""

from __future__ import annotations

from typing import Final, final

from instgen.logic.clauses import Instance
from instgen.logic.unification import Binding, Unifier
from instgen.tableau.matrix import Connection, Entry, Matrix

UNLIMITED: Final = 1 << 30
_MOST_UNIFICATION_STEPS: Final = 2_000
_MOST_ONLY_MOVES: Final = 8  # in a row, since they might never end


@final
class Copy:
    """A clause in the tableau, in a frame of its own. Its goals hang below `parent`."""

    def __init__(
        self,
        place: int,
        goals: list[Entry],
        frame: int,
        parent: Goal | None,
        column: int,
        earlier: Copy | None,
    ) -> None:
        self.place = place
        self.goals = goals
        self.frame = frame
        self.parent = parent
        self.column = column  # of the parent's connection to it
        self.earlier = earlier
        self.depth: int = 0 if parent is None else parent.copy.depth + 1


@final
class Goal:
    def __init__(self, copy: Copy, at: int, lemma: Goal | None) -> None:
        self.copy = copy
        self.at = at
        self.entry = copy.goals[at]
        self.lemma = lemma  # the last goal closed beside its path


@final
class Reduction:
    def __init__(self, ancestor: Goal, connection: Connection) -> None:
        self.ancestor = ancestor
        self.connection = connection


Move = Connection | Reduction | int  # a start is the place of its clause


@final
class State:
    """`goal` is the literal that the moves are for. A state without moves is closed or dead."""

    def __init__(self, before: State | None, move: int) -> None:
        self.before = before
        self.move = move
        self.steps: int = 0 if before is None else before.steps + 1
        self.last_copy: Copy | None = None if before is None else before.last_copy
        self.free_frame: int = 0 if before is None else before.free_frame
        self.goal: Goal | None = None if before is None else before.goal
        self.open_goals: int = 1 if before is None else before.open_goals
        self.fewest_goals = self.open_goals  # on the way from the state before
        self.bindings: list[Binding] = []  # made on that way
        self.moves: list[Move] = []

    def is_closed(self) -> bool:
        return self.open_goals == 0

    def history(self) -> list[int]:
        """The moves that lead here from the start."""
        moves, state = [], self
        while state.before is not None:
            moves.append(state.move)
            state = state.before
        return moves[::-1]


@final
class Tableau:
    """Goals at `depth_limit` can only be closed outright."""

    def __init__(self, matrix: Matrix) -> None:
        self.matrix = matrix
        self.unifier = Unifier(matrix.effort, _MOST_UNIFICATION_STEPS)
        self.inferences = 0
        self.depth_limit = UNLIMITED
        self.met_the_limit = False
        self._origin = self._focus = State(None, -1)

    def start(self, from_goal: bool = True) -> State:
        """Its moves are the conjecture's clauses, or else the negative ones. Every
        contradiction has a proof from one of those."""
        clauses = self.matrix.clauses
        self.focus(self._origin)
        self._origin = self._focus = state = State(None, -1)
        for place, clause in enumerate(clauses):
            if clause.goal if from_goal else not any([it.positive for it in clause.literals]):
                state.moves.append(place)
        return state

    def action(self, state: State, move: int) -> State:
        self.focus(state)
        unifier, after = self.unifier, State(state, move)
        mark, work = len(unifier.trail), unifier.steps
        self._make(after, state.moves[move])
        only_moves = 0
        while (goal := after.goal) is not None:
            after.moves = []
            if self._closes(after, goal):
                continue
            only_moves += 1
            if len(after.moves) != 1 or only_moves > _MOST_ONLY_MOVES:
                break
            self._make(after, after.moves[0])
        if after.is_closed():
            after.moves = []
        after.bindings = unifier.trail[mark:]
        self._focus = after
        self.matrix.effort.spend(100 + 4 * (unifier.steps - work))
        return after

    def instances(self, state: State) -> list[Instance]:
        """Of the clauses in the tableau. Any variables left in them are free to be filled."""
        self.focus(state)
        found, copy = [], state.last_copy
        while copy is not None:
            clause = self.matrix.clauses[copy.place]
            images = self.unifier.images(clause.variable_count, copy.frame)
            found.append(Instance(clause, images, "tableau" if images else "input"))
            copy = copy.earlier
        return found[::-1]

    def focus(self, state: State) -> None:
        """Give the unifier this state's bindings."""
        current = self._focus
        if current is state:
            return
        self._focus = state
        way: list[State] = []
        kept = len(self.unifier.trail)
        while current is not state:
            if state.steps > current.steps:
                way.append(state)
                assert state.before is not None
                state = state.before
            else:
                kept -= len(current.bindings)
                if current.before is None:
                    break
                current = current.before
        self.unifier.undo(kept)
        for passed in reversed(way):
            for binding in passed.bindings:
                self.unifier.redo(binding)

    def unify(self, state: State, goal: Goal, move: Connection | Reduction) -> bool:
        """The move's unification, in the state that is in focus."""
        atom, frame = goal.entry.atom, goal.copy.frame
        if isinstance(move, Connection):
            is_fresh = move.target.is_linear
            return self.unifier.extend(move.form, state.free_frame, atom, frame, is_fresh)
        return self.unifier.extend(atom, frame, move.connection.form, move.ancestor.copy.frame)

    def _make(self, state: State, move: Move) -> None:
        self.inferences += 1
        matrix, goal = self.matrix, state.goal
        if isinstance(move, int):
            self._attach(state, move, matrix.ordered(matrix.by_clause[move], 0), -1)
            return
        assert goal is not None
        self.unify(state, goal, move)
        if isinstance(move, Connection):
            self._attach(state, move.target.place, matrix.others(move.target), move.column)
        else:
            self._close(state)

    def _attach(self, state: State, place: int, goals: list[Entry], column: int) -> None:
        parent = state.goal
        copy = Copy(place, goals, state.free_frame, parent, column, state.last_copy)
        state.last_copy = copy
        state.free_frame += 2 * self.matrix.clauses[place].variable_count
        if goals:
            state.goal = Goal(copy, 0, None if parent is None else parent.lemma)
            state.open_goals += len(goals) - 1
        else:
            self._close(state)

    def _close(self, state: State) -> None:
        state.open_goals -= 1
        state.fewest_goals = min(state.fewest_goals, state.open_goals)
        goal = state.goal
        while goal is not None and goal.at + 1 == len(goal.copy.goals):
            goal = goal.copy.parent
        state.goal = None if goal is None else Goal(goal.copy, goal.at + 1, goal)

    def _closes(self, state: State, goal: Goal) -> bool:
        """Close the goal if that binds none of the tableau's variables. Else list its moves."""
        key = goal.entry.key
        other = goal.copy.parent
        while other is not None:
            if other.entry.key == key and self._are_equal(goal, other):
                state.moves = []
                return False
            if other.entry.key == key ^ 1 and self._reduces(state, goal, other):
                return True
            other = other.copy.parent
        other = goal.lemma
        while other is not None:
            if other.entry.key == key and self._are_equal(goal, other):
                self.inferences += 1
                self._close(state)
                return True
            other = other.lemma
        for connection in self.matrix.connections(goal.entry):
            if not connection.is_unit and goal.copy.depth >= self.depth_limit:
                self.met_the_limit = True
                break
            if connection.target.meets_all and not connection.is_unit:
                state.moves.append(connection)
            elif self._offer(state, goal, connection, connection.is_unit):
                return True
        return False

    def _reduces(self, state: State, goal: Goal, ancestor: Goal) -> bool:
        for connection in self.matrix.connections(goal.entry):
            if connection.target is ancestor.entry:
                if self._offer(state, goal, Reduction(ancestor, connection), True):
                    return True
        return False

    def _offer(self, state: State, goal: Goal, move: Connection | Reduction, closes: bool) -> bool:
        """List the move if it is possible, or make it if it closes the goal for nothing."""
        trail = self.unifier.trail
        mark = len(trail)
        possible = self.unify(state, goal, move)
        for_nothing = possible and closes
        if for_nothing:
            for at in range(mark, len(trail)):
                for_nothing = for_nothing and trail[at].slot >= state.free_frame
        self.unifier.undo(mark)
        if for_nothing:
            self._make(state, move)
        elif possible:
            state.moves.append(move)
        return for_nothing

    def _are_equal(self, goal: Goal, other: Goal) -> bool:
        for form in goal.entry.forms:
            if self.unifier.are_equal(form, goal.copy.frame, other.entry.atom, other.copy.frame):
                return True
        return False
