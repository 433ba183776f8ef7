"""Finite models as one TPTP formula of role `interpretation`, and back."""

from itertools import product

from instgen.logic.steps import Problem
from instgen.logic.terms import (
    AND,
    EQUALS,
    FORALL,
    FUNCTION,
    NOT,
    OR,
    PREDICATE,
    Symbol,
    Term,
    symbols_in,
)
from instgen.proof.checker import CheckError
from instgen.proof.finite_model import FiniteModel


def write_model(problem: Problem, model: FiniteModel) -> str:
    symbols = symbols_in([step.formula for step in problem.inputs])
    # The problem's own distinct objects can only be themselves.
    objects = {model.value(symbol, ()): symbol.name for symbol in symbols if symbol.distinct}
    taken = set(objects.values())
    spare = [f'"e{number}"' for number in range(model.size)]
    unused = iter([name for name in spare if name not in taken])
    names = [objects.get(element) or next(unused) for element in range(model.size)]
    parts = [f"! [X0] : ({' | '.join([f'X0 = {name}' for name in names])})"]
    for symbol in symbols:
        if not symbol.distinct:
            for args in product(range(model.size), repeat=symbol.arity):
                entry = symbol.name
                if args:
                    entry += f"({','.join([names[arg] for arg in args])})"
                value = model.value(symbol, args)
                if symbol.kind == FUNCTION:
                    parts.append(f"{entry} = {names[value]}")
                else:
                    parts.append(entry if value else f"~ {entry}")
    body = "\n    & ".join(parts)
    return f"fof(model, interpretation,\n    ( {body} )).\n"


def read_model(problem: Problem, formula: Term) -> FiniteModel:
    parts = formula.args if formula.kind == AND else (formula,)
    if not parts or parts[0].kind != FORALL:
        raise CheckError("the interpretation does not start with its domain")
    var, domain = parts[0].args
    elements: dict[Term, int] = {}
    for case in domain.args if domain.kind == OR and domain.args else (domain,):
        if case.kind != EQUALS or case.args[0] is not var or not case.args[1].symbol.distinct:
            raise CheckError("the domain is not a list of distinct objects")
        elements.setdefault(case.args[1], len(elements))
    tables: dict[Symbol, dict[tuple[int, ...], int]] = {
        element.symbol: {(): number} for element, number in elements.items()
    }
    for part in parts[1:]:
        entry = part.args[0] if part.kind == EQUALS or part.kind == NOT else part
        value = elements.get(part.args[1], -1) if part.kind == EQUALS else int(part.kind != NOT)
        args = tuple([elements.get(arg, -1) for arg in entry.args])
        kind = FUNCTION if part.kind == EQUALS else PREDICATE
        if entry.kind != kind or value < 0 or -1 in args:
            raise CheckError("the interpretation has a part that is no table entry")
        if tables.setdefault(entry.symbol, {}).setdefault(args, value) != value:
            raise CheckError(f"the interpretation gives {entry.symbol.name} two values")
    for symbol in symbols_in([step.formula for step in problem.inputs]):
        if len(tables.get(symbol, {})) != len(elements) ** symbol.arity:
            raise CheckError(f"the table of {symbol.name} is incomplete")
    return FiniteModel(len(elements), tables)
