"""A library as a graph: an edge leads from each premise to the theorem whose proof needs it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import NamedTuple

from tqdm import tqdm

from instgen.bench.problems import find_problems
from instgen.clausify.clausifier import groups_of
from instgen.errors import UserError
from instgen.learning.corpus import Corpus
from instgen.logic.steps import Problem, Step
from instgen.search.runtime import deep_recursion
from instgen.tptp.reader import read_problem
from instgen.tptp.writer import show


class Formula(NamedTuple):
    """A node. Two formulas of one name that say different things are two nodes."""

    name: str
    text: str


class Premises(NamedTuple):
    needed: list[Formula]
    unneeded: list[Formula]


@dataclass(frozen=True)
class Counts:
    nodes: int
    edges: int
    roots: int  # that no proof uses
    leaves: int  # that rest on nothing


@dataclass(frozen=True)
class Library:
    theorems: dict[Formula, Premises]

    def needed(self, formula: Formula) -> list[Formula]:
        return self.theorems[formula].needed if formula in self.theorems else []

    def below(self, tops: Iterable[Formula]) -> set[Formula]:
        """These formulas, and all that their proofs rest on."""
        found = set(tops)
        waiting = list(found)
        while waiting:
            new = set(self.needed(waiting.pop())) - found
            found |= new
            waiting += new
        return found

    def roots(self) -> list[Formula]:
        used = {formula for premises in self.theorems.values() for formula in premises.needed}
        return sorted(self.theorems.keys() - used)

    def counts(self) -> Counts:
        degrees = [len(self.needed(formula)) for formula in self.below(self.theorems)]
        return Counts(len(degrees), sum(degrees), len(self.roots()), degrees.count(0))

    def split(self, test_share: float, seed: int) -> dict[str, "Library"]:
        """Draw test roots. Whatever another root rests on is for training, the rest for testing."""
        roots = self.roots()
        Random(seed).shuffle(roots)
        training = self.below(roots[round(test_share * len(roots)) :])
        return {
            name: Library({it: of for it, of in self.theorems.items() if (it in training) == side})
            for name, side in (("train", True), ("test", False))
        }


def read_library(sources: Sequence[Path]) -> Library:
    """From corpora, or from problems all of whose axioms are needed.

    A theorem's first proof counts, and the other axioms of all its problems are unneeded.
    """
    theorems: dict[Formula, Premises] = {}
    interned: dict[Formula, Formula] = {}

    def formula(step: Step) -> Formula:
        made = Formula(step.name, show(step.formula))
        return interned.setdefault(made, made)

    proofs = (proof for source in sources for proof in _proofs(source))
    with deep_recursion():
        for problem, needed in tqdm(proofs, desc="read", disable=None, leave=False):
            if len(problem.conjectures) == 1:
                axioms = {step: formula(step) for step in groups_of(problem)[1:]}
                used = list(dict.fromkeys(axioms[step] for step in axioms if step in needed))
                premises = theorems.setdefault(formula(problem.conjectures[0]), Premises(used, []))
                known = {*premises.needed, *premises.unneeded}
                premises.unneeded.extend(
                    dict.fromkeys(it for it in axioms.values() if it not in known)
                )
    if not theorems:
        raise UserError("none of these problems has exactly one conjecture")
    return Library(theorems)


def _proofs(source: Path) -> Iterator[tuple[Problem, set[Step]]]:
    if source.suffix.lower() != ".corpus":
        for file in find_problems(source):
            problem = read_problem(str(file))
            yield problem, set(problem.inputs)
        return
    corpus = Corpus([source])
    for name, proof in zip(corpus.files, corpus, strict=True):
        problem = read_problem(name)
        steps = groups_of(problem)
        used = {instance.clause.group for instance in proof.instances}
        if max(used, default=0) >= len(steps):
            raise UserError(f"{name} has changed since {source} was made")
        yield problem, {steps[group] for group in used}
