"""Axiom selection: how far each input formula is from the goal (SInE, Hoder and Voronkov).

A formula is reached through one of its symbols once that symbol is reached. SInE lets only a
formula's rarest symbols do so, within a tolerance; here a commoner symbol takes a longer step
instead, so one ordering serves for every width of selection.
"""

from heapq import heappop, heappush
from math import log2
from typing import Final

from instgen.logic.clauses import Clause, symbols_of
from instgen.logic.effort import Effort
from instgen.logic.terms import Symbol

_STEP_PER_DOUBLING: Final = 1.5


def goal_distances(clauses: list[Clause], effort: Effort) -> dict[int, float]:
    """The distance of each group of clauses, nearest first. Without a goal all are 0."""
    groups: dict[int, list[Clause]] = {}
    for clause in clauses:
        groups.setdefault(clause.group, []).append(clause)
    symbols: dict[int, list[Symbol]] = {}
    users: dict[Symbol, list[int]] = {}
    for group, members in groups.items():
        effort.spend(100 * len(members))
        symbols[group] = symbols_of(members)
        for symbol in symbols[group]:
            users.setdefault(symbol, []).append(group)
    rarest: dict[int, int] = {}
    frontier: list[tuple[float, int]] = []
    for group, used in symbols.items():
        # A symbol of one formula alone, such as a Skolem function, can never be the way in.
        counts = [len(users[symbol]) for symbol in used if len(users[symbol]) > 1]
        rarest[group] = min(counts) if counts else 1
        if groups[group][0].goal or not used:
            heappush(frontier, (0.0 if groups[group][0].goal else 1.0, group))
    if not any(clause.goal for clause in clauses):
        return dict.fromkeys(groups, 0.0)
    distances: dict[int, float] = {}
    distance = 0.0
    while frontier:
        effort.spend(40)
        nearest = heappop(frontier)
        if nearest[1] in distances:
            continue
        distance, group = nearest
        distances[group] = distance
        for symbol in symbols[group]:
            reached = users.pop(symbol, [])
            for other in reached:
                if other not in distances:
                    step = 1 + _STEP_PER_DOUBLING * log2(len(reached) / rarest[other])
                    heappush(frontier, (distance + step, other))
    for group in groups:
        distances.setdefault(group, distance + 1)
    return distances


def nearest_clauses(clauses: list[Clause], distances: dict[int, float], most: int) -> list[Clause]:
    """The goal and the clauses of the `most` nearest formulas."""
    chosen = set(list(distances)[:most])
    return [clause for clause in clauses if clause.goal or clause.group in chosen]
