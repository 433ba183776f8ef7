"""Rounds of proving, learning from the proofs, and evaluating.

Every stage writes its own file in one folder and resumes by itself, so the whole does too.
"""

import os
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import geometric_mean

from gnn2rnn.settings import Settings
from instgen.bench.problems import find_problems
from instgen.bench.workers import Workers
from instgen.errors import UserError
from instgen.journal import Journal, require_unused
from instgen.learning.building import build_corpus
from instgen.learning.fitting import train
from instgen.learning.learner import Learner


@dataclass(frozen=True)
class Round:
    """Round 0 only evaluates the starting point."""

    number: int
    proofs: int  # trained on
    proved: int  # of the devel problems
    instances: float  # that those searches added, or their inferences: the geometric mean
    kept: bool


def learning_loop(
    sources: Sequence[Path],
    devel: Path,
    folder: Path,
    rounds: int = 3,
    start_from: Path | None = None,
    settings: Settings | None = None,
    time_limit: float = 1.0,
    jobs: Workers = 1,
    device: str | None = None,
    report: Callable[[Round], None] = lambda result: None,
    learner: Learner | None = None,
) -> list[Round]:
    """Leave in `folder/best.safetensors` the model that proves the most of `devel`.

    Among equals the one that needs the fewest instances wins. Having no model never does.
    """
    training = {file.resolve() for source in sources for file in find_problems(source)}
    if shared := training & {file.resolve() for file in find_problems(devel)}:
        raise UserError(f"{min(shared)} is both a training and a devel problem")
    start = start_from and str(start_from.resolve())
    learner = learner or Learner()
    run = {"devel": str(devel.resolve()), "from": start, "time_limit": time_limit}
    _claim(folder, run | learner.settings())
    prove = partial(build_corpus, time_limit=time_limit, jobs=jobs, learner=learner)
    history: list[Round] = []
    corpora: list[Path] = []
    best, model, best_merit, proofs = start_from, start_from, (0, 0.0), 0
    for number in range(rounds + 1):
        if number > 0:
            corpora.append(folder / f"round{number}.corpus")
            # A new seed finds other proofs of the same problems.
            proofs += len(prove(sources, corpora[-1], model=best, seed=number - 1))
            model = folder / f"round{number}.safetensors"
            train(corpora, model, settings, (), device, best, learner=learner)
        solved = prove([devel], folder / f"devel{number}.corpus", model=model)
        instances = geometric_mean([max(it, 1) for it in solved.tried] or [1])
        kept = best is None or number == 0 or (len(solved), -instances) > best_merit
        if kept:
            best, best_merit = model, (len(solved), -instances)
        history.append(Round(number, proofs, len(solved), instances, kept))
        report(history[-1])
    if best is not None:
        os.replace(shutil.copyfile(best, folder / "best.partial"), folder / "best.safetensors")
    return history


def _claim(folder: Path, run: dict[str, object]) -> None:
    """Rounds can be compared only if these settings stay the same."""
    journal = Journal(folder / "loop.jsonl", "instgen-loop", 1)
    if not journal.path.exists():
        require_unused(folder)
    with journal.appending() as append:
        earlier = list(journal.records())
        if not earlier:
            append(run)
        elif earlier != [run]:
            raise UserError(f"{folder} is from a loop with other settings: {earlier[0]}")
