"""The detector: gnn2rnn's encoder, then a vector for every pair of formulas.

The encoder sees no names, so two components can look alike. What tells them apart is who touches
whom. A pair's vector starts from the symbols and shapes that both formulas touch, weighted by the
encoder, and is then refined along all paths through a third formula.
"""

from dataclasses import dataclass

import numpy as np

from gnn2rnn.backend import Array, Pooling
from gnn2rnn.encoder import Architecture, Encoder
from instgen.learning.clause_graph import ClauseGraph
from instgen.learning.encoding import array, nodes_of
from instgen.learning.levels import State, options_of
from instgen.logic.clauses import Clause
from instgen.logic.effort import Effort
from instgen.logic.terms import Signature

_PAIR = 24  # the width of a pair's vector
_MANNERS = 3
_REFINEMENTS = 3


@dataclass(frozen=True)
class DetectorConfig(Architecture):
    FORMAT = "instgen-detector"

    def heads(self) -> dict[str, tuple[int, int]]:
        width = self.width
        maps = {
            "toucher": (width, width),
            "touched": (width, width),
            "contact": (width, _MANNERS * 2 * _PAIR),
            "formula": (width, 2 * _PAIR),
            "score.pair": (_PAIR, 1),
            "score.rest": (_PAIR, 1),
        }
        for step in range(_REFINEMENTS):
            maps[f"path{step}.in"] = (_PAIR, 2 * _PAIR)
            maps[f"path{step}.mix"] = (3 * _PAIR, 2 * _PAIR)
            maps[f"path{step}.out"] = (2 * _PAIR, _PAIR)
        return maps


class Scene:
    """Clauses as the detector sees them. `groups` are their formulas."""

    def __init__(self, signature: Signature, clauses: list[Clause], effort: Effort) -> None:
        state = State(options_of(signature, clauses, False, []), clauses, False, [])
        built = ClauseGraph(state, effort, hinting=False)
        self.graph = nodes_of(built)
        self.clause_nodes = array(built.clause_nodes)
        groups, self.formulas = np.unique([it.group for it in clauses], return_inverse=True)
        self.groups: list[int] = groups.tolist()
        contacts = {(at, *it) for at, clause in enumerate(clauses) for it in built.contacts(clause)}
        self.touchers, nodes, self.manners = np.array(sorted(contacts), np.int64).reshape(-1, 3).T
        self.shared, self.touched = np.unique(nodes, return_inverse=True)


def formula_vectors(encoder: Encoder, nodes: Array, scene: Scene) -> Array:
    ops = encoder.ops
    by_formula = Pooling.of_rows(scene.formulas, len(scene.groups))
    return ops.normalise(ops.pool(ops.take(nodes, scene.clause_nodes), by_formula))


def logits(encoder: Encoder, nodes: Array, scene: Scene) -> tuple[Array, Array]:
    """[formulas, formulas] that two come from one lemma, if both come from some lemma;
    and [formulas] that one comes from none."""
    ops, count = encoder.ops, len(scene.groups)
    touchers = ops.take(encoder.map("toucher", ops.take(nodes, scene.clause_nodes)), scene.touchers)
    touched = ops.take(encoder.map("touched", ops.take(nodes, scene.shared)), scene.touched)
    contacts = encoder.map("contact", ops.relu(touchers + touched)).reshape(-1, 2 * _PAIR)
    own_manner = np.arange(len(scene.manners)) * _MANNERS + scene.manners
    cells = scene.formulas[scene.touchers] * len(scene.shared) + scene.touched
    touches = ops.pool(
        contacts, Pooling(own_manner, len(contacts), cells, count * len(scene.shared))
    )
    rows, columns = np.divmod(np.arange(count * count), count)
    own = encoder.map("formula", formula_vectors(encoder, nodes, scene))
    pairs = ops.normalise(_meetings(touches, count))  # [formulas * formulas, _PAIR]
    pairs = pairs + 0.3 * (ops.take(own[:, :_PAIR], rows) + ops.take(own[:, _PAIR:], columns))
    mirrored = columns * count + rows
    for step in range(_REFINEMENTS):
        seen = ops.normalise(pairs)
        paths = ops.normalise(_meetings(encoder.map(f"path{step}.in", seen), count))
        mixed = encoder.map(f"path{step}.mix", ops.join([seen, ops.take(seen, mirrored), paths]))
        pairs = pairs + encoder.map(f"path{step}.out", ops.relu(mixed))
    pairs = ops.normalise(pairs)
    same = encoder.map("score.pair", pairs).reshape(count, count)
    return same + same.T, encoder.map("score.rest", pairs[:: count + 1])[:, 0]


def _meetings(touches: Array, count: int) -> Array:
    """From [count * others, 2 * _PAIR]: for each pair, a product summed over the others."""
    halves = touches.reshape(count, -1, 2 * _PAIR).swapaxes(0, 2)  # [2 * _PAIR, others, count]
    products = halves[:_PAIR].swapaxes(1, 2) @ halves[_PAIR:]  # [_PAIR, count, count]
    return products.reshape(_PAIR, -1).T
