"""Overlap: how many of the proofs' instances a model guesses, level by level."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from pathlib import Path
from statistics import fmean, median

from tqdm import tqdm

from gnn2rnn.decoding import Guesser, UniformGuesser
from instgen.errors import UserError
from instgen.learning.corpus import Corpus
from instgen.learning.encoding import Encoding
from instgen.learning.guide import SHIPPED, ModelGuide
from instgen.learning.levels import Proof
from instgen.logic.effort import Effort
from instgen.search.verdict import deep_recursion


@dataclass(frozen=True)
class Share:
    """A share of instances guessed, over problems."""

    problems: int
    mean: float
    median: float
    full: float  # the share of the problems where it is all of them
    values: list[float]

    @staticmethod
    def of(values: list[float]) -> "Share":
        return Share(
            len(values), fmean(values), median(values), fmean(it == 1 for it in values), values
        )


@dataclass(frozen=True)
class Overlap:
    levels: list[Share]
    coverage: Share  # all levels of a proof together


@dataclass(frozen=True)
class OverlapReport:
    samples: int
    model: Overlap
    random: Overlap


def overlap(
    corpora: Sequence[Path], model: str | Path = SHIPPED, samples: int = 25, seed: int = 0
) -> OverlapReport:
    """At each level of each proof, guess `samples` instances a clause from its state there."""
    guessers = [ModelGuide(str(model)).guesser(), UniformGuesser(seed)]
    with deep_recursion():
        counts = [
            _hits(proof, guessers, samples)
            for proof in tqdm(Corpus(corpora), desc="overlap", disable=None, leave=False)
            if proof.depth > 0
        ]
    if not counts:
        raise UserError("no proof here instantiates a variable")
    return OverlapReport(samples, *(_summary(each) for each in zip(*counts, strict=True)))


def _hits(proof: Proof, guessers: list[Guesser], samples: int) -> list[list[tuple[int, int]]]:
    """For each guesser and level, how many instances were guessed and how many there are."""
    hits: list[list[tuple[int, int]]] = [[] for _ in guessers]
    for level in range(proof.depth):
        state = proof.state(level, [])
        encoding = Encoding(state, Effort())
        wanted = {choice for choice in encoding.choices(proof.targets(state)) if choice.options}
        for guesser, found in zip(guessers, hits, strict=True):
            guessed = guesser.guess(encoding.graph, samples, -inf, None).choices
            found.append((len(wanted & guessed.keys()), len(wanted)))
    return hits


def _summary(proofs: Sequence[list[tuple[int, int]]]) -> Overlap:
    levels = [
        Share.of([proof[level][0] / proof[level][1] for proof in proofs if level < len(proof)])
        for level in range(max(map(len, proofs)))
    ]
    totals = [[sum(column) for column in zip(*proof, strict=True)] for proof in proofs]
    return Overlap(levels, Share.of([found / wanted for found, wanted in totals]))
