"""Learning beliefs by self-play. Every challenge that the search tries goes to the oracle, and its
verdicts revise the beliefs that the next games draw their moves from."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean
from time import monotonic

from instgen.beliefs.games import Agent, Game, State
from instgen.beliefs.knowledge import journal
from instgen.errors import UserError
from instgen.logic.terms import Term
from instgen.mcts.matches import Arena
from instgen.mcts.tree import PUCT, Position, Rules

_SELECTIONS = 4  # drawn for a position, of what may be thousands
_PLAYOUTS = 12
_GAMES_A_ROUND = 8


@dataclass(frozen=True)
class Round:
    seconds: float
    verdicts: int
    refuted: int
    unsettled: int
    belief: float | None  # the mean, in the sentences watched


class _Ending(Position):
    def __init__(self, result: float) -> None:
        super().__init__(0, 0)
        self.result = result

    def value(self) -> float:
        return self.result


class _Turn(Position):
    """Move 0 is the challenge. The others select, or accept the draw."""

    def __init__(self, game: Game, agent: Agent, state: State, player: int, random: Random) -> None:
        ways = game.ways(state, agent.beliefs)
        self.next: list[State | None] = [] if ways else [None]
        if ways and all(way.weights.any() for way in ways):
            self.next += dict.fromkeys(agent.selection(ways, random) for _ in range(_SELECTIONS))
        super().__init__(player, 1 + len(self.next))
        self.game, self.agent, self.state, self.random = game, agent, state, random
        self.sign = 1 - 2 * player
        self.doubt = 1 - agent.trust(state)

    def after(self, move: int) -> Position:
        if move == 0:
            return _Ending(float(self.sign * (self.game.challenge(self.state) or 0)))
        if (state := self.next[move - 1]) is None:
            return _Ending(0.0)
        return _Turn(self.game, self.agent, state, 1 - self.player, self.random)

    def value(self) -> float:
        return self.sign * self.doubt

    def priors(self) -> list[float]:
        challenge = 0.25 + 0.5 * self.doubt  # some is always left for testing a belief
        return [challenge] + [(1 - challenge) / len(self.next) for _ in self.next]


def learn_beliefs(
    game: Game,
    out: Path,
    minutes: float,
    watched: Sequence[Term] = (),
    seed: int = 0,
    report: Callable[[Round], None] = lambda result: None,
) -> list[Round]:
    """Append the verdicts to `out`; the same call resumes. `watched` is only measured."""
    knowledge, arena = game.referee, Arena(Rules(PUCT, 1.25), 1, _PLAYOUTS)
    with journal(out).appending() as append:
        try:
            history = [Round(**record) for record in knowledge.read(out)]
        except TypeError:
            raise UserError(f"{out} is damaged") from None
        start = monotonic() - (history[-1].seconds if history else 0)
        while not history or history[-1].seconds < 60 * minutes:
            if history:
                random = Random(f"{seed} {len(history)}")
                opening = partial(_Turn, game, Agent(knowledge), game.start, 0, random)
                arena.play(opening, lambda turns: None, _GAMES_A_ROUND * len(history), random)
                knowledge.revise()
            verdicts = [it for known in knowledge.verdicts.values() for it in known.values()]
            beliefs = [float(knowledge.tree(game.finest).belief(it)) for it in watched]
            counts = len(verdicts), verdicts.count(False), verdicts.count(None)
            history.append(Round(monotonic() - start, *counts, fmean(beliefs) if beliefs else None))
            for record in [*knowledge.unsaved, asdict(history[-1])]:
                append(record)
            knowledge.unsaved.clear()
            report(history[-1])
    return history


def plot_curve(history: list[Round], file: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure((6.4, 4), layout="constrained")
    axes = figure.subplots()
    watched = [(it.seconds, it.belief) for it in history if it.belief is not None]
    axes.plot(*zip(*watched, strict=True), marker=".")
    axes.set(xlabel="seconds of self-play", ylabel="mean belief in the watched sentences")
    figure.savefig(file, dpi=120)
