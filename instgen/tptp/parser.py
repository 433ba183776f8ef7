"""The TPTP grammar for FOF, CNF and monomorphic TFF and TCF, with annotations."""

from __future__ import annotations

import re
from typing import Final, NoReturn, final

from instgen.logic.effort import Effort
from instgen.logic.terms import (
    AND,
    EXISTS,
    FORALL,
    FUNCTION,
    IFF,
    IMPLIES,
    OR,
    PREDICATE,
    Signature,
    Symbol,
    Term,
    variable,
)
from instgen.tptp.lexer import DOLLAR_WORD, END, NUMBER, OBJECT, UPPER_WORD, WORD, Lexer
from instgen.tptp.sorts import INDIVIDUAL, KIND, TRUTH
from instgen.tptp.szs import Status

# The compiled code recurses on the C stack; this depth fits in the usual 8 MB with room to spare.
MAX_NESTING: Final = 12_000
_BINARY: Final = ("=>", "<=>", "<=", "<~>", "~|", "~&")


@final
class Annotation:
    """A general term: `name(args)`, a list (named `[]`), `a:b` (named `:`) or `$fot(term)`."""

    def __init__(self, name: str, args: list[Annotation], term: Term | None = None) -> None:
        self.name = name
        self.args = args
        self.term = term


@final
class Statement:
    """An annotated formula, or an include: then `name` is the file and `source` the filter."""

    def __init__(self, name: str, role: str, offset: int) -> None:
        self.name = name
        self.role = role
        self.offset = offset
        self.formula: Term | None = None
        self.source: Annotation | None = None
        self.language = ""
        self.declares = ""  # for the role `type`
        self.sorts: list[str] = []  # of its arguments, then of its result


@final
class Parser:
    """With `proof`, also reads what provers print: typed clauses, whose types it drops."""

    def __init__(
        self, text: str, file: str, signature: Signature, effort: Effort, proof: bool = False
    ) -> None:
        self.lexer = Lexer(text, file, proof)
        self.signature = signature
        self.effort = effort
        self.proof = proof
        self.numbered = False  # whether Xi is variable i, as in our own proofs
        self.saw_types = False
        self._typed = False  # whether this statement may have any
        self._variables: dict[str, Term] = {}
        self._bound = 0  # a mask of the variables that may occur here
        self._depth = 0

    def statement(self) -> Statement | None:
        lexer = self.lexer
        if lexer.kind == END:
            return None
        language, offset = lexer.token, lexer.start
        self._typed = language == "tff" or language == "tcf"
        self.saw_types = self.saw_types or self._typed
        if language == "thf" or language == "tpi":
            self._unsupported(f"{language} is not first-order logic, and")
        if not self._typed and language not in ("fof", "cnf", "include"):
            lexer.unexpected("fof, cnf, tff, tcf or include")
        lexer.advance()
        lexer.expect("(")
        statement = Statement(self._name(), "include", offset)
        statement.language = language
        self._variables = {}
        if language != "include":
            lexer.expect(",")
            statement.role = self._name()
            if lexer.accept("-"):
                self._annotation()
            lexer.expect(",")
            self._bound = 0 if language == "fof" or (language == "tff" and not self.proof) else -1
            if statement.role == "type" and self.proof:
                self._skip_to_close()
            elif statement.role == "type" and self._typed:
                self._declaration(statement)
            elif statement.role == "logic":
                self._unsupported("a non-classical logic")
            else:
                statement.formula = self._formula()
        if lexer.accept(","):
            self._bound = -1
            statement.source = self._annotation()
            if lexer.accept(","):
                self._annotation()
        lexer.expect(")")
        lexer.expect(".")
        return statement

    def _name(self) -> str:
        name = self.lexer.token
        if self.lexer.kind != WORD and self.lexer.kind != NUMBER:
            self.lexer.unexpected("a name")
        self.lexer.advance()
        return name

    def _unsupported(self, what: str) -> NoReturn:
        self.lexer.fail(f"{what} is not supported", Status.INAPPROPRIATE)

    def _declaration(self, statement: Statement) -> None:
        brackets = 0
        while self.lexer.accept("("):
            brackets += 1
        statement.declares = self._name()
        self.lexer.expect(":")
        statement.sorts = self._type()
        if TRUTH in statement.sorts[:-1] or (KIND in statement.sorts and len(statement.sorts) > 1):
            self._unsupported("an argument that is a truth value or a type")
        for _ in range(brackets):
            self.lexer.expect(")")

    def _type(self) -> list[str]:
        self._descend()
        lexer, sorts = self.lexer, list[str]()
        while not sorts or lexer.accept("*"):
            if lexer.accept("("):
                sorts += self._type()
                lexer.expect(")")
            else:
                sorts.append(self._sort())
        if lexer.accept(">"):
            sorts.append(self._sort())
        self._depth -= 1
        return sorts

    def _sort(self) -> str:
        lexer, name = self.lexer, self.lexer.token
        if name == "!" or name == "[":
            self._unsupported("a polymorphic or tuple type")
        if lexer.kind == DOLLAR_WORD and name not in (INDIVIDUAL, TRUTH, KIND):
            self._unsupported(f"{name} belongs to arithmetic or another theory, which")
        if lexer.kind != WORD and lexer.kind != DOLLAR_WORD:
            lexer.unexpected("a type")
        lexer.advance()
        return name

    def _descend(self) -> None:
        self._depth += 1
        self.effort.spend(8)
        if self._depth > MAX_NESTING:
            self.lexer.fail(f"nested more than {MAX_NESTING} deep", Status.INPUT_ERROR)

    def _formula(self) -> Term:
        lexer, signature = self.lexer, self.signature
        left = self._unit()
        operator = lexer.token
        if operator == ")":
            return left
        if operator == "&" or operator == "|":
            parts = [left]
            while lexer.accept(operator):
                parts.append(self._unit())
            left = signature.junction(AND if operator == "&" else OR, parts)
        elif operator in _BINARY:
            lexer.advance()
            left = self._connect(operator, left, self._unit())
        if lexer.token == "&" or lexer.token == "|" or lexer.token in _BINARY:
            lexer.fail(f"'{lexer.token}' after '{operator}' needs brackets", Status.SYNTAX_ERROR)
        return left

    def _connect(self, operator: str, left: Term, right: Term) -> Term:
        signature = self.signature
        if operator == "=>":
            return signature.binary(IMPLIES, left, right)
        if operator == "<=":
            return signature.binary(IMPLIES, right, left)
        if operator == "<=>":
            return signature.binary(IFF, left, right)
        kind = IFF if operator == "<~>" else OR if operator == "~|" else AND
        return signature.negation(signature.binary(kind, left, right))

    def _unit(self) -> Term:
        lexer = self.lexer
        self._descend()
        if lexer.accept("("):
            formula = self._formula()
            lexer.expect(")")
        elif lexer.accept("~"):
            formula = self.signature.negation(self._unit())
        elif lexer.token == "!" or lexer.token == "?":
            formula = self._quantified()
        else:
            formula = self._atom()
        self._depth -= 1
        return formula

    def _quantified(self) -> Term:
        lexer = self.lexer
        kind = FORALL if lexer.token == "!" else EXISTS
        outer_bound, outer_depth = self._bound, self._depth
        lexer.advance()
        lexer.expect("[")
        bound: list[Term] = []
        sorts: list[str] = []
        while not bound or lexer.accept(","):
            if lexer.kind != UPPER_WORD:
                lexer.unexpected("a variable")
            if bound:
                self._descend()
            bound.append(self._variable())
            self._bound |= bound[-1].free
            sorts.append(self._sort() if self._typed and lexer.accept(":") else INDIVIDUAL)
            if sorts[-1] == TRUTH or sorts[-1] == KIND:
                self._unsupported(f"a variable of type {sorts[-1]}")
        lexer.expect("]")
        lexer.expect(":")
        formula = self._unit()
        self._bound, self._depth = outer_bound, outer_depth
        while bound:
            args, sort = [bound.pop(), formula], sorts.pop()
            if sort != INDIVIDUAL and not self.proof:
                args.append(Symbol(sort, 0, FUNCTION, -1).apply(()))
            formula = self.signature.connectives[kind].apply(tuple(args))
        return formula

    def _atom(self) -> Term:
        lexer, signature = self.lexer, self.signature
        if lexer.kind == DOLLAR_WORD:
            if lexer.accept("$true"):
                return signature.true
            if lexer.accept("$false"):
                return signature.false
            if lexer.accept("$distinct"):
                return self._all_different(self._arguments())
        if lexer.kind == WORD:
            name = self._name()
            args = self._arguments()
            if lexer.token != "=" and lexer.token != "!=":
                return signature.symbol(name, len(args), PREDICATE).apply(args)
            left = signature.symbol(name, len(args), FUNCTION).apply(args)
        else:
            left = self._term("a formula")
        if lexer.accept("!="):
            return signature.negation(signature.equals.apply((left, self._term("a term"))))
        lexer.expect("=")
        return signature.equals.apply((left, self._term("a term")))

    def _all_different(self, terms: tuple[Term, ...]) -> Term:
        parts = []
        for position, right in enumerate(terms):
            self.effort.spend(20 * position)
            for left in terms[:position]:
                parts.append(self.signature.negation(self.signature.equals.apply((left, right))))
        return self.signature.junction(AND, parts)

    def _arguments(self) -> tuple[Term, ...]:
        if not self.lexer.accept("("):
            return ()
        self._descend()
        args = [self._term("a term")]
        while self.lexer.accept(","):
            args.append(self._term("a term"))
        self.lexer.expect(")")
        self._depth -= 1
        return tuple(args)

    def _term(self, wanted: str) -> Term:
        lexer = self.lexer
        name, start = lexer.token, lexer.start
        if lexer.kind == WORD:
            lexer.advance()
            args = self._arguments()
            return self.signature.symbol(name, len(args), FUNCTION).apply(args)
        if lexer.kind == UPPER_WORD:
            var = self._variable()
            if var.free & self._bound == 0:
                lexer.fail(f"variable {name} is not bound", Status.INPUT_ERROR, start)
            return var
        if lexer.kind == NUMBER:
            digits = name.lstrip("+-")
            if self._typed and not self.proof:
                self._unsupported(f"in a typed formula {name} needs arithmetic, which")
            if not digits.isdigit():
                self._unsupported(f"{name} needs arithmetic, which")
            digits = digits.lstrip("0")
            name = "0" if not digits else "-" + digits if name[0] == "-" else digits
        elif lexer.kind == DOLLAR_WORD:
            self._unsupported(f"{name} belongs to arithmetic or another theory, which")
        elif lexer.kind != OBJECT:
            lexer.unexpected(wanted)
        lexer.advance()
        return self.signature.symbol(name, 0, FUNCTION).apply(())

    def _variable(self) -> Term:
        var = self._variables.get(self.lexer.token)
        if var is None:
            # A clause's variables stand for as many nested quantifiers.
            if len(self._variables) == MAX_NESTING and self._bound < 0 and not self.proof:
                self.lexer.fail(
                    f"more than {MAX_NESTING} variables in a clause", Status.INPUT_ERROR
                )
            var = variable(self._number() if self.numbered else len(self._variables))
            self._variables[self.lexer.token] = var
        self.lexer.advance()
        return var

    def _number(self) -> int:
        name = self.lexer.token
        if not re.fullmatch(r"X(0|[1-9][0-9]{0,5})", name):
            self.lexer.unexpected("a variable named like X0")
        return int(name[1:])

    def _annotation(self) -> Annotation:
        lexer = self.lexer
        self._descend()
        annotation = Annotation(lexer.token, [])
        if lexer.accept("["):
            annotation = Annotation("[]", self._annotations("]"))
        elif lexer.kind < WORD and lexer.token != "*":
            lexer.unexpected("an annotation")
        else:
            embeds_logic = lexer.kind == DOLLAR_WORD
            lexer.advance()
            if lexer.accept("("):
                if not embeds_logic:
                    annotation.args = self._annotations(")")
                else:
                    if self.proof and annotation.name == "$fot":
                        annotation.term = self._term("a term")
                    self._skip_to_close()
                    lexer.expect(")")
        if lexer.accept(":"):
            annotation = Annotation(":", [annotation, self._annotation()])
        self._depth -= 1
        return annotation

    def _annotations(self, close: str) -> list[Annotation]:
        found: list[Annotation] = []
        while not self.lexer.accept(close):
            if found:
                self.lexer.expect(",")
            if self.proof and self.lexer.accept(close):  # old iProver writes [a,]
                break
            found.append(self._annotation())
        return found

    def _skip_to_close(self) -> None:
        lexer = self.lexer
        open_brackets = 0
        while lexer.kind != END and (open_brackets > 0 or lexer.token != ")"):
            open_brackets += 1 if lexer.token == "(" else -1 if lexer.token == ")" else 0
            lexer.advance()
