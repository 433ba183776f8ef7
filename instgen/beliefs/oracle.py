"""The prover and the model finder as the oracle, and the prover that beliefs give."""

from dataclasses import dataclass
from pathlib import Path

from instgen.beliefs.constituents import Kind
from instgen.beliefs.refinement import Refinement
from instgen.beliefs.tree import HintikkaTree
from instgen.errors import UserError
from instgen.logic.terms import Term
from instgen.prover import prove
from instgen.search.result import Result
from instgen.search.schedule import Schedule
from instgen.search.slots import DEFAULT_SLOTS, Slot
from instgen.tptp.reader import parse_problem, read_problem
from instgen.tptp.szs import DISPROVED, PROVED
from instgen.tptp.writer import show

SECONDS = 1.0
_MOST_SYMBOLS = 500
_SLOTS = [Slot(2_000_000, None), *DEFAULT_SLOTS]  # most constituents have a small model


def sentence(text: str) -> Term:
    """One formula in TPTP, without the `fof(...)` around it."""
    return parse_problem(f"fof(sentence, axiom, {text}).").inputs[0].formula


def read_sentences(file: Path) -> dict[str, Term]:
    problem = read_problem(str(file))
    sentences = {step.name: problem.signature.closure(step.formula) for step in problem.inputs}
    if len(sentences) < len(problem.inputs):
        raise UserError(f"{file} has two formulas of the same name")
    if any(formula.size > _MOST_SYMBOLS for formula in sentences.values()):
        raise UserError(f"{file} has a formula of more than {_MOST_SYMBOLS} symbols")
    return sentences


def validity(formula: str, seconds: float = SECONDS) -> Result:
    text = f"fof(sentence, conjecture, {formula})."
    return prove(
        text=text,
        time_limit=seconds,
        model=None,
        engine=lambda task, seed: Schedule(task, _SLOTS, seed),
    )


def verdict(result: Result) -> str:
    return (
        "proved"
        if result.status in PROVED
        else "disproved"
        if result.status in DISPROVED
        else "open"
    )


def consistency(refinement: Refinement, constituent: Kind, seconds: float = SECONDS) -> bool | None:
    """None if that cannot be settled in the time."""
    if refinement.is_trivially_inconsistent(constituent):
        return False
    found = verdict(validity(f"~ {refinement.filtration.formula(constituent)}", seconds))
    return None if found == "open" else found == "disproved"


@dataclass(frozen=True)
class Claim:
    belief: str  # an exact fraction
    rounded: float
    status: str  # proved; unconfirmed, if the belief is 1 but no certificate was found; or unproved
    evidence: str


def claim(tree: HintikkaTree, formula: Term, seconds: float = SECONDS) -> Claim:
    """The prover derived from beliefs. It says `proved` only with a checked certificate."""
    belief, status, evidence = tree.belief(formula), "unproved", ""
    if belief == 1:
        result = validity(show(formula), seconds)
        status, evidence = (
            ("proved", result.szs()) if result.status in PROVED else ("unconfirmed", "")
        )
    return Claim(str(belief), float(belief), status, evidence)
