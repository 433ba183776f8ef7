"""The loss: binary cross-entropy at every node of the wanted instances' prefix trees."""

import numpy as np
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from gnn2rnn.graph import Example, Indices
from gnn2rnn.network import Network
from gnn2rnn.prefixes import Prefixes


def loss(network: Network, example: Example) -> Tensor:
    """The sum over the example. A tree has no order, so neither has the loss."""
    graph, choices = example
    encoded = network.encode(graph)
    clauses = np.array([choice.clause for choice in choices], np.int64)
    total = _cross_entropy(encoded.needed, clauses)
    paths = [choice.options for choice in choices if choice.options]
    roots, rows = np.unique(clauses[graph.variable_counts[clauses] > 0], return_inverse=True)
    prefixes, states = Prefixes.roots(graph, roots), network.ops.take(encoded.roots, roots)
    while paths:
        wanted: Indices = prefixes.first_branches[rows]
        wanted += np.array([path[prefixes.depth] for path in paths], np.int64)
        total = total + _cross_entropy(network.logits(encoded, prefixes, states), wanted)
        branches, rows = np.unique(wanted[~prefixes.are_complete(wanted)], return_inverse=True)
        states = network.advance(encoded, prefixes, states, branches)
        prefixes = prefixes.extended(branches)
        paths = [path for path in paths if len(path) > prefixes.depth]
    return total


def _cross_entropy(logits: Tensor, wanted: Indices) -> Tensor:
    truth = np.zeros(len(logits), np.float32)
    truth[wanted] = 1
    return binary_cross_entropy_with_logits(logits, logits.new_tensor(truth), reduction="sum")
