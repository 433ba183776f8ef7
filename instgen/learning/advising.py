"""Advice for the search, all from one encoding of the problem and a short descent from it."""

import numpy as np

from gnn2rnn.decoding import Guesser, Guesses
from instgen.learning.capacity import fits_the_network
from instgen.learning.descent import Descent
from instgen.learning.encoding import Encoding
from instgen.logic.clauses import Clause, Instance
from instgen.logic.effort import Effort
from instgen.logic.terms import Signature
from instgen.search.guidance import Advice

_SAMPLES = (6, 2)
_FLOOR = -4.0
_MOST_TABLE_ENTRIES = 60_000
_UNSEEN_SYMBOL = 20.0


def advise(
    guesser: Guesser,
    signature: Signature,
    clauses: list[Clause],
    known: list[Instance],
    effort: Effort,
) -> Advice:
    advice = Advice()
    if not fits_the_network(clauses):
        return advice
    descent = Descent(guesser, signature, clauses, known, effort)
    list(descent.levels(_SAMPLES, _FLOOR))
    if descent.first is not None:
        advice.guesses = descent.ranked()
        encoding, guesses = descent.first
        advice.surprise = dict(zip(clauses, (-guesses.needed).tolist(), strict=False))
        _tabulate(advice, encoding, guesses)
    return advice


def _tabulate(advice: Advice, encoding: Encoding, guesses: Guesses) -> None:
    """Tables for the likeliest clauses, as many as are affordable."""
    options, counts = encoding.state.options, encoding.graph.variable_counts
    advice.width = len(options) + 1
    for column, option in enumerate(options):
        if option.free:
            advice.head_columns[option.symbol] = column
        else:
            advice.term_columns[option] = column
    places = np.argsort(-guesses.needed, kind="stable")
    places = places[counts[places] > 0]
    places = places[np.cumsum(counts[places]) * len(options) <= _MOST_TABLE_ENTRIES]
    rows = -guesses.marginals(places).reshape(-1, len(options))  # [variables, options]
    smallest = rows.min(1, keepdims=True)
    rows = np.pad(rows - smallest, ((0, 0), (0, 1)), constant_values=_UNSEEN_SYMBOL)
    start = 0
    for place in places.tolist():
        clause, order = encoding.state.clauses[place], encoding.orders[place]
        advice.tables[clause] = rows[start + np.argsort(order)].ravel().tolist()
        advice.doubts[clause] = float(smallest[start : start + len(order)].sum())
        start += len(order)
