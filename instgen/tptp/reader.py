"""Problems from files or text: includes, name filters and roles."""

import codecs
import gzip
import os
import zlib
from typing import Final, final

from instgen.logic.effort import Effort
from instgen.logic.steps import INPUT, Problem, Step
from instgen.logic.terms import Signature, Term
from instgen.tptp.lexer import Lexer
from instgen.tptp.parser import Parser, Statement
from instgen.tptp.sorts import SortError, Sorts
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
    "unknown",
    "interpretation",
    "fi_domain",
    "fi_functors",
    "fi_predicates",
)


def read_text(file: str | int) -> str:
    """The text of a path or file descriptor. Stray bytes survive, to be skipped in comments."""
    try:
        with open(file, "rb", closefd=isinstance(file, str)) as stream:
            packed = isinstance(file, str) and file.lower().endswith(".gz")
            data = (gzip.GzipFile(fileobj=stream) if packed else stream).read(MAX_FILE_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise ProblemError(f"cannot read {file}: {reason}") from None
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise ProblemError(f"{file} is in UTF-16; save it as UTF-8")
    if len(data) > MAX_FILE_BYTES:
        raise ProblemError(f"{file} is larger than the limit of {MAX_FILE_BYTES >> 20} MB")
    return data.decode("utf-8", "surrogateescape")


def read_problem(path: str, effort: Effort | None = None, library: str | None = None) -> Problem:
    return parse_problem(read_text(path), path, effort, library)


def parse_problem(
    text: str, file: str = "input", effort: Effort | None = None, library: str | None = None
) -> Problem:
    """`library` stands in for $TPTP."""
    reader = _Reader(effort or Effort(), library or os.environ.get("TPTP"))
    inputs = reader.formulas(text, file, [os.path.realpath(file)])
    return Problem(problem_name(file), reader.signature, reader.without_types(inputs, file))


def problem_name(file: str) -> str:
    name = os.path.basename(file).removesuffix(".gz").removesuffix(".p").removesuffix(".tptp")
    return "".join([char if char.isprintable() else "?" for char in name])


def find_include(name: str, including: str, library: str | None) -> str | None:
    """Beside the including file, else in the library."""
    for folder in (os.path.dirname(including), library):
        if folder is not None and os.path.isfile(os.path.join(folder, name)):
            return os.path.join(folder, name)
    return None


def unquoted(name: str) -> str:
    if not name.startswith("'"):
        return name
    return "\\".join(part.replace("\\'", "'") for part in name[1:-1].split("\\\\"))


@final
class _Reader:
    def __init__(self, effort: Effort, library: str | None) -> None:
        self.effort = effort
        self.library = library
        self.signature = Signature()
        self.sorts = Sorts(self.signature)
        self.saw_types = False
        self.places: dict[Step, tuple[Lexer, int]] = {}
        self.included: dict[str, list[Step]] = {}

    def formulas(self, text: str, file: str, including: list[str]) -> list[Step]:
        parser = Parser(text, file, self.signature, self.effort)
        steps: dict[Step, None] = {}  # a file included twice counts once
        while (statement := parser.statement()) is not None:
            if statement.declares:
                try:
                    self.sorts.declare(statement.declares, statement.sorts)
                except SortError as error:
                    parser.lexer.fail(str(error), Status.INPUT_ERROR, statement.offset)
                continue
            if statement.formula is None:
                steps.update(dict.fromkeys(self._include(statement, parser, including)))
                continue
            step = Step(statement.formula, INPUT, [])
            step.name, step.role, step.file = statement.name, statement.role, file
            if step.role == "conjecture" or step.role == "question":
                step.is_question, step.role = step.role == "question", "conjecture"
                step.formula = self.signature.closure(step.formula)
            elif step.role not in _ASSERTED_ROLES:
                message = f"formula {step.name} has role {step.role}, which a problem cannot use"
                parser.lexer.fail(message, Status.INPUT_ERROR, statement.offset)
            steps[step] = None
            self.places[step] = parser.lexer, statement.offset
        self.saw_types = self.saw_types or parser.saw_types
        return list(steps)

    def without_types(self, inputs: list[Step], file: str) -> list[Step]:
        if not self.saw_types:
            return inputs
        untyped = [self._untyped(step) for step in inputs]
        axioms: list[Step] = []
        if len(self.sorts.used) > 1:
            axioms = self.sorts.start_guarding(file)
            untyped = [self._untyped(step) for step in inputs]
        for step, formula in zip(inputs, untyped, strict=True):
            step.formula = formula
        return axioms + inputs

    def _untyped(self, step: Step) -> Term:
        self.effort.spend(20 * step.formula.size)
        try:
            return self.sorts.untyped(step.formula)
        except SortError as error:
            lexer, offset = self.places[step]
            lexer.fail(f"in {step.name}, {error}", Status.INPUT_ERROR, offset)

    def _include(self, statement: Statement, parser: Parser, including: list[str]) -> list[Step]:
        name = unquoted(statement.name)

        def refusal(reason: str) -> ProblemError:
            return ProblemError(f"{parser.lexer.place(statement.offset)}: include {name} {reason}")

        path = find_include(name, parser.lexer.file, self.library)
        if path is None:
            raise refusal("is neither beside this file nor under $TPTP")
        identity = os.path.realpath(path)
        if identity in including:
            raise refusal("makes a cycle")
        if len(including) > _MAX_INCLUDE_DEPTH:
            raise refusal(f"is nested more than {_MAX_INCLUDE_DEPTH} deep")
        if identity not in self.included:
            text = read_text(path)
            self.included[identity] = self.formulas(text, path, [*including, identity])
        steps = self.included[identity]
        if statement.source is None or statement.source.name != "[]":
            return steps
        wanted = {entry.name for entry in statement.source.args}
        missing = wanted - {step.name for step in steps}
        if missing:
            raise refusal(f"has no formula named {min(missing)}")
        return [step for step in steps if step.name in wanted]
