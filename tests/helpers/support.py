"""Small helpers that many tests share."""

from pathlib import Path

from instgen.clausify.clausifier import clausify
from instgen.logic.effort import Effort
from instgen.logic.terms import FUNCTION, variable
from instgen.search.task import Task
from instgen.tptp.reader import parse_problem

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "data" / "examples"

SETS = """\
fof(subset, axiom, ! [A,B] : (subset(A,B) <=> ! [X] : (member(X,A) => member(X,B)))).
fof(union, axiom, ! [A,B,X] : (member(X,union(A,B)) <=> (member(X,A) | member(X,B)))).
fof(meet, axiom, ! [A,B,X] : (member(X,meet(A,B)) <=> (member(X,A) & member(X,B)))).
"""


def inclusion(left, right):
    return f"{SETS}fof(goal, conjecture, subset({left},{right})).\n"


def task_of(text, guide=None, seconds=20):
    problem = parse_problem(text)
    return problem, Task(problem.signature, clausify(problem), Effort(seconds), guide)


def as_term(node, signature):
    """An oracle's term as the prover's."""
    if isinstance(node, str):
        return variable("XYZ".index(node))
    args = tuple(as_term(arg, signature) for arg in node[1:])
    return signature.symbol(node[0], len(args), FUNCTION).apply(args)


def as_tuple(term):
    """The prover's term as an oracle's."""
    return f"X{term.var}" if term.var >= 0 else (term.symbol.name, *map(as_tuple, term.args))
