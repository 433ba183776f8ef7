"""Iterative deepening on the length of paths."""

from typing import Final, final

from instgen.tableau.calculus import State, Tableau

_LAST_RESTRICTED_DEPTH: Final = 7


@final
class Deepening:
    """With restricted backtracking (Otten), a goal that was closed is never closed another way.
    That loses proofs, so past a depth the search starts again without it."""

    def __init__(self, tableau: Tableau, from_goal: bool, restricted: bool) -> None:
        self.tableau = tableau
        self.root = tableau.start(from_goal)
        self.restricted = restricted
        self.exhausted = False
        self._states: list[State] = []
        self._next_moves: list[int] = []
        tableau.depth_limit, tableau.met_the_limit = 0, True

    def run(self, until: int) -> State | None:
        """Search until the tableau has made this many inferences."""
        tableau, states, next_moves = self.tableau, self._states, self._next_moves
        while tableau.inferences < until and not self.exhausted:
            if not states:
                self._deepen()
            elif next_moves[-1] == len(states[-1].moves):
                states.pop()
                next_moves.pop()
            else:
                state = tableau.action(states[-1], next_moves[-1])
                next_moves[-1] += 1
                if state.is_closed():
                    return state
                while self.restricted and states and states[-1].open_goals > state.fewest_goals:
                    states.pop()
                    next_moves.pop()
                states.append(state)
                next_moves.append(0)
        return None

    def _deepen(self) -> None:
        tableau = self.tableau
        if self.restricted and (
            not tableau.met_the_limit or tableau.depth_limit == _LAST_RESTRICTED_DEPTH
        ):
            self.restricted, tableau.depth_limit = False, 0
        elif not tableau.met_the_limit or not self.root.moves:
            self.exhausted = True
        tableau.depth_limit += 1
        tableau.met_the_limit = False
        self._states.append(self.root)
        self._next_moves.append(0)
