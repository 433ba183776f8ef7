"""The axioms of equality that Inst-Gen needs to be complete. Symmetry is built into unification."""

from instgen.logic.clauses import Clause, Literal, symbols_of
from instgen.logic.effort import Effort
from instgen.logic.terms import EQUALS, PREDICATE, Signature, Term, variable


def equality_axioms(signature: Signature, clauses: list[Clause], effort: Effort) -> list[Clause]:
    signs = {it.positive for clause in clauses for it in clause.literals if it.atom.kind == EQUALS}
    # Congruence closure alone decides ground clauses.
    if not signs or not any(clause.variable_count for clause in clauses):
        return []

    def equation(left: Term, right: Term, positive: bool) -> Literal:
        return Literal(signature.equals.apply((left, right)), positive)

    x, y, z = variable(0), variable(1), variable(2)
    axioms = [[equation(x, x, True)]]
    if True in signs:
        axioms.append([equation(x, y, False), equation(y, z, False), equation(x, z, True)])
        objects: list[Term] = []
        for symbol in symbols_of(clauses, effort):
            if symbol.distinct:
                effort.spend(30 * len(objects))
                axioms += [[equation(symbol.apply(()), other, False)] for other in objects]
                objects.append(symbol.apply(()))
            others = [variable(number) for number in range(2, symbol.arity + 1)]
            for at in range(symbol.arity):
                effort.spend(30 * symbol.arity)
                before = symbol.apply((*others[:at], x, *others[at:]))
                after = symbol.apply((*others[:at], y, *others[at:]))
                if symbol.kind == PREDICATE:
                    conclusion = [Literal(before, False), Literal(after, True)]
                else:
                    conclusion = [equation(before, after, True)]
                axioms.append([equation(x, y, False), *conclusion])
    return [Clause(literals, False) for literals in axioms]
