"""Pathfinder and Trailblazer. In turn, a player challenges the constituent at hand or passes on a
finer one. A challenge wins if the constituent is inconsistent and loses if it has a model.

In Pathfinder the finer one is deeper. Trailblazer starts with no atom observed, and a player may
instead observe one more. The game is drawn when nothing finer is left.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from instgen.beliefs.conjectures import best_subset
from instgen.beliefs.constituents import TOP, Filtration, Kind
from instgen.beliefs.knowledge import Knowledge
from instgen.beliefs.oracle import SECONDS
from instgen.beliefs.refinement import Refinement


class State(NamedTuple):
    filtration: Filtration
    constituent: Kind


class Way(NamedTuple):
    """Constituents of one filtration that a player can move to, with their weights."""

    filtration: Filtration
    constituents: list[Kind]
    weights: np.ndarray


class Game:
    def __init__(self, refinement: Refinement, trailblazer: bool, seconds: float = SECONDS) -> None:
        self.refinement = refinement
        self.finest = finest = refinement.filtration
        self.start = State(Filtration(frozenset(), finest.depth) if trailblazer else finest, TOP)
        self.seconds = seconds
        self.referee = Knowledge(refinement)
        self._cells = cache(self._split)

    def ways(self, state: State, beliefs: Knowledge) -> list[Way]:
        """Selecting, if there is depth left, and each way of refining."""
        (filtration, constituent), ways = state, []
        if constituent.depth < filtration.depth:
            tree = beliefs.tree(filtration)
            ways.append(
                Way(filtration, tree.refinement.children[constituent], tree.child_odds(constituent))
            )
        for atom in sorted(self.finest.atoms - filtration.atoms):
            # An atom deeper than the constituent would not split it.
            if max(atom.places) <= constituent.depth:
                finer = Filtration(filtration.atoms | {atom}, filtration.depth)
                places = self._cells(finer, filtration, constituent.depth).get(constituent, [])
                tree = beliefs.tree(finer)
                level = tree.refinement.levels[constituent.depth]
                weights = tree.weights(constituent.depth)[places]
                ways.append(Way(finer, [level[at] for at in places], weights))
        return ways

    def _split(self, finer: Filtration, coarser: Filtration, depth: int) -> dict[Kind, list[int]]:
        cells: dict[Kind, list[int]] = {}
        coarsened = cache(lambda kind: finer.coarsened(kind, coarser, 1))
        for place, it in enumerate(self.refinement.of(finer).levels[depth]):
            cell = Kind(0, depth, tuple(sorted(set(map(coarsened, it.kinds)))))
            cells.setdefault(cell, []).append(place)
        return cells

    def challenge(self, state: State) -> int | None:
        """What the challenger gets: 1, -1, or None if the oracle cannot settle it."""
        consistent = self.referee.ask(*state, self.seconds)
        return None if consistent is None else -1 if consistent else 1


@dataclass(frozen=True)
class Agent:
    """The rational agent, or the conjecturing one, which selects within its best conjecture.

    It challenges with the chance 1 - H. H is the constituent's weight relative to the heaviest of
    its siblings; a `literal` agent takes the weight itself.
    """

    beliefs: Knowledge
    conjecturing: bool = False
    literal: bool = False

    def trust(self, state: State) -> float:
        tree = self.beliefs.tree(state.filtration)
        weight = tree.weight(state.constituent)
        if self.literal or state.constituent == TOP or weight == 0:
            return float(weight)
        own = tree.odds[state.constituent.depth][tree.refinement.places[state.constituent]]
        return float(own / tree.child_odds(state.constituent.parent()).max())

    def selection(self, ways: list[Way], random: Random) -> State:
        way = random.choice(ways)
        places = best_subset(way.weights) if self.conjecturing else np.arange(len(way.weights))
        sums = np.cumsum(way.weights[places])
        place = places[np.searchsorted(sums, random.random() * sums[-1], "right")]
        return State(way.filtration, way.constituents[place])


def play(game: Game, agent: Agent, opponent: Agent, games: int, seed: int = 0) -> dict[str, int]:
    """How the games end for the agent, who begins every other one."""
    random = Random(seed)
    outcomes = Counter({"won": 0, "lost": 0, "drawn": 0, "unsettled": 0})
    for number in range(games):
        state, turn = game.start, number
        while True:
            mover = opponent if turn % 2 else agent
            ways = game.ways(state, mover.beliefs)
            if random.random() >= mover.trust(state) or not all(it.weights.any() for it in ways):
                result = game.challenge(state)
                won = (result == 1) != bool(turn % 2)
                outcomes["unsettled" if result is None else "won" if won else "lost"] += 1
                break
            if not ways:
                outcomes["drawn"] += 1
                break
            state, turn = mover.selection(ways, random), turn + 1
    return dict(outcomes)
