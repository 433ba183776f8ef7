from functools import reduce

import oracle
import pytest
from hypothesis import given, settings
from support import as_tuple

from instgen.clausify.clausifier import clausify
from instgen.clausify.redundancy import without_pure, without_subsumed
from instgen.clausify.selection import Selection
from instgen.logic.effort import Effort
from instgen.logic.terms import FUNCTION
from instgen.tptp.reader import parse_problem


def as_formula(clause):
    literals = [
        as_tuple(it.atom) if it.positive else ("~", as_tuple(it.atom)) for it in clause.literals
    ]
    body = reduce(lambda left, right: ("|", left, right), literals, ("$false",))
    return reduce(lambda it, at: ("!", f"X{at}", it), range(clause.variable_count), body)


def satisfiable(problem, clauses, size):
    functions = {it.name for it in problem.signature.symbols if it.kind == FUNCTION}
    ordered = sorted(clauses, key=lambda clause: len(clause.literals))
    return oracle.has_model(list(map(as_formula, ordered)), size, functions.__contains__)


@pytest.mark.parametrize("preprocess", [True, False])
@settings(max_examples=150)
@given(oracle.chances)
def test_clauses_have_models_of_the_same_sizes(preprocess, chance):
    small = {"functions": {"a": 0}, "predicates": {"s": 0, "p": 1}}
    axiom, goal = oracle.formula(chance, 3, **small), oracle.formula(chance, 3, **small)
    problem = parse_problem(oracle.problem([axiom], goal))
    clauses = clausify(problem, miniscope=preprocess, resolve_equalities=preprocess)
    for size in (1, 2):
        assert satisfiable(problem, clauses, size) == oracle.has_model([axiom, ("~", goal)], size)


@given(oracle.chances)
def test_dropping_redundant_clauses_keeps_satisfiability(chance):
    formulas = [oracle.clause(chance, "XY", oracle.CONSTANTS) for _ in range(6)]
    problem = parse_problem(oracle.problem(formulas))
    kept = without_subsumed(without_pure(clausify(problem)), Effort())
    assert satisfiable(problem, kept, 2) == oracle.has_model(formulas, 2)


@pytest.mark.parametrize("part", ["(p{0} <=> {1})", "((p{0} & q{0}) | {1})"])
def test_naming_keeps_the_clause_count_linear(part):
    formula = reduce(lambda inner, at: part.format(at, inner), range(200), "r")
    assert len(clausify(parse_problem(f"fof(a, axiom, {formula})."))) <= 16 * 200


@pytest.mark.parametrize("by_overlap", [False, True])
def test_selection_follows_symbols_from_the_goal(by_overlap):
    links = [f"fof(l{at}, axiom, p{at + 1} => p{at})." for at in (3, 0, 2, 1)]
    clauses = clausify(parse_problem("\n".join([*links, "fof(g, conjecture, p0)."])))
    near = Selection(clauses, Effort()).nearest(3, by_overlap)
    assert {atom.symbol.name for clause in near for atom in clause.atoms()} == {"p0", "p1", "p2"}
