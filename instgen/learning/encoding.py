"""Between states and the network's arrays."""

from collections.abc import Iterable

import numpy as np

from gnn2rnn.graph import STAGES, Choice, Graph, Nodes
from instgen.learning.clause_graph import ClauseGraph
from instgen.learning.levels import State
from instgen.logic.effort import Effort
from instgen.logic.terms import Term


def array(values: list[int]) -> np.ndarray:
    return np.array(values, dtype=np.int64)


def nodes_of(built: ClauseGraph, stage: int = 0) -> Nodes:
    arcs = map(array, (built.sources, built.targets, built.channels))
    return Nodes(array(built.kinds), np.full(len(built.kinds), stage), *arcs)


class Encoding:
    def __init__(self, state: State, effort: Effort) -> None:
        built = ClauseGraph(state, effort)
        self.state = state
        self.orders = built.orders
        hints = array(built.hints).reshape(-1, 3)
        self.graph = Graph(
            **vars(nodes_of(built, 2 * min(state.level, STAGES // 2 - 1) + state.pointing)),
            options=array(built.option_nodes),
            option_heads=array(built.option_heads),
            option_holes=array([option.free.bit_count() for option in state.options]),
            clauses=array(built.clause_nodes),
            first_option=np.zeros(len(self.orders), np.int64),
            option_counts=np.full(len(self.orders), len(state.options)),
            variable_counts=array([len(order) for order in self.orders]),
            variables=array(built.variable_nodes),
            hint_clauses=hints[:, 0],
            hint_nodes=hints[:, 1:],
            hint_options=array(built.hint_options).reshape(-1, 3),
        )

    def choices(self, targets: Iterable[tuple[int, tuple[Term, ...]]]) -> list[Choice]:
        numbers = {option: number for number, option in enumerate(self.state.options)}
        return [
            Choice(place, tuple(numbers[options[var]] for var in self.orders[place]))
            for place, options in targets
        ]

    def options(self, choice: Choice) -> list[Term]:
        """The choice's options in the order of the variables' numbers."""
        pairs = sorted(zip(self.orders[choice.clause], choice.options, strict=True))
        return [self.state.options[option] for _, option in pairs]
