"""The policy and the value of both players: gnn2rnn's encoder, read at the turn and its goal."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from gnn2rnn.backend import Array, Backend, Wiring
from gnn2rnn.checkpoint import CheckpointError, load_checkpoint
from gnn2rnn.encoder import Architecture, Encoder
from gnn2rnn.graph import Nodes
from instgen.errors import UserError
from instgen.learning.encoding import array
from instgen.selfplay import views
from instgen.selfplay.game import Logic, Turn
from instgen.selfplay.logics import MOST_RULES, fingerprint
from instgen.selfplay.views import Views

_OUTPUTS = 2 * MOST_RULES + 1  # each rule for each player, then the value


@dataclass(frozen=True)
class PlayerConfig(Architecture):
    FORMAT = "instgen-selfplay"
    KINDS = views.KINDS
    STAGES = views.HEIGHTS

    width: int = 32
    layers: int = 6

    def heads(self) -> dict[str, tuple[int, int]]:
        return {"read": (2 * self.width, 2 * self.width), "score": (2 * self.width, _OUTPUTS)}


def outputs(encoder: Encoder, seen: Views) -> tuple[Array, Array]:
    """The logit of each move, and the value of each turn."""
    ops = encoder.ops
    graph = Nodes(
        *map(array, (seen.kinds, seen.heights, seen.sources, seen.targets, seen.channels))
    )
    nodes = encoder.nodes(graph, Wiring(graph))
    read = ops.join([ops.take(nodes, array(it)) for it in (seen.wholes, seen.first_goals)])
    scores = encoder.map("score", ops.relu(encoder.map("read", read)))
    moves = array(seen.move_turns) * _OUTPUTS + array(seen.move_rules)
    return ops.take(scores.reshape(-1), moves), ops.tanh(scores[:, -1])


class Judge:
    """Gives turns their policy and estimate, and remembers them."""

    def __init__(self, encoder: Encoder) -> None:
        self.encoder = encoder
        self._judged: dict[tuple[object, ...], tuple[list[float], float]] = {}

    def judge(self, turns: list[Turn]) -> None:
        keyed = [((it.player, it.theorem, *it.goals), it) for it in turns if it.rules]
        new = {key: turn for key, turn in keyed if key not in self._judged}
        if new:
            logits, values = outputs(self.encoder, Views(list(new.values())))
            odds, at = np.exp(np.clip(logits, -40, 40)).tolist(), 0
            for (key, turn), value in zip(new.items(), values.tolist(), strict=True):
                own, at = odds[at : at + turn.move_count], at + turn.move_count
                total = sum(own)
                self._judged[key] = [it / total for it in own], value
        for key, turn in keyed:
            turn.policy, turn.estimate = self._judged[key]


def load_player(path: Path | None, logic: Logic, seed: int = 0) -> Encoder:
    """Without a file, a player that has learnt nothing."""
    if path is None:
        return Encoder(PlayerConfig(), PlayerConfig().initial_weights(seed), Backend())
    try:
        config, arrays, notes = load_checkpoint(path, PlayerConfig)
    except CheckpointError as error:
        raise UserError(str(error)) from None
    if notes.get("rules") != fingerprint(logic):
        raise UserError(f"{path} learnt to play with other rules")
    return Encoder(config, arrays, Backend())
