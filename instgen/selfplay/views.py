"""Turns as graphs: shared terms under one node for the whole turn.

The symbols of the rules have kinds of their own. All other constants look alike.
"""

from typing import Final, final

from instgen.logic.terms import Term
from instgen.selfplay.game import CONSTRUCTOR, Turn

MOST_SYMBOLS: Final = 60
KINDS: Final = 2 * (MOST_SYMBOLS + 3)  # each outside and within the first goal
HEIGHTS: Final = 24
_VARIABLE: Final = MOST_SYMBOLS
_CONSTANT: Final = MOST_SYMBOLS + 1
_TURN: Final = MOST_SYMBOLS + 2  # its two kinds are the players
_GOALS_SHOWN: Final = 6

# The channel on which a node hears a neighbour.
_ARGUMENT: Final = 0  # + position, up to 2
_EVERY_TERM: Final = 3
_PARENT: Final = 4  # + position, up to 2
_WHOLE: Final = 7


@final
class Views:
    """The graphs of these turns, side by side."""

    def __init__(self, turns: list[Turn]) -> None:
        self.kinds: list[int] = []
        self.heights: list[int] = []
        self.sources: list[int] = []
        self.targets: list[int] = []
        self.channels: list[int] = []
        self.wholes: list[int] = []
        self.first_goals: list[int] = []
        self.move_turns: list[int] = []
        self.move_rules: list[int] = []  # twice the rule's number, plus the player
        self._known: dict[Term, int] = {}
        for turn in turns:
            self._add(turn)

    def _add(self, turn: Turn) -> None:
        for rule in turn.rules:
            self.move_turns.append(len(self.wholes))
            self.move_rules.append(2 * rule.number + turn.player)
        whole = self._node(2 * _TURN + turn.player, min(len(turn.goals), HEIGHTS - 1))
        self.wholes.append(whole)
        self.first_goals.append(whole)
        self._known = {}
        for at, goal in enumerate(turn.goals[:_GOALS_SHOWN]):
            node = self._term(turn, goal, int(at == 0))
            self._edge(whole, node, min(at, 1))
            if at == 0:
                self.first_goals[-1] = node
        if turn.player == CONSTRUCTOR and turn.goals:
            self._edge(whole, self._term(turn, turn.theorem, 0), 2)

    def _term(self, turn: Turn, term: Term, in_first_goal: int) -> int:
        node = self._known.get(term, -1)
        if node < 0:
            kind = _VARIABLE if term.var >= 0 else turn.logic.symbols.get(term.symbol, _CONSTANT)
            node = self._node(2 * kind + in_first_goal, min(term.depth, HEIGHTS - 1))
            self._known[term] = node
            self._arc(node, self.wholes[-1], _EVERY_TERM)
            self._arc(self.wholes[-1], node, _WHOLE)
            for position, arg in enumerate(term.args):
                self._edge(node, self._term(turn, arg, in_first_goal), min(position, 2))
        return node

    def _node(self, kind: int, height: int) -> int:
        self.kinds.append(kind)
        self.heights.append(height)
        return len(self.kinds) - 1

    def _edge(self, parent: int, argument: int, position: int) -> None:
        self._arc(argument, parent, _ARGUMENT + position)
        self._arc(parent, argument, _PARENT + position)

    def _arc(self, source: int, target: int, channel: int) -> None:
        self.sources.append(source)
        self.targets.append(target)
        self.channels.append(channel)
