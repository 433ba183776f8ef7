"""The logics against truth tables, Kripke models and the prover; the game; learning."""

import json
from itertools import product
from random import Random

import pytest
from support import ROOT

from instgen import UserError, check, prove
from instgen.learning.corpus import Corpus
from instgen.selfplay.game import CONSTRUCTOR, PROVER
from instgen.selfplay.logics import read_goals, read_logic
from instgen.selfplay.playing import construct
from instgen.tptp.reader import read_problem
from instgen.tptp.writer import show

LOGICS = ROOT / "data" / "logics"
CLASSICAL = [[0]]  # for each world, those that it sees
KRIPKE = [[[0, 1], [1]], [[0, 1, 2], [1], [2]]]


class Hasty:
    """Prefers the rules that leave the fewest goals, so that its constructions end."""

    def judge(self, turns):
        for turn in turns:
            turn.policy = [0.7 ** len(rule.body) for rule in turn.rules]


def constructed(name, tries):
    logic = read_logic(LOGICS / f"{name}.p")
    return construct(logic, Hasty(), tries, 40, Random(0))


def worlds_of(term, frame, valuation):
    name, everywhere = term.symbol.name, set(range(len(frame)))
    if not term.args:
        return set() if name == "false" else valuation[term]
    left, right = (worlds_of(arg, frame, valuation) for arg in term.args)
    if name == "imp":
        return {world for world in everywhere if left & set(frame[world]) <= right}
    return left & right if name == "and" else left | right


def letters(term):
    return {it for arg in term.args for it in letters(arg)} if term.args else {term}


def is_valid(formula, frame):
    subsets = [
        {at for at, it in enumerate(bits) if it} for bits in product((0, 1), repeat=len(frame))
    ]
    upward = [it for it in subsets if all(set(frame[world]) <= it for world in it)]
    atoms = list(letters(formula))
    every = product(upward, repeat=len(atoms))
    drawn = (
        every if len(atoms) <= 4 else [Random(it).choices(upward, k=len(atoms)) for it in range(50)]
    )
    valuations = (dict(zip(atoms, it, strict=True)) for it in drawn)
    return all(0 in worlds_of(formula, frame, valuation) for valuation in valuations)


@pytest.mark.parametrize(
    ("name", "frames"), [("classical", [CLASSICAL]), ("intuitionistic", KRIPKE)]
)
def test_goals_and_constructed_theorems_are_valid(name, frames):
    goals = read_goals(LOGICS / f"{name}-goals.p", read_logic(LOGICS / f"{name}.p"))
    theorems = {turn.theorem for turn in constructed(name, 400)}
    assert len(goals) == 60
    assert len(theorems) > 20
    for theorem in [goal for _, goal in goals] + list(theorems):
        assert all(is_valid(theorem.args[0], frame) for frame in frames), show(theorem)


def is_derivable(turn, depth=60):
    moves = range(turn.move_count if depth else 0)
    return turn.is_proved() or any(is_derivable(turn.after(move), depth - 1) for move in moves)


def test_the_intuitionistic_rules_derive_every_goal_but_not_what_is_only_classical():
    logic = read_logic(LOGICS / "intuitionistic.p")
    for name, goal in read_goals(LOGICS / "intuitionistic-goals.p", logic):
        assert is_derivable(logic.challenge(goal, [])), name
    for name, goal in read_goals(LOGICS / "classical-goals.p", logic)[:8]:
        assert not is_derivable(logic.challenge(goal, [])), name


def unquoted(term, depth=0):
    name, args = term.symbol.name, term.args
    if name == "rel":
        places, rest = [], args[1]
        while rest.args:
            places.append(f"X{depth - rest.args[0].depth}")
            rest = rest.args[1]
        return f"{args[0].symbol.name}({','.join(places)})" if places else args[0].symbol.name
    if name in ("all", "some"):
        return f"({'!' if name == 'all' else '?'} [X{depth}] : {unquoted(args[0], depth + 1)})"
    if not args:
        return "$false" if name == "false" else name
    connective = {"and": " & ", "or": " | ", "imp": " => "}[name]
    return f"({connective.join(unquoted(arg, depth) for arg in args)})"


def test_the_first_order_rules_construct_theorems_and_quoting_keeps_the_meaning():
    def is_theorem(formula):
        return prove(text=f"fof(g, conjecture, {formula}).", model=None).status == "Theorem"

    theorems = {unquoted(turn.theorem.args[0]) for turn in constructed("first-order", 400)}
    assert sum("[X0]" in it for it in theorems) > 10
    assert all(map(is_theorem, theorems))
    goals = read_goals(LOGICS / "first-order-goals.p", read_logic(LOGICS / "first-order.p"))
    assert all(is_theorem(unquoted(goal.args[0])) for _, goal in goals)
    written = read_problem(str(LOGICS / "first-order-goals.p")).inputs
    assert all(is_theorem(show(step.formula)) for step in written)


def test_who_wins():
    logic = read_logic(LOGICS / "reversal.p")

    def after(turn, *rules):
        for rule in rules:
            turn = turn.after([it.number for it in turn.rules].index(rule))
        return turn

    any_mirrored, empty, with_a, with_b, poured_out, pour_one = 1, 2, 3, 4, 7, 8
    built = after(logic.opening(), any_mirrored, with_a, with_b, empty)
    assert (built.player, built.move_count) == (CONSTRUCTOR, 2)
    assert after(built, pour_one).value() == -1
    challenge = after(built, poured_out)
    assert (challenge.player, show(challenge.theorem)) == (PROVER, "mirrored(cons(b,cons(a,nil)))")
    assert after(challenge, with_a, with_b, empty).value() == -1
    assert after(challenge, with_b, with_a, empty).value() == 1


def test_self_play_learns_resumes_and_exports(instgen, tmp_path, monkeypatch):
    ticks = iter(range(1000))
    monkeypatch.setattr("instgen.selfplay.learning.monotonic", lambda: next(ticks))
    rules, goals, player = LOGICS / "classical.p", LOGICS / "classical-goals.p", tmp_path / "player"
    command = ["selfplay", "train", rules, "--out", player, "--json"]
    command += ["--minutes", "0.4", "--width", "16", "--layers", "3", "--sudden-death", "0.08"]
    history = json.loads(instgen(*command)[1])
    assert json.loads(instgen(*command)[1]) == history
    assert "other settings" in instgen(*command, "--no-certainty")[2]
    untrained, trained = (
        len(
            json.loads(instgen("selfplay", "evaluate", rules, goals, "--model", it, "--json")[1])[
                "proved"
            ]
        )
        for it in ("none", player)
    )
    assert trained > 2 * untrained + 1
    other = ["selfplay", "evaluate", LOGICS / "intuitionistic.p", goals, "--model", player]
    assert "other rules" in instgen(*other)[2]
    out = tmp_path / "theorems"
    assert (
        instgen("selfplay", "export", rules, "--model", player, "--out", out, "--count", 5)[0] == 0
    )
    assert {check(it, it.with_suffix(".proof")) for it in out.glob("*.p")} == {"Theorem"}
    assert len(Corpus([out / "constructed.corpus"])) == 5
    assert (
        "holds other files"
        in instgen("selfplay", "export", rules, "--model", "none", "--out", out)[2]
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cnf(two, axiom, p(X) | q(X)).", "two has 2 positive"),
        ("cnf(eq, axiom, p(X) | X != a).", "eq uses equality"),
        ("fof(f, axiom, ! [X] : (q(X) => p(X))).", "f is not a cnf"),
        ("cnf(s, negated_conjecture, ~ p(X) | ~ q(X)).", "s must be one negative"),
        ("cnf(fact, axiom, p(a)).", "no negated_conjecture"),
        ("cnf(loop, axiom, p(X) | ~ p(X)).", "loop repeats"),
    ],
)
def test_what_is_no_logic_is_refused_by_name(text, message, tmp_path):
    (tmp_path / "rules.p").write_text(text)
    with pytest.raises(UserError, match=message):
        read_logic(tmp_path / "rules.p")
