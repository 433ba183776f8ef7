"""Training the detector on expansions with their true components."""

import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from gnn2rnn.backend import Wiring
from gnn2rnn.checkpoint import save_checkpoint
from gnn2rnn.encoder import Encoder
from gnn2rnn.graph import Indices, Nodes, side_by_side
from gnn2rnn.settings import FRESH_RATE, Settings
from gnn2rnn.training import Epoch
from instgen.components.detection import load_detector, shown_formulas
from instgen.components.expansion import REST, Truth, read_truths
from instgen.components.network import DetectorConfig, Scene, logits
from instgen.learning.fitting import fit, held_out
from instgen.tptp.reader import problem_name

_REST_WEIGHT = 0.3


@dataclass(frozen=True)
class Example:
    scene: Scene
    labels: Indices

    @property
    def graph(self) -> Nodes:
        return self.scene.graph


@dataclass(frozen=True)
class Expansions:
    truths: list[Truth]

    def __len__(self) -> int:
        return len(self.truths)

    def example(self, index: int, epoch: int) -> Example:
        truth = self.truths[index]
        scene = Scene(*shown_formulas(truth.path))
        return Example(scene, np.array([truth.label(group) for group in scene.groups]))

    def lesson(self, examples: list[Example]) -> "Lesson":
        return Lesson(examples)


@dataclass(frozen=True)
class Lesson:
    examples: list[Example]

    def loss(self, encoder: Encoder) -> Tensor:
        graph = side_by_side([example.graph for example in self.examples])
        nodes = encoder.nodes(graph, Wiring(graph))
        total: Tensor = nodes.new_zeros(())
        sizes = [len(example.graph.kinds) for example in self.examples]
        for example, own in zip(self.examples, nodes.split(sizes), strict=True):
            same, rest = (it.float() for it in logits(encoder, own, example.scene))
            labels = torch.from_numpy(example.labels).to(same.device)
            counted = torch.outer(labels > REST, labels > REST).fill_diagonal_(False).float()
            truth = (labels[:, None] == labels).float()
            weights = counted / counted.sum().clamp(min=1)
            pairs = cross_entropy(same, truth, weights, reduction="sum")
            total = total + pairs + _REST_WEIGHT * cross_entropy(rest, (labels == REST).float())
        return total


def train_detector(
    folders: Sequence[Path],
    out: Path,
    settings: Settings,
    device: str | None = None,
    start_from: Path | None = None,
    report: Callable[[Epoch], None] = lambda epoch: None,
) -> list[Epoch]:
    """`start_from` is a detector, or a gnn2rnn model whose encoder is taken over."""
    truths = [truth for folder in folders for truth in read_truths(folder)]
    fitted, checked = held_out(truths, lambda it: problem_name(it.path.name))
    with tempfile.TemporaryDirectory() as scratch:
        start = load_detector(start_from)
        if start is not None and not isinstance(start.config, DetectorConfig):
            config = DetectorConfig(start.config.width, start.config.layers)
            fresh = config.initial_weights(settings.seed)
            weights = {name: start.weights.get(name, fresh[name]) for name in fresh}
            save_checkpoint(start_from := Path(scratch, "start"), config, weights, {})
            settings = replace(settings, learning_rate=settings.learning_rate or FRESH_RATE / 2)
        return fit(
            Expansions(fitted), Expansions(checked), out, settings, device, start_from, report
        )
