"""Guess-and-SAT: instances from the network alone, level by level, handed to the ground solver."""

from collections.abc import Iterator, Sequence

import numpy as np

from gnn2rnn.decoding import Guesser, UniformGuesser
from instgen.ground.solver import GroundSolver
from instgen.learning.encoding import Encoding
from instgen.learning.levels import State, deepen, options_of
from instgen.logic.clauses import Clause, Instance, some_constant
from instgen.logic.effort import Effort
from instgen.logic.terms import Signature, Term
from instgen.search.engine import Answer, Engine
from instgen.search.guidance import Advice
from instgen.search.refute import certificate_of
from instgen.search.task import FORMULAS_TO_ADVISE_ON, Task

_DEFAULT_SAMPLES = (25, 5, 5, 5, 5, 5)
_FLOOR = -12.0  # the log-probability under which a guess is not worth making
_MOST_OPEN = 300  # unfinished guesses that go on to the next level
_MOST_GROUND_SHOWN = 100
_MOST_SYMBOLS_TO_ADVISE_ON = 20_000
_SEED_SAMPLES = (4, 2, 2)
_SEED_FLOOR = -3.0


class Levels:
    """Guesses from one level to the next. A guess's score is the log of its probability."""

    def __init__(
        self, guesser: Guesser, state: State, effort: Effort, noise: np.random.Generator | None
    ) -> None:
        self.guesser = guesser
        self.state = state
        self.effort = effort
        self.noise = noise
        self.surprise: dict[Clause, float] = {}
        self._scores: dict[Instance, float] = {}

    def descend(self, samples: Sequence[int], floor: float) -> Iterator[list[Instance]]:
        """Yield the new instances of each level, the likeliest first."""
        for count in samples:
            if not self.state.frontier:
                return
            guessed = self._guess(count, floor)
            yield guessed
            unfinished = [it for it in guessed if it.variable_count() > 0][:_MOST_OPEN]
            ground = [it for it in guessed if it.variable_count() == 0][:_MOST_GROUND_SHOWN]
            self.state = self.state.after(unfinished + ground)

    def _guess(self, count: int, floor: float) -> list[Instance]:
        frontier = self.state.frontier
        encoding = Encoding(self.state, self.effort)
        choices, needed = self.guesser.guess(encoding.graph, count, floor, self.noise)
        self.effort.check()
        if self.state.level == 0:
            self.surprise = {
                it.clause: -float(log) for it, log in zip(frontier, needed, strict=True)
            }
        scores: dict[Instance, float] = {}
        for choice, score in choices.items():
            parent = frontier[choice.clause]
            if parent in self._scores:
                score += self._scores[parent] - float(needed[choice.clause])
            if score >= floor:
                self.effort.spend(300)
                scores[deepen(parent, encoding.options(choice))] = score
        self._scores = scores
        return sorted(scores, key=scores.__getitem__, reverse=True)


class GuessAndSat(Engine):
    """Variables left in a guess are abstracted to one constant. Without `samples`, further rounds
    of sampled guesses follow the first for as long as time allows."""

    def __init__(
        self, task: Task, guesser: Guesser | None, samples: Sequence[int] | None, seed: int
    ) -> None:
        super().__init__()
        self.effort = task.effort
        self.guesser = guesser or UniformGuesser(seed)
        self.samples = samples
        self.seed = seed
        self.clauses = task.selected(FORMULAS_TO_ADVISE_ON)
        self.start = _input_state(task.signature, self.clauses)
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
                self.instance_count += 1
        if self.solver.solve():
            return None
        return certificate_of(self.solver, list(self.added.values()), self.filler)

    def _batches(self) -> Iterator[list[Instance]]:
        yield [clause.itself() for clause in self.clauses if clause.variable_count == 0]
        random = np.random.default_rng(self.seed)
        noise = random if self.seed else None
        while any(clause.variable_count for clause in self.clauses):
            levels = Levels(self.guesser, self.start, self.effort, noise)
            yield from levels.descend(self.samples or _DEFAULT_SAMPLES, _FLOOR)
            if self.samples is not None:
                return
            noise = random


def advise(guesser: Guesser, signature: Signature, clauses: list[Clause], effort: Effort) -> Advice:
    """How likely each clause is to be needed, and the few likeliest instances."""
    if sum(atom.size for it in clauses for atom in it.atoms()) > _MOST_SYMBOLS_TO_ADVISE_ON:
        return Advice({}, [])
    levels = Levels(guesser, _input_state(signature, clauses), effort, None)
    guesses = [it for level in levels.descend(_SEED_SAMPLES, _SEED_FLOOR) for it in level]
    return Advice(levels.surprise, guesses)


def _input_state(signature: Signature, clauses: list[Clause]) -> State:
    return State(options_of(signature, clauses, True, []), clauses, True, [])
