"""The checker's two ground rules. They use a naive closure and a SAT solver of their own."""

from pysat.solvers import Glucose4

from instgen.logic.effort import Effort
from instgen.logic.terms import EQUALS, NOT, OR, Symbol, Term, subterms


def literals_of(clause: Term) -> list[tuple[Term, bool]] | None:
    """Each atom with its sign, or None if the formula is no clause."""
    parts = clause.args if clause.kind == OR else (clause,)
    literals = [(it.args[0], False) if it.kind == NOT else (it, True) for it in parts]
    return literals if all(atom.kind <= EQUALS for atom, _ in literals) else None


def is_equality_tautology(literals: list[tuple[Term, bool]], effort: Effort) -> bool:
    terms = subterms([atom for atom, _ in literals])
    leaders: dict[Term, Term] = {}
    for atom, positive in literals:
        if atom.kind == EQUALS and not positive:
            _unite(leaders, atom.args[0], atom.args[1])
    changed = True
    while changed:
        effort.spend(20 * len(terms))
        changed = False
        by_shape: dict[tuple[Symbol, tuple[Term, ...]], Term] = {}
        for term in terms:
            if term.args:
                shape = term.symbol, tuple([_leader(leaders, arg) for arg in term.args])
                changed |= _unite(leaders, term, by_shape.setdefault(shape, term))
    objects = [_leader(leaders, term) for term in terms if term.symbol.distinct]
    assumed = {_leader(leaders, atom) for atom, positive in literals if not positive}
    for atom, positive in literals:
        if positive and _leader(leaders, atom) in assumed:
            return True
        if positive and atom.kind == EQUALS:
            if _leader(leaders, atom.args[0]) is _leader(leaders, atom.args[1]):
                return True
    return len(set(objects)) < len(objects)


def _leader(leaders: dict[Term, Term], term: Term) -> Term:
    while term in leaders:
        term = leaders[term]
    return term


def _unite(leaders: dict[Term, Term], left: Term, right: Term) -> bool:
    left, right = _leader(leaders, left), _leader(leaders, right)
    if left is not right:
        leaders[left] = right
    return left is not right


def is_contradiction(clauses: list[list[tuple[Term, bool]]], effort: Effort) -> bool:
    """Propositionally, except that equations are symmetric and t = t is true."""
    numbers: dict[object, int] = {}
    with Glucose4() as solver:
        for clause in clauses:
            encoded = []
            for atom, positive in clause:
                key: object = frozenset(atom.args) if atom.kind == EQUALS else atom
                number = numbers.setdefault(key, len(numbers) + 1)
                if atom.kind == EQUALS and atom.args[0] is atom.args[1]:
                    solver.add_clause([number])
                encoded.append(number if positive else -number)
            solver.add_clause(encoded)
        while True:
            solver.conf_budget(1000)
            satisfiable: bool | None = solver.solve_limited()
            if satisfiable is not None:
                return not satisfiable
            effort.check()
