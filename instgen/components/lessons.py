"""Training the detector on expansions with their true components."""

import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from gnn2rnn.checkpoint import save_checkpoint
from gnn2rnn.encoder import Architecture, Encoder
from gnn2rnn.graph import Indices, Nodes, joined
from gnn2rnn.settings import FRESH_RATE, Settings
from gnn2rnn.training import Epoch
from instgen.clausify.clausifier import clausify
from instgen.components.detection import load_detector, shown_formulas
from instgen.components.expansion import REST, Truth, read_truths
from instgen.components.library import Library
from instgen.components.memory import Memory, forms_of
from instgen.components.network import DetectorConfig, logits
from instgen.components.scenes import Scene, Scenes
from instgen.errors import UserError
from instgen.learning.fitting import fit, held_out
from instgen.search.runtime import deep_recursion
from instgen.tptp.reader import parse_problem, problem_name

_REST_WEIGHT = 0.3
_DROPPED = 0.15  # of a thinned example's axioms


@dataclass(frozen=True)
class _Run(Settings):
    """Training records its settings, and refuses to resume with others."""

    thinning: float = 0
    more_rounds: int = 0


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
    memory: Memory
    thinning: float = 0  # the chance of losing some axioms, and that of losing remembered proofs
    seed: int = 0

    def __len__(self) -> int:
        return len(self.truths)

    def example(self, index: int, epoch: int) -> Example:
        truth = self.truths[index]
        (signature, clauses, effort), kept = shown_formulas(truth.path), None
        random = np.random.default_rng([self.seed, epoch, index])
        if random.random() < self.thinning:
            stays = random.random(len(truth.components)) > _DROPPED
            clauses = [it for it in clauses if it.goal or stays[it.group]] or clauses
        if random.random() < self.thinning:
            kept = random.random(self.memory.proof_count) < random.random() ** 2
        scene = Scene(signature, clauses, effort, self.memory, truth.components, kept)
        return Example(scene, np.array([truth.label(group) for group in scene.groups]))

    def lesson(self, examples: list[Example]) -> "Lesson":
        return Lesson(examples)


class Lesson:
    def __init__(self, examples: list[Example]) -> None:
        self.scenes = scenes = Scenes([example.scene for example in examples])
        labels = joined(examples, "labels")
        one, other = labels[scenes.rows], labels[scenes.columns]
        counted = (one > REST) & (other > REST) & (scenes.rows != scenes.columns)
        owners = scenes.owners
        counts = np.bincount(owners[scenes.rows], counted).clip(1)
        same = [one == other, counted / counts[owners[scenes.rows]]]
        rest = [labels == REST, _REST_WEIGHT / np.array(scenes.counts)[owners]]
        self.wanted = np.concatenate([same, rest], 1)  # each truth, and its weight
        poolings = scenes.wiring.neighbours, scenes.wiring.listeners, scenes.by_formula
        self._cached = [it.bags for it in (*poolings, scenes.by_cell)]  # while a GPU works

    def loss(self, encoder: Encoder) -> Tensor:
        found = encoder.ops.join(logits(encoder, self.scenes)).float()
        wanted, weights = encoder.ops.constant(self.wanted).float()
        return cross_entropy(found, wanted, weights, reduction="sum")


def train_detector(
    folders: Sequence[Path],
    out: Path,
    settings: Settings,
    device: str | None = None,
    start_from: Path | None = None,
    report: Callable[[Epoch], None] = lambda epoch: None,
    library: Library | None = None,
    validation: Sequence[Path] = (),
    thinning: float = 0,
    more_rounds: int = 0,
) -> list[Epoch]:
    """`start_from` is a detector, or a gnn2rnn model whose encoder is taken over. The detector
    remembers the proofs of `library`, or else what it remembered before. A detector may
    gain `more_rounds`, which change nothing until they are trained."""
    truths, held = ([it for of in side for it in read_truths(of)] for side in (folders, validation))
    if not held:
        truths, held = held_out(truths, lambda it: problem_name(it.path.name))
    start = load_detector(start_from)
    settings = _Run(**vars(settings), thinning=thinning, more_rounds=more_rounds)
    if more_rounds and not (start and isinstance(start.encoder.config, DetectorConfig)):
        raise UserError("more rounds need a detector to start from")
    memory = start.memory if start and not library else _memory_of(library or Library({}))
    fitted, checked = Expansions(truths, memory, thinning, settings.seed), Expansions(held, memory)
    with tempfile.TemporaryDirectory() as scratch:
        if start is not None:
            config, weights = start.encoder.config, start.encoder.weights
            if isinstance(config, DetectorConfig):
                config = replace(config, rounds=config.rounds + more_rounds)
                weights = {
                    it: np.zeros(of, np.float32) for it, of in config.shapes().items()
                } | weights
            else:
                config = replace(settings.config, width=config.width, layers=config.layers)
                settings = replace(settings, learning_rate=settings.learning_rate or FRESH_RATE / 2)
            start_from = Path(scratch, "start")
            save_checkpoint(start_from, config, _taken_over(weights, config, settings.seed), {})
        return fit(fitted, checked, out, settings, device, start_from, report, memory.arrays())


def _taken_over(
    old: dict[str, np.ndarray], config: Architecture, seed: int
) -> dict[str, np.ndarray]:
    """The maps that a file lacked are zeros. Two such in a row would never learn."""
    weights = config.initial_weights(seed)
    for name in weights.keys() & old.keys():
        if old[name].any() or name.endswith((".out", "census")):
            weights[name] = old[name]
    return weights


def _memory_of(library: Library) -> Memory:
    formulas = list({it: None for premises in library.theorems.values() for it in premises.needed})
    text = "".join(f"fof(premise{at}, axiom, {it.text}).\n" for at, it in enumerate(formulas))
    with deep_recursion():
        found = forms_of(clausify(parse_problem(text, "library"))) if formulas else {}
    forms = {formulas[group]: form for group, form in found.items()}
    return Memory.of_proofs(
        {forms[it] for it in premises.needed if it in forms}
        for premises in library.theorems.values()
    )
