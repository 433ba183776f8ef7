"""Prove, learn from the proofs and prove again. Run the same command again to resume.

  instgen loop problems/train --devel problems/devel --out runs/mine
  instgen loop problems/train --devel problems/devel --out runs/fresh --from none --rounds 5

The model that does best on the devel problems ends up in OUT/best.safetensors.
"""

import argparse
from functools import partial
from pathlib import Path

from instgen.cli import options as shared
from instgen.cli.learners import add_learner, learner_and_model
from instgen.cli.train import settings_of
from instgen.learning.rounds import Round, learning_loop


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", type=Path, nargs="+", metavar="PATH", help="problems to learn from"
    )
    parser.add_argument("--devel", type=Path, required=True, help="problems to judge models on")
    parser.add_argument("--out", type=Path, required=True, help="the folder for all of its files")
    parser.add_argument("--rounds", type=shared.count, default=3, help="default: %(default)s")
    shared.add_model(parser, "--from", "shipped", "to start from")
    add_learner(parser)
    shared.add_time_limit(parser, 1)
    shared.add_workers(parser)
    shared.add_settings(parser)
    shared.add_json(parser)


def run(options: argparse.Namespace) -> int:
    learner, model = learner_and_model(options)
    history = learning_loop(
        options.paths,
        options.devel,
        options.out,
        options.rounds,
        model,
        settings_of(options, learner.architecture(options.width, options.layers)),
        options.time_limit,
        shared.workers(options),
        options.device,
        (lambda result: None) if options.json else partial(_print_round, learner.work),
        learner,
    )
    if options.json:
        shared.print_json(history)
    else:
        best = max(result.number for result in history if result.kept)
        print(f"{options.out / 'best.safetensors'} is the model of round {best}")
    return 0


def _print_round(work: str, result: Round) -> None:
    print(
        f"round {result.number}: trained on {result.proofs} proofs, proves {result.proved} devel "
        f"problems with {result.instances:.0f} {work} each{', kept' if result.kept else ''}",
        flush=True,
    )
