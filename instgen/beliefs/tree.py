"""Hintikka trees (Huang): exact weights on the refinement tree, and the beliefs that they give."""

from collections.abc import Callable
from fractions import Fraction
from math import sqrt

import numpy as np

from instgen.beliefs.constituents import TOP, Kind, connected, needed_by
from instgen.beliefs.refinement import Refinement
from instgen.errors import UserError
from instgen.logic.terms import EXISTS, FORALL, Term


class HintikkaTree:
    """Children share their parent's weight in proportion to whole numbers, their odds.

    `prior` gives the odds for a level's constituents. They are at least 1, so only `refute` can
    bring a weight to 0. Without it the tree is uninformative: children share alike.
    """

    def __init__(
        self, refinement: Refinement, prior: Callable[[int], np.ndarray] | None = None
    ) -> None:
        self.refinement = refinement
        self.filtration = refinement.filtration
        self.odds = [
            np.maximum(prior(depth), 1).astype(np.int64) if prior else np.ones(len(level), np.int64)
            for depth, level in enumerate(refinement.levels)
        ]
        for parent, children in refinement.children.items():
            if not children:
                self.refute(parent)

    def child_odds(self, parent: Kind) -> np.ndarray:
        """A view of the odds of its children."""
        return self.odds[parent.depth + 1][self.refinement.spans[parent]]

    def weight(self, constituent: Kind) -> Fraction:
        if constituent == TOP:
            return Fraction(1)
        place, parent = self.refinement.places.get(constituent), constituent.parent()
        if place is None or not (odds := int(self.odds[constituent.depth][place])):
            return Fraction(0)
        return self.weight(parent) * Fraction(odds, int(self.child_odds(parent).sum()))

    def refute(self, constituent: Kind) -> None:
        """Renormalise: its weight goes to what is left under the nearest ancestor that has any."""
        if constituent == TOP:
            raise UserError("every constituent has been refuted, which cannot be right")
        if (place := self.refinement.places.get(constituent)) is not None:
            self.odds[constituent.depth][place] = 0
            if not self.child_odds(constituent.parent()).any():
                self.refute(constituent.parent())

    def refute_all(self, is_inconsistent: Callable[[Kind], bool]) -> None:
        for level, odds in zip(self.refinement.levels[1:], self.odds[1:], strict=True):
            for place in np.flatnonzero(odds):
                if is_inconsistent(level[place]):
                    self.refute(level[place])

    def normal_form(self, sentence: Term) -> np.ndarray:
        """For each of the deepest constituents, whether it is in the sentence's normal form."""
        needed = needed_by(sentence)
        if needed.depth > self.filtration.depth or not needed.atoms <= self.filtration.atoms:
            raise UserError(f'a sentence needs depth {needed.depth} and --observe "{needed}"')
        return self._truths(sentence)

    def _truths(self, sentence: Term) -> np.ndarray:
        kinds, exists = self.refinement.table(self.filtration.depth)
        if sentence.kind < FORALL:
            truths = connected(sentence.kind, list(map(self._truths, sentence.args)))
            return np.broadcast_to(truths, len(exists))
        var, body = sentence.args
        holds = np.array([self.filtration.holds(body, (TOP, it), (var,)) for it in kinds], bool)
        witnessed = np.asarray(exists[:, holds == (sentence.kind == EXISTS)].any(1))
        return witnessed if sentence.kind == EXISTS else ~witnessed

    def measure(self, chosen: np.ndarray) -> Fraction:
        """The weight of some of the deepest constituents together."""
        if self.filtration.depth == 0:
            return Fraction(int(chosen[0]))
        total = Fraction(0)
        for parent in self.refinement.levels[-2]:
            odds = self.child_odds(parent)
            if part := int(odds[chosen[self.refinement.spans[parent]]].sum()):
                total += self.weight(parent) * Fraction(part, int(odds.sum()))
        return total

    def belief(self, sentence: Term) -> Fraction:
        return self.measure(self.normal_form(sentence))

    def weights(self, depth: int = -1) -> np.ndarray:
        """Of the constituents of one depth, by default the deepest; rounded."""
        weights = np.ones(1)
        for parents in self.refinement.levels[:depth]:
            shares = [(odds := self.child_odds(it)) / max(odds.sum(), 1) for it in parents]
            weights = np.concatenate([it * own for it, own in zip(weights, shares, strict=True)])
        return weights

    def embedding(self, sentence: Term) -> np.ndarray:
        """Its coordinates in the Hilbert space, whose basis is the deepest constituents."""
        coordinates: np.ndarray = self.normal_form(sentence) * np.sqrt(self.weights())
        return coordinates

    def inner_product(self, one: Term, other: Term) -> Fraction:
        return self.measure(self.normal_form(one) & self.normal_form(other))

    def conditional(self, sentence: Term, given: Term) -> Fraction | None:
        """None if what is given is not believed at all."""
        belief = self.belief(given)
        return self.inner_product(sentence, given) / belief if belief else None

    def correlation(self, one: Term, other: Term) -> float | None:
        """None if either is certain."""
        first, second = self.belief(one), self.belief(other)
        spread = first * (1 - first) * second * (1 - second)
        return (self.inner_product(one, other) - first * second) / sqrt(spread) if spread else None
