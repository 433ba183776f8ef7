"""From an engine's answer to what users are told. Nothing is claimed here before it is checked."""

from instgen.clausify.clausifier import groups_of
from instgen.logic.clauses import Instance, disjunction
from instgen.logic.effort import Effort
from instgen.logic.steps import INPUT, Problem, ancestry
from instgen.proof.certificate import Certificate
from instgen.proof.checker import check_refutation
from instgen.proof.finite_model import FiniteModel, check_model
from instgen.proof.interpretation import write_model
from instgen.proof.tstp import write_derivation
from instgen.search.answers import answers
from instgen.search.engine import Answer
from instgen.search.result import Result, UsedInstance
from instgen.tptp.szs import Status
from instgen.tptp.writer import show


def status_of(problem: Problem, refuted: bool) -> Status:
    if problem.conjectures:
        return Status.THEOREM if refuted else Status.COUNTER_SATISFIABLE
    return Status.UNSATISFIABLE if refuted else Status.SATISFIABLE


def checked_result(problem: Problem, answer: Answer, effort: Effort, evidence: bool) -> Result:
    result = Result(status_of(problem, isinstance(answer, Certificate)), problem.name)
    if isinstance(answer, Certificate):
        last = answer.derivation(problem.signature)
        check_refutation(problem, last, effort)
        used = [step for step in ancestry(last) if step.rule == INPUT]
        result.axioms = list(dict.fromkeys(step.name for step in used))
        if evidence:
            result.instances = _described(problem, answer.instances)
            result.evidence_kind = "CNFRefutation"
            result.evidence = write_derivation(last, problem.signature)
        result.answers = answers(problem, used, effort)
    elif isinstance(answer, FiniteModel):
        check_model(problem, answer, effort)
        if evidence:
            result.evidence_kind, result.evidence = "FiniteModel", write_model(problem, answer)
    elif evidence:
        clauses = (_shown(problem, instance) for instance in answer.instances)
        lines = [f"cnf(s{at}, plain, {it}).\n" for at, it in enumerate(clauses, 1)]
        result.evidence_kind, result.evidence = "Saturation", "".join(lines)
    return result


def _shown(problem: Problem, instance: Instance) -> str:
    return show(disjunction(problem.signature, instance.literals()))


def _described(problem: Problem, instances: list[Instance]) -> list[UsedInstance]:
    goal = "the negation of " + ", ".join(step.name for step in problem.conjectures)
    names = [step.name if step.rule == INPUT else goal for step in groups_of(problem)]
    return [
        UsedInstance(
            "equality" if it.clause.source is None else names[it.clause.group],
            _shown(problem, it.clause.itself()),
            {f"X{number}": show(term) for number, term in enumerate(it.terms)},
            _shown(problem, it),
            it.source,
        )
        for it in instances
    ]
