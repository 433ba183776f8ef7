"""Work that grows with the width of a clause must look at the clock."""

import pytest
from support import task_of

from instgen import prove
from instgen.clausify.clausifier import clausify
from instgen.learning.capacity import fits_the_network
from instgen.logic.effort import Effort
from instgen.logic.unification import Unifier
from instgen.proof.finite_model import FiniteModel, check_model
from instgen.search.matching import ENUMERATION, PlanCache
from instgen.search.runtime import deep_recursion
from instgen.tptp.reader import parse_problem

ENDLESS = "cnf(a, axiom, f(X) != f(Y) | X = Y). cnf(b, axiom, f(X) != c)."


def listed(pattern, count, between=","):
    return between.join(pattern.format(at, at + 1) for at in range(count))


def clause(text):
    return f"cnf(wide, axiom, {text})."


def test_heeded_work_ends_a_search_but_takes_no_ticks():
    effort = Effort(0)
    with pytest.raises(TimeoutError):
        effort.heed(10**6)
    assert effort.ticks == 0


@pytest.mark.parametrize("engine", ["instgen", "tableau"])
def test_the_equality_axioms_of_a_wide_atom_are_interrupted(engine):
    text = ENDLESS + clause(f"p({listed('X', 100_000)})")
    assert prove(text=text, engine=engine, model=None, time_limit=0.5).status == "Timeout"


def test_clausifying_around_a_wide_skolem_term_is_interrupted():
    body = listed("r(X{},Y)", 300, "|")
    with deep_recursion(), pytest.raises(TimeoutError):
        text = f"fof(a, axiom, ! [{listed('X{}', 300)}] : ? [Y] : (p(Y) & ({body})))."
        clausify(parse_problem(text), Effort(0))


def test_planning_for_a_long_clause_is_interrupted():
    (long,) = task_of(clause(listed("p(X{},X{})", 500, "|")))[1].clauses
    with pytest.raises(TimeoutError):
        PlanCache().plans(ENUMERATION, long, Effort(0))


def test_an_exponential_unification_is_interrupted():
    left, right = listed("X{1}", 25), listed("h(X{0},X{0})", 25)
    (both,) = task_of(clause(f"p({left}) | p({right})"))[1].clauses
    one, other = both.atoms()
    with pytest.raises(TimeoutError):
        Unifier(Effort(0)).extend(one, 0, other, 0)


def test_checking_a_model_of_many_variables_is_interrupted():
    problem = task_of(clause(f"~p({listed('X{}', 500)})"))[0]
    with deep_recursion(), pytest.raises(TimeoutError):
        check_model(problem, FiniteModel(1, {}), Effort(0))


@pytest.mark.parametrize(("arity", "fits"), [(100, True), (1000, False)])
def test_the_network_is_spared_a_guess_of_many_places(arity, fits):
    clauses = task_of(clause(f"p(X, g({listed('c{}', arity)}))"))[1].clauses
    assert fits_the_network(clauses) == fits


def test_a_clause_of_too_many_variables_is_refused():
    result = prove(text=clause(f"p({listed('X{}', 12_001)})"), model=None)
    assert result.status == "InputError"
    assert "more than 12000 variables" in result.reason
