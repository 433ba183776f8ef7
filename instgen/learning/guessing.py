"""Guess-and-SAT: instances from the network alone, level by level, handed to the ground solver."""

from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np

from gnn2rnn.decoding import Guesser, UniformGuesser
from instgen.ground.solver import GroundSolver
from instgen.learning.capacity import fits_the_network
from instgen.learning.descent import Descent
from instgen.logic.clauses import Clause, Instance, some_constant
from instgen.logic.terms import Term
from instgen.search.engine import Answer, Engine
from instgen.search.refute import certificate_of
from instgen.search.task import Task
from instgen.tptp.szs import ProblemError, Status

_FLOOR = -16.0  # the log-probability under which a guess is not worth making
_ROUND_SAMPLES = (25, 4)
_ROUND_FLOOR = -7.0
_ROUNDS_PER_CHAIN = 6
_MOST_KNOWN = 50


class GuessAndSat(Engine):
    """Variables left in a guess are abstracted to one constant.

    With `samples` there is one descent through the levels. Without, chains of descents go on for
    as long as time allows, each descent knowing the likeliest instances of the one before.
    """

    def __init__(
        self, task: Task, guesser: Guesser | None, samples: Sequence[int] | None, seed: int
    ) -> None:
        super().__init__()
        self.effort = task.effort
        self.signature = task.signature
        self.guesser = guesser or UniformGuesser(seed)
        self.samples = samples
        self.seed = seed
        self.clauses = task.selected()
        self.filler = some_constant(task.signature, self.clauses)
        self.solver = GroundSolver(task.signature, task.effort)
        self.added: dict[tuple[Clause, tuple[Term, ...]], Instance] = {}
        self.batches = self._batches()

    def step(self) -> Answer | None:
        self.effort.check()
        batch = next(self.batches, None)
        self.exhausted = batch is None
        for guess in batch or []:
            instance = guess.filled(self.filler)
            if self.added.setdefault((instance.clause, instance.terms), instance) is instance:
                self.solver.add(instance.literals())
                self.instance_count += bool(instance.terms)
        if self.solver.solve():
            return None
        return certificate_of(self.solver, list(self.added.values()), self.filler)

    def _batches(self) -> Iterator[list[Instance]]:
        yield [clause.itself() for clause in self.clauses if clause.variable_count == 0]
        if not any(clause.variable_count for clause in self.clauses):
            return
        if not fits_the_network(self.clauses):
            raise ProblemError("the problem is too large for the network alone", Status.GAVE_UP)
        random = np.random.default_rng(self.seed)
        if self.samples is not None:
            yield from self._descent([], random if self.seed else None).levels(self.samples, _FLOOR)
            return
        for chain in count():
            noise = random if chain or self.seed else None
            known: list[Instance] = []
            for _ in range(_ROUNDS_PER_CHAIN):
                descent = self._descent(known, noise)
                yield from descent.levels(_ROUND_SAMPLES, _ROUND_FLOOR)
                scores = {
                    instance: score + (0 if noise is None else noise.gumbel())
                    for instance, score in descent.ranked().items()
                    if instance.variable_count() == 0
                }
                known = sorted(scores, key=scores.__getitem__, reverse=True)[:_MOST_KNOWN]

    def _descent(self, known: list[Instance], noise: np.random.Generator | None) -> Descent:
        return Descent(self.guesser, self.signature, self.clauses, known, self.effort, noise)
