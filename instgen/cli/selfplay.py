"""Learn to prove in a logic of Horn rules, with no problems given: one player constructs a theorem
and the other must prove it.

instgen selfplay train rules.p --minutes 10 --out player.safetensors
instgen selfplay evaluate rules.p goals.p --model player.safetensors
instgen selfplay export rules.p --model player.safetensors --out theorems/
"""

import argparse
from pathlib import Path

from instgen.cli import options as shared
from instgen.selfplay.network import PlayerConfig
from instgen.selfplay.theorems import MOST_MOVES, evaluate, export


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    training = actions.add_parser("train", help="play and learn; run it again to resume")
    evaluating = actions.add_parser("evaluate", help="prove goals greedily")
    exporting = actions.add_parser("export", help="write constructed theorems with their proofs")
    for action in (training, evaluating, exporting):
        action.add_argument("rules", type=Path, help="Horn clauses in TPTP")
        shared.add_seed(action)
        shared.add_json(action)
    training.add_argument("--out", type=Path, required=True, help="the model file to write")
    shared.add_numbers(
        training,
        minutes=(shared.positive, 10, "of play and training"),
        playouts=(shared.count, 6, "for a move"),
        sudden_death=(shared.share, 0.03, "the chance to lose at each move"),
        width=(shared.count, PlayerConfig.width, "of the network"),
        layers=(shared.count, PlayerConfig.layers, "of the network"),
    )
    training.add_argument("--no-certainty", action="store_true", help="propagate no bounds")
    evaluating.add_argument("goals", type=Path, help="TPTP formulas")
    shared.add_numbers(evaluating, moves=(shared.count, MOST_MOVES, "the most for a goal"))
    exporting.add_argument("--out", type=Path, required=True, help="a new folder")
    shared.add_numbers(exporting, count=(shared.count, 1000, "of theorems"))
    for action in (evaluating, exporting):
        action.add_argument(
            "--model",
            type=lambda text: None if text == "none" else Path(text),
            required=True,
            metavar="PATH|none",
            help="none is an untrained player",
        )


def run(options: argparse.Namespace) -> int:
    if options.action == "train":
        _train(options)
    elif options.action == "evaluate":
        found = evaluate(options.rules, options.goals, options.model, options.moves, options.seed)
        failed = "".join(f"not proved: {name}\n" for name in found.failed)
        total = len(found.proved) + len(found.failed)
        shared.print_either(options, found, f"{failed}proved {len(found.proved)} of {total}")
    else:
        count = export(options.rules, options.model, options.out, options.count, options.seed)
        shared.print_either(options, {"theorems": count}, f"{count} theorems in {options.out}")
    return 0


def _train(options: argparse.Namespace) -> None:
    from instgen.selfplay.learning import Generation, PlaySettings, self_play

    def report(it: Generation) -> None:
        if not options.json:
            print(
                f"{it.seconds:.0f} s: {it.theorems} theorems of {it.steps:.0f} steps, "
                f"{it.proved} proved, loss {it.loss:.3f}",
                flush=True,
            )

    settings = PlaySettings(
        PlayerConfig(options.width, options.layers),
        options.minutes,
        options.playouts,
        options.sudden_death,
        not options.no_certainty,
        options.seed,
    )
    history = self_play(options.rules, options.out, settings, report)
    shared.print_either(options, history, f"{options.out} holds the player")
