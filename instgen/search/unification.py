"""Inst-Gen (Ganzinger and Korovin):

    C | L    D | ~K
    ----------------   s = mgu(L, K), where the ground model selects L and ~K
    (C | L)s    (D | ~K)s

A clause keeps the substitutions already applied to it as dismatching constraints, and takes part
in no inference that one of them covers. Clauses are activated by weight and, for fairness, by age.
"""

from __future__ import annotations

from heapq import heappop, heappush
from typing import Final, final

from instgen.ground.model import Model
from instgen.ground.solver import GroundClause, GroundSolver
from instgen.logic.index import TermIndex
from instgen.logic.substitution import match_all
from instgen.logic.terms import Term
from instgen.logic.unification import Unifier
from instgen.search.queue import Candidate, Queue
from instgen.search.source import Source

UNIFICATION: Final = "unification"

_AGE_EVERY: Final = 5
_NUMBER_BITS: Final = 32
_TICKS_PER_ROUND: Final = 200_000


@final
class _Member:
    def __init__(self, candidate: Candidate, abstraction: GroundClause, number: int) -> None:
        self.candidate = candidate
        self.abstraction = abstraction
        self.number = number
        self.literals = candidate.instance.literals()
        self.variable_count = candidate.instance.variable_count()
        self.constraints: TermIndex[tuple[Term, ...]] | None = None
        self.selection: _Selection | None = None  # None while passive
        size = sum([term.size for term in candidate.instance.terms])
        self.weight = int(4 * candidate.rule.cost + candidate.generation) + size
        self.weight += 0 if candidate.near_goal else 10

    def is_blocked(self, images: tuple[Term, ...]) -> bool:
        if self.constraints is not None:
            for applied in self.constraints.generalisations(images):
                if match_all(applied, images, {}):
                    return True
        return False


@final
class _Selection:
    """The active clauses that selected one and the same literal."""

    def __init__(self, atom: Term) -> None:
        self.atom = atom
        self.members: dict[_Member, None] = {}


@final
class Unification(Source):
    def __init__(self, solver: GroundSolver) -> None:
        self.solver = solver
        self.members: list[_Member] = []
        self.by_weight: list[int] = []
        self.by_age: list[int] = []
        self.passive = 0
        self.activations = 0
        # One of each for the negative and for the positive literals.
        self.selections: list[dict[Term, _Selection]] = [{}, {}]
        self.indexes: list[TermIndex[_Selection]] = [TermIndex(), TermIndex()]
        self.unifier = Unifier(solver.effort)
        self.conclusions = 0

    def notice(self, candidate: Candidate, abstraction: GroundClause) -> None:
        self.members.append(_Member(candidate, abstraction, len(self.members)))
        self._make_passive(self.members[-1])

    def has_backlog(self) -> bool:
        return self.passive > 0

    def propose(self, model: Model, queue: Queue) -> None:
        effort = self.solver.effort
        effort.spend(len(self.members))
        for member in self.members:
            selection = member.selection
            if selection is not None and not self.solver.holds(member.abstraction.preferred):
                del selection.members[member]
                member.selection = None
                self._make_passive(member)
        self.conclusions = 0
        until = effort.ticks + _TICKS_PER_ROUND + 50 * len(self.members)
        while self.passive > 0 and self.conclusions < queue.batch and effort.ticks < until:
            self._activate(self._next_passive(), queue)

    def _make_passive(self, member: _Member) -> None:
        self.passive += 1
        heappush(self.by_age, member.number)
        heappush(self.by_weight, member.weight << _NUMBER_BITS | member.number)

    def _next_passive(self) -> _Member:
        self.passive -= 1
        self.activations += 1
        heap = self.by_age if self.activations % _AGE_EVERY == 0 else self.by_weight
        while True:
            member = self.members[heappop(heap) & ((1 << _NUMBER_BITS) - 1)]
            if member.selection is None:
                return member

    def _select(self, member: _Member) -> int:
        """The position of a true literal, the one likely to unify with the fewest others."""
        best, best_merit = 0, -1
        for position, literal in enumerate(member.literals):
            if self.solver.holds(member.abstraction.literals[position]):
                atom = literal.atom
                merit = 1000 - 20 * min(atom.free.bit_count(), 40) + min(atom.size, 19)
                merit += 0 if literal.positive else 100
                merit += 1000 if atom.free == 0 else 0
                if merit > best_merit:
                    best, best_merit = position, merit
        return best

    def _activate(self, member: _Member, queue: Queue) -> None:
        position = self._select(member)
        literal = member.literals[position]
        member.abstraction.preferred = member.abstraction.literals[position]
        sign = int(literal.positive)
        selection = self.selections[sign].get(literal.atom)
        if selection is None:
            selection = self.selections[sign][literal.atom] = _Selection(literal.atom)
            self.indexes[sign].add((literal.atom,), selection)
        selection.members[member] = None
        member.selection = selection
        for atom in literal.orientations():
            partners = self.indexes[1 - sign].unifiable((atom,))
            self.solver.effort.spend(150 + 10 * len(partners))
            for partner in partners:
                if partner.members and self.unifier.unify(atom, partner.atom):
                    self._infer(member, partner, queue)

    def _infer(self, given: _Member, partners: _Selection, queue: Queue) -> None:
        unifier = self.unifier
        self.solver.effort.spend(60)
        given_is_refined = unifier.is_proper(0)
        images = unifier.images(given.variable_count, 0) if given_is_refined else ()
        if given_is_refined and given.is_blocked(images):
            return
        accomplice = None
        if unifier.is_proper(1):
            for partner in partners.members:
                self.solver.effort.spend(60)
                partner_images = unifier.images(partner.variable_count, 1)
                if not partner.is_blocked(partner_images):
                    self._conclude(partner, partner_images, given, queue)
                    accomplice = partner
        else:
            accomplice = next(iter(partners.members))
        if given_is_refined and accomplice is not None:
            self._conclude(given, images, accomplice, queue)

    def _conclude(
        self, member: _Member, images: tuple[Term, ...], other: _Member, queue: Queue
    ) -> None:
        if member.constraints is None:
            member.constraints = TermIndex()
        member.constraints.add(images, images)
        parent = member.candidate
        candidate = Candidate(parent.rule, parent.instance.refined(images).terms, UNIFICATION)
        self.solver.effort.spend(200 + 5 * sum([term.size for term in candidate.instance.terms]))
        if candidate.instance.terms not in parent.rule.instances:
            candidate.generation = max(parent.generation, other.candidate.generation) + 1
            candidate.near_goal = parent.near_goal or other.candidate.near_goal
            self.conclusions += 1
            queue.require(candidate)
