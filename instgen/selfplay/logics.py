"""Reading a logic, and goals for it, from TPTP files."""

import hashlib
from functools import reduce
from pathlib import Path

from instgen.clausify.clausifier import clausify, is_clause
from instgen.errors import UserError
from instgen.logic.steps import Step
from instgen.logic.terms import AND, EQUALS, FORALL, FUNCTION, IFF, IMPLIES, NOT, PREDICATE, Term
from instgen.selfplay.game import Logic
from instgen.selfplay.views import MOST_SYMBOLS
from instgen.tptp.reader import read_problem
from instgen.tptp.writer import show

MOST_RULES = 64
_MOST_GOAL_SYMBOLS = 1_000


def read_logic(path: Path) -> Logic:
    """Each axiom is a clause with one positive literal, the head. Each negated conjecture is one
    negative literal, a form that theorems may take."""
    problem = read_problem(str(path))
    for step in problem.inputs:
        if fault := _fault(step):
            raise UserError(f"{path}: {step.name} {fault}")
    if all(step.role != "negated_conjecture" for step in problem.inputs):
        raise UserError(f"{path} has no negated_conjecture to give the form of its theorems")
    if len(problem.inputs) > MOST_RULES or len(problem.signature.symbols) > MOST_SYMBOLS:
        raise UserError(f"{path} has more than {MOST_RULES} rules or {MOST_SYMBOLS - 1} symbols")
    rules = [step for step in problem.inputs if step.role != "negated_conjecture"]
    text = "".join(f"cnf({step.name}, axiom, {show(step.formula)}).\n" for step in rules)
    return Logic(problem.signature, clausify(problem), text)


def _fault(step: Step) -> str:
    if step.role == "conjecture" or not is_clause(step.formula):
        return "is not a cnf axiom or negated_conjecture"
    literals = step.formula.args if step.formula.kind > NOT else (step.formula,)
    atoms = [it.args[0] if it.kind == NOT else it for it in literals]
    if any(atom.kind == EQUALS for atom in atoms):
        return "uses equality, which the game does not know"
    if len(set(atoms)) < len(atoms):
        return "repeats an atom"
    heads = sum(it.kind != NOT for it in literals)
    if step.role == "negated_conjecture":
        return "" if (heads, len(literals)) == (0, 1) else "must be one negative literal"
    return "" if heads == 1 else f"has {heads} positive literals; a rule has one"


def fingerprint(logic: Logic) -> str:
    starts = [(rule.number, show(rule.body[0])) for rule in logic.starts]
    return hashlib.sha256(f"{logic.text}{starts}".encode(errors="replace")).hexdigest()


def read_goals(path: Path, logic: Logic) -> list[tuple[str, Term]]:
    """Each formula by name. A ground atom of the rules' own is taken as it is; any other formula is
    quoted as the one argument of the first start."""
    own = {(it.name, it.arity) for it in logic.symbols if it.kind == PREDICATE}
    goals = []
    for step in read_problem(str(path)).inputs:
        formula, start = step.formula, logic.starts[0].body[0].symbol
        try:
            if formula.size > _MOST_GOAL_SYMBOLS:
                raise ValueError(f"has more than {_MOST_GOAL_SYMBOLS} symbols")
            if (formula.symbol.name, len(formula.args)) in own:
                goals.append((step.name, _copied(formula, logic)))
            elif start.arity == 1:
                goals.append((step.name, start.apply((_Quoting(logic).quoted(formula, []),))))
            else:
                raise ValueError("is not an atom of the rules")
        except ValueError as error:
            raise UserError(f"{path}: {step.name} {error}") from None
    return goals


def _copied(term: Term, logic: Logic) -> Term:
    if term.var >= 0:
        raise ValueError("has a variable")
    symbol = logic.signature.symbol(term.symbol.name, len(term.args), term.kind)
    return symbol.apply(tuple(_copied(arg, logic) for arg in term.args))


class _Quoting:
    """Formulas as terms over and, or, imp, false, all, some and rel(Name, Variables).

    A variable is the number of quantifiers between it and its own, written with zero and next.
    """

    def __init__(self, logic: Logic) -> None:
        self.logic = logic
        self.names: dict[object, Term] = {}

    def quoted(self, formula: Term, scope: list[Term]) -> Term:
        kind, args, make = formula.kind, formula.args, self._make
        if kind == PREDICATE:
            name = self.names.setdefault(
                formula.symbol, self.logic.constants(len(self.names) + 1)[-1]
            )
            return make("rel", name, self._variables(args, scope)) if args else name
        if kind == EQUALS:
            raise ValueError("uses equality")
        if kind >= FORALL:
            return make(
                "all" if kind == FORALL else "some", self.quoted(args[1], [args[0], *scope])
            )
        parts = [self.quoted(arg, scope) for arg in args]
        if kind == NOT:
            return make("imp", parts[0], make("false"))
        if kind == IMPLIES:
            return make("imp", *parts)
        if kind == IFF:
            return make("and", make("imp", *parts), make("imp", *parts[::-1]))
        if not parts:
            return make("imp", make("false"), make("false")) if kind == AND else make("false")
        return reduce(lambda rest, it: make("and" if kind == AND else "or", it, rest), parts[::-1])

    def _variables(self, args: tuple[Term, ...], scope: list[Term]) -> Term:
        if not args:
            return self._make("nil")
        if args[0] not in scope:
            raise ValueError("has an argument that is no bound variable")
        number = self._make("zero")
        for _ in range(scope.index(args[0])):
            number = self._make("next", number)
        return self._make("cons", number, self._variables(args[1:], scope))

    def _make(self, name: str, *args: Term) -> Term:
        symbol = self.logic.signature.symbol(name, len(args), FUNCTION)
        if symbol not in self.logic.symbols:
            raise ValueError(f"needs {name}/{len(args)}, which the rules do not have")
        return symbol.apply(args)
