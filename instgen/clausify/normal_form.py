"""Negation normal form, without truth constants inside, and with miniscoping:

    Q [X] : (F op G)   becomes   F op Q [X] : G   where X is not free in F

so that Skolem functions get fewer arguments. Quantifiers are never split over several parts, since
that would multiply the Skolem symbols.
"""

from typing import final

from instgen.logic.terms import AND, EQUALS, EXISTS, FORALL, IFF, IMPLIES, NOT, OR, Signature, Term


@final
class Normaliser:
    def __init__(self, signature: Signature, miniscope: bool) -> None:
        self.signature = signature
        self.miniscope = miniscope

    def normal_form(self, formula: Term, positive: bool) -> Term:
        kind, args = formula.kind, formula.args
        if kind <= EQUALS:
            return formula if positive else self.signature.negation(formula)
        if kind == NOT:
            return self.normal_form(args[0], not positive)
        if kind >= FORALL:
            quantifier = FORALL if (kind == FORALL) == positive else EXISTS
            return self._quantify(quantifier, args[0], self.normal_form(args[1], positive))
        if kind == IFF:
            forward = [self.normal_form(args[0], False), self.normal_form(args[1], positive)]
            backward = [self.normal_form(args[0], True), self.normal_form(args[1], not positive)]
            return self._join(AND, [self._join(OR, forward), self._join(OR, backward)])
        if kind == IMPLIES:
            parts = [self.normal_form(args[0], not positive), self.normal_form(args[1], positive)]
        else:
            parts = [self.normal_form(arg, positive) for arg in args]
        return self._join(AND if (kind == AND) == positive else OR, parts)

    def _join(self, kind: int, parts: list[Term]) -> Term:
        flat: list[Term] = []
        for part in parts:
            if part.kind == kind:
                flat.extend(part.args)
            elif part.kind >= AND and not part.args:
                return part
            else:
                flat.append(part)
        return self.signature.junction(kind, flat)

    def _quantify(self, quantifier: int, var: Term, body: Term) -> Term:
        if body.free & var.free == 0:
            return body
        if self.miniscope and (body.kind == AND or body.kind == OR):
            inside = [part for part in body.args if part.free & var.free]
            if len(inside) < len(body.args):
                parts = [part for part in body.args if part.free & var.free == 0]
                scope = self.signature.junction(body.kind, inside)
                parts.append(self._quantify(quantifier, var, scope))
                return self._join(body.kind, parts)
        return self.signature.binary(quantifier, var, body)
