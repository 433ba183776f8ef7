"""A ground term or atom as one search sees it."""

from __future__ import annotations

from typing import final

from instgen.logic.terms import Term


@final
class Node:
    def __init__(self, term: Term, args: list[Node], number: int) -> None:
        self.term = term
        self.symbol = term.symbol
        self.args = args
        self.number = number
        self.var = 0  # the SAT variable of an atom
        self.generation = 0.0  # how many instances lie between it and the input
        self.near_goal = False
        self.option = -1  # its column in the tables of advice, once that is looked up

        # Congruence closure. `parents` and `class_size` are kept at the root.
        self.parents: list[Node] = []
        self.class_size = 1
        self.link: Node | None = None  # towards the root of the proof forest
        self.reason: Node | None = None  # the equation behind the link; None for congruence
        self.mark = 0

        # The current model. A field counts only while its stamp is the model's.
        self.chosen_stamp = 0
        self.chosen_value = 0  # 1 or -1
        self.value_stamp = 0
        self.valued_by: Node | None = None  # at the root: a chosen atom of the class
        self.visit_stamp = 0
        self.signature_stamp = 0
        self.class_stamp = 0
        self.age = 0.0  # the generation, raised where only dormant instances need the node
        self.members: list[Node] = []
        self.uses: list[Node] = []
        self.unequal: list[Node] = []

        self.root = self
        self.next = self  # around the class
