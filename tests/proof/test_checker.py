"""The checker accepts what the prover prints, and nothing that is wrong."""

import re

import oracle
import pytest
from hypothesis import given, settings
from support import EXAMPLES, inclusion, task_of

from instgen import check, prove
from instgen.errors import UserError
from instgen.logic.clauses import Clause, Instance, Literal
from instgen.logic.effort import Effort
from instgen.proof.certificate import Certificate
from instgen.proof.checker import CheckError, check_refutation
from instgen.search.refute import minimise
from instgen.search.schedule import run
from instgen.search.strategy import Strategy


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("check")

    def run_check(problem, evidence):
        (folder / "problem.p").write_text(problem)
        (folder / "answer").write_text(evidence)
        return check(folder / "problem.p", folder / "answer")

    return run_check


@settings(max_examples=150)
@given(oracle.chances)
def test_printed_proofs_and_models_are_verified(checked, chance):
    shared = oracle.formula(chance, 5)
    goal = ("|", shared, oracle.formula(chance, 2))
    text = oracle.problem([shared if chance.random() < 0.6 else oracle.formula(chance, 3)], goal)
    result = prove(text=text, model=None, time_limit=1)
    assert not result.reason
    if result.evidence_kind in ("CNFRefutation", "FiniteModel"):
        assert checked(text, result.szs()) == result.status


def test_mutated_certificates_are_rejected():
    problem, task = task_of((EXAMPLES / "group-inverse.p").read_text())
    signature = problem.signature
    found = minimise(signature, run(task.start(Strategy(), 0), task.effort), Effort())
    instances, lemmas = found.instances, found.lemmas
    check_refutation(problem, found.derivation(signature), Effort())
    mutants = [Certificate(instances, [])]
    for at, instance in enumerate(instances):
        others = instances[:at] + instances[at + 1 :]
        mutants.append(Certificate(others, lemmas))
        if instance.terms:
            terms = (signature.spare_constant(), *instance.terms[1:])
            mutants.append(Certificate([*others, Instance(instance.clause, terms)], lemmas))
        denial = [Literal(it.atom, not it.positive) for it in instance.literals()]
        mutants.append(Certificate([instance], [denial]))
        for source in (None, instance.clause.source):
            mutants.append(Certificate([instance, Clause(denial, False, source).itself()], []))
    for mutant in mutants:
        with pytest.raises(CheckError):
            check_refutation(problem, mutant.derivation(signature), Effort())


@settings(max_examples=200)
@given(oracle.chances)
def test_no_edit_of_a_proof_proves_a_non_theorem(checked, chance):
    proof = prove(text=inclusion("meet(a,b)", "a"), model=None).evidence
    # The leaves now match a false problem, so some inner step must be at fault.
    lines = proof.splitlines()
    for at in range(chance.randint(1, len(lines))):
        lines[at] = lines[at].replace("meet(a,b),a)", "meet(a,b),c)")
    words = re.split(r"(\w+)", "\n".join(lines))
    for _ in range(chance.randrange(3)):
        words[chance.randrange(1, len(words), 2)] = chance.choice(words[1::2])
    with pytest.raises(UserError):
        checked(inclusion("meet(a,b)", "c"), "".join(words))


def step(name, formula, rule, parents, notes="status(thm)"):
    return f"fof({name}, plain, {formula}, inference({rule},[{notes}],[{parents}])).\n"


def leaf(name, formula, role="axiom"):
    return f"fof({name}, {role}, {formula}, file('p',{name})).\n"


def skolemised(formula, symbol):
    return step("s", formula, "skolemise", "a", f"status(esa),new_symbols(skolem,[{symbol}])")


REFUTE = "propositional_refutation"
FORGERIES = {
    "a witness that is not new": (
        [leaf("a", "? [X0] : p(X0)"), leaf("b", "~ p(c)")],
        [skolemised("p(c)", "c"), step("z", "$false", REFUTE, "s,b")],
        "s",
    ),
    "a witness that ignores a universal": (
        [leaf("a", "! [X0] : ? [X1] : X0 != X1")],
        [
            skolemised("! [X0] : X0 != k", "k"),
            step("i", "$false", "instantiation", "s:[bind(X0,$fot(k))]"),
        ],
        "s",
    ),
    "a circular definition": (
        [leaf("a", "p")],
        [
            "fof(d, definition, d <=> ~ d,"
            "introduced(definition,[new_symbols(definition,[d])],[])).",
            step("n", "~ d & d", "negation_normal_form", "d"),
            step("x", "d", "clausify", "n"),
            step("y", "~ d", "clausify", "n"),
            step("z", "$false", REFUTE, "x,y"),
        ],
        "d",
    ),
    "the conjecture as a premise": (
        [leaf("a", "~ p"), leaf("g", "p", "conjecture")],
        [step("z", "$false", REFUTE, "a,g")],
        "z",
    ),
    "a leaf that the problem lacks": (
        [leaf("a", "p")],
        [leaf("b", "~ p"), step("z", "$false", REFUTE, "a,b")],
        "b",
    ),
}


@pytest.mark.parametrize("name", FORGERIES)
def test_forged_proofs_fail_at_the_forged_step(checked, name):
    leaves, steps, culprit = FORGERIES[name]
    with pytest.raises(CheckError, match=f"step {culprit} does not hold"):
        checked("".join(leaves), "".join(leaves + steps))


def test_a_model_with_a_changed_or_missing_entry_is_rejected(checked):
    text = "fof(a, axiom, ! [X] : (p(X) <=> ~ p(f(X)))). fof(g, conjecture, p(c))."
    model = prove(text=text).evidence
    assert checked(text, model) == "CounterSatisfiable"
    for wrong in (model.replace("~ p", "p"), re.sub(r"& c = \S+", "", model)):
        with pytest.raises(CheckError):
            checked(text, wrong)
