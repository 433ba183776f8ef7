"""Simplifying a consequence by the active ones: rewriting, subsumption, and cutting literals.

C[l]         becomes   C[r]    if l = r is an instance of an active clause, and l is greater
C | D | ~L   becomes   C | D   if D | L is one
C | D        is dropped        if D is one
"""

from typing import Final, final

from instgen.logic.clauses import Literal
from instgen.logic.effort import Effort
from instgen.logic.index import TermIndex
from instgen.logic.ordering import Order
from instgen.logic.substitution import match, replace
from instgen.logic.subsumption import Embedding
from instgen.logic.terms import EQUALS, FUNCTION, Term, subterms
from instgen.search.consequences import Consequence

_MATCHES_PER_PAIR: Final = 60
_MASK_BITS: Final = 61


@final
class _Pattern:
    """A unit clause's atom, or a side of its equation with the side to rewrite it to."""

    def __init__(self, unit: Consequence, term: Term, other: Term, decreases: bool) -> None:
        self.unit = unit
        self.term = term
        self.other = other
        self.decreases = decreases  # in every instance


@final
class Simplifier:
    def __init__(self, order: Order, effort: Effort) -> None:
        self.order = order
        self.effort = effort
        self.active: list[Consequence] = []
        self._longer: list[Consequence] = []  # than one literal
        self._index: TermIndex[_Pattern] = TermIndex()
        self._normal: set[Term] = set()  # that no rule so far rewrites
        self._embedding = Embedding(_MATCHES_PER_PAIR, may_cut=True)

    def by_units(self, clause: Consequence) -> bool:
        """Simplify in place. False if the clause is redundant."""
        kept: list[Literal] = []
        for literal in clause.literals:
            atom = self._rewritten(literal.atom, clause)
            value = self._value(atom, literal.positive, kept, clause)
            if value > 0:
                return False
            if value == 0:
                kept.append(literal if atom is literal.atom else Literal(atom, literal.positive))
        clause.literals = kept
        return True

    def fully(self, clause: Consequence) -> bool:
        """The same, by every active clause."""
        if not self.by_units(clause):
            return False
        clause.symbols = _mask(clause.literals)
        self.effort.spend(len(self._longer) // 4)
        for general in self._longer:
            if general.active and self._embeds(general, clause):
                if self._embedding.cut < 0:
                    return False
                del clause.literals[self._embedding.cut]
                clause.uses.append(general.under(self._embedding.bindings))
        return True

    def activate(self, clause: Consequence) -> list[Consequence]:
        """Returns the clauses that this one simplifies. They are no longer active."""
        clause.symbols = _mask(clause.literals)
        rules = self._file(clause)
        self.effort.spend(len(self.active) // 4)
        retired = [it for it in self.active if self._embeds(clause, it)]
        for rule in rules:
            symbols = _mask([Literal(rule.term, True)])
            retired += [
                it for it in self.active if not symbols & ~it.symbols and self._rewrites(rule, it)
            ]
        for other in retired:
            other.active = False
        if retired:
            self.active = [it for it in self.active if it.active]
        clause.active = True
        self.active.append(clause)
        return list(dict.fromkeys(retired))

    def _file(self, clause: Consequence) -> list[_Pattern]:
        """Returns its rules for rewriting."""
        if len(clause.literals) > 1:
            self._longer.append(clause)
            return []
        literal = clause.literals[0]
        atoms = [_Pattern(clause, atom, atom, False) for atom in literal.orientations()]
        rules: list[_Pattern] = []
        if literal.positive and literal.atom.kind == EQUALS:
            self._normal.clear()
            for atom in literal.orientations():
                left, right = atom.args[0], atom.args[1]
                if (
                    left.var < 0
                    and not right.free & ~left.free
                    and not self.order.greater(right, left)
                ):
                    rules.append(_Pattern(clause, left, right, self.order.greater(left, right)))
        for pattern in atoms + rules:
            self._index.add((pattern.term,), pattern)
        return rules

    def _embeds(self, general: Consequence, special: Consequence) -> bool:
        if general.symbols & ~special.symbols or len(general.literals) > len(special.literals):
            return False
        found = self._embedding.find(general.literals, special.literals)
        self.effort.spend(5 + 8 * self._embedding.tries)
        return found

    def _value(self, atom: Term, positive: bool, kept: list[Literal], clause: Consequence) -> int:
        """Of a literal: 1 if it makes the clause redundant, -1 if it can go, else 0."""
        self.effort.spend(20)
        equation = atom.kind == EQUALS
        if equation:
            left, right = atom.args[0], atom.args[1]
            if left is right or (left.symbol.distinct and right.symbol.distinct):
                return 1 if positive == (left is right) else -1
        for other in kept:
            if other.atom is atom or (equation and _is_mirrored(atom, other.atom)):
                return -1 if other.positive == positive else 1
        for pattern in self._index.generalisations((atom,)):
            bindings: dict[Term, Term] = {}
            self.effort.spend(8)
            if pattern.unit.active and match(pattern.term, atom, bindings):
                if pattern.unit.literals[0].positive == positive:
                    return 1
                clause.uses.append(pattern.unit.under(bindings))
                return -1
        return 0

    def _rewritten(self, term: Term, clause: Consequence) -> Term:
        if term.var >= 0 or term in self._normal:
            return term
        self.effort.spend(20)
        term = term.symbol.apply(tuple([self._rewritten(arg, clause) for arg in term.args]))
        if term.kind == FUNCTION:
            for rule in self._index.generalisations((term,)):
                bindings: dict[Term, Term] = {}
                if rule.unit.active:
                    result = self._applied(rule, term, bindings)
                    if result is not term:
                        clause.uses.append(rule.unit.under(bindings))
                        return self._rewritten(result, clause)
        self._normal.add(term)
        return term

    def _applied(self, rule: _Pattern, term: Term, bindings: dict[Term, Term]) -> Term:
        self.effort.spend(10)
        if not match(rule.term, term, bindings):
            return term
        self.effort.spend(10 * rule.other.size)
        result = replace(rule.other, bindings)
        return result if rule.decreases or self.order.greater(term, result) else term

    def _rewrites(self, rule: _Pattern, clause: Consequence) -> bool:
        for term in subterms([literal.atom for literal in clause.literals]):
            self.effort.spend(3)
            if term.symbol is rule.term.symbol and self._applied(rule, term, {}) is not term:
                return True
        return False


def _is_mirrored(equation: Term, atom: Term) -> bool:
    return (
        atom.kind == EQUALS
        and atom.args[0] is equation.args[1]
        and atom.args[1] is equation.args[0]
    )


def _mask(literals: list[Literal]) -> int:
    mask = 0
    for term in subterms([literal.atom for literal in literals]):
        if term.var < 0:
            mask |= 1 << term.symbol.index % _MASK_BITS
    return mask
