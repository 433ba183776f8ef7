"""Monte-Carlo tree search for one or two players, who need not take turns.

Every value is player 0's: that player wants it high, and player 1 low. A playout follows

    UCT    value + c * prior * sqrt(ln N / n)                       (Kaliszyk et al., rlCoP)
    PUCT   value + c(N) * prior * sqrt(N) / (1 + n)                 (Silver et al., AlphaZero)

down to a move not yet tried, where N and n count the visits of a node and its child.

With certainty propagation (Purgał) a node also has a lower and an upper bound, exact at the end of
a game and minimaxed above it. Its value is the mean of what lies below, held within those bounds.
"""

from __future__ import annotations

from math import log, sqrt
from random import Random
from typing import Final, final

from mypy_extensions import mypyc_attr

UCT: Final = 0
PUCT: Final = 1
_PUCT_BASE: Final = 19652.0
_TRIED: Final = -1.0


@mypyc_attr(allow_interpreted_subclasses=True)
class Position:
    """The game is over when there is no move."""

    def __init__(self, player: int, move_count: int) -> None:
        self.player = player
        self.move_count = move_count

    def after(self, move: int) -> Position:
        raise NotImplementedError

    def value(self) -> float:
        """The result if the game is over, else an estimate. Asked once."""
        raise NotImplementedError

    def priors(self) -> list[float]:
        """Asked once at most, when the search first goes on from here."""
        return [1.0 / self.move_count] * self.move_count


@final
class Rules:
    """Results lie between `worst` and `best`. Before each move, its player loses on the spot with
    the chance `sudden_death`."""

    def __init__(
        self,
        formula: int,
        exploration: float,
        worst: float = -1.0,
        best: float = 1.0,
        sudden_death: float = 0.0,
        certainty: bool = True,
    ) -> None:
        self.formula = formula
        self.exploration = exploration
        self.worst = worst
        self.best = best
        self.sudden_death = sudden_death
        self.certainty = certainty

    def loss(self, player: int) -> float:
        return self.worst if player == 0 else self.best

    def survived(self, player: int, value: float) -> float:
        """The worth of a move that leads to `value`, if its player lives to make it."""
        return value + self.sudden_death * (self.loss(player) - value)


@final
class Node:
    def __init__(self, position: Position, move: int, prior: float, rules: Rules) -> None:
        self.position = position
        self.move = move
        self.prior = prior
        self.visits = 0
        self.value = 0.0
        self.lower = rules.worst
        self.upper = rules.best
        self.total = 0.0  # its own estimate, and the children's shares
        self.share = 0.0  # of its parent's total
        self.children = _NO_CHILDREN
        # Untried moves are alike but for their priors, so only the likeliest is looked at.
        self.untried = _NO_PRIORS
        self.next_move = -1
        self.next_prior = 0.0

    def open(self) -> None:
        if self.children is _NO_CHILDREN:
            self.children = []
            self.untried = self.position.priors()
            self.find_next()

    def find_next(self) -> None:
        self.next_move, self.next_prior = -1, _TRIED
        for move, prior in enumerate(self.untried):
            if prior > self.next_prior:
                self.next_move, self.next_prior = move, prior


_NO_CHILDREN: Final[list[Node]] = []
_NO_PRIORS: Final[list[float]] = []


@final
class Tree:
    """A playout is `descend` and then `back_up`. In between, the caller can evaluate the position
    that was reached, together with those of other trees."""

    def __init__(self, position: Position, rules: Rules) -> None:
        self.rules = rules
        self.root = Node(position, -1, 1.0, rules)
        self._path: list[Node] = []

    def is_decided(self) -> bool:
        return self.root.lower == self.root.upper

    def playout(self) -> Position | None:
        reached = self.descend()
        self.back_up()
        return reached

    def descend(self) -> Position | None:
        """The new position, or None if the playout ends at one whose value is known."""
        node = self.root
        self._path = path = [node]
        while node.visits > 0 and node.lower != node.upper:
            node = self._select(node)
            path.append(node)
        return node.position if node.visits == 0 else None

    def back_up(self) -> None:
        rules, path = self.rules, self._path
        node = path[-1]
        bounds_moved = False
        if node.visits == 0:
            node.value = node.total = node.position.value()
            if node.position.move_count == 0:
                node.lower = node.upper = node.value
                bounds_moved = rules.certainty
        node.visits += 1
        for at in range(len(path) - 2, -1, -1):
            parent = path[at]
            share = rules.survived(parent.position.player, node.value) * node.visits
            parent.total += share - node.share
            node.share = share
            parent.visits += 1
            bounds_moved = bounds_moved and self._bound(parent)
            parent.value = min(parent.upper, max(parent.lower, parent.total / parent.visits))
            node = parent

    def shares(self) -> list[float]:
        """Of the root's visits, for each move. One that is certainly worse than another gets none.

        There must have been a playout below the root.
        """
        root = self.root
        counts = [0.0] * root.position.move_count
        for child in root.children:
            assured = self._assured(root, child) >= self._assured(root, root)
            if assured if self.is_decided() else not self._is_hopeless(root, child):
                counts[child.move] = float(child.visits)
        if max(counts) == 0:
            counts[root.next_move] = 1.0
        total = sum(counts)
        return [count / total for count in counts]

    def big_step(self, move: int) -> None:
        """Make the move for good. What was learnt below it is kept."""
        root = self.root
        root.open()
        tried = [child for child in root.children if child.move == move]
        self.root = tried[0] if tried else self._try(root, move, root.untried[move])

    def add_noise(self, random: Random, weight: float, concentration: float) -> None:
        """Mix Dirichlet noise into the priors at the root, which must have been visited."""
        root = self.root
        root.open()
        draws = [random.gammavariate(concentration, 1.0) + 1e-12 for _ in root.untried]
        scale = weight / sum(draws)
        for child in root.children:
            child.prior = (1 - weight) * child.prior + scale * draws[child.move]
        for move, prior in enumerate(root.untried):
            if prior != _TRIED:
                root.untried[move] = (1 - weight) * prior + scale * draws[move]
        root.find_next()

    def _select(self, node: Node) -> Node:
        node.open()
        rules, visits = self.rules, float(node.visits)
        sign = 1.0 if node.position.player == 0 else -1.0
        is_uct = rules.formula == UCT
        if is_uct:
            pull = rules.exploration * sqrt(log(visits))
            unknown = rules.loss(node.position.player)
        else:
            pull = (rules.exploration + log((visits + _PUCT_BASE + 1) / _PUCT_BASE)) * sqrt(visits)
            unknown = node.value
        chosen = node
        most = sign * unknown + pull * node.next_prior if node.next_move >= 0 else -1e30
        for child in node.children:
            count = float(child.visits)
            merit = sign * child.value + pull * child.prior / (sqrt(count) if is_uct else 1 + count)
            if merit > most and not self._is_hopeless(node, child):
                chosen, most = child, merit
        return self._try(node, node.next_move, node.next_prior) if chosen is node else chosen

    def _try(self, node: Node, move: int, prior: float) -> Node:
        child = Node(node.position.after(move), move, prior, self.rules)
        node.children.append(child)
        node.untried[move] = _TRIED
        node.find_next()
        return child

    def _assured(self, parent: Node, node: Node) -> float:
        """The least that the parent's player gets from the node, which is a child or itself."""
        player = parent.position.player
        bound = node.lower if player == 0 else node.upper
        bound = bound if node is parent else self.rules.survived(player, bound)
        return bound if player == 0 else -bound

    def _is_hopeless(self, parent: Node, child: Node) -> bool:
        """Whether the move certainly loses, or is certainly worse than another."""
        rules = self.rules
        if not rules.certainty:
            return False
        if parent.position.player == 0:
            return child.upper == rules.worst or rules.survived(0, child.upper) < parent.lower
        return child.lower == rules.best or rules.survived(1, child.lower) > parent.upper

    def _bound(self, node: Node) -> bool:
        """Recompute the bounds, and say whether they moved."""
        rules, player = self.rules, node.position.player
        lower = upper = rules.loss(player)
        if node.next_move >= 0:
            lower, upper = rules.worst, rules.best
        for child in node.children:
            if player == 0:
                lower, upper = max(lower, child.lower), max(upper, child.upper)
            else:
                lower, upper = min(lower, child.lower), min(upper, child.upper)
        lower, upper = rules.survived(player, lower), rules.survived(player, upper)
        moved = lower != node.lower or upper != node.upper
        node.lower, node.upper = lower, upper
        return moved
