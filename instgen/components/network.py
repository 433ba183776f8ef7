"""The detector: gnn2rnn's encoder, then a vector for every pair of formulas.

The encoder sees no names, so two components can look alike. What tells them apart is who touches
whom. In each round a pair hears of the symbols and shapes that both formulas touch, and of all
paths through a third formula. Then each formula learns which of its contacts its likely companions
already account for, since those need no one else.
"""

from dataclasses import dataclass
from math import prod

from gnn2rnn.backend import Array, Backend
from gnn2rnn.encoder import Architecture, Encoder
from instgen.components.memory import RECALLED
from instgen.components.scenes import CENSUS, MANNERS, Scenes, Tables
from instgen.errors import UserError

_MOST_ROUNDS = 64
_FIRST_PATHS = ("path0", "path1", "path2")  # all that version 1 had of the rounds


def _round_maps(pair: int, rounds: int) -> dict[str, tuple[int, int]]:
    cell, meeting, maps = 2 * pair, pair // 2, {}
    for at in range(rounds):
        maps[f"meet{at}.in"] = (cell, 3 * meeting)
        maps[f"meet{at}.out"] = (meeting, pair)
        maps[f"path{at}.in"] = (pair, 2 * pair)
        maps[f"path{at}.mix"] = (3 * pair, 2 * pair)
        maps[f"path{at}.out"] = (2 * pair, pair)
        if at < rounds - 1:
            maps[f"cell{at}.gate"] = (pair, meeting)
            maps[f"cell{at}.mix"] = (cell + meeting + pair, cell)
            maps[f"cell{at}.out"] = (cell, cell)
    return maps


@dataclass(frozen=True)
class DetectorConfig(Architecture):
    FORMAT = "instgen-detector"
    ADDITIONS = (
        ("census", *(it for it in _round_maps(24, 4) if not it.startswith(_FIRST_PATHS))),
        ("recall.in", "recall.out"),
        (),  # the two sizes below, whose defaults are those of all earlier files
    )

    pair_width: int = 24
    rounds: int = 4

    def __post_init__(self) -> None:
        if self.pair_width < 2 or self.rounds not in range(1, _MOST_ROUNDS + 1):
            raise UserError(f"the pair width is at least 2, and rounds are 1 to {_MOST_ROUNDS}")

    def heads(self) -> dict[str, tuple[int, int]]:
        width, pair = self.width, self.pair_width
        return _round_maps(pair, self.rounds) | {
            "toucher": (width, width),
            "touched": (width, width),
            "contact": (width, MANNERS * 2 * pair),
            "census": (CENSUS, 2 * pair),
            "recall.in": (RECALLED, 2 * pair),
            "recall.out": (2 * pair, pair),
            "formula": (width, 2 * pair),
            "score.pair": (pair, 1),
            "score.rest": (pair, 1),
        }


def formula_vectors(encoder: Encoder, nodes: Array, scenes: Scenes) -> Array:
    ops = encoder.ops
    return ops.normalise(ops.pool(ops.take(nodes, scenes.clause_nodes), scenes.by_formula))


def logits(encoder: Encoder, scenes: Scenes) -> tuple[Array, Array]:
    """[pairs] that two formulas come from one lemma, if both come from some lemma;
    and [formulas] that one comes from none."""
    config = encoder.config
    assert isinstance(config, DetectorConfig)
    ops, nodes, pair = encoder.ops, encoder.nodes(scenes.graph, scenes.wiring), config.pair_width
    touchers = encoder.map("toucher", ops.take(nodes, scenes.clause_nodes))
    touched = encoder.map("touched", ops.take(nodes, scenes.shared))
    contacts = ops.relu(ops.take(touchers, scenes.touchers) + ops.take(touched, scenes.touched))
    cells = ops.pool(encoder.map("contact", contacts).reshape(-1, 2 * pair), scenes.by_cell)
    pairs = ops.normalise(_meetings(ops, _spread(ops, cells, pair, scenes.cell_tables), scenes))
    own = 0.3 * encoder.map("formula", formula_vectors(encoder, nodes, scenes))
    pairs = pairs + ops.take(own[:, :pair], scenes.rows) + ops.take(own[:, pair:], scenes.columns)
    recalled = ops.relu(encoder.map("recall.in", ops.constant(scenes.recalled)))
    pairs = pairs + 2 * encoder.map("recall.out", recalled)
    cells = ops.normalise(cells) + encoder.map("census", ops.constant(scenes.census))
    rarities = ops.constant(scenes.rarities)
    for at in range(config.rounds):
        seen = ops.normalise(cells)
        met = encoder.map(f"meet{at}.in", seen) * rarities
        tables = _spread(ops, met, pair // 2, scenes.cell_tables)
        pairs = pairs + 0.3 * encoder.map(f"meet{at}.out", _meetings(ops, tables, scenes))
        pairs = pairs + _along_paths(encoder, f"path{at}", ops.normalise(pairs), scenes)
        if at < config.rounds - 1:
            cells = cells + _accounted(encoder, f"cell{at}", seen, pairs, tables, scenes)
    pairs = ops.normalise(pairs)
    same = encoder.map("score.pair", pairs)[:, 0]
    rest = encoder.map("score.rest", ops.take(pairs, scenes.diagonal))[:, 0]
    return same + ops.take(same, scenes.mirrored), rest


def _along_paths(encoder: Encoder, name: str, pairs: Array, scenes: Scenes) -> Array:
    ops = encoder.ops
    squares = _spread(ops, encoder.map(f"{name}.in", pairs), pairs.shape[1], scenes.pair_tables)
    paths = ops.normalise(_meetings(ops, squares, scenes))
    heard = [pairs, ops.take(pairs, scenes.mirrored), paths]
    return encoder.map(f"{name}.out", ops.relu(encoder.map(f"{name}.mix", ops.join(heard))))


def _accounted(
    encoder: Encoder,
    name: str,
    cells: Array,
    pairs: Array,
    tables: list[Array],
    scenes: Scenes,
) -> Array:
    """What each cell makes of how the other formulas, gated by their pairs, touch its node."""
    ops = encoder.ops
    pairs = ops.normalise(pairs)
    gates = 0.5 + 0.5 * ops.tanh(encoder.map(f"{name}.gate", pairs))
    [squares] = _spread(ops, gates, gates.shape[1], scenes.pair_tables)
    sums = _rows(ops, squares @ tables[2], scenes.cell_tables)
    own = ops.take(pairs, scenes.diagonal[scenes.cell_formulas])
    mixed = encoder.map(f"{name}.mix", ops.join([cells, sums, own]))
    return encoder.map(f"{name}.out", ops.relu(mixed))


def _spread(ops: Backend, rows: Array, width: int, tables: Tables) -> list[Array]:
    """For each `width` columns of `rows`: [width, problems, formulas, nodes or formulas]."""
    columns = ops.into_columns(rows, tables.places, prod(tables.shape))
    return list(columns.reshape(len(columns) // width, width, *tables.shape))


def _meetings(ops: Backend, blocks: list[Array], scenes: Scenes) -> Array:
    """For each pair, the product of its formulas' rows in the first two blocks."""
    return _rows(ops, blocks[0] @ blocks[1].swapaxes(2, 3), scenes.pair_tables)


def _rows(ops: Backend, block: Array, tables: Tables) -> Array:
    return ops.from_columns(block.reshape(len(block), -1), tables.places)
