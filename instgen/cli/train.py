"""Fit gnn2rnn to corpora. Run the same command again to resume.

instgen train train.corpus --out my.safetensors
instgen train mine.corpus --from shipped --epochs 3 --out adapted.safetensors
"""

import argparse
from pathlib import Path

from gnn2rnn import SHIPPED_WEIGHTS
from gnn2rnn.network import Config
from gnn2rnn.training import Epoch, Settings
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
    parser.add_argument(
        "--from", dest="start", metavar="PATH|shipped", help="start from this model, in its size"
    )
    parser.add_argument("--device", choices=["cpu", "cuda"], help="default: CUDA if there is one")
    numbers = {
        "--epochs": (shared.count, Settings.epochs),
        "--learning-rate": (shared.positive, Settings.learning_rate),
        "--batch": (shared.count, Settings.batch),
        "--width": (shared.count, Config.width),
        "--layers": (shared.count, Config.layers),
    }
    for flag, (kind, default) in numbers.items():
        parser.add_argument(flag, type=kind, default=default, help="default: %(default)s")
    shared.add_seed(parser)
    shared.add_json(parser)


def run(options: argparse.Namespace) -> int:
    config = Config(options.width, options.layers)
    settings = Settings(config, options.epochs, options.learning_rate, options.batch, options.seed)
    start = SHIPPED_WEIGHTS if options.start == "shipped" else options.start
    history = train(
        options.corpora,
        options.out,
        settings,
        options.validation,
        options.device,
        Path(start) if start else None,
        (lambda epoch: None) if options.json else _print_epoch,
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
