"""A canonical form for the checker: formulas with the same one are equivalent.

Negations sit on atoms, & and | are flat sets, and quantifiers cover only the parts that mention
their variable. Results are shared, so nested equivalences stay linear.
"""

from typing import final

from instgen.logic.terms import AND, EQUALS, EXISTS, FORALL, IFF, IMPLIES, NOT, OR, Signature, Term


@final
class Canonical:
    def __init__(self, signature: Signature) -> None:
        self.signature = signature
        self._forms: dict[tuple[Term, bool], Term] = {}
        self._order: dict[Term, int] = {}

    def of(self, formula: Term, sign: bool = True) -> Term:
        if (formula, sign) not in self._forms:
            self._forms[formula, sign] = self._compute(formula, sign)
        return self._forms[formula, sign]

    def _compute(self, formula: Term, sign: bool) -> Term:
        kind, args = formula.kind, formula.args
        every, some = (AND, OR) if sign else (OR, AND)
        if kind <= EQUALS:
            return formula if sign else self.signature.negation(formula)
        if kind == NOT:
            return self.of(args[0], not sign)
        if kind == IMPLIES:
            return self._set(some, [self.of(args[0], not sign), self.of(args[1], sign)])
        if kind == IFF:
            cases = [[self.of(args[0], it), self.of(args[1], it != sign)] for it in [False, True]]
            return self._set(AND, [self._set(OR, case) for case in cases])
        if kind == AND or kind == OR:
            return self._set(every if kind == AND else some, [self.of(it, sign) for it in args])
        dual = EXISTS if kind == FORALL else FORALL
        return self._scope(kind if sign else dual, args[0], self.of(args[1], sign))

    def _set(self, kind: int, parts: list[Term]) -> Term:
        members = {it: None for part in parts for it in _operands(part, kind)}
        absorbing = self.signature.false if kind == AND else self.signature.true
        if absorbing in members:
            return absorbing
        for member in members:
            self._order.setdefault(member, len(self._order))
        return self.signature.junction(kind, sorted(members, key=lambda it: self._order[it]))

    def _scope(self, quantifier: int, var: Term, body: Term) -> Term:
        if not body.free & var.free:
            return body
        if body.kind == AND or body.kind == OR:
            outside = [part for part in body.args if not part.free & var.free]
            if outside:
                rest = self._set(body.kind, [part for part in body.args if part.free & var.free])
                return self._set(body.kind, [*outside, self._scope(quantifier, var, rest)])
        return self.signature.binary(quantifier, var, body)


def _operands(formula: Term, kind: int) -> tuple[Term, ...]:
    return formula.args if formula.kind == kind else (formula,)
