"""Making the lessons of each step, in this process or, for a GPU, in many."""

import pickle
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader, Dataset

from gnn2rnn.encoder import Encoder
from gnn2rnn.graph import Nodes, first_positions

_ALIGNMENT = 16


class Lesson(Protocol):
    def loss(self, encoder: Encoder) -> Tensor:
        """The sum over its examples."""


class HasGraph(Protocol):
    @property
    def graph(self) -> Nodes: ...


Example = TypeVar("Example", bound=HasGraph)


class Examples(Protocol[Example]):
    def __len__(self) -> int: ...

    def example(self, index: int, epoch: int) -> Example:
        """One view of a proof; the same for the same arguments."""

    def lesson(self, examples: list[Example]) -> Lesson: ...


@dataclass
class Steps(Dataset[list[Lesson]]):
    """Each step's examples, joined into graphs of about `nodes` nodes."""

    examples: Examples[Any]
    epoch: int
    steps: list[list[int]]
    nodes: int

    def __len__(self) -> int:
        return len(self.steps)

    def __getitem__(self, step: int) -> list[Lesson]:
        groups: list[list[HasGraph]] = []
        size = self.nodes
        examples = [self.examples.example(index, self.epoch) for index in self.steps[step]]
        # Examples of like size need little padding.
        for example in sorted(examples, key=lambda it: len(it.graph.kinds)):
            if size >= self.nodes:
                groups.append([])
                size = 0
            groups[-1].append(example)
            size += len(example.graph.kinds)
        return list(map(self.examples.lesson, groups))

    def load(self, workers: int, pinned: bool) -> Iterator[list[Lesson]]:
        if workers == 0:
            return map(self.__getitem__, range(len(self)))
        loader = DataLoader(self, None, num_workers=workers, collate_fn=_packed, pin_memory=pinned)
        return (_unpacked(*parcel) for parcel in loader)


def _packed(lessons: list[Lesson]) -> tuple[Tensor, Tensor, Tensor]:
    """The arrays go in one tensor, which travels in shared memory; a pipe would be too slow."""
    buffers: list[pickle.PickleBuffer] = []
    outline = pickle.dumps(lessons, 5, buffer_callback=buffers.append)
    sizes = np.array([buffer.raw().nbytes for buffer in buffers], np.int64)
    padded = sizes + -sizes % _ALIGNMENT
    starts = first_positions(padded)
    memory = torch.empty(int(padded.sum()), dtype=torch.uint8)
    for start, size, buffer in zip(starts, sizes, buffers, strict=True):
        memory.numpy()[start : start + size] = buffer.raw()
    places = torch.from_numpy(np.stack([starts, starts + sizes], 1))
    return torch.frombuffer(bytearray(outline), dtype=torch.uint8), places, memory


def _unpacked(outline: Tensor, places: Tensor, memory: Tensor) -> list[Lesson]:
    view = memory.numpy()
    buffers = [view[start:end] for start, end in places.tolist()]
    lessons: list[Lesson] = pickle.loads(outline.numpy().tobytes(), buffers=buffers)
    return lessons
