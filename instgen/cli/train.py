"""Fit gnn2rnn to corpora. Run the same command again to resume.

instgen train train.corpus --out my.safetensors
instgen train mine.corpus --from shipped --epochs 3 --out adapted.safetensors
"""

import argparse
from collections.abc import Callable
from pathlib import Path

from gnn2rnn.encoder import Architecture
from gnn2rnn.settings import Settings
from gnn2rnn.training import Epoch, leads
from instgen.cli import options as shared
from instgen.cli.learners import add_learner, learner_and_model
from instgen.learning.fitting import train


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpora", type=Path, nargs="+", metavar="CORPUS")
    parser.add_argument("--out", type=Path, required=True, help="the model file to write")
    shared.add_validation(parser, "CORPUS", "training proofs")
    shared.add_model(parser, "--from", "none", "to start from, which also gives the size")
    add_learner(parser, searches=False)
    shared.add_settings(parser)
    shared.add_json(parser)


def settings_of(options: argparse.Namespace, config: Architecture) -> Settings:
    return Settings(config, options.epochs, options.learning_rate, options.batch, options.seed)


def run(options: argparse.Namespace) -> int:
    learner, model = learner_and_model(options)
    history = train(
        options.corpora,
        options.out,
        settings_of(options, learner.architecture(options.width, options.layers)),
        options.validation,
        options.device,
        model,
        reporter(options),
        learner,
    )
    print_history(options, history)
    return 0


def reporter(options: argparse.Namespace) -> Callable[[Epoch], None]:
    def report(epoch: Epoch) -> None:
        if not options.json:
            print(
                f"epoch {epoch.number}: loss {epoch.training_loss:.2f}, "
                f"validation {epoch.validation_loss:.2f}, {epoch.examples_per_second:.0f} proofs/s",
                flush=True,
            )

    return report


def print_history(options: argparse.Namespace, history: list[Epoch]) -> None:
    best = min(history, key=lambda epoch: epoch.validation_loss).number
    if leads():
        shared.print_either(options, history, f"{options.out} holds the weights of epoch {best}")
