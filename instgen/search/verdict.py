"""From an engine's answer to what users are told. Nothing is claimed here before it is checked."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from instgen.logic.clauses import Instance, disjunction
from instgen.logic.effort import Effort
from instgen.logic.steps import INPUT, Problem, ancestry
from instgen.proof.certificate import Certificate
from instgen.proof.checker import check_refutation
from instgen.proof.finite_model import FiniteModel, check_model
from instgen.proof.interpretation import write_model
from instgen.proof.tstp import write_derivation
from instgen.search.engine import Answer
from instgen.tptp.parser import MAX_NESTING
from instgen.tptp.szs import Status
from instgen.tptp.writer import show


@dataclass
class Result:
    status: Status
    problem: str
    reason: str = ""  # why there is no answer
    axioms: list[str] = field(default_factory=list)  # the input formulas that the proof uses
    instances: list[str] = field(default_factory=list)  # the proof's ground clauses
    evidence_kind: str = ""  # CNFRefutation, FiniteModel or Saturation
    evidence: str = ""
    instances_tried: int = 0
    seconds: float = 0.0

    def szs(self) -> str:
        """The status line, and the evidence if there is any, as other provers print them."""
        text = f"% SZS status {self.status} for {self.problem}\n"
        if self.evidence_kind:
            text += f"% SZS output start {self.evidence_kind} for {self.problem}\n{self.evidence}"
            text += f"% SZS output end {self.evidence_kind} for {self.problem}\n"
        return text


def status_of(problem: Problem, refuted: bool) -> Status:
    if problem.conjectures:
        return Status.THEOREM if refuted else Status.COUNTER_SATISFIABLE
    return Status.UNSATISFIABLE if refuted else Status.SATISFIABLE


def checked_result(problem: Problem, answer: Answer, effort: Effort, evidence: bool) -> Result:
    result = Result(status_of(problem, isinstance(answer, Certificate)), problem.name)

    def shown(instances: list[Instance]) -> list[str]:
        return [show(disjunction(problem.signature, it.literals())) for it in instances]

    if isinstance(answer, Certificate):
        last = answer.derivation(problem.signature)
        check_refutation(problem, last, effort)
        result.axioms = [step.name for step in ancestry(last) if step.rule == INPUT]
        if evidence:
            result.instances = shown(answer.instances)
            result.evidence_kind = "CNFRefutation"
            result.evidence = write_derivation(last, problem.signature)
    elif isinstance(answer, FiniteModel):
        check_model(problem, answer, effort)
        if evidence:
            result.evidence_kind, result.evidence = "FiniteModel", write_model(problem, answer)
    elif evidence:
        lines = [f"cnf(s{at}, plain, {it}).\n" for at, it in enumerate(shown(answer.instances), 1)]
        result.evidence_kind, result.evidence = "Saturation", "".join(lines)
    return result


@contextmanager
def deep_recursion() -> Iterator[None]:
    """Let uncompiled code recurse as deep as input may nest."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, 10 * MAX_NESTING))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


@contextmanager
def proving_runtime() -> Iterator[None]:
    """Also keep the cycle collector from walking millions of live terms again and again."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        with deep_recursion():
            yield
    finally:
        if collecting:
            gc.enable()
