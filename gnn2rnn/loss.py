"""The loss: binary cross-entropy at every node of the wanted instances' prefix trees, and at each
variable by itself."""

from itertools import chain

import numpy as np
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from gnn2rnn.graph import Example, Indices, first_positions, runs
from gnn2rnn.network import Network
from gnn2rnn.prefixes import Prefixes

_MARGINAL_WEIGHT = 0.4


def loss(network: Network, example: Example) -> Tensor:
    """The sum over the example. A tree has no order, so neither has the loss."""
    graph, choices = example
    encoded = network.encode(graph)
    clauses = np.array([choice.clause for choice in choices], np.int64)
    total = _cross_entropy(encoded.needed, clauses)
    paths = [choice.options for choice in choices if choice.options]
    roots, rows = np.unique(clauses[graph.variable_counts[clauses] > 0], return_inverse=True)
    prefixes, states = Prefixes.roots(graph, roots), network.ops.take(encoded.roots, roots)
    variables, logits = network.marginals(graph, encoded, roots)
    counts = graph.variable_counts[roots]
    _, places = runs(first_positions(counts)[rows], counts[rows])
    wanted = variables.first_branches[places] + np.fromiter(chain.from_iterable(paths), np.int64)
    total = total + _MARGINAL_WEIGHT * _cross_entropy(logits, wanted)
    for depth in range(max(map(len, paths), default=0)):
        options = np.array([path[depth] for path in paths if len(path) > depth], np.int64)
        wanted = prefixes.first_branches[rows] + options
        total = total + _cross_entropy(network.logits(encoded, prefixes, states), wanted)
        branches, rows = np.unique(wanted[~prefixes.are_complete(wanted)], return_inverse=True)
        states = network.advance(encoded, prefixes, states, branches)
        prefixes = prefixes.extended(branches)
    return total


def _cross_entropy(logits: Tensor, wanted: Indices) -> Tensor:
    logits = logits.float()
    truth = np.zeros(len(logits), np.float32)
    truth[wanted] = 1
    return binary_cross_entropy_with_logits(logits, logits.new_tensor(truth), reduction="sum")
