"""Turn proofs into a training corpus. Run the same command again to resume.

instgen corpus build problems/ --out train.corpus --time-limit 1
instgen corpus import iprover-output/ --problems problems/ --out iprover.corpus
instgen corpus stats train.corpus
"""

import argparse
import sys
from pathlib import Path

from instgen.cli import options as shared
from instgen.cli.learners import add_learner, learner_and_model
from instgen.learning.building import build_corpus
from instgen.learning.corpus import corpus_stats
from instgen.learning.iprover import import_proofs


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    building = actions.add_parser("build", help="prove problems and keep the proofs")
    importing = actions.add_parser("import", help="read iProver's TSTP output")
    describing = actions.add_parser("stats", help="describe corpora")
    for action in (building, importing, describing):
        action.add_argument("paths", type=Path, nargs="+", metavar="PATH")
        shared.add_json(action)
    for action in (building, importing):
        action.add_argument("--out", type=Path, required=True, help="the corpus file to extend")
        shared.add_time_limit(action, 1)
        shared.add_workers(action)
    shared.add_model(building, "--model", "none", "that guides the search")
    add_learner(building)
    shared.add_seed(building)
    importing.add_argument(
        "--problems",
        type=Path,
        help="a folder of the CNF problems, by the same names; else only the used clauses are kept",
    )


def run(options: argparse.Namespace) -> int:
    skipped = []
    if options.action == "build":
        learner, model = learner_and_model(options)
        corpus = build_corpus(
            options.paths,
            options.out,
            options.time_limit,
            shared.workers(options),
            model,
            options.seed,
            learner,
        )
        skipped = [it for it in corpus.skipped if it.detail]
    elif options.action == "import":
        skipped = import_proofs(
            options.paths,
            options.out,
            options.problems,
            options.time_limit,
            shared.workers(options),
        ).skipped
    for name, reason, detail in skipped:
        print(f"not used: {name}: {detail or reason}", file=sys.stderr)
    stats = corpus_stats(options.paths if options.action == "stats" else [options.out])
    if options.json:
        shared.print_json(stats)
        return 0
    shared.print_table(
        [
            ("proofs", stats.proofs),
            *((f"  {origin}", count) for origin, count in stats.origins.items()),
            *((f"skipped: {reason}", count) for reason, count in stats.skipped.items()),
            ("clauses a problem", f"{stats.mean_clauses:.1f}"),
            ("instances a proof", f"{stats.mean_instances:.1f}"),
            ("most levels", max(stats.proofs_by_depth, default=0)),
        ]
    )
    return 0
