"""Steps of a derivation: a formula and how it was obtained. Free variables are universal."""

from __future__ import annotations

from typing import Final, final

from instgen.logic.terms import Signature, Symbol, Term

INPUT: Final = "file"
NEGATE: Final = "negate_conjecture"
DEFINE: Final = "definition"
DIRECTION: Final = "one_direction"
FOLD: Final = "apply_definitions"
NORMALISE: Final = "negation_normal_form"
RENAME: Final = "rename_variables"
SKOLEMISE: Final = "skolemise"
CLAUSIFY: Final = "clausify"
INSTANTIATE: Final = "instantiation"
TAUTOLOGY: Final = "tautology"
REFUTE: Final = "propositional_refutation"


@final
class Step:
    def __init__(self, formula: Term, rule: str, parents: list[Step]) -> None:
        self.formula = formula
        self.rule = rule
        self.parents = parents
        self.new_symbols: list[Symbol] = []
        self.bindings: dict[Term, Term] = {}  # for the variables of the one parent
        # As the problem file has them, for input steps.
        self.name = ""
        self.role = "plain"
        self.file = ""
        self.is_question = False


@final
class Problem:
    def __init__(self, name: str, signature: Signature, inputs: list[Step]) -> None:
        self.name = name
        self.signature = signature
        self.inputs = inputs
        self.conjectures = [step for step in inputs if step.role == "conjecture"]


def ancestry(last: Step) -> list[Step]:
    """The steps that `last` rests on, each after its parents."""
    ordered: dict[Step, None] = {}
    _visit(last, ordered)
    return list(ordered)


def _visit(step: Step, ordered: dict[Step, None]) -> None:
    if step not in ordered:
        for parent in step.parents:
            _visit(parent, ordered)
        ordered[step] = None
