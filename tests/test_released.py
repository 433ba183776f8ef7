"""Files that earlier releases wrote, from the project's own examples, keep opening."""

import json
import shutil

import pytest
from support import EXAMPLES, ROOT

from instgen.components.detection import affinities, load_detector, shown_formulas
from instgen.learning.corpus import Corpus

RELEASED = ROOT / "tests" / "released"


def test_a_corpus_and_a_model_give_the_overlap_that_was_saved_with_them(instgen):
    corpus, model = RELEASED / "1.corpus", RELEASED / "1.safetensors"
    assert Corpus([corpus]).names == ["drinker", "subset-transitive", "union-distributes"]
    saved = json.loads((RELEASED / "1.overlap.json").read_text())
    assert json.loads(instgen("overlap", corpus, "--model", model, "--json")[1]) == saved


def test_a_training_run_resumes(instgen, tmp_path):
    shutil.copy(RELEASED / "1.safetensors.resume", tmp_path)
    options = ["--epochs", "1", "--width", "4", "--layers", "1"]
    out = instgen("train", RELEASED / "1.corpus", "--out", tmp_path / "1.safetensors", *options)[1]
    assert out.endswith("holds the weights of epoch 1\n")
    assert "epoch 1:" not in out


@pytest.mark.parametrize(
    ("version", "more"), [(3, ""), (4, "--pair-width 4 --rounds 2 --thinning 0.5")]
)
def test_a_detectors_training_resumes(version, more, instgen, tmp_path):
    shutil.copy(RELEASED / f"{version}.detector.safetensors.resume", tmp_path / "model.resume")
    options = f"--from none --epochs 1 --width 4 --layers 1 {more}".split()
    out = instgen(
        "components", "train", RELEASED / "3.expansions", "--out", tmp_path / "model", *options
    )[1]
    assert out.endswith("holds the weights of epoch 1\n")
    assert "epoch 1:" not in out


def test_results_are_reported(instgen, tmp_path):
    files = [RELEASED / "1.results.jsonl", "--overlap", RELEASED / "1.overlap.json"]
    assert instgen("report", *files, "--out", tmp_path / "page.html")[0] == 0
    assert "instgen" in (tmp_path / "page.html").read_text()


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_a_detector_gives_the_affinities_that_it_gave(version):
    detector = load_detector(RELEASED / f"{version}.detector.safetensors")
    found = affinities(detector, *shown_formulas(EXAMPLES / "union-distributes.p"))
    saved = json.loads((RELEASED / f"{version}.affinities.json").read_text())
    assert [*found.same.ravel(), *found.rest] == pytest.approx(saved, abs=1e-4)
