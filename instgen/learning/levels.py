"""Instances level by level: each level gives every variable one option.

An option is a head symbol over fresh variables, written f(X0, ..., Xn), or a ground term. Constants
are always options. With pointing, so is every other ground term of the input, which saves levels,
and of the known instances: ground ones that an earlier round of guessing or a search has found.
After level 0, so is any term that the state holds, with a fresh variable for each of its own, and
what it becomes when its open parts are completed by ground options.
"""

from __future__ import annotations

from itertools import islice, product
from typing import Final, final

from instgen.logic.clauses import Clause, Instance, some_constant, symbols_of
from instgen.logic.substitution import match, match_all
from instgen.logic.terms import FUNCTION, Signature, Symbol, Term, subterms, variable

_MOST_FURTHER_OPTIONS: Final = 120
_MOST_COMPLETIONS: Final = 60
_MOST_FOR_A_TERM: Final = 6


def head_option(symbol: Symbol) -> Term:
    return symbol.apply(tuple([variable(at) for at in range(symbol.arity)]))


def _with_fresh_variables(term: Term, used: list[Term]) -> Term:
    if term.free == 0:
        return term
    if term.var < 0:
        return term.symbol.apply(tuple([_with_fresh_variables(arg, used) for arg in term.args]))
    used.append(variable(len(used)))
    return used[-1]


def _completions(term: Term, ground: dict[Symbol, list[Term]]) -> list[Term]:
    """Ground instances of a term: those given, or else built from its arguments' completions."""
    if term.free == 0:
        return [term]
    given = [it for it in ground.get(term.symbol, []) if match(term, it, {})]
    if given or term.var >= 0:
        return given[:_MOST_FOR_A_TERM]
    return _composed(term, ground)


def _composed(term: Term, ground: dict[Symbol, list[Term]]) -> list[Term]:
    choices = product(*[_completions(arg, ground) for arg in term.args])
    return [term.symbol.apply(args) for args in islice(choices, _MOST_FOR_A_TERM)]


def options_of(
    signature: Signature, clauses: list[Clause], pointing: bool, known: list[Instance]
) -> list[Term]:
    """Each function symbol of the clauses, at least one constant, and what can be pointed at."""
    options = [head_option(symbol) for symbol in symbols_of(clauses) if symbol.kind == FUNCTION]
    options.append(some_constant(signature, clauses))
    if pointing:
        atoms = [atom for clause in clauses for atom in clause.atoms()]
        atoms += [literal.atom for instance in known for literal in instance.literals()]
        options += [term for term in subterms(atoms) if term.free == 0 and term.kind == FUNCTION]
    return list(dict.fromkeys(options))


def deepen(instance: Instance, options: list[Term]) -> Instance:
    used: list[Term] = []
    return instance.refined(tuple([_with_fresh_variables(option, used) for option in options]))


@final
class Labelled:
    """A ground instance as the options of each level, in the order of the variables."""

    def __init__(self, clause: Clause, levels: list[list[Term]]) -> None:
        self.clause = clause
        self.levels = levels

    def cut(self, level: int) -> Instance:
        instance = self.clause.itself()
        for options in self.levels[:level]:
            instance = deepen(instance, options)
        return instance


def label(instance: Instance, options: set[Term], plain_levels: int) -> Labelled:
    """The first `plain_levels` levels take head symbols even where they could point."""
    levels: list[list[Term]] = []
    terms = list(instance.terms)
    while terms:
        whole: set[Term] = options if len(levels) >= plain_levels else set()
        levels.append([term if term in whole else head_option(term.symbol) for term in terms])
        terms = [arg for term in terms if term not in whole for arg in term.args]
    return Labelled(instance.clause, levels)


@final
class State:
    """What the network sees. It chooses among `options` for the instances in `frontier`."""

    def __init__(
        self, options: list[Term], clauses: list[Clause], pointing: bool, known: list[Instance]
    ) -> None:
        self.options = self._first_options = options
        self.clauses = clauses
        self.pointing = pointing
        self.level = 0
        self.closed: list[Instance] = []
        self.frontier = [clause.itself() for clause in clauses] + known

    def after(self, instances: list[Instance]) -> State:
        """The next level: the input clauses, the ground instances so far, and these.

        The terms of the first of them are the first to become options.
        """
        state = State(self._first_options, self.clauses, self.pointing, [])
        state.level = self.level + 1
        state.closed = list(self.frontier if self.level == 0 else self.closed)
        state.frontier = []
        for instance in {(it.clause, it.terms): it for it in instances}.values():
            if instance.variable_count() > 0:
                state.frontier.append(instance)
            elif instance.terms:
                state.closed.append(instance)
        if self.pointing:
            state._add_options([it for it in instances if it.terms] + state.closed)
            state._add_completions()
        return state

    def _add_options(self, instances: list[Instance]) -> None:
        options = dict.fromkeys(self.options)
        most = len(options) + _MOST_FURTHER_OPTIONS
        for instance in instances:
            for term in subterms([literal.atom for literal in instance.literals()]):
                if term.kind == FUNCTION and len(options) < most:
                    options[_with_fresh_variables(term, [])] = None
            if len(options) == most:
                break
        self.options = list(options)

    def _add_completions(self) -> None:
        most = len(self.options) + _MOST_COMPLETIONS
        for _ in range(2):  # one completion can be a part of another
            ground: dict[Symbol, list[Term]] = {}
            for option in self.options:
                if option.free == 0:
                    ground.setdefault(option.symbol, []).append(option)
            options = dict.fromkeys(self.options)
            for option in self.options:
                if option.free != 0 and len(options) < most:
                    options.update(dict.fromkeys(_composed(option, ground)))
            self.options = list(options)

    def closest_option(self, value: Term) -> Term:
        """The option that gives the most symbols of this ground term."""
        closest, most = value, 0
        for option in self.options:
            if option.symbol is value.symbol and match(option, value, {}):
                symbols = option.size - option.free.bit_count()
                if symbols > most:
                    closest, most = option, symbols
        return closest


@final
class Proof:
    """A problem's clauses, with the ground instances that refute them."""

    def __init__(
        self,
        signature: Signature,
        clauses: list[Clause],
        instances: list[Instance],
        pointing: bool = False,
        known: list[Instance] | None = None,
        plain_levels: int = 0,
    ) -> None:
        self.signature = signature
        self.clauses = clauses
        self.instances = instances
        self.pointing = pointing
        self.known = known or []
        options = options_of(signature, clauses, pointing, self.known)
        available = set(options)
        self.used = [label(instance, available, plain_levels) for instance in instances]
        chosen = [option for it in self.used for level in it.levels for option in level]
        self.options = list(dict.fromkeys(options + chosen))
        self.depth = max([len(labelled.levels) for labelled in self.used], default=0)

    def state(self, level: int, useless: list[Labelled]) -> State:
        state = State(self.options, self.clauses, self.pointing, self.known)
        for reached in range(1, level + 1):
            deep_enough = [it for it in self.used + useless if len(it.levels) >= reached]
            state = state.after([labelled.cut(reached) for labelled in deep_enough])
        return state

    def targets(self, state: State) -> set[tuple[int, tuple[Term, ...]]]:
        """Each next choice of the proof: a place in the frontier, and its options.

        At level 0 a ground clause or known instance that the proof uses is a choice of no options.
        """
        places = {(it.clause, it.terms): place for place, it in enumerate(state.frontier)}
        found: set[tuple[int, tuple[Term, ...]]] = set()
        for labelled, instance in zip(self.used, self.instances, strict=True):
            if state.level < len(labelled.levels):
                cut = labelled.cut(state.level)
                values: dict[Term, Term] = {}
                match_all(cut.terms, instance.terms, values)
                options = [state.closest_option(values[variable(at)]) for at in range(len(values))]
                found.add((places[cut.clause, cut.terms], tuple(options)))
            if (instance.clause, instance.terms) in places:
                found.add((places[instance.clause, instance.terms], ()))
        return found
