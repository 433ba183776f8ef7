"""Superposition and resolution between the literals that the order or a selection makes eligible.

    C | l = r    D[s]   gives   C | D[r]   once l and s are unified
    C | L    D | ~M     gives   C | D      once L and M are unified

Also factoring, equality resolution, and the extensionality resolution of Gupta et al. There is no
equality factoring and no superposition from a variable, so running dry proves nothing.
"""

from typing import Final, final

from instgen.logic.clauses import Literal
from instgen.logic.effort import Effort
from instgen.logic.terms import EQUALS, FUNCTION, Symbol, Term, subterms, variable
from instgen.logic.unification import Unifier
from instgen.search.consequences import LARGEST, Consequence, Use
from instgen.search.eligibility import Eligibility

_MOST_STEPS: Final = 300  # of a unification


@final
class _Site:
    """A term in a literal of an active clause. For a side of an equation, `other` is the other."""

    def __init__(self, clause: Consequence, at: int, term: Term, other: Term) -> None:
        self.clause = clause
        self.at = at
        self.term = term
        self.other = other


Sites = dict[Symbol, list[_Site]]


@final
class Inferences:
    def __init__(self, eligibility: Eligibility, extensionality: bool, effort: Effort) -> None:
        self.eligibility = eligibility
        self.extensionality = extensionality
        self.effort = effort
        self._unifier = Unifier(effort, _MOST_STEPS)
        self._positive: Sites = {}
        self._negative: Sites = {}
        self._sides: Sites = {}
        self._subterms: Sites = {}
        self._found: list[Consequence] = []
        self._renaming: dict[int, Term] = {}
        self._known: dict[int, Term] = {}

    def conclusions(self, clause: Consequence) -> list[Consequence]:
        """Of a newly active clause, with itself and those before."""
        self._found = []
        for at in self.eligibility.positions(clause.literals):
            literal = clause.literals[at]
            atom = literal.atom
            site = _Site(clause, at, atom, atom)
            sides = self.eligibility.sides(atom)
            if atom.kind != EQUALS or not literal.positive:
                self._resolve(site, literal.positive)
            if atom.kind == EQUALS and literal.positive:
                for side in sides:
                    if side.var < 0:
                        other = atom.args[1] if side is atom.args[0] else atom.args[0]
                        source = _Site(clause, at, side, other)
                        for target in self._meeting(source, self._sides, self._subterms):
                            self._superpose(source, target)
            elif atom.kind == EQUALS and self._unifies(atom.args[0], atom.args[1], 0):
                self._conclude(site, None)
            for term in subterms(sides):
                if term.kind == FUNCTION:
                    target = _Site(clause, at, term, term)
                    for source in self._meeting(target, self._subterms, self._sides):
                        self._superpose(source, target)
            if literal.positive or clause.private:
                self._factor(site, literal.positive)
        if self.extensionality and len(clause.literals) > 1:
            for at, literal in enumerate(clause.literals):
                if literal.positive and _equates_variables(literal.atom):
                    self._resolve(_Site(clause, at, literal.atom, literal.atom), True)
        return self._found

    def _meeting(self, site: _Site, own: Sites, partners: Sites) -> list[_Site]:
        """Files the site, and returns those of active clauses that have its head."""
        own.setdefault(site.term.symbol, []).append(site)
        found = [it for it in partners.get(site.term.symbol, []) if it.clause.active]
        partners[site.term.symbol] = found
        self.effort.spend(20)
        return found

    def _unifies(self, left: Term, right: Term, right_frame: int) -> bool:
        self.effort.spend(6)
        self._unifier.undo(0)
        if not self._unifier.extend(left, 0, right, right_frame):
            return False
        self._renaming.clear()
        self._known.clear()
        return True

    def _resolve(self, site: _Site, positive: bool) -> None:
        own = self._positive if positive else self._negative
        for other in self._meeting(site, own, self._negative if positive else self._positive):
            if self._unifies(site.term, other.term, 1):
                self._conclude(site, other)

    def _factor(self, site: _Site, positive: bool) -> None:
        for at, literal in enumerate(site.clause.literals):
            if (
                at != site.at
                and literal.positive == positive
                and literal.atom.symbol is site.term.symbol
            ):
                for atom in literal.orientations():
                    if self._unifies(site.term, atom, 0):
                        self._conclude(site, None)

    def _superpose(self, source: _Site, target: _Site) -> None:
        if not self._unifies(source.term, target.term, 1):
            return
        old, new = self._image(source.term, 0), self._image(source.other, 0)
        literal = target.clause.literals[target.at]
        atom = self._image(literal.atom, 1)
        if old is new or max(atom.size, new.size) > LARGEST:
            return
        self.effort.spend(10 * atom.size)
        if not self.eligibility.order.greater(new, old):
            self._conclude(source, target)
            self._found[-1].literals.append(Literal(_replaced(atom, old, new), literal.positive))

    def _conclude(self, first: _Site, second: _Site | None) -> None:
        """The other literals of the sites' clauses, under the last unifier."""
        literals: list[Literal] = []
        uses = [self._rest(first, 0, literals)]
        if second is not None:
            uses.append(self._rest(second, 1, literals))
        self._found.append(Consequence(literals, uses))

    def _rest(self, site: _Site, frame: int, literals: list[Literal]) -> Use:
        clause = site.clause
        self.effort.spend(40 + 10 * clause.variable_count)
        for at, literal in enumerate(clause.literals):
            if at != site.at:
                self.effort.spend(6 * literal.atom.size)
                literals.append(Literal(self._image(literal.atom, frame), literal.positive))
        return Use(
            clause, [self._image(variable(at), frame) for at in range(clause.variable_count)]
        )

    def _image(self, term: Term, frame: int) -> Term:
        return self._unifier.image(term, frame, self._renaming, self._known)


def _equates_variables(atom: Term) -> bool:
    return atom.kind == EQUALS and atom.args[0].var >= 0 and atom.args[1].var >= 0


def _replaced(term: Term, old: Term, new: Term) -> Term:
    if term is old:
        return new
    if term.size <= old.size:
        return term
    return term.symbol.apply(tuple([_replaced(arg, old, new) for arg in term.args]))
