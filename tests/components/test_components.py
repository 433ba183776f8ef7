"""A small library of chains, whose graph, components and lemmas are known."""

import json
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from random import Random

import numpy as np
import oracle
import pytest
import torch
from hypothesis import given, settings
from support import ROOT, task_of

from gnn2rnn import SHIPPED_WEIGHTS
from gnn2rnn.encoder import Encoder
from gnn2rnn.torch_backend import TorchBackend
from instgen import check, prove
from instgen.components import splitting
from instgen.components.derivation import resolution_proof
from instgen.components.detection import (
    SHIPPED_DETECTOR,
    affinities,
    load_detector,
    score_detection,
    shown_formulas,
)
from instgen.components.expansion import Shape, expansions, read_truths, write_expansions
from instgen.components.lemmas import follows, propose_lemmas
from instgen.components.lessons import Expansions
from instgen.components.library import Counts, Formula, Library, Premises, read_library
from instgen.components.memory import Memory
from instgen.components.network import DetectorConfig, logits
from instgen.components.scenes import Scene, Scenes
from instgen.learning.building import build_corpus
from instgen.logic.effort import Effort
from instgen.proof.certificate import Certificate
from instgen.search.schedule import run
from instgen.search.slots import INST_GEN
from instgen.tptp.szs import PROVED

STEP = 4  # axioms for a lemma
LEMMAS = 6


def implication(start, end, role="axiom"):
    return f"fof(from{start}to{end}, {role}, ! [X] : (p{start}(X) => p{end}(X))).\n"


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    """Lemmas join four steps of a chain, and theorems two lemmas."""
    folder = tmp_path_factory.mktemp("library")
    for start in range(0, STEP * LEMMAS, STEP):
        steps = [implication(at, at + 1) for at in range(start, start + STEP)]
        middle, end = start + STEP, start + 2 * STEP
        (folder / f"l{start}.p").write_text(
            implication(start, middle, "conjecture") + "".join(steps)
        )
        if end <= STEP * LEMMAS:
            lemmas = implication(start, middle) + implication(middle, end)
            (folder / f"t{start}.p").write_text(lemmas + implication(start, end, "conjecture"))
    return folder


@pytest.fixture(scope="module")
def expanded(library, tmp_path_factory):
    folder = tmp_path_factory.mktemp("expanded")
    assert write_expansions(read_library([library]), folder, Shape(), 100, 0) == LEMMAS - 1
    return folder


def random_library(chance):
    nodes = [Formula(f"f{at}", f"p{at}") for at in range(40)]
    needs = {at: chance.sample(nodes[:at], chance.randint(1, 5)) for at in range(15, 40)}
    return Library({nodes[at]: Premises(needed, []) for at, needed in needs.items()})


def test_the_graph_from_problems_and_from_their_proofs(library, tmp_path, instgen):
    expected = Counts(nodes=24 + 6 + 5, edges=24 + 10, roots=5, leaves=24)
    assert read_library([library]).counts() == expected
    for file in library.iterdir():
        (tmp_path / file.name).write_text(implication(90, 91) + file.read_text())
    build_corpus([tmp_path], tmp_path / "chain.corpus", 20)
    assert read_library([tmp_path / "chain.corpus"]).counts() == expected
    assert "roots: 5" in instgen("components", "graph", library)[1]


@given(oracle.chances)
def test_no_test_node_reaches_a_training_root(chance):
    library = random_library(chance)
    sides = library.split(0.4, chance.randrange(100))
    reaches = {(it, top) for top, premises in library.theorems.items() for it in premises.needed}
    for _ in range(5):
        reaches |= {(a, d) for a, b in reaches for c, d in reaches if b == c}
    roots = set(library.theorems) - {it for it, _ in reaches}
    training_roots = roots & set(sides["train"].theorems)
    assert len(roots - training_roots) == round(0.4 * len(roots))
    for node in library.theorems:
        trains = node in training_roots or any((node, root) in reaches for root in training_roots)
        assert (node in sides["train"].theorems, node in sides["test"].theorems) == (
            trains,
            not trains,
        )


@settings(max_examples=30)
@given(oracle.chances)
def test_expansions_have_the_shape_asked_for_and_still_derive_their_theorem(chance):
    library = random_library(chance)
    shape = Shape(chance.randint(1, 3), chance.choice([0, 0.3, 1]), chance.randint(1, 4), 8)
    for expansion in expansions(library, shape, 0):
        assert len(expansion.lemmas) == shape.components
        for number, lemma in enumerate(expansion.lemmas, 1):
            part = {it for it, owners in expansion.premises.items() if number in owners}
            shared = [it for it in part if len(set(expansion.premises[it]) - {0}) > 1]
            assert shape.smallest <= len(part) <= shape.largest
            assert len(shared) <= shape.overlap * len(part)
            assert lemma not in expansion.premises
            for _ in range(25):
                part |= {it for it, of in library.theorems.items() if set(of.needed) <= part}
            assert lemma in part
        assert set(library.needed(expansion.theorem)) <= {*expansion.premises, *expansion.lemmas}


@settings(max_examples=20)
@given(oracle.chances)
def test_stand_ins_share_a_premise_with_the_theorem_and_uses_are_limited(chance):
    library = random_library(chance)
    found = list(expansions(library, Shape(1, smallest=1, stand_ins=3, uses=2), 0))
    assert max(Counter(it.lemmas[0] for it in found).values()) == 2
    for expansion in found:
        needed, (lemma,) = set(library.needed(expansion.theorem)), expansion.lemmas
        assert lemma in needed or needed & set(library.needed(lemma))
        assert needed - {lemma} <= set(expansion.premises)
    assert any(it.lemmas[0] not in library.needed(it.theorem) for it in found)


def test_written_expansions_are_theorems_with_their_truth(expanded, library, instgen):
    for truth in read_truths(expanded):
        result = prove(truth.path)
        assert (result.status, len(result.axioms)) == ("Theorem", 9)
        assert sorted(map(truth.label, range(9))) == [0, 1, 1, 1, 1, 2, 2, 2, 2]
    assert "holds other files" in instgen("components", "expand", library, "--out", expanded)[2]


def test_the_model_named_is_the_model_scored(expanded, instgen):
    def printed(model):
        return json.loads(instgen("components", "score", expanded, "--json", "--model", model)[1])

    encoder = asdict(score_detection(expanded, Path(SHIPPED_WEIGHTS)))
    assert printed(SHIPPED_WEIGHTS) == encoder
    assert printed("shipped") == asdict(score_detection(expanded, SHIPPED_DETECTOR)) != encoder


def test_training_finds_the_components(expanded, instgen, tmp_path):
    options = ["--from", "none", "--epochs", "30", "--batch", "2", "--width", "16", "--layers", "3"]
    assert instgen("components", "train", expanded, "--out", tmp_path / "found", *options)[0] == 0
    assert score_detection(expanded, tmp_path / "found").lemmas == 1
    assert (
        instgen("components", "train", expanded, "--out", tmp_path / "from", "--epochs", 1)[0] == 0
    )


def test_a_detector_of_any_size_is_trained_and_validated(expanded, instgen, tmp_path):
    train = ["components", "train", expanded, "--epochs", 1, "--json", "--out"]
    sizes = ["--pair-width", 7, "--rounds", 2]
    printed = instgen(*train, tmp_path / "model", *sizes, "--validation", expanded)[1]
    detector = load_detector(tmp_path / "model")
    assert detector.encoder.config == DetectorConfig(48, 8, 7, 2)
    whole = Expansions(read_truths(expanded), detector.memory)
    lesson = whole.lesson([whole.example(at, 0) for at in range(len(whole))])
    loss = lesson.loss(on_device(detector, "cpu")).item() / len(whole)
    assert json.loads(printed)[0]["validation_loss"] == pytest.approx(loss, rel=0.02)
    assert "rounds are 1 to 64" in instgen(*train, tmp_path / "other", "--rounds", 65)[2]


def test_added_rounds_start_without_effect_and_then_learn(expanded, instgen, tmp_path):
    train = ["components", "train", expanded, "--epochs", 1, "--batch", 1, "--more-rounds", 1]
    assert "need a detector" in instgen(*train, "--out", tmp_path / "fresh")[2]
    shown, before = shown_formulas(read_truths(expanded)[0].path), load_detector(SHIPPED_DETECTOR)
    instgen(*train, "--from", SHIPPED_DETECTOR, "--learning-rate", 1e-9, "--out", tmp_path / "more")
    after, rounds = load_detector(tmp_path / "more"), before.encoder.config.rounds
    assert after.encoder.config.rounds == rounds + 1
    assert affinities(after, *shown).same == pytest.approx(
        affinities(before, *shown).same, abs=1e-4
    )
    assert after.encoder.weights[f"path{rounds}.out"][:-1].any()


@pytest.mark.parametrize("changed", [["--thinning", 0.5], ["--more-rounds", 1], ["--seed", 1]])
def test_training_does_not_resume_with_other_options(changed, expanded, instgen, tmp_path):
    start = ROOT / "tests" / "released" / "3.detector.safetensors"
    train = ["components", "train", expanded, "--from", start, "--epochs", 1, "--out"]
    assert instgen(*train, tmp_path / "model")[0] == instgen(*train, tmp_path / "model")[0] == 0
    assert "other settings" in instgen(*train, tmp_path / "model", *changed)[2]


def test_thinned_examples_keep_their_goal_and_their_labels(expanded):
    truths = read_truths(expanded)
    thinned, sizes = Expansions(truths, Memory.of_proofs([]), thinning=0.5), set()
    for epoch in range(20):
        example = thinned.example(0, epoch)
        groups = example.scene.groups
        assert groups[0] == 0
        assert groups == thinned.example(0, epoch).scene.groups
        assert example.labels.tolist() == list(map(truths[0].label, groups))
        sizes.add(len(groups))
    assert min(sizes) < max(sizes) == 9


def on_device(detector, device):
    backend = TorchBackend(torch.device(device))
    weights = {name: backend.constant(it) for name, it in detector.encoder.weights.items()}
    return Encoder(detector.encoder.config, weights, backend)


@pytest.mark.parametrize("device", ["cpu", *["cuda"] * torch.cuda.is_available()])
def test_padded_problems_are_trained_on_as_each_is_detected(device, problems, expanded):
    detector = load_detector(SHIPPED_DETECTOR)
    files = [problems / "t0_sets.p", read_truths(expanded)[0].path, problems / "t23_sets.p"]
    scenes = [Scene(*shown_formulas(file), detector.memory) for file in files]
    alone = [logits(detector.encoder, Scenes([scene])) for scene in scenes]
    together = logits(on_device(detector, device), Scenes(scenes))
    for found, expected in zip(together, zip(*alone, strict=True), strict=True):
        assert found.cpu().numpy() == pytest.approx(np.concatenate(expected), abs=2e-3)


@pytest.mark.parametrize("model", ["shipped", "none"])
def test_unrelated_theories_are_told_apart(model, instgen, tmp_path):
    steps = [implication(at, at + 1) for at in (0, 10, 1, 11, 2, 12)]
    goal = "fof(goal, conjecture, ! [X] : ((p0(X) & p10(X)) => (p3(X) & p13(X))))."
    (tmp_path / "two.p").write_text("".join(steps) + goal)
    found = json.loads(
        instgen("components", "detect", tmp_path / "two.p", "--model", model, "--json")[1]
    )
    assert sorted(found.values()) == [
        ["from0to1", "from1to2", "from2to3"],
        ["from10to11", "from11to12", "from12to13"],
    ]


@settings(max_examples=60)
@given(oracle.chances)
def test_each_step_of_a_derivation_is_a_resolvent(chance):
    _, task = task_of(
        oracle.problem([oracle.clause(chance, "XY", oracle.CONSTANTS) for _ in range(8)])
    )
    certificate = run(task.start(INST_GEN, 0), task.effort)
    if isinstance(certificate, Certificate):
        steps = resolution_proof(certificate, {at: at % 2 for at in range(8)}, Effort())
        assert steps[-1].literals == ()
        for step in (step for step in steps if step.parents):
            one, other = (set(parent.literals) for parent in step.parents)
            ((atom, _),) = {(atom, sign) for atom, sign in one if (atom, not sign) in other}
            assert set(step.literals) == (one | other) - {(atom, True), (atom, False)}


def test_the_picture_colours_each_lemmas_own_steps(expanded, instgen, tmp_path):
    file, out = read_truths(expanded)[0].path, tmp_path / "proof.png"
    counts = json.loads(instgen("components", "picture", file, "--out", out, "--json")[1])
    assert counts == {"contradiction": 1, "lemma 1": 7, "lemma 2": 7, "mixed": 2, "neither": 2}
    assert out.read_bytes().startswith(b"\x89PNG")


def test_the_removed_lemmas_are_recovered(expanded):
    for truth in read_truths(expanded)[:2]:
        found = propose_lemmas(truth.path, None, time_limit=60)
        for lemma, removed in zip(found, truth.lemmas, strict=True):
            assert follows(lemma.formula, [removed], 10)
            assert follows(removed, [lemma.formula], 10)


def test_splitting_alone_gives_an_ordinary_proof(expanded, instgen, tmp_path, monkeypatch):
    monkeypatch.setattr(splitting, "_PLAIN_TICKS", 0)
    file = read_truths(expanded)[0].path
    (tmp_path / "proof").write_text(instgen("components", "prove", file, "--proof")[1])
    assert check(file, tmp_path / "proof") == "Theorem"


def test_a_part_with_a_model_says_nothing_of_the_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(splitting, "_PLAIN_TICKS", 1)
    steps = [implication(at, at + 1) for at in range(8)]
    Random(0).shuffle(steps)
    for end, status in ((8, "Theorem"), (9, "CounterSatisfiable")):
        (tmp_path / "p.p").write_text("".join(steps) + implication(0, end, "conjecture"))
        assert splitting.prove_by_splitting(tmp_path / "p.p", SHIPPED_DETECTOR).status == status


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("", "Satisfiable"),
        ("fof(goal, conjecture, ? [X] : (p(X) => ! [Y] : p(Y))).", "Theorem"),
        ("fof(goal, conjecture, p).", "CounterSatisfiable"),
        (implication(0, 1) + implication(0, 2, "conjecture"), "CounterSatisfiable"),
        ("cnf(one, axiom, p(X)). cnf(other, axiom, ~ p(a)).", "Unsatisfiable"),
    ],
)
def test_splitting_copes_with_fewer_axioms_than_parts(text, status, tmp_path, monkeypatch):
    monkeypatch.setattr(splitting, "_PLAIN_TICKS", 0 if status in PROVED else 1)
    (tmp_path / "p.p").write_text(text)
    assert splitting.prove_by_splitting(tmp_path / "p.p", SHIPPED_DETECTOR).status == status
