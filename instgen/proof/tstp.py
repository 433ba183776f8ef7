"""Derivations as TSTP text, and back."""

from typing import Final

from instgen.logic import steps
from instgen.logic.effort import Effort
from instgen.logic.steps import Step, ancestry
from instgen.logic.terms import FUNCTION, PREDICATE, Signature, Symbol, symbols_in, variable
from instgen.proof.checker import CheckError
from instgen.proof.ground_check import literals_of
from instgen.tptp.parser import Annotation, Parser, Statement
from instgen.tptp.writer import quoted, show

_STATUSES: Final = {steps.NEGATE: "cth", steps.SKOLEMISE: "esa"}
_CLAUSE_RULES: Final = (steps.CLAUSIFY, steps.INSTANTIATE, steps.TAUTOLOGY, steps.REFUTE)


def write_derivation(last: Step, signature: Signature) -> str:
    names: dict[Step, str] = {}
    lines = []
    for step in ancestry(last):
        names[step] = f"s{len(names) + 1}"
        as_clause = step.rule in _CLAUSE_RULES or (
            step.formula.free != 0 and literals_of(step.formula) is not None
        )
        language = "cnf" if as_clause else "fof"
        formula = show(step.formula if as_clause else signature.closure(step.formula))
        role = "definition" if step.rule == steps.DEFINE else step.role
        lines.append(f"{language}({names[step]}, {role}, {formula}, {_source(step, names)}).\n")
    return "".join(lines)


def _source(step: Step, names: dict[Step, str]) -> str:
    symbols = ",".join([symbol.name for symbol in step.new_symbols])
    parents = ",".join([names[parent] for parent in step.parents])
    if step.rule == steps.INPUT:
        return f"file({quoted(step.file)},{step.name})"
    if step.rule == steps.DEFINE:
        return f"introduced(definition,[new_symbols(definition,[{symbols}])],[{parents}])"
    if step.rule == steps.TAUTOLOGY:
        return "introduced(tautology,[theory(equality)],[])"
    notes = f"status({_STATUSES.get(step.rule, 'thm')})"
    if symbols:
        notes += f",new_symbols(skolem,[{symbols}])"
    if step.bindings:
        binds = [f"bind({show(var)},$fot({show(term)}))" for var, term in step.bindings.items()]
        parents += f":[{','.join(binds)}]"
    return f"inference({step.rule},[{notes}],[{parents}])"


def read_evidence(text: str, file: str, signature: Signature) -> list[Statement]:
    """The statements of a printed proof or model, over the problem's own symbols."""
    parser = Parser(text, file, signature, Effort(), True)
    parser.numbered = True
    statements = []
    while (statement := parser.statement()) is not None:
        statements.append(statement)
    if not statements:
        raise CheckError(f"{file} holds no proof or model")
    return statements


def read_derivation(statements: list[Statement]) -> Step:
    """The last step of a derivation that `write_derivation` printed."""
    known: dict[str, Step] = {}
    for statement in statements:
        if statement.name in known:
            raise CheckError(f"two steps are named {statement.name}")
        try:
            known[statement.name] = _step(statement, known)
        except (IndexError, KeyError, ValueError):
            message = f"step {statement.name} does not cite its source as instgen proofs do"
            raise CheckError(message) from None
    return known[statements[-1].name]


def _step(statement: Statement, known: dict[str, Step]) -> Step:
    source, formula = statement.source, statement.formula
    if source is None or formula is None:
        raise ValueError
    step = Step(formula, steps.INPUT if source.name == "file" else source.args[0].name, [])
    step.name, step.role = statement.name, statement.role
    if source.name == "file":
        step.name = source.args[1].name
        return step
    for note in source.args[1].args:
        if note.name == "new_symbols":
            step.new_symbols = _symbols(step, note.args[1])
        elif note.name == "status" and note.args[0].name != _STATUSES.get(step.rule, "thm"):
            raise ValueError
    for parent in source.args[2].args:
        if parent.name == ":":
            for bind in parent.args[1].args:
                number, term = int(bind.args[0].name.removeprefix("X")), bind.args[1].term
                if term is None or not 0 <= number < 1_000_000:
                    raise ValueError
                step.bindings[variable(number)] = term
            parent = parent.args[0]
        step.parents.append(known[parent.name])
    return step


def _symbols(step: Step, names: Annotation) -> list[Symbol]:
    kind = PREDICATE if step.rule == steps.DEFINE else FUNCTION
    by_name = {it.name: it for it in symbols_in([step.formula]) if it.kind == kind}
    return [by_name[entry.name] for entry in names.args]
