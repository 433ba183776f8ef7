"""Axiom selection: two measures of how far each input formula is from the goal.

By steps (SInE, Hoder and Voronkov): a formula is reached through one of its symbols once that
symbol is reached. SInE lets only a formula's rarest symbols do so, within a tolerance; here a
commoner symbol takes a longer step instead, so one ordering serves for every width of selection.

By overlap (after Meng and Paulson): rare symbols count for a formula if they are relevant, and
against it if not. The goal's symbols are relevant, and then in part those of the best formulas.
"""

from heapq import heappop, heappush
from math import log2, sqrt
from typing import Final, final

from instgen.logic.clauses import Clause, symbols_of
from instgen.logic.effort import Effort
from instgen.logic.terms import Symbol

Distances = dict[int, float]  # by group of clauses, nearest first

_STEP_PER_DOUBLING: Final = 1.5
_OVERLAP_ROUNDS: Final = 3
_RARITY_POWER: Final = 1.6
_PER_FOREIGN: Final = 0.8
_PER_STEPS: Final = 0.4
_BEST_FEEDBACK: Final = 0.75
_HALF_FEEDBACK_RANK: Final = 16


@final
class Selection:
    """Without a goal every distance is 0."""

    def __init__(self, clauses: list[Clause], effort: Effort) -> None:
        self.clauses = clauses
        self.effort = effort
        groups: dict[int, list[Clause]] = {}
        for clause in clauses:
            groups.setdefault(clause.group, []).append(clause)
        self._goals = {clause.group for clause in clauses if clause.goal}
        self._symbols: dict[int, list[Symbol]] = {}
        self._users: dict[Symbol, list[int]] = {}
        for group, members in groups.items():
            effort.spend(100 * len(members))
            self._symbols[group] = symbols_of(members)
            for symbol in self._symbols[group]:
                self._users.setdefault(symbol, []).append(group)
        # A symbol of one formula alone, such as a Skolem function, links it to nothing.
        for group, used in self._symbols.items():
            self._symbols[group] = [symbol for symbol in used if len(self._users[symbol]) > 1]
        self._by_steps = self._steps() if self._goals else dict.fromkeys(groups, 0.0)
        self._by_overlap: Distances | None = None if self._goals else self._by_steps

    def private(self) -> set[Symbol]:
        """The symbols of one axiom alone."""
        return {
            it
            for it, users in self._users.items()
            if len(users) == 1 and users[0] not in self._goals
        }

    def distances(self, by_overlap: bool) -> Distances:
        if not by_overlap:
            return self._by_steps
        if self._by_overlap is None:
            self._by_overlap = self._overlap()
        return self._by_overlap

    def nearest(self, most: int, by_overlap: bool) -> list[Clause]:
        """The goal and the clauses of the `most` nearest formulas."""
        if most >= len(self._by_steps):
            return self.clauses
        chosen = set(list(self.distances(by_overlap))[:most])
        return [clause for clause in self.clauses if clause.goal or clause.group in chosen]

    def _steps(self) -> Distances:
        users = self._users.copy()
        rarest: dict[int, int] = {}
        frontier: list[tuple[float, int]] = []
        for group, used in self._symbols.items():
            rarest[group] = min([len(users[symbol]) for symbol in used], default=1)
            if group in self._goals or not used:
                heappush(frontier, (0.0 if group in self._goals else 1.0, group))
        distances: Distances = {}
        distance = 0.0
        while frontier:
            self.effort.spend(40)
            nearest = heappop(frontier)
            if nearest[1] in distances:
                continue
            distance, group = nearest
            distances[group] = distance
            for symbol in self._symbols[group]:
                reached = users.pop(symbol, [])
                for other in reached:
                    if other not in distances:
                        step = 1 + _STEP_PER_DOUBLING * log2(len(reached) / rarest[other])
                        heappush(frontier, (distance + step, other))
        for group in self._symbols:
            distances.setdefault(group, distance + 1)
        return distances

    def _overlap(self) -> Distances:
        count = len(self._symbols)
        rarity = {
            it: log2(count / len(users)) ** _RARITY_POWER for it, users in self._users.items()
        }
        ranked = list(self._goals)
        for _ in range(_OVERLAP_ROUNDS):
            relevance: dict[Symbol, float] = {}
            for rank, group in enumerate(ranked):
                feedback = _BEST_FEEDBACK / (1 + rank / _HALF_FEEDBACK_RANK)
                for symbol in self._symbols[group]:
                    relevance.setdefault(symbol, 1.0 if group in self._goals else feedback)
            scores = {group: self._score(group, rarity, relevance) for group in self._symbols}
            ranked = sorted(scores, key=lambda group: scores[group])
        return {
            group: 0.0 if group in self._goals else _STEP_PER_DOUBLING * log2(1 + rank)
            for rank, group in enumerate(ranked)
        }

    def _score(
        self, group: int, rarity: dict[Symbol, float], relevance: dict[Symbol, float]
    ) -> float:
        self.effort.spend(60)
        if group in self._goals:
            return -1e9
        shared = foreign = 0.0
        for symbol in self._symbols[group]:
            share = relevance.get(symbol, 0.0)
            shared += share * rarity[symbol]
            foreign += (1 - share) * rarity[symbol]
        steps = _PER_STEPS * log2(1 + self._by_steps[group])
        return steps + _PER_FOREIGN * sqrt(foreign) - sqrt(shared)
