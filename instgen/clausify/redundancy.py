"""Dropping clauses that no refutation needs: repeats, subsumed and pure ones.

Each function keeps satisfiability and derives nothing, so it leaves no step to check.
"""

from typing import Final

from instgen.logic.clauses import Clause, Literal
from instgen.logic.effort import Effort
from instgen.logic.subsumption import Embedding
from instgen.logic.terms import EQUALS, Symbol, subterms

_MATCHES_PER_PAIR: Final = 50
_SUBSUMERS_PER_SYMBOL: Final = 64


def without_pure(clauses: list[Clause]) -> list[Clause]:
    """Drop clauses with a predicate that has one sign only."""
    users: dict[int, list[Clause]] = {}
    for clause in clauses:
        for literal in clause.literals:
            if literal.atom.kind != EQUALS:
                users.setdefault(_signed(literal), []).append(clause)
    counts = {signed: len(group) for signed, group in users.items()}
    pure = [signed for signed in users if signed ^ 1 not in users]
    dropped: set[Clause] = set()
    while pure:
        for clause in users.get(pure.pop(), []):
            if clause not in dropped:
                dropped.add(clause)
                for literal in clause.literals:
                    if literal.atom.kind != EQUALS:
                        counts[_signed(literal)] -= 1
                        if counts[_signed(literal)] == 0:
                            pure.append(_signed(literal) ^ 1)
    return [clause for clause in clauses if clause not in dropped]


def without_subsumed(clauses: list[Clause], effort: Effort) -> list[Clause]:
    """Drop axiom clauses that are an instance of another clause, or a weakening of one."""
    symbols = {
        clause: {term.symbol: None for term in subterms(clause.atoms()) if term.var < 0}
        for clause in clauses
    }
    counts: dict[Symbol, int] = {}
    for used in symbols.values():
        for symbol in used:
            counts[symbol] = counts.get(symbol, 0) + 1
    # A subsumer's symbols all occur in what it subsumes, so it is filed under its rarest only.
    filed: dict[Symbol, list[Clause]] = {}
    dropped: set[Clause] = set()
    for clause in sorted(clauses, key=lambda clause: len(clause.literals)):
        own = symbols[clause]
        if not clause.goal and _is_subsumed(clause, symbols, filed, effort):
            dropped.add(clause)
        elif own:
            bucket = filed.setdefault(min(own, key=lambda symbol: counts[symbol]), [])
            if len(bucket) < _SUBSUMERS_PER_SYMBOL:
                bucket.append(clause)
    return [clause for clause in clauses if clause not in dropped]


def _is_subsumed(
    clause: Clause,
    symbols: dict[Clause, dict[Symbol, None]],
    filed: dict[Symbol, list[Clause]],
    effort: Effort,
) -> bool:
    own = symbols[clause]
    for symbol in own:
        for general in filed.get(symbol, []):
            effort.spend(2)
            if all(needed in own for needed in symbols[general]):
                effort.spend(10 * len(clause.literals))
                if Embedding(_MATCHES_PER_PAIR).find(general.literals, clause.literals):
                    return True
    return False


def _signed(literal: Literal) -> int:
    return 2 * literal.atom.symbol.index + literal.positive
