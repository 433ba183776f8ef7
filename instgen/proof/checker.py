"""The trusted kernel: verifies a derivation of false from a problem, step by step.

It shares the term data structure with the prover, and no code of the clausifier or the search.
"""

from typing import final

from instgen.errors import UserError
from instgen.logic import steps
from instgen.logic.effort import Effort
from instgen.logic.steps import Problem, Step, ancestry
from instgen.logic.terms import (
    AND,
    EQUALS,
    EXISTS,
    FORALL,
    FUNCTION,
    IFF,
    IMPLIES,
    NOT,
    OR,
    PREDICATE,
    Symbol,
    Term,
    subterms,
    symbols_in,
    variables_in,
)
from instgen.proof.canonical import Canonical
from instgen.proof.ground_check import is_contradiction, is_equality_tautology, literals_of


class CheckError(UserError):
    """A proof or model that does not hold."""


def check_refutation(problem: Problem, last: Step, effort: Effort) -> None:
    """Raise CheckError unless the derivation shows the problem's goal, or a contradiction."""
    if last.formula is not problem.signature.false or last.role == "conjecture":
        raise CheckError("the derivation does not end in $false")
    checker = _Checker(problem, effort)
    for step in ancestry(last):
        effort.spend(10 * step.formula.size)
        if not checker.follows(step):
            raise CheckError(f"step {step.name} does not hold by {step.rule}")


@final
class _Checker:
    def __init__(self, problem: Problem, effort: Effort) -> None:
        self.signature = problem.signature
        self.effort = effort
        self.canonical = Canonical(problem.signature)
        self.goals = [self._closed(step) for step in problem.conjectures]
        self.inputs: dict[str, list[Step]] = {}
        for step in problem.inputs:
            self.inputs.setdefault(step.name, []).append(step)
        self.taken = set(symbols_in([step.formula for step in problem.inputs]))

    def follows(self, step: Step) -> bool:
        rule, parents = step.rule, step.parents
        if rule == steps.INPUT:
            return any(
                given.role == step.role and self._closed(given) is self._closed(step)
                for given in self.inputs.get(step.name, [])
            )
        if step.role == "conjecture":
            return False
        if rule == steps.NEGATE:
            goal = self.signature.junction(AND, self.goals)
            return step.formula is self.signature.negation(goal)
        if any(parent.role == "conjecture" for parent in parents):
            return False
        if rule == steps.DEFINE:
            return self._defines(step)
        if rule == steps.TAUTOLOGY:
            literals = literals_of(step.formula)
            return literals is not None and is_equality_tautology(literals, self.effort)
        if rule == steps.REFUTE:
            clauses = [it for parent in parents if (it := literals_of(parent.formula)) is not None]
            return is_contradiction(clauses, self.effort)
        return len(parents) > 0 and self._transforms(step, self._closed(parents[0]))

    def _transforms(self, step: Step, premise: Term) -> bool:
        rule, conclusion = step.rule, self._closed(step)
        if rule == steps.CLAUSIFY or rule == steps.INSTANTIATE:
            literals = literals_of(step.formula)
            if any(term.kind > FUNCTION for term in subterms(list(step.bindings.values()))):
                return False
            return literals is not None and _is_false(premise, step.bindings, set(literals))
        if rule == steps.NORMALISE:
            return self.canonical.of(premise) is self.canonical.of(conclusion)
        if rule == steps.DIRECTION:
            whole, half = _matrix(premise), _matrix(conclusion)
            return whole.kind == IFF and half.kind == IMPLIES and set(whole.args) == set(half.args)
        if rule == steps.FOLD:
            equivalences = [_matrix(parent.formula) for parent in step.parents[1:]]
            meanings = {it.args[0]: it.args[1] for it in equivalences if it.kind == IFF}
            return _unfolds(conclusion, premise, meanings)
        if rule == steps.SKOLEMISE or rule == steps.RENAME:
            witnesses = step.new_symbols[::-1]
            return self._introduces(step, premise, FUNCTION) and _is_skolemised(
                premise, conclusion, {}, 0, witnesses
            )
        return False

    def _closed(self, step: Step) -> Term:
        return self.signature.closure(step.formula)

    def _defines(self, step: Step) -> bool:
        matrix = _matrix(step.formula)
        if matrix.kind != IFF or step.new_symbols != [matrix.args[0].symbol]:
            return False
        atom, body = matrix.args[0], matrix.args[1]
        arguments_are_variables = all(arg.var >= 0 for arg in atom.args)
        closed_body = body.free & ~atom.free == 0
        return arguments_are_variables and closed_body and self._introduces(step, body, PREDICATE)

    def _introduces(self, step: Step, basis: Term, kind: int) -> bool:
        """New symbols are foreign to the problem and to every introduction so far."""
        self.taken.update(symbols_in([basis]))
        for symbol in step.new_symbols:
            if symbol in self.taken or symbol.kind != kind or symbol.distinct:
                return False
            self.taken.add(symbol)
        return True


def _matrix(formula: Term) -> Term:
    while formula.kind == FORALL:
        formula = formula.args[1]
    return formula


def _apply(term: Term, bindings: dict[Term, Term]) -> Term:
    if term.var >= 0:
        return bindings.get(term, term)
    return (
        term.symbol.apply(tuple([_apply(it, bindings) for it in term.args])) if term.free else term
    )


def _is_false(formula: Term, bindings: dict[Term, Term], false: set[tuple[Term, bool]]) -> bool:
    """Whether an instance of a universal formula fails once all of these literals do."""
    if formula.kind == FORALL:
        return _is_false(formula.args[1], bindings, false)
    if formula.kind == AND:
        return any(_is_false(part, bindings, false) for part in formula.args)
    if formula.kind == OR:
        return all(_is_false(part, bindings, false) for part in formula.args)
    positive = formula.kind != NOT
    atom = formula if positive else formula.args[0]
    if atom.kind > EQUALS:
        return False
    atom = _apply(atom, bindings)
    trivial = not positive and atom.kind == EQUALS and atom.args[0] is atom.args[1]
    return trivial or (atom, positive) in false


def _unfolds(folded: Term, original: Term, meanings: dict[Term, Term]) -> bool:
    if folded is original:
        return True
    if folded in meanings:
        meaning = meanings[folded]
        return meaning not in meanings and _unfolds(meaning, original, meanings)
    if folded.kind < NOT or folded.symbol is not original.symbol:
        return False
    return len(folded.args) == len(original.args) and all(
        _unfolds(part, original.args[at], meanings) for at, part in enumerate(folded.args)
    )


def _is_skolemised(
    before: Term, after: Term, bindings: dict[Term, Term], scope: int, witnesses: list[Symbol]
) -> bool:
    """Each existential takes the next witness, applied to every universal that it depends on."""
    if before.kind == EXISTS:
        needed = 0
        for var in variables_in(before.free):
            needed |= bindings[var].free
        args = tuple(variables_in(needed))
        if not witnesses or witnesses[-1].arity != len(args):
            return False
        inner = {**bindings, before.args[0]: witnesses.pop().apply(args)}
        return _is_skolemised(before.args[1], after, inner, scope, witnesses)
    if before.symbol is not after.symbol or len(before.args) != len(after.args):
        return False
    if before.kind == FORALL:
        var = after.args[0]
        inner = {**bindings, before.args[0]: var}
        return scope & var.free == 0 and _is_skolemised(
            before.args[1], after.args[1], inner, scope | var.free, witnesses
        )
    if before.kind == AND or before.kind == OR:
        return all(
            _is_skolemised(part, after.args[at], bindings, scope, witnesses)
            for at, part in enumerate(before.args)
        )
    return literals_of(before) is not None and _apply(before, bindings) is after
