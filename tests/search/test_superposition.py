"""Superposition and its parts against brute force, and its proofs against the checker."""

import re
from dataclasses import replace
from itertools import product

import oracle
import pytest
from hypothesis import given, settings
from support import task_of

from instgen import check, prove
from instgen.logic.clauses import Literal
from instgen.logic.ordering import Order
from instgen.logic.substitution import substitute
from instgen.logic.subsumption import Embedding
from instgen.logic.terms import FUNCTION, Signature, subterms, variable
from instgen.search.merging import Merging
from instgen.search.preferences import Preferences
from instgen.search.schedule import run
from instgen.search.slots import ALGEBRAIC, TYPED
from instgen.search.strategy import Strategy
from instgen.search.verdict import checked_result
from instgen.tptp.writer import show

GROUP = """cnf(a, axiom, m(m(X,Y),Z) = m(X,m(Y,Z))). cnf(e, axiom, m(e,X) = X).
           cnf(i, axiom, m(i(X),X) = e)."""
ELIMINATING = Preferences(eliminating=True)


def superposition(task, preferences=TYPED):
    return task.superposition(task.clauses, preferences)


def random_term(chance, signature, depth, variables=2):
    if variables and chance.random() < 0.3:
        return variable(chance.randrange(variables))
    name, arity = chance.choice([("a", 0), ("b", 0), ("f", 1), ("g", 2)][: 4 if depth else 2])
    args = [random_term(chance, signature, depth - 1, variables) for _ in range(arity)]
    return signature.symbol(name, arity, FUNCTION).apply(tuple(args))


def as_tuple(term):
    return f"X{term.var}" if term.var >= 0 else (term.symbol.name, *map(as_tuple, term.args))


def as_formula(literals):
    formula = ("$false",)
    for it in literals:
        formula = ("|", formula, as_tuple(it.atom) if it.positive else ("~", as_tuple(it.atom)))
    for term in subterms([it.atom for it in literals]):
        formula = ("!", as_tuple(term), formula) if term.var >= 0 else formula
    return formula


@settings(max_examples=300)
@given(oracle.chances)
def test_the_order_is_total_on_ground_terms_and_holds_in_instances(chance):
    signature = Signature()
    left, right = (random_term(chance, signature, 3) for _ in "12")
    images = tuple(random_term(chance, signature, 2, 0) for _ in "12")
    one, other = substitute(left, images), substitute(right, images)
    order = Order(signature.symbols)
    assert order.greater(one, other) + order.greater(other, one) + (one is other) == 1
    assert order.greater(one, other) or not order.greater(left, right)
    assert all(order.greater(left, part) for part in subterms(list(left.args)))


@settings(max_examples=300)
@given(oracle.chances)
def test_an_embedding_is_found_if_any_substitution_gives_one(chance):
    text = oracle.problem([oracle.clause(chance, it, oracle.CONSTANTS) for it in ["XY", ""] * 4])
    clauses = task_of(text)[1].clauses
    special = [it for clause in clauses if not clause.variable_count for it in clause.literals]
    constants = [it for it in subterms([it.atom for it in special]) if it.kind == FUNCTION]

    def holds(general, values, literals):
        there = {(atom, it.positive) for it in literals for atom in it.orientations()}
        return all((substitute(it.atom, values), it.positive) in there for it in general.literals)

    flips = [
        [Literal(it.atom, it.positive != (at == cut)) for at, it in enumerate(special)]
        for cut in range(len(special))
    ]
    for general, may_cut in product(clauses, (False, True)):
        targets = [special, *flips] if may_cut else [special]
        choices = product(product(constants, repeat=general.variable_count), targets)
        embedding = Embedding(10**6, may_cut)
        found = embedding.find(general.literals, special)
        assert found == any(holds(general, *choice) for choice in choices)
        if found:
            values = tuple(embedding.bindings[it] for it in general.itself().terms)
            assert holds(general, values, targets[embedding.cut + 1])


@settings(max_examples=150)
@given(oracle.chances)
def test_lemmas_hold_in_every_small_model_and_refutations_check(chance):
    clauses = [oracle.clause(chance, "XY", oracle.FUNCTIONS) for _ in range(chance.randint(3, 7))]
    problem, task = task_of(oracle.problem(clauses))
    engine = superposition(task, chance.choice([TYPED, ALGEBRAIC, ELIMINATING]))
    if answer := run(engine, task.effort, 1e5):
        assert checked_result(problem, answer, task.effort, True).status == "Unsatisfiable"
        assert not oracle.has_model(clauses, 2)
    else:
        for lemma in engine.lemmas(4):
            assert not oracle.has_model([*clauses, ("~", as_formula(lemma.literals))], 2)


@settings(max_examples=150)
@given(oracle.chances)
def test_merging_refutes_just_the_function_free_problems_without_a_model(chance):
    clauses = [oracle.clause(chance, "XY", oracle.CONSTANTS) for _ in range(chance.randint(4, 9))]
    problem, task = task_of(oracle.problem(clauses))
    cut = chance.randint(0, len(task.clauses))
    parts = [task.clauses[:cut], task.clauses[cut:]]
    preferences = chance.choice([Preferences(), ELIMINATING])
    merging = Merging(task, parts, preferences, Strategy(), chance.randrange(10_000), 0)
    answer = run(merging, task.effort, 1e6)
    assert (answer is None) == any(oracle.has_model(clauses, size) for size in (1, 2))
    if answer is not None:
        checked_result(problem, answer, task.effort, True)


def test_the_group_axioms_give_their_known_consequences():
    task = task_of(GROUP)[1]
    engine = superposition(task, replace(ALGEBRAIC, rank_per_argument=0.0))
    run(engine, task.effort, 1e6)
    atoms = {show(it) for lemma in engine.lemmas(20) for it in lemma.literals[0].orientations()}
    assert {"i(i(X0)) = X0", "m(X0,e) = X0", "m(X0,i(X0)) = e", "i(e) = e"} <= atoms


def test_elimination_gives_the_lemma_without_the_definition_s_witness():
    task = task_of(
        """fof(inclusion, axiom, ! [A,B] : (sub(A,B) <=> ! [X] : (in(X,A) => in(X,B)))).
           fof(meet, axiom, ! [A,B,X] : (in(X,meet(A,B)) <=> (in(X,A) & in(X,B)))).
           fof(goal, conjecture, sub(meet(a,b),c))."""
    )[1]
    engine = task.superposition([it for it in task.clauses if not it.goal], ELIMINATING)
    run(engine, task.effort, 1e5)
    lemmas = [[show(it.atom) for it in lemma.literals] for lemma in engine.lemmas(100)]
    assert ["sub(meet(X0,X1),X0)"] in lemmas or ["sub(meet(X1,X0),X1)"] in lemmas
    assert set(re.findall(r"(\w+)\(", str(lemmas))) <= {"sub", "in", "meet"}


def test_the_default_schedule_proves_hard_algebra_by_instances(tmp_path):
    """A group of exponent 3 satisfies [[a, b], b] = e."""
    (tmp_path / "p.p").write_text(
        GROUP + "cnf(c, axiom, m(X,m(X,X)) = e). cnf(d, axiom, c(X,Y) = m(X,m(Y,m(i(X),i(Y)))))."
        "cnf(g, negated_conjecture, c(c(a,b),b) != e)."
    )
    result = prove(tmp_path / "p.p", model=None)
    (tmp_path / "proof").write_text(result.evidence)
    assert check(tmp_path / "p.p", tmp_path / "proof") == "Unsatisfiable"


@pytest.mark.parametrize(("other", "refuted"), [('"b"', True), ("b", False)])
def test_only_distinct_objects_differ(other, refuted):
    task = task_of(f'cnf(a, axiom, f(X) = "a"). cnf(b, axiom, f(c) = {other}).')[1]
    assert (run(superposition(task), task.effort) is not None) == refuted


def test_a_proof_with_exponentially_large_instances_is_given_up():
    steps = "".join(
        f"cnf(s{at}, axiom, ~ p{at + 1}(X) | p{at}(Y) | X != g(Y,Y))." for at in range(40)
    )
    steps += "".join(f"cnf(t{at}, axiom, ~ q{at}(X) | q{at + 1}(g(X,X)))." for at in range(40))
    task = task_of(
        steps + "cnf(a, axiom, q0(a)). cnf(b, axiom, ~ q40(X) | p40(X)). cnf(c, axiom, ~ p0(X))."
    )[1]
    assert run(superposition(task), task.effort, 1e7) is None
    assert task.effort.ticks < 2e7
