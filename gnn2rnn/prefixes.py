"""One depth of every clause's prefix tree at once. Training and decoding walk it the same way.

A branch is a prefix with one option for its next variable. A hint stays alive along a path while
it agrees with the options chosen, and is confirmed once it has predicted one. A predicted option
with open variables agrees with its kin: the options of the same head symbol.
"""

from __future__ import annotations

from functools import cached_property

import numpy as np

from gnn2rnn.backend import Pooling
from gnn2rnn.graph import Graph, Indices, first_positions, runs


class Prefixes:
    def __init__(
        self, graph: Graph, depths: Indices, clauses: Indices, alive: Indices, paths: Indices
    ) -> None:
        """`alive` is [3, n]: a prefix (ascending), a hint, and whether it is confirmed.
        `paths` is [prefixes, depth]: the options chosen so far."""
        self.graph = graph
        self.depths = depths
        self.clauses = clauses
        self.alive = alive
        self.paths = paths
        self.variables = first_positions(graph.variable_counts)[clauses] + depths
        counts = graph.option_counts[clauses]
        self.first_branches = first_positions(counts)
        self.branch_prefixes, self.branch_options = runs(graph.first_option[clauses], counts)
        heads = graph.option_heads[self.branch_options]
        self.head_branches = self.first_branches[self.branch_prefixes] + heads
        predicted = graph.hinted_option(alive[1], depths[alive[0]])
        if paths.size:
            copying = np.flatnonzero(predicted < -1)
            predicted[copying] = paths[alive[0, copying], -2 - predicted[copying]]
        self.speaking = predicted >= 0
        # For each live hint: the branch that it predicts, and the head of those akin, or else -1.
        self.predicted = np.where(self.speaking, self.first_branches[alive[0]] + predicted, -1)
        loose = self.speaking & (graph.option_holes[self.branch_options[self.predicted]] > 0)
        self.kin = np.where(loose, self.head_branches[self.predicted], -1)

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
        alive = np.stack([prefixes, hints, np.zeros_like(hints)])
        return Prefixes(graph, depths, clauses, alive, np.zeros((len(clauses), 0), np.int64))

    @cached_property
    def hint_pooling(self) -> Pooling:
        """Two segments a branch: the unconfirmed and the confirmed hints that predict it."""
        _, hints, confirmed = self.alive[:, self.speaking]
        segments = 2 * self.predicted[self.speaking] + confirmed
        return Pooling(hints, len(self.graph.hint_clauses), segments, 2 * len(self.branch_prefixes))

    @cached_property
    def kin_pooling(self) -> Pooling:
        """From two rows a hint, unconfirmed and confirmed, to the branch of the kin's head."""
        loose = self.kin >= 0
        _, hints, confirmed = self.alive[:, loose]
        rows = 2 * len(self.graph.hint_clauses)
        return Pooling(2 * hints + confirmed, rows, self.kin[loose], len(self.branch_prefixes))

    @cached_property
    def repeat_pooling(self) -> Pooling:
        """From each entry of `paths` to the branch that would choose it again."""
        branches = self.first_branches[:, None] + self.paths
        return Pooling.of_rows(branches.ravel(), len(self.branch_prefixes))

    def followed(self, branches: Indices) -> Indices:
        """Each branch's whole path. Options are counted within their signature."""
        rows = self.branch_prefixes[branches]
        return np.column_stack([self.paths[rows], branches - self.first_branches[rows]])

    def are_complete(self, branches: Indices) -> np.ndarray:
        rows = self.branch_prefixes[branches]
        return np.equal(self.graph.variable_counts[self.clauses[rows]], self.depths[rows] + 1)

    def extended(self, branches: Indices) -> Prefixes:
        """The next depth: one prefix for each of these incomplete branches."""
        parents = self.branch_prefixes[branches]
        counts = np.bincount(self.alive[0], minlength=len(self.clauses))
        children, inherited = runs(first_positions(counts)[parents], counts[parents])
        taken = branches[children]
        agrees = self.predicted[inherited] == taken
        agrees |= self.kin[inherited] == self.head_branches[taken]
        alive = np.stack([children, self.alive[1, inherited], self.alive[2, inherited] | agrees])
        kept = alive[:, agrees | ~self.speaking[inherited]]
        depths, clauses = self.depths[parents] + 1, self.clauses[parents]
        return Prefixes(self.graph, depths, clauses, kept, self.followed(branches))
