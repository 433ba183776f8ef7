"""Monte-Carlo search for a closed tableau, plain or with a learned policy and value."""

from __future__ import annotations

from collections.abc import Callable
from math import exp, log
from random import Random
from typing import Final, final

from instgen.mcts.tree import UCT, Node, Position, Rules, Tree
from instgen.tableau.calculus import State, Tableau
from instgen.tableau.features import CHANNELS, Features, Row, Tally

_UNTRAINED_VALUE: Final = 0.95  # to the power of the open goals
_MOST_STEPS: Final = 400
_NOISE_ON_RESTART: Final = 0.5
_NOISE_CONCENTRATION: Final = 0.3
_LONGEST_DETOUR: Final = 12
_EXPLORATION: Final = 1.0
_PLAYOUTS_A_BIG_STEP: Final = 2_000
_TEMPERATURE: Final = 2.0  # the policy has seen only proofs, and is too sure of itself
_FIRST_DEPTH_LIMIT: Final = 16


@final
class Guide(Tally):
    """Adds up the weights that `weigh` gives. The policy or the value can be left untrained."""

    def __init__(
        self, features: Features, weigh: Callable[[Row], list[float]], policy: bool, value: bool
    ) -> None:
        self.features = features
        self.weigh = weigh
        self.has_policy = policy
        self.has_value = value
        self.total = 0.0

    def add(self, row: Row, column: int, channel: int, amount: float) -> None:
        weights = row.weights
        if weights is None:
            weights = row.weights = self.weigh(row)
        self.total += amount * weights[column * CHANNELS + channel]

    def priors(self, state: State) -> list[float]:
        logits: list[float] = []
        highest = -1e30
        for move in range(len(state.moves)):
            self.total = 0.0
            self.features.of_move(state, move, self)
            logits.append(self.total)
            highest = max(highest, self.total)
        total = 0.0
        for move, logit in enumerate(logits):
            logits[move] = odds = exp((logit - highest) / _TEMPERATURE)
            total += odds
        return [it / total for it in logits]


@final
class Place(Position):
    def __init__(self, tableau: Tableau, guide: Guide | None, state: State, past: float) -> None:
        super().__init__(0, len(state.moves) if state.steps < _MOST_STEPS else 0)
        self.tableau = tableau
        self.guide = guide
        self.state = state
        self.past = past  # what the steps so far add to the value's logit

    def after(self, move: int) -> Position:
        return Place(self.tableau, self.guide, self.tableau.action(self.state, move), self.past)

    def value(self) -> float:
        guide, state = self.guide, self.state
        if self.move_count == 0:
            return float(state.is_closed())
        if guide is None or not guide.has_value:
            return exp(state.open_goals * log(_UNTRAINED_VALUE))
        guide.total = self.past
        guide.features.of_step(state, guide)
        self.past = guide.total
        guide.features.of_goals(state, guide)
        return 1.0 / (1.0 + exp(min(-guide.total, 50.0)))

    def priors(self) -> list[float]:
        if self.guide is None or not self.guide.has_policy:
            return super().priors()
        return self.guide.priors(self.state)


@final
class Playouts:
    """After each batch of playouts the most visited move is made for good. If that leads nowhere,
    the search starts again, with noise."""

    def __init__(self, tableau: Tableau, from_goal: bool, guide: Guide | None, seed: int) -> None:
        self.tableau = tableau
        self.guide = guide
        self.start = tableau.start(from_goal)
        tableau.depth_limit, tableau.met_the_limit = _FIRST_DEPTH_LIMIT, False
        self.rules = Rules(UCT, _EXPLORATION, 0.0, 1.0)
        self.random = Random(seed)
        self.noisy = seed != 0
        self.exhausted = False
        self._restart()

    def run(self, until: int) -> State | None:
        """Search until the tableau has made this many inferences."""
        tableau = self.tableau
        while tableau.inferences < until and not self.exhausted:
            tree = self.tree
            if tree.is_decided():
                if len(self._steps) == 1:
                    self.exhausted = not tableau.met_the_limit
                    tableau.depth_limit, tableau.met_the_limit = 2 * tableau.depth_limit, False
                self.noisy = True
                self._restart()
            elif self._playouts_left == 0:
                shares = tree.shares()
                tree.big_step(shares.index(max(shares)))
                self._begin_step()
            else:
                self._playouts_left -= 1
                reached = tree.playout()
                if isinstance(reached, Place) and reached.state.is_closed():
                    return reached.state
        return None

    def detours(self, proof: list[int], most: int) -> list[list[int]]:
        """Where the search went instead of to the proof: the most visited lines off its way."""
        found: list[tuple[int, list[int]]] = []
        node = self._steps[0]
        for at, move in enumerate(proof):
            following = node
            for child in node.children:
                if child.move == move:
                    following = child
                elif child.position.move_count > 0:
                    found.append((child.visits, proof[:at] + _main_line(child)))
            node = following
        return [line for _, line in sorted(found, reverse=True)[:most]]

    def _restart(self) -> None:
        self.tree = Tree(Place(self.tableau, self.guide, self.start, 0.0), self.rules)
        self._steps: list[Node] = []
        self._begin_step()

    def _begin_step(self) -> None:
        tree = self.tree
        self._steps.append(tree.root)
        self._playouts_left = _PLAYOUTS_A_BIG_STEP
        if tree.root.visits == 0:
            tree.playout()
        if self.noisy and not tree.is_decided():
            tree.add_noise(self.random, _NOISE_ON_RESTART, _NOISE_CONCENTRATION)


def _main_line(node: Node) -> list[int]:
    line = [node.move]
    while len(line) < _LONGEST_DETOUR and node.children:
        node = max(node.children, key=_visits)
        line.append(node.move)
    return line


def _visits(node: Node) -> int:
    return node.visits
