"""The network's array operations in torch, for training on any device."""

from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from gnn2rnn.backend import Array, Backend, Bags, Pooling
from gnn2rnn.graph import Indices


class TorchBackend(Backend):
    def __init__(self, device: torch.device) -> None:
        self.device = device
        self._bags: WeakKeyDictionary[Pooling, list[tuple[Tensor, ...]]] = WeakKeyDictionary()

    def constant(self, values: np.ndarray) -> Tensor:
        return torch.from_numpy(np.ascontiguousarray(values)).to(self.device, non_blocking=True)

    def affine(self, rows: Array, matrix: Array, bias: Array) -> Array:
        return torch.addmm(bias, rows, matrix)

    def tanh(self, values: Array) -> Array:
        return torch.tanh(values)

    def relu(self, values: Array) -> Array:
        return torch.relu(values)

    def normalise(self, rows: Array) -> Array:
        return functional.layer_norm(rows, rows.shape[-1:])

    def join(self, parts: Sequence[Array]) -> Array:
        return torch.cat(list(parts), -1)

    def blockwise(self, rows: Array, sizes: list[int], matrices: Array) -> Array:
        return torch.cat(list(map(torch.mm, rows.split(sizes), matrices.unbind())))

    def into_columns(self, rows: Array, places: Indices, count: int) -> Array:
        turned = _Transpose.apply(rows)  # type: ignore[no-untyped-call]
        columns = turned.new_zeros(len(turned), count)
        return columns.scatter_add_(1, self.constant(places).expand_as(turned), turned)

    def from_columns(self, columns: Array, places: Indices) -> Array:
        turned = columns.gather(1, self.constant(places).expand(len(columns), -1))
        return _Transpose.apply(turned)  # type: ignore[no-untyped-call]

    def take(self, rows: Array, indices: Indices) -> Array:
        return rows.index_select(0, self.constant(indices))

    def pool(self, rows: Array, pooling: Pooling) -> Array:
        if pooling not in self._bags:
            self._bags[pooling] = [tuple(map(self.constant, bags)) for bags in pooling.bags]
        return _Pool.apply(rows.float(), *self._bags[pooling])  # type: ignore[no-untyped-call]


class _Pool(torch.autograd.Function):
    """The gradient of a sparse sum is the transposed sum, which is faster than torch's own."""

    @staticmethod
    def forward(context: Any, rows: Tensor, bags: Bags, transposed: Bags) -> Tensor:
        context.transposed = transposed
        return _sum_bags(rows, bags)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None, None]:
        return _sum_bags(gradients[0], context.transposed), None, None


class _Transpose(torch.autograd.Function):
    """torch would hand the gradient back as a strided view."""

    @staticmethod
    def forward(context: Any, rows: Tensor) -> Tensor:
        return rows.T.contiguous()

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> Tensor:
        return gradients[0].T.contiguous()


def _sum_bags(rows: Tensor, bags: Bags) -> Tensor:
    indices, offsets, weights = bags
    return functional.embedding_bag(
        indices, rows.detach().contiguous(), offsets, mode="sum", per_sample_weights=weights
    )


def log_sums(logits: Tensor, groups: Tensor, count: int) -> Tensor:
    """[count] the logarithm of each group's softmax denominator."""
    highest = logits.new_zeros(count).scatter_reduce(
        0, groups, logits.detach(), "amax", include_self=False
    )
    odds = logits.new_zeros(count).index_add(0, groups, (logits - highest[groups]).exp())
    return odds.log() + highest
