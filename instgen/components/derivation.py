"""A certificate as a resolution proof that stays within each component for as long as it can.

A certificate lists ground clauses and leaves their contradiction to a SAT solver. Here atoms are
eliminated one by one (Davis and Putnam), those of a single component first. The last clauses that
rest on one component alone then say what it gives to the others.
"""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from instgen.clausify.clausifier import clausify
from instgen.components.detection import Detector, affinities
from instgen.components.expansion import REST, truth_of
from instgen.errors import UserError
from instgen.learning.guide import load_model
from instgen.logic.clauses import Clause, Literal
from instgen.logic.effort import Effort
from instgen.logic.steps import Problem
from instgen.logic.terms import Term
from instgen.proof.certificate import Certificate
from instgen.proof.checker import check_refutation
from instgen.search.refute import minimise
from instgen.search.schedule import Schedule, run
from instgen.search.slots import DEFAULT_SLOTS
from instgen.search.task import Task
from instgen.tptp.reader import read_problem

Signed = tuple[Term, bool]
_MOST_CLAUSES = 20_000


@dataclass(frozen=True, eq=False)
class Derived:
    literals: tuple[Signed, ...]
    groups: frozenset[int]  # the input formulas that it rests on; none for a law of equality
    parents: tuple["Derived", ...] = ()


@dataclass(frozen=True)
class Analysis:
    problem: Problem
    clauses: list[Clause]  # of the formulas that have a label
    labels: dict[int, int]  # each formula's component
    steps: list[Derived]  # each after its parents; the last is the contradiction

    def components(self, step: Derived) -> set[int]:
        return {self.labels[group] for group in step.groups}


def analyse(file: Path, detector: Detector | None, count: int, effort: Effort) -> Analysis:
    """Prove the problem, and label its formulas: truly if it is a written expansion, else by
    detection among those that the proof uses."""
    problem = read_problem(str(file), effort)
    task = Task(problem.signature, clausify(problem, effort), effort, load_model())
    certificate = run(Schedule(task, DEFAULT_SLOTS, 0), effort)
    if not isinstance(certificate, Certificate):
        raise UserError(f"{file} has no proof")
    certificate = minimise(problem.signature, certificate, effort)
    check_refutation(problem, certificate.derivation(problem.signature), effort)
    used = {it.clause.group for it in certificate.instances if it.clause.source is not None}
    clauses = [clause for clause in task.clauses if clause.group in used or clause.goal]
    labels = dict.fromkeys({clause.group for clause in clauses}, REST)
    if count == 0 and (truth := truth_of(file)):
        labels = {group: truth.components[group][-1] for group in labels}
    else:
        labels |= affinities(detector, problem.signature, clauses, effort).labels_with_rest(
            count or 2
        )
    return Analysis(problem, clauses, labels, resolution_proof(certificate, labels, effort))


def resolution_proof(
    certificate: Certificate, labels: dict[int, int], effort: Effort
) -> list[Derived]:
    oriented: dict[Term, Term] = {}

    def leaf(literals: list[Literal], groups: frozenset[int]) -> Derived:
        for literal in literals:
            oriented.update(
                {it: literal.atom for it in literal.orientations() if it not in oriented}
            )
        return Derived(tuple({(oriented[it.atom], it.positive): 0 for it in literals}), groups)

    clauses = [
        leaf(it.literals(), frozenset([it.clause.group] if it.clause.source else []))
        for it in certificate.instances
    ] + [leaf(lemma, frozenset()) for lemma in certificate.lemmas]
    clauses = [it for it in clauses if not _is_tautology(it)]
    while all(clause.literals for clause in clauses):
        effort.check()
        clauses = _eliminated(clauses, _next_atom(clauses, labels), effort)
    steps: dict[Derived, None] = {}

    def visit(step: Derived) -> None:
        if step not in steps:
            for parent in step.parents:
                visit(parent)
            steps[step] = None

    visit(next(clause for clause in clauses if not clause.literals))
    return list(steps)


def _is_tautology(clause: Derived) -> bool:
    return len(dict(clause.literals)) < len(clause.literals)


def _next_atom(clauses: list[Derived], labels: dict[int, int]) -> Term:
    holders: dict[Term, tuple[list[Derived], list[Derived]]] = defaultdict(lambda: ([], []))
    for clause in clauses:
        for atom, positive in clause.literals:
            holders[atom][positive].append(clause)

    def cost(atom: Term) -> tuple[bool, bool, int]:
        negative, positive = holders[atom]
        components = {labels[group] for it in negative + positive for group in it.groups}
        growth = len(negative) * len(positive) - len(negative) - len(positive)
        return len(components) > 1, not all(it.groups for it in negative + positive), growth

    return min(holders, key=cost)


def _eliminated(clauses: list[Derived], atom: Term, effort: Effort) -> list[Derived]:
    negative, positive = ([it for it in clauses if (atom, sign) in it.literals] for sign in (0, 1))
    if len(negative) * len(positive) + len(clauses) > _MOST_CLAUSES:
        raise UserError("the proof is too large to be taken apart")
    resolvents = [
        Derived(
            tuple({it: 0 for it in one.literals + other.literals if it[0] is not atom}),
            one.groups | other.groups,
            (one, other),
        )
        for one in negative
        for other in positive
    ]
    rest = [clause for clause in clauses if atom not in dict(clause.literals)]
    kept: dict[frozenset[Signed], Derived] = {}
    for clause in sorted(rest + resolvents, key=lambda it: len(it.literals)):
        effort.spend(10 * len(kept))
        literals = frozenset(clause.literals)
        if not _is_tautology(clause) and not any(shorter <= literals for shorter in kept):
            kept[literals] = clause
    return list(kept.values())
