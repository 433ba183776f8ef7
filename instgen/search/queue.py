"""The one ranked queue that every instance source feeds. It is emptied each round."""

from collections.abc import Callable
from math import log2
from typing import Final, final

from instgen.ground.nodes import Node
from instgen.logic.clauses import Clause, Instance
from instgen.logic.terms import Term
from instgen.search.strategy import Strategy

UNBOUNDED: Final = 1e9


@final
class Rule:
    """An input clause with what one search knows of it."""

    def __init__(self, clause: Clause, cost: float, number: int) -> None:
        self.clause = clause
        self.cost = cost
        self.number = number
        self.instances: set[tuple[Term, ...]] = set()
        self.ranked = 0  # its candidates ahead in the queue


@final
class Candidate:
    def __init__(self, rule: Rule, terms: tuple[Term, ...], source: str) -> None:
        self.rule = rule
        self.instance = Instance(rule.clause, terms, source)
        self.cost = 0.0
        self.rank = 0.0
        self.generation = 0.0  # of the youngest term matched
        self.near_goal = rule.clause.goal
        self.open_literals = 0
        self.new_terms = 0
        self.support: list[Node] = []


# Gives the cost to rank a shortlisted candidate by, in place of `Candidate.cost`.
Scorer = Callable[[Candidate], float]


@final
class Queue:
    """Sources may skip whatever would cost `bound` or more."""

    def __init__(self, strategy: Strategy, scorer: Scorer | None) -> None:
        self.strategy = strategy
        self.scorer = scorer
        self.bound = UNBOUNDED
        self.batch = strategy.batch
        self.has_conflict = False
        self.is_starved = False  # the last round took nothing
        self._offered: list[Candidate] = []
        self._required: list[Candidate] = []
        self._costs: dict[int, float] = {}

    def is_best_offer(self, identity: int, cost: float) -> bool:
        """Whether no instance with this identity was offered as cheaply in this round."""
        if self._costs.get(identity, UNBOUNDED) <= cost:
            return False
        self._costs[identity] = cost
        return True

    def offer(self, candidate: Candidate) -> None:
        self._offered.append(candidate)
        self.bound = min(self.bound, candidate.cost + self.strategy.window)
        shortlist = self.batch if self.scorer is None else 4 * self.batch
        if len(self._offered) >= 2 * shortlist + 16:
            self._keep_best(shortlist)

    def require(self, candidate: Candidate) -> None:
        """For conclusions that completeness needs: they are taken whatever they cost."""
        self._required.append(candidate)

    def take(self, instances_so_far: int) -> list[Candidate]:
        self._offered = [candidate for candidate in self._offered if candidate.cost <= self.bound]
        if self.scorer is not None:
            for candidate in self._offered:
                candidate.cost = self.scorer(candidate)
        self._keep_best(self.batch)
        taken = self._required + self._offered
        self._offered, self._required, self._costs = [], [], {}
        self.bound = UNBOUNDED
        self.has_conflict = False
        self.batch = self.strategy.batch + int(self.strategy.batch_growth * instances_so_far)
        return taken

    def _keep_best(self, count: int) -> None:
        """Each candidate pays for those of its clause ahead of it, so that none floods a round."""
        self._offered.sort(key=_cost)
        for candidate in self._offered:
            candidate.rule.ranked = 0
        for candidate in self._offered:
            rule = candidate.rule
            crowding = log2(1.0 + rule.ranked / (1.0 + len(rule.instances)))
            candidate.rank = candidate.cost + self.strategy.per_use * crowding
            rule.ranked += 1
        if len(self._offered) > count:
            self._offered.sort(key=_rank)
            self.bound = min(self.bound, self._offered[count].rank)
            del self._offered[count:]


def _cost(candidate: Candidate) -> float:
    return candidate.cost


def _rank(candidate: Candidate) -> float:
    return candidate.rank
