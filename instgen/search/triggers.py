"""Choosing triggers: sets of patterns from a clause that together bind its variables.

A pattern is a literal, to be found false in the model, or a subterm, to be found at all.
"""

from typing import Final, final

from instgen.logic.clauses import Clause
from instgen.logic.effort import Effort
from instgen.logic.terms import EQUALS, FUNCTION, Term, subterms

_MOST_TRIGGERS: Final = 10
_MOST_PATTERNS: Final = 40


@final
class Pattern:
    def __init__(self, term: Term, value: int, literals: int) -> None:
        self.term = term
        self.value = value  # what the atom must be in the model: 1 or -1; 0 for a term
        self.literals = literals  # a mask of the positions of the literals that hold it


def matching_triggers(clause: Clause, patterns: list[Pattern]) -> list[list[Pattern]]:
    """A trigger grown from each pattern, and one that avoids each literal, fewest patterns first.

    A pattern is left out if a part of it has the same variables, as that part matches more.
    """
    least = [
        pattern
        for pattern in patterns
        if all(arg.var >= 0 or arg.free != pattern.term.free for arg in pattern.term.args)
    ]
    triggers = [_cover([pattern], least) for pattern in least]
    triggers += _avoiding_each_literal(clause, patterns)
    return _distinct(triggers) or [[]]


def conflict_triggers(clause: Clause, patterns: list[Pattern]) -> list[list[Pattern]]:
    """Few triggers that between them find the instances with at most one literal not false."""
    first = _cover([], patterns)
    used = 0
    for pattern in first:
        used |= pattern.literals if pattern.value != 0 else 0
    others = [
        _cover([], [it for it in patterns if it.value == 0 or it.literals != 1 << position])
        for position in range(min(len(clause.literals), _MOST_PATTERNS))
        if used >> position & 1
    ]
    return [it for it in _distinct([first, *others]) if unbound_count(clause, it) == 0]


def enumeration_triggers(clause: Clause, patterns: list[Pattern]) -> list[list[Pattern]]:
    """Triggers that leave variables to be enumerated: one or two of them, or all."""
    partial = [[it] for it in patterns if 1 <= unbound_count(clause, [it]) <= 2]
    partial.sort(key=lambda trigger: unbound_count(clause, trigger))
    return [*partial[:_MOST_TRIGGERS], []]


def unbound_count(clause: Clause, trigger: list[Pattern]) -> int:
    return clause.variable_count - _bound_by(trigger).bit_count()


def patterns_of(clause: Clause, effort: Effort) -> list[Pattern]:
    patterns: dict[Term, Pattern] = {}
    for position, literal in enumerate(clause.literals):
        for term in subterms([literal.atom]):
            effort.heed(4 * len(term.args))
            if term.free == 0 or term.var >= 0 or (term.kind == EQUALS and not literal.positive):
                continue
            value = 0 if term.kind == FUNCTION else -1 if literal.positive else 1
            patterns.setdefault(term, Pattern(term, value, 0)).literals |= 1 << position
    return list(patterns.values())[:_MOST_PATTERNS]


def _avoiding_each_literal(clause: Clause, patterns: list[Pattern]) -> list[list[Pattern]]:
    everything = _bound_by(patterns)
    covers = [
        _cover([], [pattern for pattern in patterns if pattern.literals != 1 << position])
        for position in range(min(len(clause.literals), _MOST_PATTERNS))
    ]
    return [_loosened(cover) for cover in covers if cover and _bound_by(cover) == everything]


def _loosened(trigger: list[Pattern]) -> list[Pattern]:
    loose = []
    for pattern in trigger:
        term = pattern.term
        while inner := [arg for arg in term.args if arg.var < 0 and arg.free == term.free]:
            term = inner[0]
        loose.append(pattern if term is pattern.term else Pattern(term, 0, pattern.literals))
    return loose


def _bound_by(patterns: list[Pattern]) -> int:
    bound = 0
    for pattern in patterns:
        bound |= pattern.term.free
    return bound


def _cover(chosen: list[Pattern], patterns: list[Pattern]) -> list[Pattern]:
    """Add patterns greedily until no variable can be gained, then drop those made needless."""
    bound = _bound_by(chosen)
    while True:
        best: Pattern | None = None
        best_merit = 0
        for pattern in patterns:
            free = pattern.term.free
            if free & ~bound:
                merit = 100 * (free & ~bound).bit_count() + 50 * (free & bound != 0)
                merit += 20 * (pattern.value > 0) - 30 * (pattern.term.kind == EQUALS)
                merit += min(pattern.term.size, 9)
                if merit > best_merit:
                    best, best_merit = pattern, merit
        if best is None:
            break
        chosen = [*chosen, best]
        bound |= best.term.free
    for pattern in chosen[::-1]:
        rest = [other for other in chosen if other is not pattern]
        if _bound_by(rest) == bound:
            chosen = rest
    return chosen


def _distinct(triggers: list[list[Pattern]]) -> list[list[Pattern]]:
    by_terms: dict[frozenset[Term], list[Pattern]] = {}
    for trigger in triggers:
        by_terms.setdefault(frozenset([pattern.term for pattern in trigger]), trigger)
    return sorted(by_terms.values(), key=len)[:_MOST_TRIGGERS]
