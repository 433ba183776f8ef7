"""The settings of a training run. Reading them needs no torch."""

from dataclasses import dataclass, field

from gnn2rnn.encoder import Architecture
from gnn2rnn.network import Config

FRESH_RATE = 4e-3
ADAPTING_RATE = 5e-4  # when starting from a trained model


@dataclass(frozen=True)
class Settings:
    config: Architecture = field(default_factory=Config)
    epochs: int = 10
    learning_rate: float | None = None  # at its peak
    batch: int = 16  # proofs a step
    seed: int = 0
