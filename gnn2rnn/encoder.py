"""Message passing over a graph. gnn2rnn puts its decoder on top; other models put other heads."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from gnn2rnn.backend import Array, Backend, Wiring
from gnn2rnn.graph import CHANNELS, NODE_KINDS, STAGES, Nodes


@dataclass(frozen=True)
class Architecture:
    """Each kind of model is a subclass, that names its file format and its heads."""

    FORMAT: ClassVar[str]
    # The weights that came with each version of the format after the first. Zeros change nothing.
    ADDITIONS: ClassVar[tuple[tuple[str, ...], ...]] = ()
    KINDS: ClassVar[int] = NODE_KINDS
    STAGES: ClassVar[int] = STAGES

    width: int = 48
    layers: int = 8

    def heads(self) -> dict[str, tuple[int, int]]:
        """The inputs and outputs of each linear map that follows the encoder."""
        raise NotImplementedError

    def shapes(self) -> dict[str, tuple[int, int]]:
        """The weights by name. The last row of a linear map is its bias."""
        width, maps = self.width, self.heads()
        for layer in range(self.layers):
            maps[f"layer{layer}.own"] = (width, width)
            maps[f"layer{layer}.out"] = (width, width)
        shapes = {name: (inputs + 1, outputs) for name, (inputs, outputs) in maps.items()}
        shapes |= {f"layer{layer}.heard": (CHANNELS * width, width) for layer in range(self.layers)}
        return {"kinds": (self.KINDS, width), "stages": (self.STAGES, width), **shapes}

    def initial_weights(self, seed: int) -> dict[str, np.ndarray]:
        random = np.random.default_rng(seed)
        weights = {}
        for name, shape in self.shapes().items():
            weights[name] = random.standard_normal(shape, np.float32)
            if name.endswith("heard"):
                weights[name] *= self.width**-0.5
            elif name not in ("kinds", "stages"):
                weights[name] *= shape[0] ** -0.5
                weights[name][-1] = 0.0
        weights["stages"] *= 0.3
        return weights


class Encoder:
    def __init__(self, config: Architecture, weights: dict[str, Array], backend: Backend) -> None:
        self.config = config
        self.weights = weights
        self.ops = backend

    def nodes(self, graph: Nodes, wiring: Wiring) -> Array:
        """[nodes, width] after message passing."""
        ops, width = self.ops, self.config.width
        nodes = ops.take(self.weights["kinds"], graph.kinds)
        nodes = nodes + ops.take(self.weights["stages"], graph.stages)
        for layer in range(self.config.layers):
            own = ops.normalise(nodes)
            matrices = self.weights[f"layer{layer}.heard"].reshape(CHANNELS, width, width)
            heard = ops.blockwise(ops.pool(own, wiring.neighbours), wiring.channel_sizes, matrices)
            hidden = self.map(f"layer{layer}.own", own) + ops.pool(heard, wiring.listeners)
            nodes = nodes + self.map(f"layer{layer}.out", ops.relu(ops.normalise(hidden)))
        return ops.normalise(nodes)

    def map(self, name: str, rows: Array) -> Array:
        weights = self.weights[name]
        return self.ops.affine(rows, weights[:-1], weights[-1])
