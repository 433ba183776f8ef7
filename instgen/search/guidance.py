"""All that the search knows of a learned model. Bad advice costs time, never soundness.

A surprise is minus the log of a probability.
"""

from typing import Protocol, final

from instgen.logic.clauses import Clause, Instance
from instgen.logic.effort import Effort
from instgen.logic.terms import Signature, Symbol, Term


@final
class Advice:
    def __init__(self) -> None:
        self.surprise: dict[Clause, float] = {}  # at a proof using the clause
        self.guesses: dict[Instance, float] = {}  # with the log of their probability, best first
        # A clause's table has `width` columns for each variable: the surprise at that value, less
        # the smallest in its row. Those smallest ones add up to the clause's doubt.
        self.tables: dict[Clause, list[float]] = {}
        self.doubts: dict[Clause, float] = {}
        self.width = 0
        self.term_columns: dict[Term, int] = {}
        self.head_columns: dict[Symbol, int] = {}

    def column(self, term: Term) -> int:
        """The last column stands for the symbols that the model was not shown."""
        column = self.term_columns.get(term)
        return self.head_columns.get(term.symbol, self.width - 1) if column is None else column

    def likeliest(self, most: int) -> list[Instance]:
        return [guess for guess in self.guesses if guess.variable_count() == 0][:most]


class Guide(Protocol):
    def advise(
        self, signature: Signature, clauses: list[Clause], known: list[Instance], effort: Effort
    ) -> Advice:
        """`known` are ground instances that seem useful so far."""
