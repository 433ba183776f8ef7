"""The loss: binary cross-entropy at every node of the wanted instances' prefix trees, and at each
variable by itself."""

from itertools import chain

import numpy as np
from torch import Tensor
from torch.nn.functional import softplus

from gnn2rnn.backend import Wiring
from gnn2rnn.encoder import Encoder
from gnn2rnn.graph import Example, Indices, first_positions, runs
from gnn2rnn.network import Network
from gnn2rnn.prefixes import Prefixes

_MARGINAL_WEIGHT = 0.4


class InstanceLesson:
    """An example with all the indexing that its loss takes, so that other processes can do that
    while a GPU works."""

    def __init__(self, example: Example) -> None:
        graph, choices = example
        self.graph, self.wiring = graph, Wiring(graph)
        clauses = np.array([choice.clause for choice in choices], np.int64)
        self.needed = np.unique(clauses)
        paths = [choice.options for choice in choices if choice.options]
        roots, rows = np.unique(clauses[graph.variable_counts[clauses] > 0], return_inverse=True)
        self.roots, self.variables = roots, Prefixes.of_each_variable(graph, roots)
        counts = graph.variable_counts[roots]
        _, places = runs(first_positions(counts)[rows], counts[rows])
        options = np.fromiter(chain.from_iterable(paths), np.int64)
        self.values = np.unique(self.variables.first_branches[places] + options)
        # For each depth: its prefixes, their wanted branches, and those of them that go on.
        self.depths: list[tuple[Prefixes, Indices, Indices]] = []
        prefixes = Prefixes.roots(graph, roots)
        for depth in range(max(map(len, paths), default=0)):
            options = np.array([path[depth] for path in paths if len(path) > depth], np.int64)
            wanted = prefixes.first_branches[rows] + options
            branches, rows = np.unique(wanted[~prefixes.are_complete(wanted)], return_inverse=True)
            self.depths.append((prefixes, np.unique(wanted), branches))
            prefixes = prefixes.extended(branches)
        poolings = [self.wiring.neighbours, self.wiring.listeners]
        for it in [self.variables, *(prefixes for prefixes, _, _ in self.depths)]:
            poolings += [it.hint_pooling, it.kin_pooling, it.repeat_pooling]
        self._cached = [it.bags for it in poolings]

    def loss(self, encoder: Encoder) -> Tensor:
        """The sum over the lesson. A tree has no order, so neither has the loss."""
        network = Network(encoder.config, encoder.weights, encoder.ops)

        def cross_entropy(logits: Tensor, wanted: Indices) -> Tensor:
            logits = logits.float()
            summed: Tensor = softplus(logits).sum() - network.ops.take(logits, wanted).sum()
            return summed

        encoded = network.encode(self.graph, self.wiring)
        marginals = cross_entropy(network.marginals(encoded, self.variables), self.values)
        total = cross_entropy(encoded.needed, self.needed) + _MARGINAL_WEIGHT * marginals
        states = network.ops.take(encoded.roots, self.roots)
        for prefixes, wanted, branches in self.depths:
            total = total + cross_entropy(network.logits(encoded, prefixes, states), wanted)
            states = network.advance(encoded, prefixes, states, branches)
        return total
