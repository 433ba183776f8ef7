"""gnn2rnn: message passing over the clause graph, then an RNN along each clause's variables.

The instances of a clause form a prefix tree. At its root the network says whether the clause needs
any instance, or stops. At each inner node it says of every option, independently, whether
some instance goes on with it. An instance's probability is the product along its path, so a clause
can have several instances, and they have no order.
"""

from dataclasses import dataclass

import numpy as np

from gnn2rnn.backend import Array, Backend, Wiring
from gnn2rnn.graph import CHANNELS, NODE_KINDS, STAGES, Graph, Indices
from gnn2rnn.prefixes import Prefixes

HINT_WIDTH = 16


@dataclass(frozen=True)
class Config:
    width: int = 48
    layers: int = 8

    def shapes(self) -> dict[str, tuple[int, int]]:
        """The weights by name. The last row of a linear map is its bias."""
        width = self.width
        maps = {
            "hint.own": (width, HINT_WIDTH),
            "hint.partner": (width, HINT_WIDTH),
            "start": (width + HINT_WIDTH, width),
            "stop": (width, 1),
            "ask": (2 * width, width),
            "query": (width, 2 * HINT_WIDTH),
            "key": (width, 2 * HINT_WIDTH),
            "likeness": (width, 2 * HINT_WIDTH),
            "mix": (4 * HINT_WIDTH, HINT_WIDTH),
            "score": (HINT_WIDTH, 1),
            "cell": (3 * width, 2 * width),
        }
        for layer in range(self.layers):
            maps[f"layer{layer}.own"] = (width, width)
            maps[f"layer{layer}.out"] = (width, width)
        shapes = {name: (inputs + 1, outputs) for name, (inputs, outputs) in maps.items()}
        shapes |= {f"layer{layer}.heard": (CHANNELS * width, width) for layer in range(self.layers)}
        return {"kinds": (NODE_KINDS, width), "stages": (STAGES, width), **shapes}

    def initial_weights(self, seed: int) -> dict[str, np.ndarray]:
        random = np.random.default_rng(seed)
        weights = {}
        for name, shape in self.shapes().items():
            weights[name] = random.standard_normal(shape, np.float32)
            if name.endswith("heard"):
                weights[name] *= self.width**-0.5
            elif name not in ("kinds", "stages"):
                weights[name] *= shape[0] ** -0.5
                weights[name][-1] = -2.0 if name == "score" else 0.0
        weights["stages"] *= 0.3
        return weights


@dataclass(frozen=True)
class Encoded:
    options: Array  # [options, width]
    keys: Array  # [options, 2 * HINT_WIDTH]
    variables: Array  # [variables, width]
    hints: Array  # [hints, HINT_WIDTH]
    roots: Array  # [clauses, width] the RNN's first state
    needed: Array  # [clauses] the logit that the clause does not stop at once


class Network:
    def __init__(self, config: Config, weights: dict[str, Array], backend: Backend) -> None:
        self.config = config
        self.weights = weights
        self.ops = backend

    def nodes(self, graph: Graph, wiring: Wiring) -> Array:
        """[nodes, width] after message passing."""
        ops, width = self.ops, self.config.width
        nodes = ops.take(self.weights["kinds"], graph.kinds)
        nodes = nodes + ops.take(self.weights["stages"], graph.stages)
        for layer in range(self.config.layers):
            own = ops.normalise(nodes)
            matrices = self.weights[f"layer{layer}.heard"].reshape(CHANNELS, width, width)
            heard = ops.blockwise(ops.pool(own, wiring.neighbours), wiring.channel_sizes, matrices)
            hidden = self._map(f"layer{layer}.own", own) + ops.pool(heard, wiring.listeners)
            nodes = nodes + self._map(f"layer{layer}.out", ops.relu(ops.normalise(hidden)))
        return ops.normalise(nodes)

    def encode(self, graph: Graph, wiring: Wiring) -> Encoded:
        ops, nodes = self.ops, self.nodes(graph, wiring)
        hints = ops.relu(
            ops.take(self._map("hint.own", nodes), graph.hint_nodes[:, 0])
            + ops.take(self._map("hint.partner", nodes), graph.hint_nodes[:, 1])
        )
        hinted = ops.tanh(ops.pool(hints, wiring.hints))
        summary = ops.join([ops.take(nodes, graph.clauses), hinted])
        roots = ops.tanh(self._map("start", summary))
        options = ops.take(nodes, graph.options)
        return Encoded(
            options,
            self._map("key", options),
            ops.take(nodes, graph.variables),
            hints,
            roots,
            3 * self._map("stop", roots)[:, 0],
        )

    def logits(self, encoded: Encoded, prefixes: Prefixes, states: Array) -> Array:
        """[branches] whether each prefix goes on with each option of its signature."""
        ops = self.ops
        variables = ops.take(encoded.variables, prefixes.variables)
        asked = ops.relu(self._map("ask", ops.join([states, variables])))  # [prefixes, width]
        rows, keys = prefixes.branch_prefixes, ops.take(encoded.keys, prefixes.branch_options)
        fit = ops.take(self._map("query", asked), rows) + keys  # [branches, 2 * HINT_WIDTH]
        likeness = ops.take(self._map("likeness", asked), rows) * keys
        hinted = ops.pool(encoded.hints, prefixes.hint_pooling).reshape(len(rows), 2 * HINT_WIDTH)
        hidden = self._map("mix", ops.join([ops.relu(fit + hinted), likeness]))
        return 2 * self._map("score", ops.relu(hidden))[:, 0]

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
        cell = ops.tanh(self._map("cell", ops.join([before, variables, options])))
        return before + (0.5 + 0.5 * cell[:, :width]) * (cell[:, width:] - before)

    def _map(self, name: str, rows: Array) -> Array:
        weights = self.weights[name]
        return self.ops.affine(rows, weights[:-1], weights[-1])
