"""The connection prover against brute force, and its rules one by one."""

import json

import oracle
import pytest
from hypothesis import given, settings
from support import EXAMPLES, inclusion, task_of

from instgen import check, prove
from instgen.learning.corpus import Corpus
from instgen.tableau.calculus import Tableau
from instgen.tableau.deepening import Deepening
from instgen.tableau.engine import SEARCHES, SHIPPED_GUIDANCE
from instgen.tableau.matrix import Matrix
from instgen.tptp.writer import show


def tableau_of(text):
    problem, task = task_of(text)
    return Tableau(Matrix(problem.signature, task.clauses, task.effort))


def clauses(goal, *axioms):
    lines = [f"cnf(a, axiom, {axiom})." for axiom in axioms]
    return f"cnf(g, negated_conjecture, {goal})." + "".join(lines)


@pytest.mark.parametrize("search", SEARCHES)
@settings(max_examples=40)
@given(oracle.chances)
def test_it_refutes_what_has_no_model_and_nothing_else(search, chance):
    drawn = [oracle.clause(chance, "XY", oracle.CONSTANTS) for _ in range(chance.randint(3, 8))]
    satisfiable = any(oracle.has_model(drawn, size) for size in (1, 2))
    budget = 300 if satisfiable else 500_000
    result = prove(text=oracle.problem(drawn), engine="tableau", search=search, inferences=budget)
    assert not result.reason.startswith("a bug")
    assert result.status == ("GaveUp" if satisfiable else "Unsatisfiable")


@settings(max_examples=60)
@given(oracle.chances)
def test_a_state_is_the_same_however_the_search_came_to_it(chance):
    text = oracle.problem([oracle.clause(chance, "XY", oracle.FUNCTIONS) for _ in range(6)])
    jumping, straight = tableau_of(text), tableau_of(text)

    def described(tableau, state):
        values = [[show(term) for term in it.terms] for it in tableau.instances(state)]
        return values, state.open_goals, len(state.moves)

    states = [jumping.start(from_goal=False)]
    for _ in range(30):
        if (state := chance.choice(states)).moves:
            states.append(jumping.action(state, chance.randrange(len(state.moves))))
    for state in states:
        replayed = straight.start(from_goal=False)
        for move in state.history():
            replayed = straight.action(replayed, move)
        assert described(jumping, state) == described(straight, replayed)


def test_reduction_closes_a_goal_against_its_path():
    tableau = tableau_of(clauses("p | q", "~ p | q", "p | ~ q", "~ p | ~ q"))
    closed = Deepening(tableau, True, False).run(100)
    assert closed.is_closed()


def test_regularity_makes_a_loop_finite():
    search = Deepening(tableau_of(clauses("~ p", "p | ~ q", "q | ~ p", "q | ~ r")), True, False)
    assert search.run(1000) is None
    assert search.exhausted


def test_a_lemma_saves_proving_a_goal_twice():
    """Each p(n) needs p(n+1) twice, which makes 2^6 proofs of the last without lemmas."""
    axioms = [f"p{n}(z,z) | ~ p{n + 1}(z,z) | ~ a{n}" for n in range(6)]
    axioms += [f"a{n} | ~ p{n + 1}(z,z)" for n in range(6)]
    tableau = tableau_of(clauses("~ p0(z,z)", *axioms, "p6(z,z)"))
    state = tableau.start()
    while state.moves:
        state = tableau.action(state, 0)
    assert state.is_closed()
    assert tableau.inferences == 1 + 7 + 6 + 6


def test_restricted_backtracking_skips_other_proofs_of_a_closed_goal_and_then_gives_way():
    facts = ["p(a,a)", "p(b,b)", "q(b)", "q(c)"]
    counts = []
    for restricted in (False, True):
        tableau = tableau_of(clauses("~ p(X,X) | ~ q(X)", *facts))
        assert Deepening(tableau, True, restricted).run(100).is_closed()
        counts.append(tableau.inferences)
    assert counts[0] < counts[1]


@pytest.mark.parametrize("search", SEARCHES)
def test_a_proof_with_equality_is_printed_and_checked_like_any_other(search, tmp_path):
    problem, proof = tmp_path / "equal.p", tmp_path / "proof"
    problem.write_text(clauses("~ p(f(c))", "p(f(X)) | ~ q(X)", "q(a)", "a = b", "c = b"))
    result = prove(problem, engine="tableau", search=search)
    proof.write_text(result.szs())
    assert check(problem, proof) == "Unsatisfiable"
    assert "tableau" in {instance.source for instance in result.instances}


def test_the_budget_and_the_time_limit_hold_even_for_doubling_terms():
    text = clauses("~ p(a)", "p(X) | ~ p(f(X,X))", "p(X) | ~ p(g(Y,Y)) | ~ e(Y,X)", "e(X,X)")
    result = prove(text=text, engine="tableau", inferences=3000)
    assert result.status == "GaveUp"
    assert 3000 <= result.instances_tried < 3100
    assert prove(text=text, engine="tableau", time_limit=0.2).status == "Timeout"


def test_the_shipped_guidance_needs_fewer_inferences_than_plain_uct():
    text = inclusion("meet(c,meet(a,b))", "union(c,union(a,b))")
    learned, plain = (prove(text=text, engine="tableau", search=it) for it in ("learned", "uct"))
    assert learned.status == plain.status == "Theorem"
    assert learned.instances_tried < plain.instances_tried


def test_the_loop_learns_from_nothing_and_its_proofs_train_gnn2rnn(instgen, problems, tmp_path):
    (tmp_path / "devel.p").write_text(inclusion("meet(d,meet(e,f))", "union(f,union(e,g))"))
    out = tmp_path / "loop"
    options = "--engine tableau --from none --epochs 12 --batch 4 --width 16 --layers 3 --jobs 1"
    command = ["loop", problems, "--devel", tmp_path / "devel.p", "--out", out, *options.split()]
    before, after = json.loads(instgen(*command, "--rounds", 1, "--time-limit", 20, "--json")[1])
    assert after["instances"] < before["instances"] / 2
    assert "other settings" in instgen(*command, "--time-limit", 20, "--inferences", 5)[2]
    assert len(Corpus([out / "round1.corpus"])) == 24
    options = ["--epochs", "1", "--width", "8", "--layers", "1"]
    assert instgen("train", out / "round1.corpus", "--out", tmp_path / "main", *options)[0] == 0


def test_a_model_of_the_other_engine_is_refused_by_name(instgen, model):
    problem = EXAMPLES / "drinker.p"
    assert (
        "its format is gnn2rnn"
        in instgen("prove", problem, "--engine", "tableau", "--model", model)[2]
    )
    assert "instgen-tableau" in instgen("prove", problem, "--model", SHIPPED_GUIDANCE)[2]
