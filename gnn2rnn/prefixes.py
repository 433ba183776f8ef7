"""One depth of every clause's prefix tree at once. Training and decoding walk it the same way.

A branch is a prefix with one option for its next variable. A hint stays alive along a path while
it agrees with the options chosen, and is confirmed once it has predicted one.
"""

from __future__ import annotations

from functools import cached_property

import numpy as np

from gnn2rnn.backend import Pooling
from gnn2rnn.graph import Graph, Indices, first_positions, runs


class Prefixes:
    def __init__(self, graph: Graph, depths: Indices, clauses: Indices, alive: Indices) -> None:
        """`alive` is [3, n]: a prefix (ascending), a hint, and whether it is confirmed."""
        self.graph = graph
        self.depths = depths
        self.clauses = clauses
        self.alive = alive
        self.variables = first_positions(graph.variable_counts)[clauses] + depths
        counts = graph.option_counts[clauses]
        self.first_branches = first_positions(counts)
        self.branch_prefixes, self.branch_options = runs(graph.first_option[clauses], counts)
        self.predicted = graph.hinted_option(alive[1], depths[alive[0]])

    @staticmethod
    def roots(graph: Graph, clauses: Indices) -> Prefixes:
        """The empty prefixes of these clauses, which must have variables."""
        return Prefixes._unconfirmed(graph, np.zeros_like(clauses), clauses)

    @staticmethod
    def of_each_variable(graph: Graph, clauses: Indices) -> Prefixes:
        """One prefix for each variable of these clauses, with the variables before it left open."""
        owners, depths = runs(np.zeros_like(clauses), graph.variable_counts[clauses])
        return Prefixes._unconfirmed(graph, depths, clauses[owners])

    @staticmethod
    def _unconfirmed(graph: Graph, depths: Indices, clauses: Indices) -> Prefixes:
        counts = np.bincount(graph.hint_clauses, minlength=len(graph.clauses))
        prefixes, hints = runs(first_positions(counts)[clauses], counts[clauses])
        return Prefixes(graph, depths, clauses, np.stack([prefixes, hints, np.zeros_like(hints)]))

    @cached_property
    def hint_pooling(self) -> Pooling:
        """Two segments a branch: the unconfirmed and the confirmed hints that predict it."""
        speaking = self.predicted >= 0
        prefixes, hints, confirmed = self.alive[:, speaking]
        branches = self.first_branches[prefixes] + self.predicted[speaking]
        segments = 2 * branches + confirmed
        return Pooling(hints, len(self.graph.hint_clauses), segments, 2 * len(self.branch_prefixes))

    def chosen(self, branches: Indices) -> Indices:
        """Each branch's option, counted within its signature."""
        return branches - self.first_branches[self.branch_prefixes[branches]]

    def are_complete(self, branches: Indices) -> np.ndarray:
        rows = self.branch_prefixes[branches]
        return np.equal(self.graph.variable_counts[self.clauses[rows]], self.depths[rows] + 1)

    def extended(self, branches: Indices) -> Prefixes:
        """The next depth: one prefix for each of these incomplete branches."""
        parents = self.branch_prefixes[branches]
        counts = np.bincount(self.alive[0], minlength=len(self.clauses))
        children, inherited = runs(first_positions(counts)[parents], counts[parents])
        predicted = self.predicted[inherited]
        agrees = predicted == self.chosen(branches)[children]
        alive = np.stack([children, self.alive[1, inherited], self.alive[2, inherited] | agrees])
        kept = alive[:, agrees | (predicted < 0)]
        return Prefixes(self.graph, self.depths[parents] + 1, self.clauses[parents], kept)
