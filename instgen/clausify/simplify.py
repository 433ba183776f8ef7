"""Simplifying one clause. Besides dropping repeats and tautologies, it resolves equalities:

X != t | C(X)   becomes   C(t)   where X does not occur in t
"""

from instgen.logic.clauses import Clause, Literal
from instgen.logic.effort import Effort
from instgen.logic.steps import Step
from instgen.logic.substitution import renumber, replace
from instgen.logic.terms import EQUALS, Term


def simplified_clause(
    literals: list[Literal], goal: bool, source: Step, resolve_equalities: bool, effort: Effort
) -> Clause | None:
    """The clause with its variables numbered from 0, or None if it is a tautology."""
    solved: dict[Term, Term] = {}
    if resolve_equalities:
        for literal in literals:
            if not literal.positive and literal.atom.kind == EQUALS:
                effort.heed(literal.atom.size + len(solved))
                _solve(replace(literal.atom, solved), solved)
    renaming: dict[Term, Term] = {}
    signs: dict[Term, bool] = {}
    kept: list[Literal] = []
    for literal in literals:
        effort.heed(literal.atom.size)
        atom = replace(literal.atom, solved) if solved else literal.atom
        if atom.kind == EQUALS and atom.args[0] is atom.args[1]:
            if literal.positive:
                return None
        elif atom not in signs:
            signs[atom] = literal.positive
            kept.append(Literal(renumber(atom, renaming), literal.positive))
        elif signs[atom] != literal.positive:
            return None
    clause = Clause(kept, goal, source)
    for var, image in solved.items():
        solved[var] = renumber(image, renaming)
    renaming.update(solved)
    clause.bindings = renaming
    return clause


def _solve(equation: Term, solved: dict[Term, Term]) -> None:
    for side in range(2):
        var, image = equation.args[side], equation.args[1 - side]
        # Chains of large images would make the clause exponentially larger.
        if var.var >= 0 and image.free & var.free == 0 and image.size <= 100:
            binding = {var: image}
            for earlier in solved:
                solved[earlier] = replace(solved[earlier], binding)
            solved[var] = image
            return
