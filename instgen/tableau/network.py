"""The network that gives the features their weights: gnn2rnn's encoder, with a head for pairs."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gnn2rnn.backend import Array, Backend, Wiring
from gnn2rnn.checkpoint import CheckpointError, load_checkpoint
from gnn2rnn.encoder import Architecture, Encoder
from gnn2rnn.graph import Indices, Nodes
from instgen.errors import UserError
from instgen.learning.clause_graph import ClauseGraph
from instgen.learning.encoding import array, nodes_of
from instgen.learning.levels import State, head_option
from instgen.tableau.features import CHANNELS, Features, Row


@dataclass(frozen=True)
class TableauConfig(Architecture):
    FORMAT = "instgen-tableau"

    def heads(self) -> dict[str, tuple[int, int]]:
        width = self.width
        return {
            "item": (2 * width, width),
            "left": (width, 2 * width),
            "right": (width, 2 * width),
            "score": (2 * width, CHANNELS),
        }

    def initial_weights(self, seed: int) -> dict[str, np.ndarray]:
        weights = super().initial_weights(seed)
        weights["score"] *= 0.02  # many of its outputs are added up
        return weights


class Items(NamedTuple):
    """Each item of the features is a node of the graph, seen together with its clause's."""

    graph: Nodes
    nodes: Indices
    owners: Indices


def items_of(features: Features) -> Items:
    clauses = features.matrix.clauses
    state = State([head_option(it) for it in features.functions], clauses, False, [])
    built = ClauseGraph(state, features.matrix.effort, hinting=False)
    owners = [
        np.repeat(array(built.clause_nodes), array(counts))
        for counts in ([len(it.literals) for it in clauses], [it.variable_count for it in clauses])
    ]
    nodes = array(built.literal_nodes + built.variable_nodes + built.option_nodes)
    return Items(nodes_of(built), nodes, np.concatenate([*owners, array(built.option_nodes)]))


class Pairs:
    def __init__(self, encoder: Encoder, items: Items) -> None:
        self.encoder, ops = encoder, encoder.ops
        nodes = encoder.nodes(items.graph, Wiring(items.graph))
        seen = ops.join([ops.take(nodes, items.nodes), ops.take(nodes, items.owners)])
        vectors = ops.relu(encoder.map("item", seen))
        self.lefts, self.rights = encoder.map("left", vectors), encoder.map("right", vectors)

    def weights(self, items: Indices, partners: Indices) -> Array:
        """[pairs, CHANNELS]"""
        ops, width = self.encoder.ops, self.encoder.config.width
        left, right = ops.take(self.lefts, items), ops.take(self.rights, partners)
        sums, products = left[:, :width] + right[:, :width], left[:, width:] * right[:, width:]
        return self.encoder.map("score", ops.join([ops.relu(sums), products]))

    def of_row(self, row: Row) -> list[float]:
        weights: list[float] = self.weights(array([row.item]), array(row.partners)).ravel().tolist()
        return weights


def load_encoder(path: str | Path) -> Encoder:
    try:
        return Encoder(*load_checkpoint(path, TableauConfig)[:2], Backend())
    except CheckpointError as error:
        raise UserError(str(error)) from None
