"""The training loop. It can be stopped at any time; the same call goes on from its last save.

Under torchrun the processes share out the proofs of each step and sum their gradients, so the
result does not depend on how many there are.
"""

import math
import os
import time
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, distributed
from tqdm import tqdm

from gnn2rnn.checkpoint import CheckpointError, load_checkpoint, save_checkpoint
from gnn2rnn.encoder import Architecture, Encoder
from gnn2rnn.loading import Examples, Lesson, Steps
from gnn2rnn.optimiser import Optimiser
from gnn2rnn.settings import ADAPTING_RATE, FRESH_RATE, Settings
from gnn2rnn.torch_backend import TorchBackend

_SECONDS_BETWEEN_SAVES = 60
_NODES_AT_ONCE = {"cpu": 4_000, "cuda": 400_000}


@dataclass(frozen=True)
class Epoch:
    number: int
    training_loss: float  # per example
    validation_loss: float
    examples_per_second: float


def train(
    training: Examples[Any],
    validation: Examples[Any],
    out: Path,
    settings: Settings,
    device: str = "cpu",
    start_from: Path | None = None,
    report: Callable[[Epoch], None] = lambda epoch: None,
    tables: Mapping[str, np.ndarray] | None = None,
) -> list[Epoch]:
    """Write the weights that do best on `validation` to `out`, with `tables` as they are."""
    team = _Team(device)
    trainer = _Trainer(out, settings, len(training), team, start_from, tables or {})
    total = settings.epochs * len(training)
    hidden = None if leads() else True
    with tqdm(total=total, initial=trainer.seen, desc="train", disable=hidden, leave=False) as bar:
        while trainer.seen < total:
            epoch, skipped = divmod(trainer.seen, len(training))
            order = np.random.default_rng([settings.seed, epoch]).permutation(len(training))
            start, summed = time.monotonic(), 0.0
            for count, parts in team.load(
                training, epoch, order[skipped:].tolist(), settings.batch
            ):
                trainer.save_progress(_SECONDS_BETWEEN_SAVES)
                summed += trainer.step(parts, count, trainer.seen / total)
                bar.update(count)
            count = len(training) - skipped
            rate = count / (time.monotonic() - start)
            ended = Epoch(epoch + 1, summed / count, trainer.validate(validation), rate)
            trainer.end_epoch(ended)
            if leads():
                with tqdm.external_write_mode():
                    report(trainer.history[-1])
    return trainer.history


def leads() -> bool:
    """Of the processes that torchrun started, only the first saves and reports."""
    return os.environ.get("RANK", "0") == "0"


class _Team:
    """This process, among those that torchrun started."""

    def __init__(self, device: str) -> None:
        self.size = int(os.environ.get("WORLD_SIZE", "1"))
        self.rank = int(os.environ.get("RANK", "0"))
        self.device = torch.device("cpu")
        if device == "cuda":
            self.device = torch.device("cuda", int(os.environ.get("LOCAL_RANK", "0")))
            torch.cuda.set_device(self.device)
        if self.size > 1 and not distributed.is_initialized():
            distributed.init_process_group("nccl" if device == "cuda" else "gloo")

    def summed(self, values: Tensor) -> Tensor:
        if self.size > 1:
            distributed.all_reduce(values)
        return values

    def load(
        self, examples: Examples[Any], epoch: int, order: list[int], per_step: int
    ) -> Iterator[tuple[int, list[Lesson]]]:
        """For each step: how many proofs it has, and this process's share of them."""
        steps = [order[at : at + per_step] for at in range(0, len(order), per_step)]
        own = [step[self.rank :: self.size] for step in steps]
        shares = Steps(examples, epoch, own, _NODES_AT_ONCE[self.device.type])
        # A GPU would wait for one core to build its graphs.
        on_gpu = self.device.type == "cuda"
        workers = min((os.cpu_count() or 1) // self.size - 1, len(steps)) if on_gpu else 0
        return zip(map(len, steps), shares.load(max(workers, 0), on_gpu), strict=True)


class _Trainer:
    def __init__(
        self,
        out: Path,
        settings: Settings,
        size: int,
        team: _Team,
        start_from: Path | None,
        tables: Mapping[str, np.ndarray],
    ) -> None:
        self.out = out
        self.progress_file = out.with_name(out.name + ".resume")
        self.settings = settings
        self.tables = tables
        digests = {name: zlib.crc32(table.tobytes()) for name, table in tables.items()}
        self.identity = {**asdict(settings), "proofs": size, "tables": digests}
        self.rate = settings.learning_rate or (ADAPTING_RATE if start_from else FRESH_RATE)
        self.team = team
        self.seen = 0
        self.history: list[Epoch] = []
        self.saved_at = time.monotonic()
        config, arrays = self._starting_point(start_from)
        backend = TorchBackend(team.device)
        weights = {
            it: backend.constant(arrays[it].copy()).requires_grad_() for it in config.shapes()
        }
        self.network = Encoder(config, weights, backend)
        self.optimiser = Optimiser(weights)
        if self.seen > 0:
            self.optimiser.restore(arrays)
        self.save_progress(0)

    def _starting_point(
        self, start_from: Path | None
    ) -> tuple[Architecture, dict[str, np.ndarray]]:
        kind = type(self.settings.config)
        if self.progress_file.exists():
            config, arrays, notes = load_checkpoint(self.progress_file, kind)
            # Earlier releases recorded fewer settings and sizes.
            run = notes.get("run", {})
            sizes = {"config": asdict(kind()) | run.get("config", {})}
            if not run or self.identity | run | sizes != self.identity:
                raise CheckpointError(
                    f"{self.progress_file} is from a run with other settings or data; "
                    "choose another output file"
                )
            self.seen = notes["seen"]
            self.history = [Epoch(**epoch) for epoch in notes["history"]]
            return config, arrays
        if self.out.exists():
            raise CheckpointError(f"{self.out} exists; choose another output file, or remove it")
        if start_from is not None:
            return load_checkpoint(start_from, kind)[:2]
        return self.settings.config, self.settings.config.initial_weights(self.settings.seed)

    def step(self, parts: Sequence[Lesson], count: int, progress: float) -> float:
        weights = self.network.weights
        sizes = [weight.numel() for weight in weights.values()]
        total = torch.zeros(sum(sizes) + 1, device=self.team.device)  # the gradients, and the loss
        for part in parts:
            value = self._loss(part)
            slopes = torch.autograd.grad(value, list(weights.values()), materialize_grads=True)
            total += torch.cat([it.reshape(-1) for it in (*slopes, value.detach())])
        *pieces, value = torch.split(self.team.summed(total), [*sizes, 1])
        warmth = min(1.0, 0.05 + progress / 0.02)
        decay = min(1.0, 0.02 + (1 - progress) / 0.6)
        self.optimiser.step(
            self.rate * warmth * decay,
            {name: it.view_as(weights[name]) for name, it in zip(weights, pieces, strict=True)},
        )
        self.seen += count
        return value.item()

    def _loss(self, lesson: Lesson) -> Tensor:
        kind = self.team.device.type
        with torch.autocast(kind, torch.bfloat16, enabled=kind == "cuda"):
            return lesson.loss(self.network)

    def validate(self, validation: Examples[Any]) -> float:
        steps = self.team.load(validation, 0, list(range(len(validation))), self.settings.batch)
        total = torch.zeros(1, device=self.team.device)
        with torch.no_grad():
            for _, parts in steps:
                # Waiting for the value keeps the lessons' memory until the GPU has read it.
                total += float(sum(map(self._loss, parts)))
        return self.team.summed(total).item() / len(validation)

    def end_epoch(self, epoch: Epoch) -> None:
        best = min((earlier.validation_loss for earlier in self.history), default=math.inf)
        self.history.append(epoch)
        if epoch.validation_loss < best and leads():
            notes = {"run": self.identity, "history": [asdict(it) for it in self.history]}
            save_checkpoint(
                self.out, self.network.config, {**self._weights(), **self.tables}, notes
            )
        self.save_progress(0)

    def save_progress(self, after_seconds: float) -> None:
        if time.monotonic() - self.saved_at < after_seconds or not leads():
            return
        arrays = self._weights() | self.optimiser.moments()
        history = [asdict(epoch) for epoch in self.history]
        notes = {"run": self.identity, "seen": self.seen, "history": history}
        save_checkpoint(self.progress_file, self.network.config, arrays, notes)
        self.saved_at = time.monotonic()

    def _weights(self) -> dict[str, np.ndarray]:
        return {name: it.detach().cpu().numpy() for name, it in self.network.weights.items()}
