"""The command: believing, refusing, conjecturing, playing and learning."""

import json
import re
from itertools import combinations
from math import log, sqrt

import numpy as np
import pytest

from instgen import prove
from instgen.beliefs.conjectures import best_subset
from instgen.beliefs.constituents import Filtration
from instgen.beliefs.games import Agent, Game, play
from instgen.beliefs.knowledge import Knowledge
from instgen.beliefs.refinement import Refinement

SMALLER = "fof(smaller, conjecture, ! [X] : ? [M] : less(M,X))."
SWAP = "fof(swap, conjecture, (? [X] : ! [Y] : r(X,Y)) => (! [X] : ? [Y] : r(Y,X)))."
BOTH_WAYS = ["--observe", "r(1,2) r(2,1)"]


@pytest.fixture
def beliefs(instgen, tmp_path):
    def run(action, text, *options):
        (tmp_path / "sentences.p").write_text(text)
        code, out, error = instgen("beliefs", action, tmp_path / "sentences.p", *options, "--json")
        return error if code else json.loads(out)

    return run


def test_three_unary_predicates_at_depth_2_are_exact(beliefs):
    text = """
        fof(none, axiom, ! [X] : ~ (p(X) & q(X) & s(X))).
        fof(drinker, axiom, ? [X] : (p(X) => ! [Y] : p(Y))).
        fof(constant, axiom, ! [X,Y] : (q(X) <=> q(Y)))."""
    found = beliefs("believe", text)
    # A world is a set of the 8 kinds, other than the empty one.
    assert [it["belief"] for it in found.values()] == ["127/255", "1", "2/17"]
    assert [it["status"] for it in found.values()] == ["unproved", "proved", "unproved"]
    assert len(beliefs("constituents", text)) == 15 + 7
    pairs = {(it["sentence"], it["given"]): it for it in beliefs("compare", text)}
    assert pairs["none", "constant"]["conditional"] == pytest.approx(22 / 30)


def test_the_papers_example_is_refused_whole_and_works_through_the_filtration_offered(beliefs):
    refusal = beliefs("believe", SMALLER)
    assert "2^512 constituents" in refusal
    offered = re.search('--observe "(.*)"', refusal)[1]
    assert offered == "less(2,1)"
    assert beliefs("believe", SMALLER, "--observe", offered)["smaller"]["belief"] == "3/7"
    assert "less(2,1)" in beliefs("believe", SMALLER, "--observe", "less(1,2)")


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("fof(a, axiom, p(c)).", [], "p(c) is not a predicate of variables"),
        ("fof(a, axiom, ! [X] : X = X).", [], "is not a predicate of variables"),
        ("fof(a, axiom, ! [X] : p(X)). fof(a, axiom, ? [X] : p(X)).", [], "same name"),
        (SMALLER, ["--observe", "less(x,y)"], "is not an atom like"),
        (SMALLER, ["--depth", "9"], "at most 6"),
        (SMALLER, ["--depth", "6", "--predicates", "t/3"], "would fit"),
        (SMALLER, ["--predicates", "t/99"], "more than 1000 atoms"),
    ],
)
def test_bad_requests_name_their_cause(beliefs, text, options, message):
    assert message in beliefs("believe", text, *options)


def test_conjectures_are_ranked_and_their_marks_are_true(beliefs):
    found = beliefs("conjecture", "", *BOTH_WAYS, "--count", 25)
    assert [it["score"] for it in found] == sorted((it["score"] for it in found), reverse=True)
    assert {it["status"] for it in found} == {"proved", "disproved"}
    for it in found:
        status = prove(text=f"fof(c, conjecture, {it['formula']}).").status
        assert (status == "Theorem") == (it["status"] == "proved") == (it["belief"] > 1 - 1e-9)


def test_the_best_subset_is_the_best_of_all_subsets():
    weights = np.array([0.0, 0.3, 0.02, 0.25, 0.0, 0.28, 0.15])

    def score(places):
        parts = [weights[it] for it in places]
        entropy = -sum(it * log(it) for it in [*parts, 1 - sum(parts)] if it > 1e-12)
        return sqrt(len(parts) * (8 - len(parts))) * sum(parts) * entropy / log(len(parts) + 1)

    subsets = [it for size in range(1, 8) for it in combinations(range(7), size)]
    assert sorted(best_subset(weights)) == list(max(subsets, key=score))


@pytest.mark.parametrize("trailblazer", [False, True])
@pytest.mark.parametrize("conjecturing", [False, True])
def test_an_agent_that_knows_everything_never_loses(trailblazer, conjecturing):
    built = Refinement(Filtration.parse("r(1,1) r(2,1)"), lazy=False)
    game, wise = Game(built, trailblazer, 30), Knowledge(built)
    for atoms in ("", "r(1,1)", "r(2,1)", "r(1,1) r(2,1)"):
        filtration = Filtration.parse(atoms, 2)
        for constituent in built.of(filtration).places:
            wise.ask(filtration, constituent, 30)
    agent = Agent(wise, conjecturing)
    outcomes = play(game, agent, Agent(Knowledge(built)), 100)
    assert outcomes["won"] > 5
    assert outcomes["lost"] == outcomes["unsettled"] == 0
    assert play(game, agent, agent, 30)["drawn"] == 30


def test_a_challenge_that_the_oracle_cannot_settle_is_unsettled():
    built = Refinement(Filtration.parse("r(1,1)", 1))
    literal = Agent(Knowledge(built), literal=True)
    outcomes = play(Game(built, False, 1e-9), literal, literal, 30)
    assert outcomes["won"] == outcomes["lost"] == 0 < outcomes["unsettled"]


def test_self_play_raises_a_valid_sentence_wins_and_resumes(beliefs, tmp_path, monkeypatch):
    ticks = iter(range(1000))
    monkeypatch.setattr("instgen.beliefs.learning.monotonic", lambda: next(ticks))
    out, plot = tmp_path / "r.beliefs", tmp_path / "curve.png"
    options = [*BOTH_WAYS, "--out", out, "--time-limit", 30, "--minutes"]
    first = beliefs("learn", SWAP, *options, 2 / 60)
    history = beliefs("learn", SWAP, *options, 5 / 60, "--plot", plot)
    assert history[: len(first)] == first != history
    assert history[0]["belief"] < history[-1]["belief"] < 1
    assert plot.read_bytes().startswith(b"\x89PNG")
    outcomes = beliefs("play", "", *BOTH_WAYS, "--beliefs", out, "--games", 200)
    assert outcomes["won"] > 2 * outcomes["lost"]
    options = [*BOTH_WAYS, "--game", "trailblazer", "--out", out, "--minutes", 7 / 60]
    assert beliefs("learn", SWAP, *options)[-1]["verdicts"] > history[-1]["verdicts"]
    assert "other atoms" in beliefs("play", "", "--observe", "r(1,1)", "--beliefs", out)
