"""A proof as nested lists of numbers, and back. docs/formats.md describes the layout."""

from typing import Any, Final

from instgen.learning.levels import Labelled, Proof, head_option
from instgen.logic.clauses import Clause, Literal, symbols_of
from instgen.logic.terms import FUNCTION, PREDICATE, Signature, Symbol, Term, variable

_MOST_VARIABLES: Final = 1_000_000


def pack(proof: Proof) -> dict[str, Any]:
    assert not proof.pointing
    symbols = list(
        dict.fromkeys([*[it.symbol for it in proof.options], *symbols_of(proof.clauses)])
    )
    numbers = {symbol: number for number, symbol in enumerate([proof.signature.equals, *symbols])}
    clauses = []
    for clause in proof.clauses:
        codes = [clause.group, int(clause.goal)]
        for literal in clause.literals:
            codes.append(int(literal.positive))
            _write(literal.atom, numbers, codes)
        clauses.append(codes)
    places = {clause: place for place, clause in enumerate(proof.clauses)}
    return {
        "symbols": [[it.name, it.arity, int(it.kind == PREDICATE)] for it in symbols],
        "clauses": clauses,
        "instances": [
            [places[it.clause], [[numbers[head.symbol] for head in heads] for heads in it.levels]]
            for it in proof.used
        ],
    }


def _write(term: Term, numbers: dict[Symbol, int], codes: list[int]) -> None:
    codes.append(-1 - term.var if term.var >= 0 else numbers[term.symbol])
    for arg in term.args:
        _write(arg, numbers, codes)


def unpack(packed: dict[str, Any]) -> Proof:
    signature = Signature()
    symbols = [signature.equals]
    for name, arity, is_predicate in packed["symbols"]:
        symbols.append(signature.symbol(name, arity, PREDICATE if is_predicate else FUNCTION))
    clauses = []
    for written in packed["clauses"]:
        codes: list[int] = written[::-1]
        group, goal = codes.pop(), codes.pop()
        literals = []
        while codes:
            positive = codes.pop() == 1
            literals.append(Literal(_read(codes, symbols), positive))
        clauses.append(Clause(literals, goal == 1))
        clauses[-1].group = group
    instances = []
    for place, levels in packed["instances"]:
        options = [[head_option(symbols[head]) for head in heads] for heads in levels]
        instances.append(Labelled(clauses[place], options).cut(len(options)))
    return Proof(signature, clauses, instances)


def _read(codes: list[int], symbols: list[Symbol]) -> Term:
    code = codes.pop()
    if -_MOST_VARIABLES <= code < 0:
        return variable(-1 - code)
    symbol = symbols[code]
    return symbol.apply(tuple([_read(codes, symbols) for _ in range(symbol.arity)]))
