import json
import subprocess
import sys

import numpy as np
import pytest
import torch
from safetensors.numpy import save_file

from gnn2rnn import training
from gnn2rnn.checkpoint import CheckpointError, load_checkpoint
from gnn2rnn.loading import Steps
from gnn2rnn.loss import InstanceLesson
from gnn2rnn.network import Config, Network
from gnn2rnn.settings import Settings
from gnn2rnn.torch_backend import TorchBackend
from instgen.errors import UserError
from instgen.learning.corpus import Corpus
from instgen.learning.examples import CorpusExamples
from instgen.learning.fitting import train

SETTINGS = Settings(Config(8, 2), epochs=2, batch=5)


def assert_same_weights(one, other, tolerance):
    weights, expected = load_checkpoint(one)[1], load_checkpoint(other)[1]
    assert weights.keys() == expected.keys()
    for name, values in weights.items():
        np.testing.assert_allclose(values, expected[name], atol=tolerance)


@pytest.fixture(scope="module")
def undisturbed(corpus, tmp_path_factory):
    path = tmp_path_factory.mktemp("training") / "whole.safetensors"
    train([corpus], path, SETTINGS, device="cpu")
    return path


def test_a_run_stopped_within_an_epoch_resumes_to_the_same_weights(
    corpus, undisturbed, tmp_path, monkeypatch
):
    calls, loss = iter(range(8)), InstanceLesson.loss

    def failing(*arguments):
        if next(calls) == 7:
            raise KeyboardInterrupt
        return loss(*arguments)

    out = tmp_path / "resumed.safetensors"
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(InstanceLesson, "loss", failing)
        patch.setattr(training, "_SECONDS_BETWEEN_SAVES", 0)
        train([corpus], out, SETTINGS, device="cpu")
    assert len(train([corpus], out, SETTINGS, device="cpu")) == 2
    assert_same_weights(out, undisturbed, 1e-6)


def test_two_processes_train_the_same_model_as_one(corpus, undisturbed, tmp_path):
    out = tmp_path / "shared.safetensors"
    launcher = "-m torch.distributed.run --standalone --local-addr 127.0.0.1 --nproc-per-node 2"
    options = "--epochs 2 --batch 5 --width 8 --layers 2 --device cpu"
    command = [*launcher.split(), "-m", "instgen", "train", corpus, "--out", out, *options.split()]
    done = subprocess.run([sys.executable, *command], capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("epoch 1:") == done.stdout.count("holds the weights") == 1
    assert_same_weights(out, undisturbed, 2e-3)


def losses(corpus, model, device, workers):
    backend = TorchBackend(torch.device(device))
    config, arrays, _ = load_checkpoint(model)
    network = Network(config, {name: backend.constant(it) for name, it in arrays.items()}, backend)
    steps = Steps(CorpusExamples(Corpus([corpus]), range(9), 0), 0, [[0, 1, 2], [], [7, 8]], 300)
    loaded = steps.load(workers, device == "cuda")
    return [lesson.loss(network).item() for lessons in loaded for lesson in lessons]


def test_lessons_from_other_processes_are_the_same(corpus, model):
    assert losses(corpus, model, "cpu", 1) == losses(corpus, model, "cpu", 0) != []


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_a_gpu_computes_and_learns_as_the_processor_does(corpus, model, undisturbed, tmp_path):
    expected = losses(corpus, model, "cpu", 0)
    assert losses(corpus, model, "cuda", 2) == pytest.approx(expected, rel=1e-3)
    history = train([corpus], tmp_path / "gpu", SETTINGS, device="cuda")
    on_processor = load_checkpoint(undisturbed)[2]["history"]
    assert history[-1].validation_loss == pytest.approx(on_processor[-1]["validation_loss"], 0.05)
    assert train([corpus], tmp_path / "gpu", SETTINGS, device="cuda") == history


def test_nothing_is_overwritten(corpus, undisturbed, tmp_path):
    with pytest.raises(UserError, match="other settings"):
        train([corpus], undisturbed, Settings(Config(8, 2), epochs=3))
    (tmp_path / "mine").write_text("precious")
    with pytest.raises(UserError, match="exists"):
        train([corpus], tmp_path / "mine", SETTINGS)
    assert (tmp_path / "mine").read_text() == "precious"


def test_training_from_a_model_keeps_its_size_and_knowledge(corpus, model, undisturbed, tmp_path):
    history = train([corpus], tmp_path / "next", SETTINGS, start_from=model)
    assert load_checkpoint(tmp_path / "next")[0] == load_checkpoint(model)[0]
    from_scratch = load_checkpoint(undisturbed)[2]["history"]
    assert history[-1].training_loss < from_scratch[-1]["training_loss"] / 2


def test_damaged_foreign_and_later_models_are_refused_by_name(undisturbed, tmp_path):
    (tmp_path / "cut").write_bytes(undisturbed.read_bytes()[:-100])
    save_file({"w": np.zeros(2)}, tmp_path / "foreign")
    save_file({"w": np.zeros(2)}, tmp_path / "later", {"gnn2rnn": json.dumps({"version": 99})})
    for name in ("cut", "foreign", "later"):
        with pytest.raises(CheckpointError, match=name):
            load_checkpoint(tmp_path / name)
