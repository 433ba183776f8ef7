"""The choice of the engine that learns, for `corpus build`, `train` and `loop`."""

import argparse
from pathlib import Path

from gnn2rnn import SHIPPED_WEIGHTS
from instgen.cli.options import add_tableau_options
from instgen.learning.learner import Learner
from instgen.tableau.engine import TableauOptions
from instgen.tableau.learner import TableauLearner


def add_learner(parser: argparse.ArgumentParser, searches: bool = True) -> None:
    parser.add_argument(
        "--engine",
        choices=["guided", "tableau"],
        default="guided",
        help="the main prover with gnn2rnn (default), or the connection prover with its guidance",
    )
    if searches:
        add_tableau_options(parser)
    else:
        parser.set_defaults(search="learned", inferences=None)


def learner_and_model(options: argparse.Namespace) -> tuple[Learner, Path | None]:
    learner = Learner()
    if options.engine == "tableau":
        learner = TableauLearner(TableauOptions(options.search, options.inferences))
    model = learner.shipped if options.model == SHIPPED_WEIGHTS else options.model
    return learner, Path(model) if model else None
