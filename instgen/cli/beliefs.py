"""Beliefs in first-order sentences, over Hintikka's constituents.

instgen beliefs believe sentences.p
instgen beliefs compare sentences.p --observe "r(1,2) r(2,1)"
instgen beliefs constituents --predicates p/1 q/1 --depth 2
instgen beliefs conjecture --observe "r(1,2) r(2,1)"
instgen beliefs learn --observe "r(1,2) r(2,1)" --minutes 1 --out r.beliefs
instgen beliefs play --observe "r(1,2) r(2,1)" --beliefs r.beliefs

Sentences have predicates of variables only. In an observed atom, k is the variable of the k-th
nested quantifier. By default every atom of the predicates is observed.
"""

import argparse
from itertools import permutations
from pathlib import Path

from instgen.beliefs import oracle
from instgen.beliefs.conjectures import conjectures
from instgen.beliefs.constituents import Filtration, joint, needed_by
from instgen.beliefs.games import Agent, Game, play
from instgen.beliefs.knowledge import Knowledge
from instgen.beliefs.learning import Round, learn_beliefs, plot_curve
from instgen.beliefs.refinement import refinement_of
from instgen.beliefs.tree import HintikkaTree
from instgen.cli import options as shared
from instgen.errors import UserError
from instgen.logic.terms import Term
from instgen.tptp.writer import show

_ACTIONS = {
    "believe": "give the belief in each sentence, and prove those of belief 1",
    "compare": "give the inner product, correlation and conditional belief of each pair",
    "constituents": "list the constituents that have weight: all, or the sentences' normal form",
    "conjecture": "rank the given sentences, or short ones, and try to settle the best",
    "play": "play against the uninformative agent",
    "learn": "learn beliefs by self-play, watching the sentences; run it again to resume",
}


def predicate(text: str) -> tuple[str, int]:
    name, arity = text.rsplit("/", 1)
    return next(iter(Filtration.parse(f"{name}(1)").atoms)).predicate, shared.count(arity)


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    of = {name: actions.add_parser(name, help=summary) for name, summary in _ACTIONS.items()}
    for name, action in of.items():
        optional = None if name in ("believe", "compare") else "?"
        action.add_argument("file", type=Path, nargs=optional, help="sentences in TPTP")
        action.add_argument("--predicates", type=predicate, nargs="+", default=[], metavar="NAME/N")
        action.add_argument(
            "--observe", metavar="ATOMS", help="a filtration, as in 'r(1,1) r(2,1)'"
        )
        shared.add_numbers(
            action, depth=(shared.natural, 0, "at least; the sentences may need more")
        )
        shared.add_time_limit(action, oracle.SECONDS)
        shared.add_json(action)
        if name != "learn":
            action.add_argument("--beliefs", type=Path, help="from `learn`; default: uninformative")
        if name in ("play", "learn"):
            action.add_argument(
                "--game", choices=["pathfinder", "trailblazer"], default="pathfinder"
            )
            shared.add_seed(action)
        else:
            action.add_argument(
                "--refute",
                choices=["none", "trivial", "oracle"],
                default="trivial",
                help="first refute the trivially inconsistent constituents (default), or all",
            )
    of["believe"].add_argument("--proof", action="store_true", help="print the certificates")
    shared.add_numbers(of["conjecture"], count=(shared.count, 10, "of conjectures"))
    shared.add_numbers(of["play"], games=(shared.count, 200, "to play"))
    of["play"].add_argument("--agent", choices=["rational", "conjecturing"], default="rational")
    of["play"].add_argument(
        "--literal", action="store_true", help="the opponent challenges by absolute weight"
    )
    of["learn"].add_argument("--out", type=Path, required=True, help="the file of beliefs")
    of["learn"].add_argument("--plot", type=Path, help="a .png of the belief in the sentences")
    shared.add_numbers(of["learn"], minutes=(shared.positive, 2, "of self-play"))


def run(options: argparse.Namespace) -> int:
    sentences = oracle.read_sentences(options.file) if options.file else {}
    needed = joint(list(map(needed_by, sentences.values())), options.depth)
    if options.observe is not None:
        filtration = Filtration.parse(options.observe, needed.depth)
    else:
        predicates = options.predicates + [(it.predicate, len(it.places)) for it in needed.atoms]
        if not predicates:
            raise UserError("give sentences, --predicates or --observe")
        filtration = Filtration.full(predicates, needed.depth or 1)
    refinement = refinement_of(filtration, needed if sentences else None)
    knowledge = Knowledge(refinement)
    if options.action != "learn" and options.beliefs:
        knowledge.read(options.beliefs)
        if filtration not in knowledge.verdicts:
            raise UserError(f"{options.beliefs} was learnt with other atoms or another depth")
    if options.action in ("play", "learn"):
        game = Game(refinement, options.game == "trailblazer", options.time_limit)
        (_play if options.action == "play" else _learn)(options, game, knowledge, sentences)
        return 0
    tree = knowledge.tree(filtration)
    if options.refute == "trivial":
        tree.refute_all(refinement.is_trivially_inconsistent)
    elif options.refute == "oracle":
        tree.refute_all(lambda it: knowledge.ask(filtration, it, options.time_limit) is False)
    reports = {
        "believe": _believe,
        "compare": _compare,
        "constituents": _constituents,
        "conjecture": _conjecture,
    }
    value, lines = reports[options.action](options, tree, sentences)
    shared.print_either(options, value, "\n".join(lines))
    return 0


Sentences = dict[str, Term]
Report = tuple[object, list[str]]


def _believe(options: argparse.Namespace, tree: HintikkaTree, sentences: Sentences) -> Report:
    claims = {name: oracle.claim(tree, it, options.time_limit) for name, it in sentences.items()}
    lines = [f"% {name}: belief {it.rounded:.6g}, {it.status}" for name, it in claims.items()]
    return claims, lines + [it.evidence for it in claims.values() if it.evidence and options.proof]


def _compare(options: argparse.Namespace, tree: HintikkaTree, sentences: Sentences) -> Report:
    rows, lines = [], []
    for (name, one), (given, other) in permutations(sentences.items(), 2):
        measures = {
            "inner product": tree.inner_product(one, other),
            "correlation": tree.correlation(one, other),
            "conditional": tree.conditional(one, other),
        }
        rounded = {key: None if it is None else float(it) for key, it in measures.items()}
        rows.append({"sentence": name, "given": given, **rounded})
        shown = (
            f"{key} {'undefined' if it is None else f'{it:.4g}'}" for key, it in rounded.items()
        )
        lines.append(f"{name} given {given}: {', '.join(shown)}")
    return rows, lines


def _constituents(options: argparse.Namespace, tree: HintikkaTree, sentences: Sentences) -> Report:
    chosen = tree.weights() > 0
    for formula in sentences.values():
        chosen &= tree.normal_form(formula)
    kept = [it for it, taken in zip(tree.refinement.levels[-1], chosen, strict=True) if taken]
    weights = {tree.filtration.formula(it): str(tree.weight(it)) for it in kept}
    return weights, [
        f"fof(c{at}, plain, {it}). % {weights[it]}" for at, it in enumerate(weights, 1)
    ]


def _conjecture(options: argparse.Namespace, tree: HintikkaTree, sentences: Sentences) -> Report:
    found = conjectures(
        tree, list(map(show, sentences.values())) or None, options.count, options.time_limit
    )
    return found, [
        f"% {it.status}; belief {it.belief:.4g}, score {it.score:.4g}\n"
        f"fof(c{at}, conjecture, {it.formula})."
        for at, it in enumerate(found, 1)
    ]


def _play(options: argparse.Namespace, game: Game, beliefs: Knowledge, _: Sentences) -> None:
    agent = Agent(beliefs, options.agent == "conjecturing")
    opponent = Agent(Knowledge(game.refinement), literal=options.literal)
    outcomes = play(game, agent, opponent, options.games, options.seed)
    shared.print_either(options, outcomes, ", ".join(f"{it} {outcomes[it]}" for it in outcomes))


def _learn(options: argparse.Namespace, game: Game, _: Knowledge, sentences: Sentences) -> None:
    def report(it: Round) -> None:
        belief = "" if it.belief is None else f", mean belief {it.belief:.4f}"
        counts = f"{it.verdicts} challenges, {it.refuted} refuted, {it.unsettled} unsettled"
        if not options.json:
            print(f"{it.seconds:.0f} s: {counts}{belief}", flush=True)

    if options.plot and not (sentences and options.plot.suffix.lower() == ".png"):
        raise UserError("--plot needs a .png file, and sentences to watch")
    watched = list(sentences.values())
    history = learn_beliefs(game, options.out, options.minutes, watched, options.seed, report)
    if options.plot:
        plot_curve(history, options.plot)
    shared.print_either(options, history, f"{options.out} holds the beliefs")
