"""The part of the current ground model that the clauses need, indexed for matching.

An instance whose matched terms have left the model is dormant: it still binds the SAT solver, but
what only it mentions counts as older by `dormancy`, which keeps closed branches out of the search.
"""

from typing import final

from instgen.ground.nodes import Node
from instgen.ground.solver import TRUE, GroundClause, GroundSolver
from instgen.logic.terms import EQUALS, FUNCTION, Symbol


@final
class Model:
    def __init__(self, solver: GroundSolver, dormancy: float) -> None:
        self.solver = solver
        self.congruence = solver.congruence
        self.dormancy = dormancy
        self.stamp = 0
        self.classes: list[Node] = []  # one term of each class
        self._by_head: dict[int, list[Node]] = {}
        self._none: list[Node] = []

    def refresh(self) -> None:
        """Index the solver's latest model, unless that is done."""
        if self.stamp == self.solver.stamp:
            return
        self.stamp = self.solver.stamp
        self.classes = []
        self._by_head = {}
        dormant: list[GroundClause] = []
        for clause in self.solver.clauses:
            if self._is_awake(clause):
                self._show(clause, 0.0)
            else:
                dormant.append(clause)
        for clause in dormant:
            self._show(clause, self.dormancy)

    def headed_by(self, symbol: Symbol, value: int) -> list[Node]:
        """The terms (value 0) or the true or false atoms (1, -1), one for each congruent set."""
        return self._by_head.get(2 * symbol.index + (value > 0), self._none)

    def contains(self, node: Node) -> bool:
        return node.root.class_stamp == self.stamp

    def value(self, atom: Node) -> int:
        root = atom.root
        if root.value_stamp != self.stamp or root.valued_by is None:
            return 0
        return root.valued_by.chosen_value

    def equality_value(self, left: Node, right: Node) -> int:
        left, right = left.root, right.root
        if left is right:
            return 1
        if left.class_stamp != self.stamp or right.class_stamp != self.stamp:
            return 0
        if len(left.unequal) > len(right.unequal):
            left, right = right, left
        for other in left.unequal:
            if other is right:
                return -1
        return -1 if left.value_stamp == self.stamp == right.value_stamp else 0

    def _is_awake(self, clause: GroundClause) -> bool:
        for node in clause.support:
            if node.root.class_stamp != self.stamp:
                return False
        return True

    def _show(self, clause: GroundClause, delay: float) -> None:
        self.solver.effort.spend(2)
        if clause.chosen != TRUE:
            self._visit(self.solver.atoms[abs(clause.chosen)], delay)

    def _visit(self, node: Node, delay: float) -> None:
        if node.visit_stamp == self.stamp:
            return
        self.solver.effort.spend(10)
        node.visit_stamp = self.stamp
        node.age = node.generation + delay
        for arg in node.args:
            self._visit(arg, delay)
        root, kind = node.root, node.symbol.kind
        if root.class_stamp != self.stamp:
            root.class_stamp = self.stamp
            if kind == FUNCTION:
                root.members, root.uses, root.unequal = [], [], []
                self.classes.append(node)
        if kind == EQUALS:
            if node.chosen_value < 0:
                node.args[0].root.unequal.append(node.args[1].root)
                node.args[1].root.unequal.append(node.args[0].root)
                self._file(node)
        elif root.class_size == 1 or self._is_first_of_its_kind(node):
            self._file(node)
            if kind == FUNCTION:
                root.members.append(node)
            for arg in node.args:
                uses = arg.root.uses
                if not uses or uses[-1] is not node:
                    uses.append(node)

    def _is_first_of_its_kind(self, node: Node) -> bool:
        twin = self.congruence.find(node.symbol, node.args)
        assert twin is not None
        first = twin.signature_stamp != self.stamp
        twin.signature_stamp = self.stamp
        return first

    def _file(self, node: Node) -> None:
        key = 2 * node.symbol.index + (node.chosen_value > 0)
        nodes = self._by_head.get(key)
        if nodes is None:
            self._by_head[key] = [node]
        else:
            nodes.append(node)
