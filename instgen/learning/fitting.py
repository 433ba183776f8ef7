"""Training gnn2rnn on corpora."""

import gc
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import torch

from gnn2rnn import training
from gnn2rnn.checkpoint import CheckpointError
from gnn2rnn.loading import Examples
from gnn2rnn.settings import Settings
from gnn2rnn.training import Epoch
from instgen.errors import UserError
from instgen.learning.corpus import Corpus
from instgen.learning.datasets import theorem_of
from instgen.learning.learner import Learner
from instgen.search.runtime import deep_recursion

Item = TypeVar("Item")

_ONE_IN = 20  # of the theorems validate, where no corpus is given for that


def train(
    corpora: Sequence[Path],
    out: Path,
    settings: Settings | None = None,
    validation: Sequence[Path] = (),
    device: str | None = None,
    start_from: Path | None = None,
    report: Callable[[Epoch], None] = lambda epoch: None,
    learner: Learner | None = None,
) -> list[Epoch]:
    """Fit a model and write it to `out`. The same call resumes a run that was stopped."""
    learner = learner or Learner()
    settings = settings or Settings(learner.architecture())
    corpus = held = Corpus(corpora)
    fitted = learner.worth_learning(corpus)
    if validation:
        held = Corpus(validation)
        checked = learner.worth_learning(held)
    else:
        fitted, checked = held_out(fitted, corpus.names.__getitem__)
    examples = learner.examples(corpus, fitted, settings.seed), learner.examples(held, checked, 0)
    return fit(*examples, out, settings, device, start_from, report)


def held_out(items: list[Item], name: Callable[[Item], str]) -> tuple[list[Item], list[Item]]:
    """Those to fit, and those to validate on, by the theorems that their names stand for."""
    items = sorted(items, key=lambda item: zlib.crc32(theorem_of(name(item)).encode()))
    cut = max(len(items) // _ONE_IN, 1)
    return items[cut:], items[:cut]


def fit(
    fitted: Examples[Any],
    checked: Examples[Any],
    out: Path,
    settings: Settings,
    device: str | None,
    start_from: Path | None,
    report: Callable[[Epoch], None],
    tables: Mapping[str, np.ndarray] | None = None,
) -> list[Epoch]:
    if device == "cuda" and not torch.cuda.is_available():
        raise UserError("this build of torch sees no CUDA device")
    device = device or ("cuda" if torch.cuda.is_available() else "cpu")
    if not len(fitted) or not len(checked):
        raise UserError("training needs at least one proof to fit and one to validate on")
    try:
        with deep_recursion(), rare_collections():
            return training.train(
                fitted, checked, out, settings, device, start_from, report, tables
            )
    except CheckpointError as error:
        raise UserError(str(error)) from None


@contextmanager
def rare_collections() -> Iterator[None]:
    """Terms are cyclic, so the collector must run; each full pass walks all of torch, though."""
    thresholds = gc.get_threshold()
    gc.set_threshold(100_000)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
