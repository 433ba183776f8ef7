"""Instances level by level: each level gives every variable a head symbol over fresh variables."""

from typing import final

from instgen.logic.clauses import Clause, Instance, some_constant, symbols_of
from instgen.logic.terms import FUNCTION, Signature, Symbol, Term, variable


@final
class Labelled:
    """A ground instance as the head symbols of each level, in the order of the variables."""

    def __init__(self, clause: Clause, levels: list[list[Symbol]]) -> None:
        self.clause = clause
        self.levels = levels

    def cut(self, level: int) -> Instance:
        instance = self.clause.itself()
        for heads in self.levels[:level]:
            instance = deepen(instance, heads)
        return instance


def label(instance: Instance) -> Labelled:
    levels = []
    terms = list(instance.terms)
    while terms:
        levels.append([term.symbol for term in terms])
        terms = [arg for term in terms for arg in term.args]
    return Labelled(instance.clause, levels)


def deepen(instance: Instance, heads: list[Symbol]) -> Instance:
    images: list[Term] = []
    used = 0
    for head in heads:
        images.append(head.apply(tuple([variable(used + at) for at in range(head.arity)])))
        used += head.arity
    return instance.refined(tuple(images))


@final
class State:
    """What the network sees. It chooses among `functions` for the instances in `frontier`."""

    def __init__(
        self, functions: list[Symbol], closed: list[Instance], frontier: list[Instance], level: int
    ) -> None:
        self.functions = functions
        self.closed = closed
        self.frontier = frontier
        self.level = level

    def after(self, instances: list[Instance]) -> "State":
        """The next level: the input clauses, and these instances of them."""
        closed = self.closed + self.frontier if self.level == 0 else list(self.closed)
        frontier = []
        for instance in {(it.clause, it.terms): it for it in instances}.values():
            if instance.variable_count() > 0:
                frontier.append(instance)
            elif instance.terms:
                closed.append(instance)
        return State(self.functions, closed, frontier, self.level + 1)


def functions_of(signature: Signature, clauses: list[Clause]) -> list[Symbol]:
    """The function symbols of the clauses, among them at least one constant."""
    functions = [symbol for symbol in symbols_of(clauses) if symbol.kind == FUNCTION]
    return list(dict.fromkeys([*functions, some_constant(signature, clauses).symbol]))


def input_state(functions: list[Symbol], clauses: list[Clause]) -> State:
    return State(functions, [], [clause.itself() for clause in clauses], 0)


@final
class Proof:
    """A problem's clauses, with the instances that refute them."""

    def __init__(self, signature: Signature, clauses: list[Clause], used: list[Labelled]) -> None:
        self.signature = signature
        self.clauses = clauses
        self.used = used
        heads = [head for labelled in used for level in labelled.levels for head in level]
        self.functions = list(dict.fromkeys([*functions_of(signature, clauses), *heads]))
        self.depth = max([len(labelled.levels) for labelled in used], default=0)

    def state(self, level: int, useless: list[Labelled]) -> State:
        state = input_state(self.functions, self.clauses)
        for reached in range(1, level + 1):
            deep_enough = [it for it in self.used + useless if len(it.levels) >= reached]
            state = state.after([labelled.cut(reached) for labelled in deep_enough])
        return state

    def targets(self, state: State) -> set[tuple[int, tuple[Symbol, ...]]]:
        """Each next choice of the proof: a place in the frontier, and its head symbols.

        At level 0 a ground clause that the proof uses is a choice of no symbols.
        """
        places = {(it.clause, it.terms): place for place, it in enumerate(state.frontier)}
        found: set[tuple[int, tuple[Symbol, ...]]] = set()
        for labelled in self.used:
            if state.level < max(len(labelled.levels), 1):
                place = places[labelled.clause, labelled.cut(state.level).terms]
                found.add((place, tuple(labelled.levels[state.level]) if labelled.levels else ()))
        return found
