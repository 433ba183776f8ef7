"""Guessing from one level to the next. A guess's score is the log of its probability."""

from collections.abc import Iterator, Sequence

import numpy as np

from gnn2rnn.decoding import Guesser, Guesses
from instgen.learning.encoding import Encoding
from instgen.learning.levels import State, deepen, options_of
from instgen.logic.clauses import Clause, Instance
from instgen.logic.effort import Effort
from instgen.logic.terms import Signature, Term
from instgen.search.result import GUESS

_MOST_OPEN = 300  # unfinished guesses that go on to the next level
_MOST_GROUND_SHOWN = 100


class Descent:
    """`known` are ground instances from an earlier descent. Their terms can be pointed at."""

    def __init__(
        self,
        guesser: Guesser,
        signature: Signature,
        clauses: list[Clause],
        known: list[Instance],
        effort: Effort,
        noise: np.random.Generator | None = None,
    ) -> None:
        self.guesser = guesser
        self.state = State(options_of(signature, clauses, True, known), clauses, True, known)
        self.effort = effort
        self.noise = noise
        self.scores = dict.fromkeys(known, 0.0)
        self.first: tuple[Encoding, Guesses] | None = None  # of level 0

    def levels(self, samples: Sequence[int], floor: float) -> Iterator[list[Instance]]:
        """Yield the new instances of each level, the likeliest first."""
        for count in samples:
            if not self.state.frontier:
                return
            guessed = self._guess(count, floor)
            yield guessed
            unfinished = [it for it in guessed if it.variable_count() > 0][:_MOST_OPEN]
            ground = [it for it in guessed if it.variable_count() == 0][:_MOST_GROUND_SHOWN]
            self.state = self.state.after(unfinished + ground)

    def ranked(self) -> dict[Instance, float]:
        """The known and the guessed instances, each once, the likeliest first."""
        distinct: dict[tuple[Clause, tuple[Term, ...]], Instance] = {}
        for instance in sorted(self.scores, key=self.scores.__getitem__, reverse=True):
            distinct.setdefault((instance.clause, instance.terms), instance)
        return {instance: self.scores[instance] for instance in distinct.values()}

    def _guess(self, count: int, floor: float) -> list[Instance]:
        frontier = self.state.frontier
        encoding = Encoding(self.state, self.effort)
        guesses = self.guesser.guess(encoding.graph, count, floor, self.noise)
        needed = guesses.needed.tolist()
        self.effort.check()
        if self.first is None:
            self.first = encoding, guesses
            inputs = len(self.state.clauses)
            self.scores.update(zip(frontier[inputs:], needed[inputs:], strict=True))
        scores: dict[Instance, float] = {}
        for choice, score in guesses.choices.items():
            parent = frontier[choice.clause]
            if parent in self.scores:
                score += self.scores[parent] - needed[choice.clause]
            if score >= floor:
                self.effort.spend(300)
                guess = deepen(parent, encoding.options(choice))
                guess.source, scores[guess] = GUESS, score
        self.scores.update(scores)
        return sorted(scores, key=scores.__getitem__, reverse=True)
