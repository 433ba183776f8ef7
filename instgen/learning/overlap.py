"""Overlap: how many of the proofs' instances a model guesses, level by level."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

from tqdm import tqdm

from gnn2rnn.decoding import Guesser, UniformGuesser
from instgen.errors import UserError
from instgen.learning.corpus import Corpus
from instgen.learning.encoding import Encoding
from instgen.learning.guide import SHIPPED, load_model
from instgen.learning.levels import Proof, deepen, head_option
from instgen.learning.one_step import is_refuted_by_constants
from instgen.logic.effort import Effort
from instgen.search.runtime import deep_recursion, proving_runtime

_FORMAT = "instgen-overlap"
_VERSION = 1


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
    one_step: list[float]  # by level: the share of problems that the samples refute, if asked for


@dataclass(frozen=True)
class OverlapReport:
    samples: int
    pointing: bool
    model: Overlap
    random: Overlap
    format: str = _FORMAT
    version: int = _VERSION

    def table(self) -> list[list[str]]:
        model, random = self.model, self.random
        rows = [["level", "problems", "overlap", "random", "all guessed", "random"]]
        names = [*map(str, range(len(model.levels))), "all"]
        shares = [[*it.levels, it.coverage] for it in (model, random)]
        for name, ours, chance in zip(names, *shares, strict=True):
            figures = (ours.mean, chance.mean, ours.full, chance.full)
            rows.append([name, str(ours.problems), *(f"{it:.1%}" for it in figures)])
        for title, guesser in (("one step", model), ("random", random)):
            if guesser.one_step:
                cells = [title, *(f"{it:.1%}" for it in guesser.one_step), ""]
                rows = [[*row, cell] for row, cell in zip(rows, cells, strict=True)]
        return rows


def read_overlap(path: Path) -> OverlapReport:
    """A report saved as JSON."""
    try:
        saved = json.loads(path.read_bytes())
        if (saved["format"], saved["version"]) != (_FORMAT, _VERSION):
            raise ValueError
        model, random = (
            Overlap(
                [Share(**level) for level in it["levels"]], Share(**it["coverage"]), it["one_step"]
            )
            for it in (saved["model"], saved["random"])
        )
        return OverlapReport(saved["samples"], saved["pointing"], model, random)
    except (ValueError, KeyError, TypeError):
        raise UserError(f"{path} is not an {_FORMAT} file of version {_VERSION}") from None


class _Outcome(NamedTuple):
    """Of one guesser at one level of one proof."""

    guessed: int
    wanted: int
    refuted: bool | None


def overlap(
    corpora: Sequence[Path],
    model: str | Path = SHIPPED,
    samples: int = 25,
    seed: int = 0,
    pointing: bool = False,
    one_step: bool = False,
) -> OverlapReport:
    """At each level of each proof, guess `samples` instances a clause from its state there.

    With `pointing` a guess may give a variable a whole ground term; its head is what counts.
    """
    guessers = [load_model(model).guesser(), UniformGuesser(seed)]
    with deep_recursion():
        outcomes = [
            [_try(proof, at, guessers, samples, pointing, one_step) for at in range(proof.depth)]
            for proof in tqdm(Corpus(corpora), desc="overlap", disable=None, leave=False)
            if proof.depth > 0
        ]
    if not outcomes:
        raise UserError("no proof here instantiates a variable")
    ours, random = (_summary([[level[at] for level in it] for it in outcomes]) for at in (0, 1))
    return OverlapReport(samples, pointing, ours, random)


def _try(
    proof: Proof, level: int, guessers: list[Guesser], samples: int, pointing: bool, one_step: bool
) -> list[_Outcome]:
    wanted = {(place, heads) for place, heads in proof.targets(proof.state(level, [])) if heads}
    view = Proof(proof.signature, proof.clauses, proof.instances, pointing, [], level)
    state = view.state(level, [])
    encoding = Encoding(state, Effort())

    def outcome(guesser: Guesser) -> _Outcome:
        scores = guesser.guess(encoding.graph, samples, -inf, None).choices
        ranked = sorted(scores, key=scores.__getitem__, reverse=True)
        guesses = [(choice.clause, encoding.options(choice)) for choice in ranked]
        heads = {(at, tuple(head_option(it.symbol) for it in options)) for at, options in guesses}
        refuted = None
        if one_step:
            deepened = (deepen(state.frontier[at], options) for at, options in guesses)
            with proving_runtime():
                refuted = is_refuted_by_constants(proof, state, deepened)
        return _Outcome(len(wanted & heads), len(wanted), refuted)

    return list(map(outcome, guessers))


def _summary(proofs: Sequence[list[_Outcome]]) -> Overlap:
    levels = [
        [proof[level] for proof in proofs if level < len(proof)]
        for level in range(max(map(len, proofs)))
    ]
    return Overlap(
        [Share.of([it.guessed / it.wanted for it in level]) for level in levels],
        Share.of([sum(it.guessed for it in p) / sum(it.wanted for it in p) for p in proofs]),
        [
            fmean(bool(it.refuted) for it in level)
            for level in levels
            if level[0].refuted is not None
        ],
    )
