"""Clauses as the detector sees them: their graph, and which formula touches which of its nodes.

A cell is a formula with a node that it touches. Cells and pairs of formulas each get a vector.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gnn2rnn.backend import Pooling, Wiring
from gnn2rnn.graph import Indices, first_positions, joined, runs, side_by_side, starts_of
from instgen.components.memory import Memory, forms_of
from instgen.learning.clause_graph import ClauseGraph
from instgen.learning.encoding import array, nodes_of
from instgen.learning.levels import State, options_of
from instgen.logic.clauses import Clause
from instgen.logic.effort import Effort
from instgen.logic.terms import Signature

MANNERS = 3
CENSUS = 5 * MANNERS


class Scene:
    """One problem. `groups` are its formulas. In training, `truth` has their components, and
    `kept` is a mask of the memory's proofs."""

    def __init__(
        self,
        signature: Signature,
        clauses: list[Clause],
        effort: Effort,
        memory: Memory,
        truth: Sequence[Sequence[int]] = (),
        kept: np.ndarray | None = None,
    ) -> None:
        state = State(options_of(signature, clauses, False, []), clauses, False, [])
        built = ClauseGraph(state, effort, hinting=False)
        self.graph = nodes_of(built)
        self.clause_nodes = array(built.clause_nodes)
        groups, self.formulas = np.unique([it.group for it in clauses], return_inverse=True)
        self.groups: list[int] = groups.tolist()
        contacts = {(at, *it) for at, clause in enumerate(clauses) for it in built.contacts(clause)}
        self.touchers, nodes, self.manners = np.array(sorted(contacts), np.int64).reshape(-1, 3).T
        self.shared, self.touched = np.unique(nodes, return_inverse=True)
        places = self.formulas[self.touchers] * len(self.shared) + self.touched
        places, self.cells = np.unique(places, return_inverse=True)
        self.cell_formulas, cell_nodes = np.divmod(places, max(len(self.shared), 1))
        self.cell_nodes = cell_nodes
        self.rarities = np.bincount(cell_nodes)[cell_nodes].astype(np.float32) ** -0.5
        # Message passing counts badly, and does not know which clauses are one formula.
        own = np.zeros((len(places), MANNERS), np.float32)
        goal, everyone = np.zeros((2, len(self.shared), MANNERS), np.float32)
        own[self.cells, self.manners] = 1
        of_goal = np.array([clause.goal for clause in clauses])[self.touchers]
        goal[self.touched[of_goal], self.manners[of_goal]] = 1
        np.add.at(everyone, cell_nodes, own)
        others = everyone[cell_nodes] - own
        counts = [own, goal[cell_nodes], others == 0, others == 1, np.log1p(others)]
        self.census = np.concatenate(counts, 1)  # [cells, CENSUS]
        forms = forms_of(clauses)
        parts = {part for parts in truth for part in parts}
        own_parts = [np.array([part in truth[it] for it in self.groups]) for part in parts]
        self.recalled = memory.recall(
            np.array([forms[it] for it in self.groups], np.uint32), own_parts, kept
        )


class Tables(NamedTuple):
    """A table for each problem, all padded to one size so that a GPU multiplies them at once."""

    shape: tuple[int, int, int]  # problems, formulas, and nodes or formulas
    places: Indices  # of each cell or pair


class Scenes:
    """Problems side by side, with the indexing that the detector needs."""

    def __init__(self, scenes: Sequence[Scene]) -> None:
        graphs = [scene.graph for scene in scenes]
        self.graph = side_by_side(graphs)
        self.wiring = Wiring(self.graph)
        nodes, formulas = starts_of(graphs, "kinds"), starts_of(scenes, "groups")
        self.counts = [len(scene.groups) for scene in scenes]
        counts = array(self.counts)
        self.clause_nodes = joined(scenes, "clause_nodes", nodes)
        self.by_formula = Pooling.of_rows(joined(scenes, "formulas", formulas), sum(self.counts))
        self.shared = joined(scenes, "shared", nodes)
        self.touchers = joined(scenes, "touchers", starts_of(scenes, "formulas"))
        self.touched = joined(scenes, "touched", starts_of(scenes, "shared"))
        self.census, self.rarities = joined(scenes, "census"), joined(scenes, "rarities")[:, None]
        self.recalled = joined(scenes, "recalled")
        self.cell_formulas = joined(scenes, "cell_formulas", formulas)
        cells, contacts = joined(scenes, "cells", starts_of(scenes, "census")), len(self.touched)
        own_manner = np.arange(contacts) * MANNERS + joined(scenes, "manners")
        self.by_cell = Pooling(own_manner, contacts * MANNERS, cells, len(self.census))
        self.owners = owners = np.repeat(np.arange(len(scenes)), counts)
        self.rows, self.columns = runs(formulas[owners], counts[owners])
        ranks = np.arange(len(owners)) - formulas[owners]  # of each formula in its problem
        self.mirrored = first_positions(counts[owners])[self.columns] + ranks[self.rows]
        self.diagonal = np.flatnonzero(self.rows == self.columns)
        height, width = max(self.counts), max(len(scene.shared) for scene in scenes)
        lines = owners * height + ranks
        places = lines[self.cell_formulas] * width + joined(scenes, "cell_nodes")
        self.cell_tables = Tables((len(scenes), height, width), places)
        places = lines[self.rows] * height + ranks[self.columns]
        self.pair_tables = Tables((len(scenes), height, height), places)
