"""Between states and the network's arrays."""

from collections.abc import Iterable

import numpy as np

from gnn2rnn.graph import Choice, Graph
from instgen.learning.clause_graph import ClauseGraph
from instgen.learning.levels import State
from instgen.logic.effort import Effort
from instgen.logic.terms import Symbol


class Encoding:
    def __init__(self, state: State, effort: Effort) -> None:
        built = ClauseGraph(state, effort)
        self.state = state
        self.orders = built.orders

        def array(values: list[int]) -> np.ndarray:
            return np.array(values, dtype=np.int64)

        hints = array(built.hints).reshape(-1, 3)
        self.graph = Graph(
            kinds=array(built.kinds),
            levels=np.full(len(built.kinds), state.level),
            sources=array(built.sources),
            targets=array(built.targets),
            channels=array(built.channels),
            functions=np.arange(len(state.functions)),
            clauses=array(built.clause_nodes),
            first_function=np.zeros(len(self.orders), np.int64),
            function_counts=np.full(len(self.orders), len(state.functions)),
            variable_counts=array([len(order) for order in self.orders]),
            variables=array(built.variable_nodes),
            hint_clauses=hints[:, 0],
            hint_nodes=hints[:, 1:],
            hint_heads=array(built.hint_heads).reshape(-1, 3),
        )

    def choices(self, targets: Iterable[tuple[int, tuple[Symbol, ...]]]) -> list[Choice]:
        numbers = {symbol: number for number, symbol in enumerate(self.state.functions)}
        return [
            Choice(place, tuple(numbers[heads[var]] for var in self.orders[place]))
            for place, heads in targets
        ]

    def heads(self, choice: Choice) -> list[Symbol]:
        """The choice's symbols in the order of the variables' numbers."""
        pairs = sorted(zip(self.orders[choice.clause], choice.functions, strict=True))
        return [self.state.functions[function] for _, function in pairs]
