"""Guessing instances for all clauses of a state at once."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

import numpy as np

from gnn2rnn.backend import Wiring
from gnn2rnn.graph import Choice, Graph, Indices
from gnn2rnn.network import Network
from gnn2rnn.prefixes import Prefixes


class Guesses(NamedTuple):
    choices: dict[Choice, float]  # with the log of the probability that a proof needs each
    needed: np.ndarray  # [clauses] the same for "some instance of this clause"
    # For given clauses, the same for each variable by itself, variable after variable.
    marginals: Callable[[Indices], np.ndarray]


class Guesser(Protocol):
    def guess(
        self, graph: Graph, samples: int, floor: float, noise: np.random.Generator | None
    ) -> Guesses:
        """At most `samples` choices for each clause with variables."""


class NetworkGuesser:
    """Beam search for the likeliest instances, stopping where the log-probability is under `floor`.

    With `noise` it samples instead, by perturbing the ranking (the Gumbel trick).
    """

    def __init__(self, network: Network) -> None:
        self.network = network

    def guess(
        self, graph: Graph, samples: int, floor: float, noise: np.random.Generator | None
    ) -> Guesses:
        network = self.network
        encoded = network.encode(graph, Wiring(graph))
        needed = _log_sigmoid(encoded.needed)
        roots = np.flatnonzero((graph.variable_counts > 0) & (needed >= floor) & (samples > 0))
        prefixes, states, scores = Prefixes.roots(graph, roots), encoded.roots[roots], needed[roots]
        choices: dict[Choice, float] = {}
        while len(scores):
            rows = prefixes.branch_prefixes
            scores = scores[rows] + _log_sigmoid(network.logits(encoded, prefixes, states))
            branches = np.flatnonzero(scores >= floor)
            merit = scores[branches] + (0 if noise is None else noise.gumbel(size=len(branches)))
            branches = branches[_best_of_each(prefixes.clauses[rows[branches]], merit, samples)]
            complete = prefixes.are_complete(branches)
            done, branches = branches[complete], branches[~complete]
            paths = _tuples(prefixes.followed(done))
            found = map(Choice, prefixes.clauses[rows[done]].tolist(), paths)
            choices.update(zip(found, scores[done].tolist(), strict=True))
            states = network.advance(encoded, prefixes, states, branches)
            prefixes, scores = prefixes.extended(branches), scores[branches]

        def marginals(among: Indices) -> np.ndarray:
            return _log_sigmoid(network.marginals(encoded, Prefixes.of_each_variable(graph, among)))

        return Guesses(choices, needed, marginals)


class UniformGuesser:
    """The baseline: different choices at random, as many as the budget allows."""

    def __init__(self, seed: int) -> None:
        self.random = np.random.default_rng(seed)

    def guess(
        self, graph: Graph, samples: int, floor: float, noise: np.random.Generator | None
    ) -> Guesses:
        choices: dict[Choice, float] = {}
        sizes = zip(graph.option_counts.tolist(), graph.variable_counts.tolist(), strict=True)
        for clause, (options, variables) in enumerate(sizes):
            wanted = len(choices) + (min(samples, options**variables) if variables else 0)
            while len(choices) < wanted:
                drawn = self.random.integers(options, size=(wanted - len(choices), variables))
                for path in _tuples(drawn):
                    # Random merits, so that a cap on the total favours no clause.
                    choices[Choice(clause, path)] = -1e-3 * self.random.random()
        entries = graph.variable_counts * graph.option_counts
        return Guesses(
            choices, np.zeros(len(entries)), lambda among: np.zeros(entries[among].sum())
        )


def _tuples(rows: np.ndarray) -> list[tuple[int, ...]]:
    return list(map(tuple, rows.tolist()))


def _log_sigmoid(logits: np.ndarray) -> np.ndarray:
    result: np.ndarray = np.minimum(logits, 0) - np.log1p(np.exp(-np.abs(logits)))
    return result


def _best_of_each(groups: Indices, merit: np.ndarray, count: int) -> Indices:
    order = np.lexsort((-merit, groups))
    ranks = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return order[ranks < count]
