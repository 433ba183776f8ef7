"""The training loop. It can be stopped at any time; the same call goes on from its last save."""

import math
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Protocol

import numpy as np
import torch
from tqdm import tqdm

from gnn2rnn.checkpoint import CheckpointError, load_checkpoint, save_checkpoint
from gnn2rnn.graph import Example, batch
from gnn2rnn.loss import loss
from gnn2rnn.network import Config, Network
from gnn2rnn.optimiser import Optimiser
from gnn2rnn.torch_backend import TorchBackend

_SECONDS_BETWEEN_SAVES = 60


class Examples(Protocol):
    def __len__(self) -> int: ...

    def example(self, index: int, epoch: int) -> Example:
        """One view of a proof; the same for the same arguments."""


@dataclass(frozen=True)
class Settings:
    config: Config = field(default_factory=Config)
    epochs: int = 10
    learning_rate: float = 3e-3
    batch_nodes: int = 4000
    seed: int = 0


@dataclass(frozen=True)
class Epoch:
    number: int
    training_loss: float  # per example
    validation_loss: float
    examples_per_second: float


def train(
    training: Examples,
    validation: Examples,
    out: Path,
    settings: Settings,
    device: str = "cpu",
    start_from: Path | None = None,
    report: Callable[[Epoch], None] = lambda epoch: None,
) -> list[Epoch]:
    """Write the weights that do best on `validation` to `out`."""
    trainer = _Trainer(out, settings, len(training), torch.device(device))
    trainer.begin(start_from)
    total = settings.epochs * len(training)
    with tqdm(total=total, initial=trainer.seen, desc="train", disable=None, leave=False) as bar:
        while trainer.seen < total:
            epoch, skipped = divmod(trainer.seen, len(training))
            order = np.random.default_rng([settings.seed, epoch]).permutation(len(training))
            examples = (training.example(index, epoch) for index in order[skipped:].tolist())
            start, summed = time.monotonic(), 0.0
            for group in _groups(examples, settings.batch_nodes):
                summed += trainer.step(group, trainer.seen / total)
                bar.update(len(group))
                if trainer.seen % len(training):
                    trainer.save_progress(_SECONDS_BETWEEN_SAVES)
            count = len(training) - skipped
            rate = count / (time.monotonic() - start)
            trainer.end_epoch(Epoch(epoch + 1, summed / count, trainer.validate(validation), rate))
            with tqdm.external_write_mode():
                report(trainer.history[-1])
    return trainer.history


def _groups(examples: Iterable[Example], nodes: int) -> Iterator[list[Example]]:
    group: list[Example] = []
    size = 0
    for example in examples:
        group.append(example)
        size += len(example.graph.kinds)
        if size >= nodes:
            yield group
            group, size = [], 0
    if group:
        yield group


class _Trainer:
    def __init__(self, out: Path, settings: Settings, size: int, device: torch.device) -> None:
        self.out = out
        self.progress_file = out.with_name(out.name + ".resume")
        self.settings = settings
        self.identity = {**asdict(settings), "proofs": size}
        self.backend = TorchBackend(device)
        self.seen = 0
        self.history: list[Epoch] = []
        self.saved_at = time.monotonic()

    def begin(self, start_from: Path | None) -> None:
        config = self.settings.config
        resuming = self.progress_file.exists()
        if resuming:
            config, arrays, notes = load_checkpoint(self.progress_file)
            if notes.get("run") != self.identity:
                raise CheckpointError(
                    f"{self.progress_file} is from a run with other settings or data; "
                    "choose another output file"
                )
            self.seen = notes["seen"]
            self.history = [Epoch(**epoch) for epoch in notes["history"]]
        elif self.out.exists():
            raise CheckpointError(f"{self.out} exists; choose another output file, or remove it")
        elif start_from is not None:
            config, arrays, _ = load_checkpoint(start_from)
        else:
            arrays = config.initial_weights(self.settings.seed)
        weights = {
            name: self.backend.tensor(arrays[name].copy()).requires_grad_()
            for name in config.shapes()
        }
        self.network = Network(config, weights, self.backend)
        self.optimiser = Optimiser(weights)
        if resuming:
            self.optimiser.restore(arrays)
        self.save_progress(0)

    def step(self, group: list[Example], progress: float) -> float:
        warmth = min(1.0, 0.05 + progress / 0.02)
        decay = min(1.0, 0.02 + (1 - progress) / 0.6)
        summed = loss(self.network, batch(group))
        torch.autograd.backward(summed)
        self.optimiser.step(self.settings.learning_rate * warmth * decay)
        self.seen += len(group)
        return summed.item()

    def validate(self, validation: Examples) -> float:
        examples = (validation.example(index, 0) for index in range(len(validation)))
        with torch.no_grad():
            groups = _groups(examples, self.settings.batch_nodes)
            return sum(loss(self.network, batch(it)).item() for it in groups) / len(validation)

    def end_epoch(self, epoch: Epoch) -> None:
        best = min((earlier.validation_loss for earlier in self.history), default=math.inf)
        self.history.append(epoch)
        if epoch.validation_loss < best:
            notes = {"run": self.identity, "history": [asdict(it) for it in self.history]}
            save_checkpoint(self.out, self.network.config, self._weights(), notes)
        self.save_progress(0)

    def save_progress(self, after_seconds: float) -> None:
        if time.monotonic() - self.saved_at < after_seconds:
            return
        arrays = self._weights() | self.optimiser.moments()
        history = [asdict(epoch) for epoch in self.history]
        notes = {"run": self.identity, "seen": self.seen, "history": history}
        save_checkpoint(self.progress_file, self.network.config, arrays, notes)
        self.saved_at = time.monotonic()

    def _weights(self) -> dict[str, np.ndarray]:
        return {name: it.detach().cpu().numpy() for name, it in self.network.weights.items()}
