"""How large a problem the network is given. Past these, encoding would cost more than it gains."""

from collections import Counter

from instgen.logic.clauses import Clause
from instgen.logic.terms import FUNCTION, subterms

_MOST_SYMBOLS = 30_000
_MOST_DEPTH = 40
_MOST_MEETINGS = 2_000_000  # pairs of terms or atoms with the same head
_MOST_BRANCHES = 300_000  # clauses with variables or choices in one guess, times the options


def fits_the_network(clauses: list[Clause]) -> bool:
    atoms = [atom for clause in clauses for atom in clause.atoms()]
    if sum(it.size for it in atoms) > _MOST_SYMBOLS or any(it.depth > _MOST_DEPTH for it in atoms):
        return False
    terms = subterms(atoms)
    heads = Counter(term.symbol for term in terms)
    options = {it.symbol if it.free else it for it in terms if it.kind == FUNCTION}
    counts = [clause.variable_count for clause in clauses if clause.variable_count]
    arities = [symbol.arity for symbol in heads if symbol.kind == FUNCTION]
    branches = len(options) * max([len(counts), *counts, *arities])
    return branches <= _MOST_BRANCHES and sum(it**2 for it in heads.values()) <= _MOST_MEETINGS
