"""What a detector remembers of a library."""

from itertools import compress

import numpy as np
import oracle
import pytest
from hypothesis import given, settings
from support import EXAMPLES, task_of

from gnn2rnn.checkpoint import load_checkpoint, save_checkpoint
from instgen.components.detection import SHIPPED_DETECTOR, load_detector
from instgen.components.expansion import Shape, write_expansions
from instgen.components.library import read_library
from instgen.components.memory import Memory, forms_of
from instgen.components.network import DetectorConfig


def form(formula):
    (found,) = forms_of(task_of(f"fof(a, axiom, {formula}).")[1].clauses).values()
    return found


def times_together(memory, forms, own=(), kept=None):
    first = memory.recall(np.array(forms, np.uint32), own, kept)[:, 0]
    return np.expm1(first / 0.4).round().reshape(len(forms), -1).tolist()


def test_a_form_depends_on_structure_and_not_on_names():
    assert form("! [X] : (p(X) => q(f(X),c))") == form("! [Y] : (q(Y) => 'a b'(c(Y),f))")
    others = ["p(X) => p(f(X))", "p(X) => q(f(X))", "p(X) | q(f(X))", "p(X) => q(X,f(X))"]
    others += ["p(X) => X = f(X)", "p(X) => q(f(Y))", "p(X) => ? [Z] : q(f(Z))"]
    assert len({form(f"! [X,Y] : ({it})") for it in others}) == len(others)


@settings(max_examples=50)
@given(oracle.chances)
def test_recall_counts_the_proofs_that_need_both(chance):
    proofs = [
        set(chance.sample(range(9), chance.randint(2, 5))) for _ in range(chance.randrange(9))
    ]
    forms = chance.choices(range(12), k=chance.randint(1, 6))
    memory = Memory.of_arrays(Memory.of_proofs(proofs).arrays())
    expected = [[sum({one, other} <= it for it in proofs) for other in forms] for one in forms]
    assert times_together(memory, forms) == expected
    kept = [chance.random() < 0.5 for _ in proofs]
    smaller = Memory.of_proofs(compress(proofs, kept))
    assert times_together(memory, forms, (), np.array(kept, bool)) == times_together(smaller, forms)


def test_training_is_not_shown_the_proof_of_its_own_component():
    memory, forms = Memory.of_proofs([{1, 2, 3}, {1, 2, 8, 9}, {3, 4}]), [1, 2, 3, 4]
    assert times_together(memory, forms)[0] == [2, 2, 1, 0]
    assert times_together(memory, forms, [np.array(forms) < 4])[0] == [1, 1, 0, 0]


def test_a_library_is_remembered_through_further_training(instgen, tmp_path):
    formulas = {"a": "p(c)", "b": "! [X] : (p(X) => q(X))", "l": "q(c)", "m": "? [X] : q(X)"}
    formulas["n"] = "! [X,Y] : (q(X) => r(X,Y))"
    for theorem, premises in {"l": "ab", "m": "ln", "n": "lb"}.items():
        lines = [f"fof({it}, axiom, {formulas[it]})." for it in premises]
        goal = f"fof({theorem}, conjecture, {formulas[theorem]})."
        (tmp_path / f"{theorem}.p").write_text("".join(lines) + goal)
    library, folder = sorted(tmp_path.glob("*.p")), tmp_path / "expanded"
    write_expansions(read_library(library), folder, Shape(1, 1, 1), 10, 0)
    train = ["components", "train", folder, "--epochs", 1, "--out"]
    assert instgen(*train, tmp_path / "first", "--library", *library)[0] == 0
    assert instgen(*train, tmp_path / "second", "--from", tmp_path / "first")[0] == 0
    forms = [form(formulas[it]) for it in "abn"]  # `l` has the form of `a`
    memory = load_detector(tmp_path / "second").memory
    assert times_together(memory, forms) == [[3, 2, 1], [2, 2, 0], [1, 0, 1]]
    assert "other settings" in instgen(*train, tmp_path / "first", "--library", library[0])[2]


@pytest.mark.parametrize(
    "damage", [{"proofs": [0, 2**31 - 1]}, {"proofs": [0, -1]}, {"uses": [3, -1]}, {"forms": [[7]]}]
)
def test_a_damaged_memory_is_refused(damage, instgen, tmp_path):
    config, arrays, _ = load_checkpoint(SHIPPED_DETECTOR, DetectorConfig)
    arrays |= Memory.of_proofs([{1, 2}]).arrays()
    arrays |= {f"memory.{name}": np.array(it, np.int32) for name, it in damage.items()}
    save_checkpoint(tmp_path / "model", config, arrays, {})
    found = instgen("components", "detect", EXAMPLES / "drinker.p", "--model", tmp_path / "model")
    assert found[0] == 2
    assert "memory is damaged" in found[2]
