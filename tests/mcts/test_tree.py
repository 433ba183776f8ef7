"""The search against exhaustive minimax, on random games in which moves need not alternate."""

from math import log, sqrt
from random import Random

import oracle
import pytest
from hypothesis import given, settings

from instgen.mcts.matches import Arena
from instgen.mcts.tree import PUCT, UCT, Position, Rules, Tree


class Game(Position):
    def __init__(self, player, children=(), number=0.0, chances=None):
        super().__init__(player, len(children))
        self.children, self.number, self.chances = children, number, chances

    def after(self, move):
        return self.children[move]

    def value(self):
        return self.number

    def priors(self):
        return list(self.chances) if self.chances else super().priors()


def random_game(chance, depth=4):
    """The estimates are noise, so only the search can find the truth."""
    if depth == 0 or (depth < 4 and chance.random() < 0.2):
        return Game(0, (), chance.choice([-1.0, -0.5, 0.0, 0.5, 1.0]))
    children = [random_game(chance, depth - 1) for _ in range(chance.randint(1, 3))]
    return Game(chance.randint(0, 1), children, chance.uniform(-1, 1))


def worths(game, death):
    loss = 1.0 if game.player else -1.0
    return [death * loss + (1 - death) * minimax(child, death) for child in game.children]


def minimax(game, death=0.0):
    return (min if game.player else max)(worths(game, death)) if game.children else game.number


@pytest.mark.parametrize("formula", [UCT, PUCT])
@pytest.mark.parametrize("death", [0.0, 0.1])
@settings(max_examples=60)
@given(oracle.chances)
def test_the_bounds_enclose_minimax_and_close_on_it(formula, death, chance):
    game = random_game(chance)
    truth, tree = minimax(game, death), Tree(game, Rules(formula, 8.0, sudden_death=death))
    for playout in range(20_000):
        if tree.is_decided():
            break
        tree.playout()
        if playout == 0:
            tree.add_noise(Random(0), 0.25, 1.0)
        assert tree.root.lower - 1e-9 <= truth <= tree.root.upper + 1e-9
        assert tree.root.lower <= tree.root.value <= tree.root.upper
    assert tree.is_decided()
    assert tree.root.value == pytest.approx(truth)
    for share, worth in zip(tree.shares(), worths(game, death), strict=True):
        assert share == 0 or worth == pytest.approx(truth)


@settings(max_examples=20)
@given(oracle.chances)
def test_without_certainty_the_mean_still_finds_a_best_move(chance):
    game = random_game(chance)
    tree = Tree(game, Rules(UCT, 6.0, certainty=False))
    for _ in range(20_000):
        tree.playout()
    assert not tree.is_decided()
    shares = tree.shares()
    assert worths(game, 0.0)[shares.index(max(shares))] == minimax(game)


def endless(value):
    game = Game(0, [None], value)
    game.children = [game]
    return game


@pytest.mark.parametrize("formula", [UCT, PUCT])
def test_selection_follows_the_papers_formulas(formula):
    values, priors = [0.1, 0.5, 0.3], [0.6, 0.1, 0.3]
    root = Game(0, [endless(it) for it in values], 0.3, priors)
    tree, visits = Tree(root, Rules(formula, 2.0, 0.0, 1.0)), [1, 1, 1]
    while len(tree.root.children) < 3:
        tree.playout()
    for child in tree.root.children:
        visits[child.move] = child.visits
    for _ in range(200):
        total = 1 + sum(visits)
        bonuses = [
            2 * sqrt(log(total) / n)
            if formula == UCT
            else (2 + log((total + 19653) / 19652)) * sqrt(total) / (1 + n)
            for n in visits
        ]
        merits = [v + p * bonus for v, p, bonus in zip(values, priors, bonuses, strict=True)]
        visits[merits.index(max(merits))] += 1
        tree.playout()
    assert tree.shares() == pytest.approx([it / sum(visits) for it in visits])
    tree.big_step(1)
    assert tree.root.visits == visits[1]


@settings(max_examples=20)
@given(oracle.chances)
def test_matches_with_enough_playouts_end_in_the_minimax_result(chance):
    game = random_game(chance)
    arena = Arena(Rules(PUCT, 8.0), 3, 5_000)
    matches = arena.play(lambda: game, lambda positions: None, 4, Random(0))
    assert {match.result for match in matches} == {minimax(game)}


def test_sudden_death_ends_an_endless_game_against_its_player():
    arena = Arena(Rules(PUCT, 1.0, sudden_death=0.2), 20, 2)
    matches = arena.play(lambda: endless(0.0), lambda positions: None, 400, Random(0))
    assert {match.result for match in matches} == {-1.0}
    assert sum(len(match.moments) for match in matches) / len(matches) == pytest.approx(5, abs=0.8)
