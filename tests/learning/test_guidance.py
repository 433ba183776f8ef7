import json
from dataclasses import replace

import numpy as np
import oracle
import pytest
from hypothesis import given, settings
from support import EXAMPLES, as_term, inclusion, task_of

from gnn2rnn.checkpoint import load_checkpoint, save_checkpoint
from gnn2rnn.prefixes import Prefixes
from instgen import load_model, prove
from instgen.learning.encoding import Encoding
from instgen.learning.levels import Proof, State, deepen, options_of
from instgen.learning.overlap import overlap
from instgen.logic.clauses import Instance
from instgen.proof.certificate import Certificate
from instgen.search.schedule import Schedule, run
from instgen.search.slots import GUIDED_SLOTS
from instgen.search.strategy import Strategy
from instgen.tptp.writer import show

UNSEEN = inclusion("meet(d,e)", "union(f,e)")


def test_advice_knows_the_needed_clauses_and_values(model):
    _, task = task_of(UNSEEN, load_model(model))
    certificate = run(task.start(Strategy(), 0), task.effort)
    advice = task.advisor.advice(100, 1)
    used = {instance.clause for instance in certificate.instances}
    assert min(advice.surprise, key=advice.surprise.get) in used
    tolls = [
        advice.tables[it.clause][at * advice.width + advice.column(term)]
        for it in certificate.instances
        for at, term in enumerate(it.terms)
    ]
    every = [toll for table in advice.tables.values() for toll in table]
    assert sum(tolls) / len(tolls) < sum(every) / len(every) / 3


def test_seeds_alone_can_finish_a_proof(model):
    _, task = task_of(inclusion("meet(a,b)", "union(b,a)"), load_model(model))
    idle = Strategy(conflicts=False, triggers=False, enumeration=False, advice_round=2)
    assert run(task.start(idle, 0), task.effort) is None
    assert isinstance(run(task.start(replace(idle, seed_surprise=4), 0), task.effort), Certificate)


def test_the_guide_is_shown_what_scouting_found_and_then_its_own_best():
    class Recorder:
        def advise(self, signature, clauses, known, effort):
            shown.append(known)
            return load_model().advise(signature, clauses, known, effort)

    shown = []
    _, task = task_of(UNSEEN, Recorder())
    for seed in (0, 1):
        task.start(Strategy(advice_round=2, scouted=3), seed)
    first, second = shown
    assert 1 <= len(first) <= 3
    assert {it.source for it in first} <= {"conflicts", "triggers", "enumeration"}
    assert "guess" in {it.source for it in second}


def test_a_perverse_model_costs_no_answer(model, tmp_path):
    config, weights, _ = load_checkpoint(model)
    flipped = weights | {name: -weights[name] for name in ("stop", "score")}
    save_checkpoint(tmp_path / "perverse", config, flipped, {})
    _, task = task_of(UNSEEN, load_model(tmp_path / "perverse"))
    assert isinstance(run(Schedule(task, GUIDED_SLOTS, 0), task.effort), Certificate)
    assert (
        prove(text=inclusion("a", "b"), model=tmp_path / "perverse").status == "CounterSatisfiable"
    )


def test_the_shipped_model_guesses_a_proof_and_the_explanation_says_so():
    result = prove(EXAMPLES / "subset-transitive.p", engine="guess")
    assert result.status == "Theorem"
    assert {it.source for it in result.instances if it.substitution} == {"guess"}
    assert "(guessed by the network)" in result.explanation()


@pytest.mark.parametrize("pointing", [False, True])
def test_one_step_from_the_last_level_refutes_what_was_all_guessed(corpus, model, pointing):
    report = overlap([corpus], model, 3, pointing=pointing, one_step=True)
    assert report.model.one_step[-1] >= report.model.levels[-1].full > 0
    assert sum(report.model.one_step) > sum(report.random.one_step)


def test_after_level_0_a_choice_can_be_a_nested_term_of_the_state_completed_by_a_ground_one():
    text = "cnf(a, axiom, p(f(g(h(X)))) | r(X)). cnf(b, axiom, ~ p(Y)). cnf(c, axiom, ~ r(k(d)))."
    problem, task = task_of(text)
    instances = run(task.start(Strategy(), 0), task.effort).instances
    for pointing, expected in ((False, "f(g(X0))"), (True, "f(g(h(k(d))))")):
        proof = Proof(problem.signature, task.clauses, instances, pointing, [], 1)
        state = proof.state(1, [])
        reached = [deepen(state.frontier[at], list(it)) for at, it in proof.targets(state)]
        assert {show(it.terms[0]) for it in reached} == {"k(d)", expected}


def hints_of(text):
    """For the first clause: what each hint gives its variables, in decoding order."""
    problem, task = task_of(text)
    options = options_of(problem.signature, task.clauses, True, [])
    graph = Encoding(State(options, task.clauses, True, []), task.effort).graph
    hints = {}
    for hint, _, option in graph.hint_options.tolist():
        if graph.hint_clauses[hint] == 0:
            hints.setdefault(hint, []).append(show(options[option]) if option >= 0 else "copy")
    return graph, [sorted(it) for it in hints.values()]


@pytest.mark.parametrize(
    ("own", "other", "expected"),
    [
        ("p(X,f(a))", "p(Z,Z)", [["f(a)"]]),
        ("p(X,Y)", "p(Z,Z)", [["copy"]]),
        ("p(X,Y)", "p(f(Z),f(Z))", [["copy", "f(X0)"]]),
        ("p(X,X)", "p(f(Z),f(a))", [["f(a)"]]),
        ("p(X,X)", "p(a,b)", []),
        ("p(X,X)", "p(Z,f(Z))", []),
    ],
)
def test_hints_are_what_unification_demands(own, other, expected):
    assert hints_of(f"cnf(a, axiom, {own}). cnf(b, axiom, ~ {other}).")[1] == expected


def test_a_hint_to_copy_predicts_whatever_was_chosen_before():
    graph, _ = hints_of("cnf(a, axiom, p(X,Y)). cnf(b, axiom, ~ p(Z,Z) | q(a,b,c)).")
    second = Prefixes.roots(graph, np.array([0])).extended(np.arange(3))
    assert second.followed(second.predicted).tolist() == [[0, 0], [1, 1], [2, 2]]


def test_a_hint_of_a_head_symbol_holds_on_for_its_terms():
    graph, _ = hints_of("cnf(a, axiom, p(X,Y)). cnf(b, axiom, ~ p(f(Z),f(W)) | q(f(a))).")
    second = Prefixes.roots(graph, np.array([0])).extended(np.arange(3))
    holes, heads = graph.option_holes.tolist(), graph.option_heads.tolist()
    assert second.alive[0].tolist() == [at for at in range(3) if holes[heads[at]]]
    assert len(second.alive[0]) == 2


@settings(max_examples=30)
@given(oracle.chances)
def test_known_instances_may_hold_symbols_that_no_clause_shown_has(chance):
    problem, task = task_of(
        oracle.problem([oracle.clause(chance, "XY", oracle.FUNCTIONS) for _ in range(4)])
    )
    foreign = as_term(("k", ("f", ("h", ("d",))), ("a",)), problem.signature)
    known = [
        Instance(it, (foreign,) * it.variable_count) for it in task.clauses if it.variable_count
    ]
    advice = load_model().advise(problem.signature, task.clauses, known, task.effort)
    assert list(advice.surprise) == task.clauses


def test_the_guided_engine_asks_the_model_first():
    easy = EXAMPLES / "subset-transitive.p"
    assert "guess" not in {it.source for it in prove(easy).instances}
    assert "guess" in {it.source for it in prove(easy, engine="guided").instances}
    assert prove(easy, engine="guided", model=None).status == "Theorem"


def test_the_loop_starts_from_nothing_and_resumes(instgen, problems, tmp_path):
    (tmp_path / "devel.p").write_text(UNSEEN)
    out = tmp_path / "loop"
    options = "--from none --epochs 1 --width 8 --layers 1 --jobs 1 --time-limit 20 --json"
    command = ["loop", problems, "--devel", tmp_path / "devel.p", "--out", out, *options.split()]
    first = json.loads(instgen(*command, "--rounds", 1)[1])
    trained = (out / "round1.safetensors").stat().st_mtime_ns
    both = json.loads(instgen(*command, "--rounds", 2)[1])
    assert both[:2] == first
    assert [(it["proofs"], it["proved"]) for it in both] == [(0, 1), (24, 1), (48, 1)]
    assert (out / "round1.safetensors").stat().st_mtime_ns == trained
    best = max(it["number"] for it in both if it["kept"])
    assert (out / "best.safetensors").read_bytes() == (
        out / f"round{best}.safetensors"
    ).read_bytes()
    assert "other settings" in instgen(*command, "--time-limit", 3)[2]
    assert "both a training and a devel" in instgen(*command, "--devel", problems)[2]


@pytest.mark.parametrize(
    "term",
    [
        "f(" * 10_000 + "c" + ")" * 10_000,
        "g(" + ",".join(f"f(c{number})" for number in range(2000)) + ")",
    ],
    ids=["deep", "wide"],
)
def test_what_is_too_large_for_the_network_is_proved_without_it(term):
    text = f"cnf(a, axiom, p(X)). cnf(g, negated_conjecture, ~ p({term}))."
    _, task = task_of(text, load_model())
    assert not task.advisor.advice(100, 1).surprise
    assert "too large" in prove(text=text, engine="guess").reason
    assert prove(text=text, engine="instgen").status == "Unsatisfiable"
