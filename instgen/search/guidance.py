"""All that the search knows of a learned model. Bad advice costs time, never soundness."""

from typing import Protocol, final

from instgen.logic.clauses import Clause, Instance
from instgen.logic.effort import Effort
from instgen.logic.terms import Signature


@final
class Advice:
    def __init__(self, surprise: dict[Clause, float], guesses: list[Instance]) -> None:
        self.surprise = surprise  # minus the log of the chance that a proof uses the clause
        self.guesses = guesses


class Guide(Protocol):
    def advise(self, signature: Signature, clauses: list[Clause], effort: Effort) -> Advice: ...
