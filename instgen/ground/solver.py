"""Ground clauses modulo equality: a SAT solver, with lemmas from congruence closure.

After each propositional model, one true literal is chosen for every clause. Only the chosen
literals must agree with equality, and only they are shown to the instance sources.
"""

from typing import Final, final

from instgen.ground.congruence import Congruence
from instgen.ground.nodes import Node
from instgen.ground.sat import Sat, small_core
from instgen.logic.clauses import Literal
from instgen.logic.effort import Effort
from instgen.logic.terms import EQUALS, Signature, Term

TRUE: Final = 1  # the SAT variable of every t = t


@final
class GroundClause:
    def __init__(self, literals: list[int]) -> None:
        self.literals = literals
        self.preferred = 0  # a literal to choose whenever it is true
        self.chosen = 0
        self.support: list[Node] = []  # what was matched to find it


@final
class GroundSolver:
    def __init__(self, signature: Signature, effort: Effort) -> None:
        self.effort = effort
        self.congruence = Congruence(effort)
        self.clauses: list[GroundClause] = []
        self.lemmas: list[list[int]] = []
        self.assignment: list[int] = []
        self.stamp = 0  # counts the models
        self._sat = Sat(effort)
        self._nodes: dict[Term, Node] = {}
        self._distinct: list[Node] = []
        self._chosen: list[Node] = []
        truth = Node(signature.true, [], -1)
        self.atoms = [truth, truth]  # by SAT variable
        self._sat.add([self._sat.new_variable()])

    def add(
        self, literals: list[Literal], generation: float = 0.0, near_goal: bool = False
    ) -> GroundClause:
        encoded = []
        for literal in literals:
            var = self._variable(literal.atom, generation, near_goal)
            encoded.append(var if literal.positive else -var)
        self._sat.add(encoded)
        self.clauses.append(GroundClause(encoded))
        return self.clauses[-1]

    def holds(self, literal: int) -> bool:
        return self.assignment[abs(literal) - 1] == literal

    def step(self) -> bool | None:
        """One bounded try: whether the clauses are satisfiable, or None if it is still open."""
        answer = self._sat.solve_slice([])
        if not answer:
            return answer
        self.assignment = self._sat.model()
        self.stamp += 1
        self._choose_literals()
        self.congruence.assume(
            [atom for atom in self._chosen if atom.chosen_value > 0 and atom.symbol.kind == EQUALS]
        )
        known = len(self.lemmas)
        self._learn_conflicts()
        return True if len(self.lemmas) == known else None

    def solve(self) -> bool:
        while (answer := self.step()) is None:
            pass
        return answer

    def core(self) -> tuple[list[int], list[list[Literal]]]:
        """Once unsatisfiable: the positions of clauses that suffice, and the lemmas they need."""
        encoded = [clause.literals for clause in self.clauses] + self.lemmas + [[TRUE]]
        positions = small_core(encoded, self._sat.variables, self.effort)
        lemmas = [
            [Literal(self.atoms[abs(literal)].term, literal > 0) for literal in encoded[position]]
            for position in positions
            if len(self.clauses) <= position < len(encoded) - 1
        ]
        return [position for position in positions if position < len(self.clauses)], lemmas

    def _variable(self, atom: Term, generation: float, near_goal: bool) -> int:
        if atom.kind == EQUALS:
            left = self._node(atom.args[0], generation, near_goal)
            right = self._node(atom.args[1], generation, near_goal)
            if left is right:
                return TRUE
            if left.number > right.number:
                atom = atom.symbol.apply((right.term, left.term))
        node = self._node(atom, generation, near_goal)
        if node.var == 0:
            node.var = self._sat.new_variable()
            self.atoms.append(node)
        return node.var

    def _node(self, term: Term, generation: float, near_goal: bool) -> Node:
        node = self._nodes.get(term)
        if node is None:
            self.effort.spend(60)
            args = [self._node(arg, generation, near_goal) for arg in term.args]
            node = Node(term, args, len(self._nodes))
            node.generation = generation
            node.near_goal = near_goal
            self._nodes[term] = node
            if term.kind != EQUALS:
                self.congruence.add(node)
            if term.symbol.distinct:
                self._distinct.append(node)
        elif generation < node.generation:
            node.generation = generation
        return node

    def _choose_literals(self) -> None:
        """Forced choices come first, so that they can serve the clauses that have a choice."""
        self._chosen = []
        self.atoms[TRUE].chosen_stamp = self.stamp
        undecided: list[GroundClause] = []
        for clause in self.clauses:
            self.effort.spend(len(clause.literals))
            true_count = 0
            for literal in clause.literals:
                if self.holds(literal):
                    true_count += 1
                    clause.chosen = literal
            if clause.preferred != 0 and self.holds(clause.preferred):
                self._choose(clause, clause.preferred)
            elif true_count == 1:
                self._choose(clause, clause.chosen)
            else:
                undecided.append(clause)
        for clause in undecided:
            best = 0
            for literal in clause.literals:
                if self.holds(literal):
                    if self.atoms[abs(literal)].chosen_stamp == self.stamp:
                        best = literal
                        break
                    if best == 0 or abs(literal) < abs(best):
                        best = literal
            self._choose(clause, best)

    def _choose(self, clause: GroundClause, literal: int) -> None:
        clause.chosen = literal
        atom = self.atoms[abs(literal)]
        if atom.chosen_stamp != self.stamp:
            atom.chosen_stamp = self.stamp
            atom.chosen_value = 1 if literal > 0 else -1
            self._chosen.append(atom)

    def _learn_conflicts(self) -> None:
        self.effort.spend(2 * len(self._chosen))
        for atom in self._chosen:
            if atom.symbol.kind == EQUALS:
                if atom.chosen_value < 0 and atom.args[0].root is atom.args[1].root:
                    self._learn(atom.args[0], atom.args[1], [atom.var])
            elif (other := self._first_in_class(atom)).chosen_value != atom.chosen_value:
                clash = [-atom.var * atom.chosen_value, -other.var * other.chosen_value]
                self._learn(atom, other, clash)
        for constant in self._distinct:
            if (other := self._first_in_class(constant)) is not constant:
                self._learn(constant, other, [])

    def _first_in_class(self, node: Node) -> Node:
        root = node.root
        if root.value_stamp != self.stamp or root.valued_by is None:
            root.value_stamp = self.stamp
            root.valued_by = node
        return root.valued_by

    def _learn(self, left: Node, right: Node, conclusion: list[int]) -> None:
        lemma = [-equation.var for equation in self.congruence.explain(left, right)] + conclusion
        self.lemmas.append(lemma)
        self._sat.add(lemma)
