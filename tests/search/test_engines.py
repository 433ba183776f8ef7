"""Every engine against brute force."""

import re
from dataclasses import replace

import oracle
import pytest
from hypothesis import given, settings
from support import EXAMPLES, ROOT, inclusion, task_of

from instgen import prove
from instgen.proof.certificate import Certificate
from instgen.proof.finite_model import FiniteModel
from instgen.search.model_finder import ModelFinder
from instgen.search.schedule import run
from instgen.search.slots import DEFAULT_SLOTS, INST_GEN
from instgen.search.strategy import Strategy
from instgen.search.verdict import checked_result

NO_SOURCE = Strategy(conflicts=False, triggers=False, enumeration=False)
STRATEGIES = [slot.strategy for slot in DEFAULT_SLOTS if slot.strategy] + [
    replace(NO_SOURCE, **{source: True})
    for source in ("conflicts", "triggers", "enumeration", "unification")
]


def function_free(chance):
    """Clauses over two constants, and whether they have a model: two elements are enough."""
    clauses = [oracle.clause(chance, "XY", oracle.CONSTANTS) for _ in range(chance.randint(2, 7))]
    return oracle.problem(clauses), any(oracle.has_model(clauses, size) for size in (1, 2))


@pytest.mark.parametrize("engine", ["auto", "instgen"])
@settings(max_examples=200)
@given(oracle.chances)
def test_function_free_problems_are_decided(engine, chance):
    text, satisfiable = function_free(chance)
    result = prove(text=text, engine=engine, model=None, time_limit=20)
    assert result.status == ("Satisfiable" if satisfiable else "Unsatisfiable")


@given(oracle.chances)
def test_each_strategy_refutes_only_what_has_no_model(chance):
    text, satisfiable = function_free(chance)
    problem, task = task_of(text)
    for strategy in STRATEGIES:
        answer = run(task.start(strategy, 0), task.effort, 1e6)
        if answer is not None:
            checked_result(problem, answer, task.effort, True)
            assert isinstance(answer, Certificate) != satisfiable
        else:
            assert satisfiable or not strategy.enumeration


@settings(max_examples=40)
@given(oracle.chances)
def test_guessing_refutes_only_what_has_no_model(chance):
    text, satisfiable = function_free(chance)
    result = prove(text=text, engine="guess", model=None, samples=[25], time_limit=20)
    assert not result.reason.startswith("a bug")
    assert result.status == "GaveUp" or (result.status == "Unsatisfiable" and not satisfiable)


@given(oracle.chances)
def test_model_finder_finds_a_smallest_model(chance):
    clauses = [oracle.clause(chance, "XY", oracle.FUNCTIONS) for _ in range(4)]
    problem, task = task_of(oracle.problem(clauses))
    finder, answer = ModelFinder(task.clauses, task.effort), None
    while answer is None and finder.size <= 2:
        answer = finder.step()
    smallest = next((size for size in (1, 2) if oracle.has_model(clauses, size)), None)
    assert (answer and answer.size) == smallest
    if isinstance(answer, FiniteModel):
        checked_result(problem, answer, task.effort, True)


@settings(max_examples=200)
@given(oracle.chances)
def test_no_formula_with_a_small_countermodel_is_proved(chance):
    goal = oracle.formula(chance, 4)
    result = prove(text=oracle.problem([], goal), model=None, time_limit=2)
    assert not result.reason
    if any(oracle.has_model([("~", goal)], size) for size in (1, 2)):
        assert result.status == "CounterSatisfiable"


def test_plain_inst_gen_reasons_with_equality():
    text = """cnf(a, axiom, f(g(X)) = X). cnf(b, axiom, g(c) = d).
              cnf(c, axiom, p(f(d))). cnf(g, negated_conjecture, ~ p(c))."""
    _, task = task_of(text)
    assert isinstance(run(task.start(INST_GEN, 0), task.effort), Certificate)


def test_saturation_shows_satisfiable_what_has_only_infinite_models():
    text = """cnf(a, axiom, less(X,next(X))). cnf(b, axiom, ~ less(X,X) | loop).
              cnf(c, axiom, ~ loop)."""
    result = prove(text=text, engine="instgen", model=None)
    assert (result.status, result.evidence_kind) == ("Satisfiable", "Saturation")


@pytest.mark.parametrize(
    "file", [*EXAMPLES.glob("*.p"), *(ROOT / "tests/cases").glob("*.p")], ids=lambda it: it.stem
)
def test_known_statuses(file):
    expected = re.search(r"% Status\s*: (\w+)", file.read_text())[1]
    may_give_up = file.stem in (
        "model-size-bound",
        "sat-call-uninterruptible",
        "time-limit-overrun",
    )
    result = prove(file, time_limit=1 if may_give_up else 30)
    assert result.status == expected or (may_give_up and result.status == "Timeout")


def test_a_seed_fixes_the_search():
    text = (EXAMPLES / "union-distributes.p").read_text()
    first, second = (prove(text=text, seed=3) for _ in "12")
    assert first.status == "Theorem"
    assert (first.evidence, first.instances_tried) == (second.evidence, second.instances_tried)


@pytest.mark.parametrize(
    ("right", "status"), [("union(b,a)", "Theorem"), ("c", "CounterSatisfiable")]
)
def test_jobs_give_the_same_answer(right, status):
    assert prove(text=inclusion("meet(a,b)", right), jobs=2).status == status


def test_a_scorer_decides_which_candidates_come_first():
    seen = []

    def scorer(candidate):
        seen.append(candidate.instance.source)
        return -candidate.cost

    assert prove(text=inclusion("meet(a,b)", "union(b,a)"), scorer=scorer).status == "Theorem"
    assert seen
    assert set(seen) <= {"conflicts", "triggers", "enumeration"}


def test_the_memory_limit_gives_memory_out():
    file = ROOT / "tests/cases/sat-call-uninterruptible.p"
    assert prove(file, memory_limit=1).status == "MemoryOut"
