"""What every engine proves with: ground instances that contradict each other modulo equality."""

from typing import final

from instgen.logic.clauses import Clause, Instance, Literal, disjunction
from instgen.logic.steps import CLAUSIFY, INSTANTIATE, REFUTE, TAUTOLOGY, Step
from instgen.logic.terms import Signature, variable


@final
class Certificate:
    """The lemmas are ground tautologies of equality; with them the contradiction is
    propositional."""

    def __init__(self, instances: list[Instance], lemmas: list[list[Literal]]) -> None:
        self.instances = instances
        self.lemmas = lemmas

    def derivation(self, signature: Signature) -> Step:
        """The last step of a derivation from the input formulas to false."""
        clause_steps: dict[Clause, Step] = {}
        premises: list[Step] = []
        for instance in self.instances:
            if instance.clause not in clause_steps:
                clause_steps[instance.clause] = _clause_step(instance.clause, signature)
            step = clause_steps[instance.clause]
            if instance.terms:
                step = Step(disjunction(signature, instance.literals()), INSTANTIATE, [step])
                step.bindings = {variable(at): term for at, term in enumerate(instance.terms)}
            premises.append(step)
        premises += [Step(disjunction(signature, lemma), TAUTOLOGY, []) for lemma in self.lemmas]
        return Step(signature.false, REFUTE, premises)


def _clause_step(clause: Clause, signature: Signature) -> Step:
    formula = disjunction(signature, clause.literals)
    if clause.source is None:
        return Step(formula, TAUTOLOGY, [])
    if formula is clause.source.formula:
        return clause.source
    step = Step(formula, CLAUSIFY, [clause.source])
    step.bindings = {var: term for var, term in clause.bindings.items() if var is not term}
    return step
