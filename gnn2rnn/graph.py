"""The network's input and output, as arrays without names."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.int64]

NODE_KINDS = 50
STAGES = 8
CHANNELS = 8


@dataclass(frozen=True)
class Nodes:
    """What the encoder reads."""

    kinds: Indices  # [nodes]
    stages: Indices  # [nodes] a second label: for gnn2rnn, the level and manner of guessing
    sources: Indices  # [arcs]
    targets: Indices  # [arcs]
    channels: Indices  # [arcs], on which the target hears the source


@dataclass(frozen=True)
class Graph(Nodes):
    """One state, or several side by side. `clauses` are those to choose options for."""

    options: Indices  # [options] nodes
    option_heads: Indices  # [options] the option, within the signature, of the head symbol alone
    option_holes: Indices  # [options] how many variables each leaves open
    clauses: Indices  # [clauses] nodes
    first_option: Indices  # [clauses] where the clause's signature starts in `options`
    option_counts: Indices  # [clauses]
    variable_counts: Indices  # [clauses]
    variables: Indices  # nodes, clause after clause, in decoding order
    hint_clauses: Indices  # [hints], ascending
    hint_nodes: Indices  # [hints, 2] a node of the clause, and the node that it could meet
    # [bindings, 3] hint, variable position, and an option within the signature, or -2 - i for the
    # one chosen in the earlier position i
    hint_options: Indices

    def hinted_option(self, hints: Indices, positions: Indices) -> Indices:
        """What each hint gives the variable in that position, or -1."""
        starts, table = self._hint_table
        return table.take(starts[hints] + positions)

    @cached_property
    def _hint_table(self) -> tuple[Indices, Indices]:
        widths = self.variable_counts[self.hint_clauses]
        starts, table = first_positions(widths), np.full(widths.sum(), -1)
        table[starts[self.hint_options[:, 0]] + self.hint_options[:, 1]] = self.hint_options[:, 2]
        return starts, table


class Choice(NamedTuple):
    """An instance: an option of the clause's signature for each variable, in decoding order."""

    clause: int
    options: tuple[int, ...]


class Example(NamedTuple):
    graph: Graph
    choices: list[Choice]


def joined(parts: Sequence[object], field: str, shifts: Indices | None = None) -> Indices:
    """One array field of all the parts, each part's raised by its shift."""
    arrays = [getattr(part, field) for part in parts]
    if shifts is not None:
        arrays = [array + shift for array, shift in zip(arrays, shifts, strict=True)]
    return np.concatenate(arrays)


def starts_of(parts: Sequence[object], field: str) -> Indices:
    """Where each part begins, once that field is joined."""
    return first_positions(np.array([len(getattr(part, field)) for part in parts]))


def side_by_side(graphs: Sequence[Nodes]) -> Nodes:
    nodes = starts_of(graphs, "kinds")
    return Nodes(
        **{field: joined(graphs, field) for field in ("kinds", "stages", "channels")},
        **{field: joined(graphs, field, nodes) for field in ("sources", "targets")},
    )


def batch(examples: Sequence[Example]) -> Example:
    graphs = [example.graph for example in examples]
    nodes, clauses = starts_of(graphs, "kinds"), starts_of(graphs, "clauses")
    of_nodes = ("options", "clauses", "variables", "hint_nodes")
    plain = ("option_heads", "option_holes", "option_counts", "variable_counts")
    hints = np.outer(starts_of(graphs, "hint_clauses"), [1, 0, 0])
    graph = Graph(
        **vars(side_by_side(graphs)),
        **{field: joined(graphs, field) for field in plain},
        **{field: joined(graphs, field, nodes) for field in of_nodes},
        first_option=joined(graphs, "first_option", starts_of(graphs, "options")),
        hint_clauses=joined(graphs, "hint_clauses", clauses),
        hint_options=joined(graphs, "hint_options", hints),
    )
    choices = [
        Choice(choice.clause + int(shift), choice.options)
        for example, shift in zip(examples, clauses, strict=True)
        for choice in example.choices
    ]
    return Example(graph, choices)


def first_positions(counts: Indices) -> Indices:
    """Where each of consecutive runs of these lengths starts."""
    return np.cumsum(counts) - counts


def runs(starts: Indices, counts: Indices) -> tuple[Indices, Indices]:
    """For all runs `start, ..., start + count - 1` joined: each element's run, and the element."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) + (starts - first_positions(counts))[owners]
