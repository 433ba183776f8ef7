"""The SZS statuses that provers answer with, and the errors that map to one."""

from enum import StrEnum

from instgen.errors import UserError


class Status(StrEnum):
    THEOREM = "Theorem"
    UNSATISFIABLE = "Unsatisfiable"
    COUNTER_SATISFIABLE = "CounterSatisfiable"
    SATISFIABLE = "Satisfiable"
    TIMEOUT = "Timeout"
    MEMORY_OUT = "MemoryOut"
    GAVE_UP = "GaveUp"
    INAPPROPRIATE = "Inappropriate"
    SYNTAX_ERROR = "SyntaxError"
    INPUT_ERROR = "InputError"
    USER = "User"


# Other provers also say ContradictoryAxioms for a refutation.
PROVED = frozenset({Status.THEOREM, Status.UNSATISFIABLE, "ContradictoryAxioms"})
DISPROVED = frozenset({Status.COUNTER_SATISFIABLE, Status.SATISFIABLE})


class ProblemError(UserError):
    """A problem that cannot be read, with the status to answer."""

    def __init__(self, message: str, status: Status = Status.INPUT_ERROR) -> None:
        super().__init__(message)
        self.status = status
