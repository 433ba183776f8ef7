"""Conjecturing the lemma that a component stands for.

The ground clauses that a component hands to the rest of a proof are instances of it. Terms become
variables, and literals are dropped, for as long as the prover confirms the result.
"""

from dataclasses import dataclass
from pathlib import Path

from instgen.clausify.clausifier import groups_of
from instgen.components.derivation import Analysis, Derived, Signed, analyse
from instgen.components.detection import limited, load_detector
from instgen.components.expansion import REST
from instgen.logic.clauses import Literal, disjunction
from instgen.logic.effort import Effort
from instgen.logic.terms import AND, FUNCTION, Term, subterms, symbols_in, variable
from instgen.prover import prove
from instgen.tptp.szs import PROVED
from instgen.tptp.writer import show

_SECONDS_TO_CONFIRM = 0.5
_SECONDS_TO_IMPROVE = 0.03
_MOST_CLAUSES = 4


@dataclass(frozen=True)
class Lemma:
    component: int
    formula: str
    premises: list[str]  # from which the prover has proved it

    def tptp(self, number: int) -> str:
        return f"% from {', '.join(self.premises)}\nfof(lemma{number}, lemma, {self.formula})."


def follows(conclusion: str, premises: list[str], seconds: float) -> bool:
    axioms = "".join(f"fof(premise, axiom, {premise}).\n" for premise in premises)
    text = f"{axioms}fof(goal, conjecture, {conclusion})."
    return prove(text=text, time_limit=seconds, model=None, evidence=False).status in PROVED


def propose_lemmas(
    file: Path, detector: Path | None, count: int = 0, time_limit: float = 10.0
) -> list[Lemma]:
    """At most one for each component. With `count` 0, an expansion's true components are used."""
    loaded = load_detector(detector)
    with limited(time_limit) as effort:
        analysis = analyse(file, loaded, count, effort)
        components = sorted(set(analysis.labels.values()) - {REST})
        found = [_Component(analysis, label, effort).lemma() for label in components]
    return [lemma for lemma in found if lemma is not None]


class _Component:
    def __init__(self, analysis: Analysis, label: int, effort: Effort) -> None:
        self.analysis = analysis
        self.label = label
        self.effort = effort
        self.signature = analysis.problem.signature
        steps = groups_of(analysis.problem)
        self.steps = [steps[group] for group, own in analysis.labels.items() if own == label]
        self.premises = [show(self.signature.closure(step.formula)) for step in self.steps]
        self.symbols = set(symbols_in([step.formula for step in self.steps]))

    def lemma(self) -> Lemma | None:
        found = [self._generalised(list(step.literals)) for step in self._handed_over()]
        clauses = [self._formula(literals) for literals in found if literals]
        for clause in list(clauses):
            clauses.remove(clause)
            if not follows(show(clause), list(map(show, clauses)), _SECONDS_TO_IMPROVE):
                clauses.append(clause)
        if not clauses:
            return None
        formula = show(self.signature.junction(AND, clauses))
        return Lemma(self.label, formula, sorted(step.name for step in self.steps))

    def _handed_over(self) -> list[Derived]:
        """Its last clauses, less mere instances of a premise if there is anything better."""
        analysis = self.analysis
        own = {step for step in analysis.steps if analysis.components(step) == {self.label}}
        handed = {
            it: 0 for step in analysis.steps if step not in own for it in step.parents if it in own
        }
        earliest = dict.fromkeys(map(_earliest, handed))
        combined = [step for step in earliest if len(step.groups) > 1] or list(earliest)
        return sorted(combined, key=lambda it: -len(it.groups))[:_MOST_CLAUSES]

    def _generalised(self, literals: list[Signed]) -> list[Signed] | None:
        for term in reversed(subterms([atom for atom, _ in literals])):
            if term.kind == FUNCTION and term.symbol not in self.symbols:
                literals = _abstracted(literals, term)
        nameable = set(symbols_in([atom for atom, _ in literals])) <= self.symbols
        if not nameable or not self._holds(literals, _SECONDS_TO_CONFIRM):
            return None
        for literal in list(literals):
            fewer = [it for it in literals if it != literal]
            if fewer and self._holds(fewer, _SECONDS_TO_IMPROVE):
                literals = fewer
        tried: set[Term] = set()
        while terms := [
            it
            for it in subterms([atom for atom, _ in literals])
            if it.kind == FUNCTION and it not in tried
        ]:
            tried.add(terms[-1])
            if self._holds(wider := _abstracted(literals, terms[-1]), _SECONDS_TO_IMPROVE):
                literals = wider
        return literals

    def _holds(self, literals: list[Signed], seconds: float) -> bool:
        self.effort.check()
        return follows(show(self._formula(literals)), self.premises, seconds)

    def _formula(self, literals: list[Signed]) -> Term:
        clause = disjunction(self.signature, [Literal(*literal) for literal in literals])
        return self.signature.closure(clause)


def _earliest(step: Derived) -> Derived:
    """Before the laws of equality carried it over to other components' terms."""
    while any(not parent.groups for parent in step.parents):
        step = next(parent for parent in step.parents if parent.groups)
    return step


def _abstracted(literals: list[Signed], term: Term) -> list[Signed]:
    fresh = variable(max(atom.free.bit_length() for atom, _ in literals))

    def replaced(within: Term) -> Term:
        if within is term or not within.args:
            return fresh if within is term else within
        return within.symbol.apply(tuple(map(replaced, within.args)))

    return [(replaced(atom), positive) for atom, positive in literals]
