"""Conjecturing as model selection. A conjecture is a set D of n of the N constituents, scored

    c(n) * belief(D) * entropy(the weights in D, and the rest as one) / log(n + 1)

The concave c(n) is the root of n (N + 1 - n), scaled to at most 1: a conjecture should allow
enough, and exclude enough.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations, islice, permutations, product

import numpy as np

from instgen.beliefs.constituents import Filtration
from instgen.beliefs.oracle import SECONDS, sentence, validity, verdict
from instgen.beliefs.tree import HintikkaTree

_MOST_CANDIDATES = 4_000


@dataclass(frozen=True)
class Conjecture:
    formula: str
    score: float
    belief: float
    status: str  # proved, disproved or open


def _information(weights: np.ndarray) -> np.ndarray:
    terms: np.ndarray = -weights * np.log(np.maximum(weights, 1e-300))
    return terms


def _scores(
    sizes: np.ndarray, beliefs: np.ndarray, information: np.ndarray, total: int
) -> np.ndarray:
    concave = 2 * np.sqrt(sizes * (total + 1.0 - sizes)) / (total + 1)
    entropy = information + _information(np.maximum(1 - beliefs, 0))
    scores: np.ndarray = concave * beliefs * entropy / np.log(np.maximum(sizes, 1) + 1)
    return scores


def best_subset(weights: np.ndarray) -> np.ndarray:
    """Bottom-up: the places of the best conjecture among those made of the heaviest weights."""
    order = np.argsort(-weights, kind="stable")[: np.count_nonzero(weights)]
    shares = weights[order] / weights.sum()
    sizes = np.arange(1, len(order) + 1)
    scores = _scores(sizes, np.cumsum(shares), np.cumsum(_information(shares)), len(weights))
    return order[: scores.argmax() + 1]


def conjectures(
    tree: HintikkaTree,
    candidates: Iterable[str] | None = None,
    count: int = 10,
    seconds: float = SECONDS,
) -> list[Conjecture]:
    """Top-down: the best of some sentences. Of those with one normal form, the first counts."""
    if candidates is None:
        candidates = islice(short_sentences(tree.filtration), _MOST_CANDIDATES)
    weights = tree.weights()
    information = _information(weights)
    scored: dict[bytes, tuple[float, float, str]] = {}
    for formula in candidates:
        chosen = tree.normal_form(sentence(formula))
        if (key := np.packbits(chosen).tobytes()) not in scored:
            belief = weights @ chosen
            score = _scores(chosen.sum(), belief, information @ chosen, len(weights))
            scored[key] = float(score), float(belief), formula
    best = sorted(scored.values(), key=lambda it: -it[0])[:count]
    return [
        Conjecture(formula, score, belief, verdict(validity(formula, seconds)))
        for score, belief, formula in best
    ]


def short_sentences(filtration: Filtration) -> Iterator[str]:
    """Prenex sentences of one literal, then of two, then implications between two of one."""
    literals = [
        (max(places), f"{sign}{name}({','.join(f'X{it}' for it in places)})")
        for atoms in filtration.levels
        for name, places in atoms
        for sign in ("", "~ ")
    ]

    def quantified(depth: int, matrix: str) -> list[str]:
        return [
            "".join(f"{it} [X{at}] : " for at, it in enumerate(prefix, 1)) + matrix
            for prefix in product("!?", repeat=depth)
        ]

    simple = [it for literal in literals for it in quantified(*literal)]
    yield from simple
    for (_, one), (depth, other) in combinations(literals, 2):
        for connective in "|&":
            yield from quantified(depth, f"({one} {connective} {other})")
    for one, other in permutations(simple, 2):
        yield f"({one}) => ({other})"
