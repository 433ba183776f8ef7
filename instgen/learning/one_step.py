"""Whether one level of guesses is enough, once constants fill the variables that remain."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice, product

from instgen.ground.solver import GroundSolver
from instgen.learning.levels import Proof, State
from instgen.logic.clauses import Instance, some_constant, symbols_of
from instgen.logic.effort import Effort
from instgen.logic.terms import FUNCTION, Term

_MOST_INSTANCES = 10_000
_MOST_FOR_A_GUESS = 256
_SOLVER_SECONDS = 1


def is_refuted_by_constants(proof: Proof, state: State, guesses: Iterable[Instance]) -> bool:
    """The guesses come likeliest first, as the cap cuts off the last."""
    symbols = symbols_of(sorted(proof.clauses, key=lambda clause: not clause.goal))
    constants = [it.apply(()) for it in symbols if it.kind == FUNCTION and it.arity == 0]
    constants = constants or [some_constant(proof.signature, [])]
    given = [it for it in state.closed + state.frontier if it.variable_count() == 0]
    grounded = chain.from_iterable(_groundings(guess, constants) for guess in guesses)
    instances = chain(given, islice(grounded, _MOST_INSTANCES))
    solver = GroundSolver(proof.signature, Effort(_SOLVER_SECONDS))
    try:
        while batch := list(islice(instances, 500 + len(solver.clauses))):
            for instance in batch:
                solver.add(instance.literals())
            if not solver.solve():
                return True
    except TimeoutError:
        pass
    return False


def _groundings(guess: Instance, constants: list[Term]) -> Iterator[Instance]:
    """With as many of the first constants as the cap for one guess allows."""
    holes = guess.variable_count()
    usable = int((_MOST_FOR_A_GUESS + 0.5) ** (1 / max(holes, 1)))
    return map(guess.refined, product(constants[:usable], repeat=holes))
