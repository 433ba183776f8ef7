"""Fit gnn2rnn to corpora. Run the same command again to resume.

instgen train train.corpus --out my.safetensors
instgen train mine.corpus --from shipped --epochs 3 --out adapted.safetensors
"""

import argparse
from pathlib import Path

from gnn2rnn.encoder import Architecture
from gnn2rnn.training import ADAPTING_RATE, FRESH_RATE, Epoch, Settings
from instgen.cli import options as shared
from instgen.learning.fitting import train


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpora", type=Path, nargs="+", metavar="CORPUS")
    parser.add_argument("--out", type=Path, required=True, help="the model file to write")
    parser.add_argument(
        "--validation",
        type=Path,
        action="append",
        default=[],
        metavar="CORPUS",
        help="default: a twentieth of the training proofs",
    )
    shared.add_model(parser, "--from", "none", "to start from, which also gives the size")
    shared.add_learner(parser, searches=False)
    add_settings(parser)
    shared.add_json(parser)


def add_settings(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--device", choices=["cpu", "cuda"], help="default: CUDA if there is one")
    numbers = {
        "--epochs": (shared.count, Settings.epochs),
        "--batch": (shared.count, Settings.batch),
        "--width": (shared.count, Architecture.width),
        "--layers": (shared.count, Architecture.layers),
    }
    for flag, (kind, default) in numbers.items():
        parser.add_argument(flag, type=kind, default=default, help="default: %(default)s")
    parser.add_argument(
        "--learning-rate",
        type=shared.positive,
        help=f"default: {FRESH_RATE:g}, or {ADAPTING_RATE:g} when starting from a model",
    )
    shared.add_seed(parser)


def settings_of(options: argparse.Namespace, architecture: type[Architecture]) -> Settings:
    config = architecture(options.width, options.layers)
    return Settings(config, options.epochs, options.learning_rate, options.batch, options.seed)


def run(options: argparse.Namespace) -> int:
    learner, model = shared.learner_and_model(options)
    history = train(
        options.corpora,
        options.out,
        settings_of(options, learner.architecture),
        options.validation,
        options.device,
        model,
        (lambda epoch: None) if options.json else _print_epoch,
        learner,
    )
    if options.json:
        shared.print_json(history)
    else:
        best = min(history, key=lambda epoch: epoch.validation_loss)
        print(f"{options.out} holds the weights of epoch {best.number}")
    return 0


def _print_epoch(epoch: Epoch) -> None:
    print(
        f"epoch {epoch.number}: loss {epoch.training_loss:.2f}, "
        f"validation {epoch.validation_loss:.2f}, {epoch.examples_per_second:.0f} proofs/s",
        flush=True,
    )
