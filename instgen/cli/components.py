"""Build problems with known parts, find the parts, and prove by splitting.

instgen components graph mizar-needed/train
instgen components expand mizar-needed/train --out expanded/
instgen components train expanded/ --out detector.safetensors
instgen components score expanded/
instgen components detect problem.p
instgen components picture problem.p --out proof.png
instgen components prove problem.p --time-limit 5
instgen components conjecture problem.p

A library is folders of problems whose axioms are all needed, or .corpus files.
"""

import argparse
from dataclasses import asdict, fields
from pathlib import Path

from instgen.cli import options as shared
from instgen.components.detection import ALGORITHMS, SHIPPED_DETECTOR, detect, score_detection
from instgen.components.expansion import Shape, write_expansions
from instgen.components.library import read_library
from instgen.components.network import DetectorConfig

_ACTIONS = {
    "graph": "count the nodes, roots and leaves of a library's dependency graph",
    "expand": "write problems in which lemmas are replaced by their premises",
    "train": "fit the detector to expansions",
    "score": "compare detected components with the true ones",
    "detect": "list the components of a problem",
    "picture": "draw a proof, coloured by component",
    "prove": "prove by splitting into components and merging",
    "conjecture": "propose the lemmas that components stand for",
}


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    of = {name: actions.add_parser(name, help=summary) for name, summary in _ACTIONS.items()}
    for action in of.values():
        shared.add_json(action)
    for action in (of["graph"], of["expand"]):
        action.add_argument("library", type=Path, nargs="+", metavar="PATH")
        shared.add_numbers(action, test_share=(shared.share, 0.1, "of the roots"))
        shared.add_seed(action)
    of["expand"].add_argument("--out", type=Path, required=True, help="a new folder")
    of["expand"].add_argument("--side", choices=["train", "test"], help="of the split by roots")
    of["expand"].add_argument("--unneeded", action="store_true", help="keep unused premises")
    shared.add_numbers(
        of["expand"],
        count=(shared.count, 10_000, "of problems, at most"),
        components=(shared.count, Shape.components, "lemmas to replace"),
        overlap=(shared.share, Shape.overlap, "the share of a lemma's premises that others have"),
        smallest=(shared.count, Shape.smallest, "premises of a component"),
        largest=(shared.count, Shape.largest, "premises of a component"),
        stand_ins=(shared.natural, 0, "related theorems to choose lemmas from too, for training"),
        uses=(shared.natural, 0, "the most times that one lemma is replaced; 0 for no limit"),
    )
    of["train"].add_argument("folders", type=Path, nargs="+", metavar="FOLDER")
    of["train"].add_argument("--out", type=Path, required=True, help="the model file to write")
    shared.add_model(of["train"], "--from", "shipped", "to start from, whose sizes are kept")
    of["train"].add_argument(
        "--library", type=Path, nargs="+", metavar="PATH", help="whose proofs to remember"
    )
    shared.add_validation(of["train"], "FOLDER", "expansions")
    shared.add_settings(of["train"])
    shared.add_numbers(
        of["train"],
        pair_width=(shared.count, DetectorConfig.pair_width, "of a new detector's pair vectors"),
        rounds=(shared.count, DetectorConfig.rounds, "of a new detector, over its pairs"),
        more_rounds=(shared.natural, 0, "to add to the detector of --from"),
        thinning=(shared.share, 0, "the chance that an example loses axioms or remembered proofs"),
    )
    of["score"].add_argument("path", type=Path, metavar="FOLDER")
    of["score"].add_argument("--algorithm", choices=ALGORITHMS, default=ALGORITHMS[0])
    for name in ("detect", "picture", "prove", "conjecture"):
        of[name].add_argument("path", type=Path, metavar="FILE")
        shared.add_time_limit(of[name], 60 if name == "prove" else 10)
    shared.add_numbers(of["detect"], components=(shared.count, 2, "how many to look for"))
    for name in ("picture", "conjecture"):
        meaning = "how many to detect; 0 takes an expansion's true ones, or else detects 2"
        shared.add_numbers(of[name], components=(shared.natural, 0, meaning))
    for name in ("score", "detect", "picture", "prove", "conjecture"):
        purpose = "that detects; none uses shared symbols"
        shared.add_model(of[name], "--model", "shipped", purpose, str(SHIPPED_DETECTOR))
    of["picture"].add_argument("--out", type=Path, required=True, help="a .png, .svg or .pdf file")
    of["prove"].add_argument("--proof", action="store_true", help="print the proof or model")


def run(options: argparse.Namespace) -> int:
    if options.action in ("graph", "expand"):
        return _library(options)
    if options.action == "train":
        return _train(options)
    model = options.model and Path(options.model)
    if options.action == "score":
        score = score_detection(options.path, model, options.algorithm)
        text = (
            f"adjusted Rand index on {score.problems} problems: {score.lemmas:.3f} on the lemmas' "
            f"premises, {score.everything:.3f} with the other premises as a further component"
        )
        shared.print_either(options, score, text)
    elif options.action == "detect":
        parts = detect(options.path, model, options.components, options.time_limit)
        lines = [f"{name}: {', '.join(formulas)}" for name, formulas in parts.items()]
        shared.print_either(options, parts, "\n".join(lines))
    elif options.action == "picture":
        from instgen.components.picture import draw_proof

        counts = draw_proof(
            options.path, options.out, model, options.components, options.time_limit
        )
        shared.print_either(options, counts, f"{options.out} shows {sum(counts.values())} steps")
    elif options.action == "conjecture":
        from instgen.components.lemmas import propose_lemmas

        lemmas = propose_lemmas(options.path, model, options.components, options.time_limit)
        text = "\n".join(lemma.tptp(number) for number, lemma in enumerate(lemmas, 1))
        shared.print_either(options, lemmas, text or "% no lemma was confirmed")
    else:
        from instgen.cli.prove import answer
        from instgen.components.splitting import prove_by_splitting

        return answer(
            options,
            str(options.path),
            lambda: prove_by_splitting(options.path, model, options.time_limit),
        )
    return 0


def _library(options: argparse.Namespace) -> int:
    library = read_library(options.library)
    sides = library.split(options.test_share, options.seed)
    if options.action == "graph":
        counts = asdict(library.counts())
        counts |= {f"{name} theorems": len(side.theorems) for name, side in sides.items()}
        shared.print_either(options, counts, "\n".join(f"{it}: {counts[it]}" for it in counts))
        return 0
    shape = Shape(**{field.name: getattr(options, field.name) for field in fields(Shape)})
    chosen = sides.get(options.side, library)
    count = write_expansions(chosen, options.out, shape, options.count, options.seed)
    shared.print_either(options, {"problems": count}, f"{count} problems in {options.out}")
    return 0


def _train(options: argparse.Namespace) -> int:
    from instgen.cli.train import print_history, reporter, settings_of
    from instgen.components.lessons import train_detector

    config = DetectorConfig(options.width, options.layers, options.pair_width, options.rounds)
    settings, start = settings_of(options, config), options.model and Path(options.model)
    library = options.library and read_library(options.library)
    history = train_detector(
        options.folders,
        options.out,
        settings,
        options.device,
        start,
        reporter(options),
        library,
        options.validation,
        options.thinning,
        options.more_rounds,
    )
    print_history(options, history)
    return 0
