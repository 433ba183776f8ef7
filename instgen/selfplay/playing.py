"""Games of a network against itself, and what it can learn from them."""

from random import Random
from typing import NamedTuple, cast

from instgen.logic.terms import Term
from instgen.mcts.matches import Arena, Match
from instgen.selfplay.game import CONSTRUCTOR, PROVER, Logic, Turn
from instgen.selfplay.network import Judge

_MOST_LOST_SAMPLES = 10


class Sample(NamedTuple):
    turn: Turn
    policy: list[float]  # all 0 where it has nothing to teach
    value: float | None


class Game(NamedTuple):
    last: Turn
    samples: list[Sample]


def play_games(arena: Arena, logic: Logic, judge: Judge, count: int, random: Random) -> list[Game]:
    finished = arena.play(
        logic.opening, lambda it: judge.judge(cast(list[Turn], it)), count, random
    )
    return list(map(_game, finished))


def _game(match: Match) -> Game:
    last = cast(Turn, match.tree.root.position)
    samples = [
        Sample(cast(Turn, it.position), it.shares, (it.value + match.result) / 2)
        for it in match.moments
    ]
    if last.player == PROVER and not last.is_proved():
        # The prover may have lost long before the end. Its moves teach nothing but their value.
        lost = [it for it in samples if it.turn.player == PROVER][:_MOST_LOST_SAMPLES]
        samples = [it for it in samples if it.turn.player == CONSTRUCTOR]
        samples += [it._replace(policy=[0.0] * len(it.policy)) for it in lost]
        samples += _constructors_way(last)
    return Game(last, samples)


def _constructors_way(last: Turn) -> list[Sample]:
    samples = []
    turn = last.logic.challenge(last.theorem, last.construction)
    while turn.rules:
        move = turn.rules.index(last.construction[len(turn.steps)])
        samples.append(Sample(turn, [float(at == move) for at in range(turn.move_count)], None))
        turn = turn.after(move)
    return samples


def prove_greedily(logic: Logic, judge: Judge, goals: list[Term], most_moves: int) -> list[Turn]:
    """The last turn on each goal, after always taking the policy's first choice."""
    turns = [logic.challenge(goal, []) for goal in goals]
    for _ in range(most_moves):
        judge.judge(turns)
        turns = [it.after(it.policy.index(max(it.policy))) if it.rules else it for it in turns]
    return turns


def construct(
    logic: Logic, judge: Judge, count: int, most_moves: int, random: Random
) -> list[Turn]:
    """The prover's first turn after each of `count` tries that ends in a theorem."""
    turns, built = [logic.opening() for _ in range(count)], []
    for _ in range(most_moves):
        judge.judge(turns)
        turns = [it.after(random.choices(range(it.move_count), it.policy)[0]) for it in turns]
        built += [turn for turn in turns if turn.player == PROVER]
        turns = [turn for turn in turns if turn.player == CONSTRUCTOR and turn.rules]
    return built
