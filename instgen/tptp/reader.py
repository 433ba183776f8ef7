"""Problems from files or text: includes, name filters and roles."""

import os
from typing import Final, final

from instgen.logic.effort import Effort
from instgen.logic.steps import INPUT, Problem, Step
from instgen.logic.terms import Signature
from instgen.tptp.parser import Parser, Statement
from instgen.tptp.szs import ProblemError, Status

MAX_FILE_BYTES: Final = 1 << 29
_MAX_INCLUDE_DEPTH: Final = 100
_ASSERTED_ROLES: Final = (
    "axiom",
    "hypothesis",
    "definition",
    "assumption",
    "lemma",
    "theorem",
    "corollary",
    "plain",
    "negated_conjecture",
)


def read_text(file: str | int) -> str:
    """The text of a path or file descriptor. Stray bytes survive, to be skipped in comments."""
    try:
        with open(file, "rb", closefd=isinstance(file, str)) as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise ProblemError(f"cannot read {file}: {error.strerror}") from None
    if len(data) > MAX_FILE_BYTES:
        raise ProblemError(f"{file} is larger than the limit of {MAX_FILE_BYTES >> 20} MB")
    return data.decode("utf-8", "surrogateescape")


def read_problem(path: str, effort: Effort | None = None) -> Problem:
    return parse_problem(read_text(path), path, effort)


def parse_problem(text: str, file: str = "input", effort: Effort | None = None) -> Problem:
    """Includes are looked up beside the including file, then under $TPTP."""
    reader = _Reader(effort or Effort())
    inputs = reader.formulas(text, file, [os.path.realpath(file)])
    return Problem(problem_name(file), reader.signature, inputs)


def problem_name(file: str) -> str:
    return os.path.basename(file).removesuffix(".p").removesuffix(".tptp")


def unquoted(name: str) -> str:
    if not name.startswith("'"):
        return name
    return "\\".join(part.replace("\\'", "'") for part in name[1:-1].split("\\\\"))


@final
class _Reader:
    def __init__(self, effort: Effort) -> None:
        self.effort = effort
        self.signature = Signature()
        self.included: dict[str, list[Step]] = {}

    def formulas(self, text: str, file: str, including: list[str]) -> list[Step]:
        parser = Parser(text, file, self.signature, self.effort)
        steps: dict[Step, None] = {}  # a file included twice counts once
        while (statement := parser.statement()) is not None:
            if statement.formula is None:
                steps.update(dict.fromkeys(self._include(statement, parser, including)))
                continue
            step = Step(statement.formula, INPUT, [])
            step.name, step.role, step.file = statement.name, statement.role, file
            if step.role == "conjecture" or step.role == "question":
                step.role = "conjecture"
                step.formula = self.signature.closure(step.formula)
            elif step.role not in _ASSERTED_ROLES:
                message = f"formula {step.name} has role {step.role}, which a problem cannot use"
                parser.lexer.fail(message, Status.INPUT_ERROR, statement.offset)
            steps[step] = None
        return list(steps)

    def _include(self, statement: Statement, parser: Parser, including: list[str]) -> list[Step]:
        name = unquoted(statement.name)

        def refusal(reason: str) -> ProblemError:
            return ProblemError(f"{parser.lexer.place(statement.offset)}: include {name} {reason}")

        folders = [os.path.dirname(parser.lexer.file)]
        if "TPTP" in os.environ:
            folders.append(os.environ["TPTP"])
        paths = [path for folder in folders if os.path.isfile(path := os.path.join(folder, name))]
        if not paths:
            raise refusal("is neither beside this file nor under $TPTP")
        identity = os.path.realpath(paths[0])
        if identity in including:
            raise refusal("makes a cycle")
        if len(including) > _MAX_INCLUDE_DEPTH:
            raise refusal(f"is nested more than {_MAX_INCLUDE_DEPTH} deep")
        if identity not in self.included:
            text = read_text(paths[0])
            self.included[identity] = self.formulas(text, paths[0], [*including, identity])
        steps = self.included[identity]
        if statement.source is None or statement.source.name != "[]":
            return steps
        wanted = {entry.name for entry in statement.source.args}
        missing = wanted - {step.name for step in steps}
        if missing:
            raise refusal(f"has no formula named {min(missing)}")
        return [step for step in steps if step.name in wanted]
