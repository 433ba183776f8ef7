"""Self-play: generations of games, each followed by training on the recent ones."""

from collections import deque
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from random import Random
from statistics import fmean
from time import monotonic

import torch

from gnn2rnn.backend import Backend
from gnn2rnn.checkpoint import load_checkpoint, save_checkpoint
from gnn2rnn.encoder import Encoder
from gnn2rnn.optimiser import Optimiser
from gnn2rnn.torch_backend import TorchBackend, log_sums
from instgen.errors import UserError
from instgen.learning.fitting import rare_collections
from instgen.mcts.matches import Arena
from instgen.mcts.tree import PUCT, Rules
from instgen.selfplay.game import PROVER
from instgen.selfplay.logics import fingerprint, read_logic
from instgen.selfplay.network import Judge, PlayerConfig, load_player, outputs
from instgen.selfplay.playing import Sample, play_games
from instgen.selfplay.views import Views

_GAMES_AT_ONCE = 64
_GAMES_A_GENERATION = 64
_GENERATIONS_KEPT = 20
_EXPLORATION = 1.25
_RATE = 3e-3
_BATCH = 64
_USES_OF_A_SAMPLE = 5


@dataclass(frozen=True)
class PlaySettings:
    config: PlayerConfig = field(default_factory=PlayerConfig)
    minutes: float = 10.0
    playouts: int = 6  # a move
    sudden_death: float = 0.03
    certainty: bool = True
    seed: int = 0

    def __post_init__(self) -> None:
        if not 0 < self.sudden_death < 1:
            raise UserError(
                "sudden death needs a chance above 0, or games may not end, and below 1"
            )


@dataclass(frozen=True)
class Generation:
    number: int
    seconds: float  # since the start
    theorems: int  # that its games constructed
    proved: int  # of those
    steps: float  # of a construction, on average
    loss: float


@rare_collections()
def self_play(
    rules_file: Path,
    out: Path,
    settings: PlaySettings | None = None,
    report: Callable[[Generation], None] = lambda generation: None,
) -> list[Generation]:
    """Learn from no problems and write the player to `out`. The same call resumes."""
    settings = settings or PlaySettings()
    logic = read_logic(rules_file)
    notes = {"rules": fingerprint(logic), "run": asdict(settings)}
    config, arrays, history = settings.config, settings.config.initial_weights(settings.seed), []
    if out.exists():
        load_player(out, logic)
        _, arrays, saved = load_checkpoint(out, PlayerConfig)
        if saved.get("run") != notes["run"]:
            raise UserError(f"{out} is from a run with other settings; choose another file")
        history = [Generation(**it) for it in saved["history"]]
    weights = {name: torch.tensor(arrays[name], requires_grad=True) for name in config.shapes()}
    learning = Encoder(config, weights, TorchBackend(torch.device("cpu")))
    optimiser = Optimiser(weights)
    if history:
        optimiser.restore(arrays)
    # These share their memory with the weights, and so follow every step.
    arrays = {name: weight.detach().numpy() for name, weight in weights.items()}
    rules = Rules(PUCT, _EXPLORATION, -1.0, 1.0, settings.sudden_death, settings.certainty)
    arena = Arena(rules, _GAMES_AT_ONCE, settings.playouts)
    recent: deque[list[Sample]] = deque(maxlen=_GENERATIONS_KEPT)
    start = monotonic() - (history[-1].seconds if history else 0)
    while (progress := (monotonic() - start) / 60 / settings.minutes) < 1 or not history:
        random = Random(f"{settings.seed} {len(history)}")
        # A logic holds on to every term made in it, so each generation has its own.
        logic, judge = read_logic(rules_file), Judge(Encoder(config, arrays, Backend()))
        games = play_games(arena, logic, judge, _GAMES_A_GENERATION, random)
        recent.append([sample for game in games for sample in game.samples])
        if not recent[-1]:
            raise UserError(f"the rules of {rules_file} never give a player a choice")
        samples = [sample for generation in recent for sample in generation]
        rate = _RATE * min(1.0, max(0.05, 2 * (1 - progress)))
        losses = [
            _step(learning, optimiser, random.choices(samples, k=_BATCH), rate)
            for _ in range(1 + _USES_OF_A_SAMPLE * len(recent[-1]) // _BATCH)
        ]
        built = [game.last for game in games if game.last.player == PROVER]
        steps = fmean([len(turn.construction) for turn in built] or [0])
        proved, seconds = sum(turn.is_proved() for turn in built), monotonic() - start
        history.append(
            Generation(len(history) + 1, seconds, len(built), proved, steps, fmean(losses))
        )
        saved = notes | {"history": [asdict(it) for it in history]}
        save_checkpoint(out, config, arrays | optimiser.moments(), saved)
        report(history[-1])
    return history


def _step(encoder: Encoder, optimiser: Optimiser, samples: list[Sample], rate: float) -> float:
    seen = Views([sample.turn for sample in samples])
    logits, values = outputs(encoder, seen)
    turns = torch.tensor(seen.move_turns)
    shares = torch.tensor([share for sample in samples for share in sample.policy])
    loss = (shares * (log_sums(logits, turns, len(samples))[turns] - logits)).sum()
    valued = [at for at, sample in enumerate(samples) if sample.value is not None]
    loss += (values[valued] - torch.tensor([samples[at].value for at in valued])).square().sum()
    slopes = torch.autograd.grad(loss, list(encoder.weights.values()), materialize_grads=True)
    optimiser.step(rate, dict(zip(encoder.weights, slopes, strict=True)))
    return float(loss.detach()) / len(samples)
