"""Answers to a question: values for its outer existential variables.

    ? [X] : F   is proved again as   ? [X] : (F & answer(X))   with the axiom   ! [X] : answer(X)

The instances of that axiom in a minimal proof are the answers. If there are several, at least one
of them holds.
"""

from collections.abc import Iterable

from instgen.clausify.clausifier import clausify
from instgen.logic.effort import Effort
from instgen.logic.steps import INPUT, Problem, Step
from instgen.logic.terms import AND, EXISTS, PREDICATE, Symbol, Term, symbols_in
from instgen.proof.certificate import Certificate
from instgen.proof.checker import check_refutation
from instgen.search.refute import minimise
from instgen.search.schedule import Schedule, run
from instgen.search.slots import DEFAULT_SLOTS
from instgen.search.task import Task


def answers(problem: Problem, used: Iterable[Step], effort: Effort) -> list[list[str]]:
    """`used` are the input formulas of a proof. A value that has no name is written `_`."""
    signature = problem.signature
    questions = [step for step in problem.conjectures if step.is_question]
    if len(questions) != 1 or questions[0].formula.kind != EXISTS:
        return []
    body, asked = questions[0].formula, []
    while body.kind == EXISTS:
        asked.append(body.args[0])
        body = body.args[1]
    atom = signature.fresh("answer", len(asked), PREDICATE).apply(tuple(asked))
    body = signature.binary(AND, body, atom)
    for var in reversed(asked):
        body = signature.binary(EXISTS, var, body)
    goal, axiom = Step(body, INPUT, []), Step(atom, INPUT, [])
    goal.role = "conjecture"
    premises = [step for step in used if step.role != "conjecture"]
    marked = Problem(problem.name, signature, [*premises, axiom, goal])
    try:
        found = run(Schedule(Task(signature, clausify(marked), effort), DEFAULT_SLOTS, 0), effort)
        if not isinstance(found, Certificate):
            return []
        found = minimise(signature, found, effort)
        check_refutation(marked, found.derivation(signature), effort)
    except TimeoutError:
        return []
    named = set(symbols_in([step.formula for step in problem.inputs]))
    marks = [it.literals()[0].atom for it in found.instances if it.clause.source is axiom]
    return [[_shown(value, named) for value in mark.args] for mark in marks]


def _shown(term: Term, named: set[Symbol]) -> str:
    if term.symbol not in named:
        return "_"
    args = ",".join(_shown(arg, named) for arg in term.args)
    return f"{term.symbol.name}({args})" if args else term.symbol.name
