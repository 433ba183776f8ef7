"""Many games of self-play side by side, so that their positions can be judged in batches."""

from collections.abc import Callable
from random import Random
from typing import Final, final

from instgen.mcts.tree import Position, Rules, Tree

_NOISE: Final = 0.25
_CONCENTRATION: Final = 1.0


@final
class Moment:
    """What the search made of a position in which a move was chosen."""

    def __init__(self, tree: Tree) -> None:
        self.position = tree.root.position
        self.shares = tree.shares()
        self.value = tree.root.value


@final
class Match:
    def __init__(self, start: Position, rules: Rules) -> None:
        self.tree = Tree(start, rules)
        self.moments: list[Moment] = []
        self.is_over = False
        self.result = 0.0

    def move(self, random: Random) -> None:
        """Draw a move by the search's visits, unless the game is over or its player dies."""
        tree, position = self.tree, self.tree.root.position
        if position.move_count == 0:
            self.is_over, self.result = True, position.value()
            return
        self.moments.append(Moment(tree))
        if random.random() < tree.rules.sudden_death:
            self.is_over, self.result = True, tree.rules.loss(position.player)
        else:
            tree.big_step(random.choices(range(position.move_count), self.moments[-1].shares)[0])


@final
class Arena:
    """Keeps `size` matches going. Those that are unfinished go on in the next call."""

    def __init__(self, rules: Rules, size: int, playouts: int) -> None:
        self.rules = rules
        self.size = size
        self.playouts = playouts
        self.matches: list[Match] = []

    def play(
        self,
        opening: Callable[[], Position],
        judge: Callable[[list[Position]], None],
        count: int,
        random: Random,
    ) -> list[Match]:
        """At least `count` finished matches. `judge` readies new positions for being asked their
        value and priors."""
        finished: list[Match] = []
        while len(finished) < count:
            while len(self.matches) < self.size:
                self.matches.append(Match(opening(), self.rules))
            self._search(judge, random)
            for match in self.matches:
                match.move(random)
            finished += [match for match in self.matches if match.is_over]
            self.matches = [match for match in self.matches if not match.is_over]
        return finished

    def _search(self, judge: Callable[[list[Position]], None], random: Random) -> None:
        for playout in range(self.playouts + 1):
            trees = [match.tree for match in self.matches if not match.tree.is_decided()]
            if playout == 1:
                for tree in trees:
                    tree.add_noise(random, _NOISE, _CONCENTRATION)
            reached = [tree.descend() for tree in trees]
            judge([position for position in reached if position is not None])
            for tree in trees:
                tree.back_up()
