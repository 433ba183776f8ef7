"""The few array operations that the network needs, here in NumPy for inference.

The network is written once against this class. Training swaps in the torch subclass, so proving
never imports torch and there is nothing to export.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from gnn2rnn.graph import CHANNELS, Indices, Nodes, first_positions

Array = Any  # of NumPy or of torch
Bags = tuple[Array, Array, Array]  # rows, where each bag of them starts, their weights


class Pooling:
    """Sums rows into segments, each scaled by the root of its size. `sources` may repeat."""

    def __init__(
        self, sources: Indices, source_count: int, segments: Indices, segment_count: int
    ) -> None:
        self.source_count = source_count
        order = np.argsort(segments, kind="stable")
        self.sources = sources[order]
        self.segments = segments[order]
        self.sizes = np.bincount(segments, minlength=segment_count)
        self.scales = np.maximum(self.sizes, 1).astype(np.float32) ** -0.5

    @staticmethod
    def of_rows(segments: Indices, segment_count: int) -> "Pooling":
        """Each row goes to one segment."""
        return Pooling(np.arange(len(segments)), len(segments), segments, segment_count)

    @cached_property
    def bags(self) -> tuple[Bags, Bags]:
        """The sum as a sparse matrix, and its transpose."""
        weights = self.scales[self.segments]
        back = np.argsort(self.sources, kind="stable")
        uses = np.bincount(self.sources, minlength=self.source_count)
        return (
            (self.sources, first_positions(self.sizes), weights),
            (self.segments[back], first_positions(uses), weights[back]),
        )

    @cached_property
    def buckets(self) -> list[tuple[Indices, Indices, Array]]:
        """Segments of like size as dense blocks: their numbers, source rows and weights."""
        starts = first_positions(self.sizes)
        blocks = []
        width, largest = 1, int(self.sizes.max(initial=0))
        while width < 4 * largest:
            chosen = np.flatnonzero((self.sizes <= width) & (self.sizes > width // 4))
            within = np.arange(width)
            present = within < self.sizes[chosen, None]
            rows = self.sources[starts[chosen, None] + within * present]
            blocks.append((chosen, rows, (present * self.scales[chosen, None])[:, None, :]))
            width *= 4
        return blocks


class Wiring:
    """The sums that encoding a graph takes, whatever the weights."""

    def __init__(self, graph: Nodes) -> None:
        nodes = len(graph.kinds)
        # Most nodes hear on few channels, so only the pairs that occur get a row.
        heard = graph.channels * nodes + graph.targets
        occurs = np.zeros(CHANNELS * nodes, bool)
        occurs[heard] = True
        pairs = np.flatnonzero(occurs)
        self.neighbours = Pooling(graph.sources, nodes, np.cumsum(occurs)[heard] - 1, len(pairs))
        self.listeners = Pooling.of_rows(pairs % nodes, nodes)
        self.channel_sizes: list[int] = np.bincount(pairs // nodes, minlength=CHANNELS).tolist()


class Backend:
    def constant(self, values: np.ndarray) -> Array:
        return values

    def affine(self, rows: Array, matrix: Array, bias: Array) -> Array:
        return rows @ matrix + bias

    def tanh(self, values: Array) -> Array:
        return np.tanh(values)

    def relu(self, values: Array) -> Array:
        return np.maximum(values, 0)

    def normalise(self, rows: Array) -> Array:
        centred = rows - rows.mean(-1, keepdims=True)
        return centred / np.sqrt((centred * centred).mean(-1, keepdims=True) + 1e-5)

    def join(self, parts: Sequence[Array]) -> Array:
        return np.concatenate(parts, -1)

    def blockwise(self, rows: Array, sizes: list[int], matrices: Array) -> Array:
        """Multiply each run of `sizes[i]` rows by `matrices[i]`."""
        blocks = np.split(rows, np.cumsum(sizes)[:-1])
        return np.concatenate(list(map(np.matmul, blocks, matrices)))

    def into_columns(self, rows: Array, places: Indices, count: int) -> Array:
        """`count` columns of zeros, with the rows at their `places`, which must not repeat."""
        columns = np.zeros((rows.shape[1], count), rows.dtype)
        columns[:, places] = rows.T
        return columns

    def from_columns(self, columns: Array, places: Indices) -> Array:
        return np.ascontiguousarray(columns.take(places, 1).T)

    def take(self, rows: Array, indices: Indices) -> Array:
        return rows.take(indices, 0)

    def pool(self, rows: Array, pooling: Pooling) -> Array:
        pooled = np.zeros((len(pooling.sizes), rows.shape[1]), np.float32)
        for segments, sources, weights in pooling.buckets:
            block = rows.take(sources, 0)
            pooled[segments] = (block if sources.shape[1] == 1 else weights @ block)[:, 0]
        return pooled
