"""gnn2rnn: message passing over the clause graph, then an RNN along each clause's variables.

The instances of a clause form a prefix tree. At its root the network says whether the clause needs
any instance, or stops. At each inner node it says of every option, independently, whether
some instance goes on with it. An instance's probability is the product along its path, so a clause
can have several instances, and they have no order.
"""

from dataclasses import dataclass

import numpy as np

from gnn2rnn.backend import Array, Pooling, Wiring
from gnn2rnn.encoder import Architecture, Encoder
from gnn2rnn.graph import Graph, Indices
from gnn2rnn.prefixes import Prefixes

HINT_WIDTH = 16


@dataclass(frozen=True)
class Config(Architecture):
    FORMAT = "gnn2rnn"
    ADDITIONS = (("kin", "repeat"),)

    def heads(self) -> dict[str, tuple[int, int]]:
        width = self.width
        return {
            "hint.own": (width, HINT_WIDTH),
            "hint.partner": (width, HINT_WIDTH),
            "start": (width + HINT_WIDTH, width),
            "stop": (width, 1),
            "ask": (2 * width, width),
            "query": (width, 2 * HINT_WIDTH),
            "key": (width, 2 * HINT_WIDTH),
            "likeness": (width, 2 * HINT_WIDTH),
            "mix": (4 * HINT_WIDTH, HINT_WIDTH),
            "kin": (HINT_WIDTH, 2 * HINT_WIDTH),
            "repeat": (2 * width, HINT_WIDTH),
            "score": (HINT_WIDTH, 1),
            "cell": (3 * width, 2 * width),
        }

    def initial_weights(self, seed: int) -> dict[str, np.ndarray]:
        weights = super().initial_weights(seed)
        weights["score"][-1] = -2.0  # most options are not taken
        return weights


@dataclass(frozen=True)
class Encoded:
    options: Array  # [options, width]
    keys: Array  # [options, 2 * HINT_WIDTH]
    variables: Array  # [variables, width]
    hints: Array  # [hints, HINT_WIDTH]
    kin: Array  # [2 * hints, HINT_WIDTH]
    roots: Array  # [clauses, width] the RNN's first state
    needed: Array  # [clauses] the logit that the clause does not stop at once


class Network(Encoder):
    def encode(self, graph: Graph, wiring: Wiring) -> Encoded:
        ops, nodes = self.ops, self.nodes(graph, wiring)
        hints = ops.relu(
            ops.take(self.map("hint.own", nodes), graph.hint_nodes[:, 0])
            + ops.take(self.map("hint.partner", nodes), graph.hint_nodes[:, 1])
        )
        by_clause = Pooling.of_rows(graph.hint_clauses, len(graph.clauses))
        hinted = ops.tanh(ops.pool(hints, by_clause))
        summary = ops.join([ops.take(nodes, graph.clauses), hinted])
        roots = ops.tanh(self.map("start", summary))
        options = ops.take(nodes, graph.options)
        return Encoded(
            options,
            self.map("key", options),
            ops.take(nodes, graph.variables),
            hints,
            self.map("kin", hints).reshape(-1, HINT_WIDTH),
            roots,
            3 * self.map("stop", roots)[:, 0],
        )

    def logits(self, encoded: Encoded, prefixes: Prefixes, states: Array) -> Array:
        """[branches] whether each prefix goes on with each option of its signature."""
        ops = self.ops
        variables = ops.take(encoded.variables, prefixes.variables)
        asked = ops.relu(self.map("ask", ops.join([states, variables])))  # [prefixes, width]
        rows, keys = prefixes.branch_prefixes, ops.take(encoded.keys, prefixes.branch_options)
        fit = ops.take(self.map("query", asked), rows) + keys  # [branches, 2 * HINT_WIDTH]
        likeness = ops.take(self.map("likeness", asked), rows) * keys
        hinted = ops.pool(encoded.hints, prefixes.hint_pooling).reshape(len(rows), 2 * HINT_WIDTH)
        hidden = self.map("mix", ops.join([ops.relu(fit + hinted), likeness]))
        kin = ops.take(ops.pool(encoded.kin, prefixes.kin_pooling), prefixes.head_branches)
        hidden = hidden + kin
        if prefixes.paths.size:
            hidden = hidden + self._repeats(encoded, prefixes)
        return 2 * self.map("score", ops.relu(hidden))[:, 0]

    def _repeats(self, encoded: Encoded, prefixes: Prefixes) -> Array:
        """[branches, HINT_WIDTH] what it means that earlier variables took the same option."""
        ops, depth = self.ops, prefixes.paths.shape[1]
        own = ops.take(encoded.variables, prefixes.variables.repeat(depth))
        before = prefixes.variables[:, None] + np.arange(-depth, 0)
        earlier = ops.take(encoded.variables, before.ravel())
        repeats = self.map("repeat", ops.join([own * earlier, earlier]))
        return ops.pool(repeats, prefixes.repeat_pooling)

    def marginals(self, encoded: Encoded, variables: Prefixes) -> Array:
        """For each variable by itself, the logits that some instance gives it each option.
        They are the decoder's, asked from the RNN's first state."""
        return self.logits(encoded, variables, self.ops.take(encoded.roots, variables.clauses))

    def advance(
        self, encoded: Encoded, prefixes: Prefixes, states: Array, branches: Indices
    ) -> Array:
        """[len(branches), width] the RNN's state after each of these branches: a gated update."""
        ops, width = self.ops, self.config.width
        rows = prefixes.branch_prefixes[branches]
        before = ops.take(states, rows)
        variables = ops.take(encoded.variables, prefixes.variables[rows])
        options = ops.take(encoded.options, prefixes.branch_options[branches])
        cell = ops.tanh(self.map("cell", ops.join([before, variables, options])))
        return before + (0.5 + 0.5 * cell[:, :width]) * (cell[:, width:] - before)
