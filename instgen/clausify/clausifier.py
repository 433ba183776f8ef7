"""Formulas to clauses. Every stage leaves a step that the checker can verify by itself."""

from typing import final

from instgen.clausify.naming import Naming
from instgen.clausify.normal_form import Normaliser
from instgen.clausify.simplify import simplified_clause
from instgen.clausify.skolem import Skolemiser
from instgen.logic.clauses import Clause, Literal
from instgen.logic.effort import Effort
from instgen.logic.steps import FOLD, NEGATE, NORMALISE, RENAME, SKOLEMISE, Problem, Step
from instgen.logic.terms import AND, EQUALS, FORALL, NOT, OR, Signature, Term


def clausify(
    problem: Problem,
    effort: Effort | None = None,
    miniscope: bool = True,
    resolve_equalities: bool = True,
) -> list[Clause]:
    """Clauses that are satisfiable exactly if the axioms and the negated conjecture are."""
    clausifier = _Clausifier(problem.signature, effort or Effort(), miniscope, resolve_equalities)
    for group, step in enumerate(groups_of(problem)):
        clausifier.add(step, group)
    return clausifier.clauses


def groups_of(problem: Problem) -> list[Step]:
    """The formula behind each `Clause.group`. All conjectures make one goal, which comes first."""
    signature = problem.signature
    steps = [step for step in problem.inputs if step.role != "conjecture"]
    if problem.conjectures:
        goal = signature.junction(AND, [step.formula for step in problem.conjectures])
        steps.insert(0, Step(signature.negation(goal), NEGATE, problem.conjectures))
        steps[0].role = "negated_conjecture"
    return steps


@final
class _Clausifier:
    def __init__(
        self, signature: Signature, effort: Effort, miniscope: bool, resolve_equalities: bool
    ) -> None:
        self.signature = signature
        self.effort = effort
        self.normaliser = Normaliser(signature, miniscope)
        self.resolve_equalities = resolve_equalities
        self.clauses: list[Clause] = []

    def add(self, step: Step, group: int) -> None:
        goal = step.role == "negated_conjecture"
        for part in [step] if is_clause(step.formula) else self._universal_forms(step):
            for literals in _distribute(part.formula):
                self.effort.spend(30 * len(literals))
                clause = simplified_clause(
                    literals, goal, part, self.resolve_equalities, self.effort
                )
                if clause is not None:
                    clause.group = group
                    self.clauses.append(clause)

    def _universal_forms(self, step: Step) -> list[Step]:
        naming = Naming(self.signature)
        folded = naming.fold(step.formula)
        if naming.definitions:
            step = Step(folded, FOLD, [step, *naming.definitions.values()])
        return [self._skolemised(part) for part in [step, *naming.needed]]

    def _skolemised(self, step: Step) -> Step:
        self.effort.spend(10 * step.formula.size)
        normal = self.normaliser.normal_form(self.signature.closure(step.formula), True)
        if normal is not step.formula:
            step = Step(normal, NORMALISE, [step])
        skolemiser = Skolemiser(self.signature)
        universal = skolemiser.rewrite(normal)
        if universal is not normal:
            step = Step(universal, SKOLEMISE if skolemiser.new_symbols else RENAME, [step])
            step.new_symbols = skolemiser.new_symbols
        return step


def is_clause(formula: Term) -> bool:
    for part in formula.args if formula.kind == OR else (formula,):
        if (part.args[0] if part.kind == NOT else part).kind > EQUALS:
            return False
    return True


def _distribute(formula: Term) -> list[list[Literal]]:
    if formula.kind <= EQUALS:
        return [[Literal(formula, True)]]
    if formula.kind == NOT:
        return [[Literal(formula.args[0], False)]]
    if formula.kind == FORALL:
        return _distribute(formula.args[1])
    if formula.kind == AND:
        return [clause for part in formula.args for clause in _distribute(part)]
    clauses: list[list[Literal]] = [[]]
    for part in formula.args:
        endings = _distribute(part)
        if len(endings) == 1:
            for clause in clauses:
                clause.extend(endings[0])
        else:
            clauses = [clause + ending for clause in clauses for ending in endings]
    return clauses
