"""Asking the guide, round after round. Each round knows the likeliest instances of the one before,
and sees only the formulas that it found least surprising."""

from collections.abc import Callable

from instgen.logic.clauses import Clause, Instance
from instgen.logic.effort import Effort
from instgen.logic.terms import Signature
from instgen.search.guidance import Advice, Guide

_MOST_KNOWN = 40
_FORMULAS_AFTER_THE_FIRST_ROUND = 48


class Advisor:
    def __init__(
        self,
        guide: Guide | None,
        signature: Signature,
        nearest: Callable[[int], list[Clause]],
        effort: Effort,
    ) -> None:
        self.guide = guide
        self.signature = signature
        self.nearest = nearest
        self.effort = effort
        self._given: dict[tuple[frozenset[Clause], int, tuple[Instance, ...]], Advice] = {}

    def advice(self, formulas: int, round_number: int, found: tuple[Instance, ...] = ()) -> Advice:
        """On this many formulas nearest to the goal. Round 0 says nothing, and round 1 knows what
        a search has `found`."""
        if self.guide is None or round_number == 0:
            return Advice()
        clauses = self.nearest(formulas)
        key = frozenset(clauses), round_number, found
        if key not in self._given:
            before = self.advice(formulas, round_number - 1, found)
            if before.surprise:
                clauses = least_surprising(before, _FORMULAS_AFTER_THE_FIRST_ROUND)
            shown = set(clauses)
            known = [it for it in before.likeliest(_MOST_KNOWN) or found if it.clause in shown]
            self._given[key] = self.guide.advise(self.signature, clauses, known, self.effort)
        return self._given[key]


def least_surprising(advice: Advice, formulas: int) -> list[Clause]:
    ranked = sorted(advice.surprise, key=advice.surprise.__getitem__)
    groups = set(list(dict.fromkeys(clause.group for clause in ranked))[:formulas])
    return [clause for clause in advice.surprise if clause.goal or clause.group in groups]
