"""Random formulas and their truth by brute force. Nothing here uses the prover's code.

A term or formula is a tuple of its head and its arguments; a variable is a string.
"""

from itertools import product

from hypothesis import strategies as st

BINARY = {
    "&": lambda a, b: a and b,
    "|": lambda a, b: a or b,
    "=>": lambda a, b: b or not a,
    "<=": lambda a, b: a or not b,
    "<=>": lambda a, b: a == b,
    "<~>": lambda a, b: a != b,
    "~|": lambda a, b: not (a or b),
    "~&": lambda a, b: not (a and b),
}
PREDICATES = {"s": 0, "p": 1, "r": 2}
FUNCTIONS = {"a": 0, "b": 0, "f": 1}
CONSTANTS = {"a": 0, "b": 0}

chances = st.randoms(use_true_random=True)


def term(chance, bound, functions, depth=2):
    if bound and chance.random() < 0.6:
        return chance.choice(bound)
    name = chance.choice([it for it, arity in functions.items() if depth > 0 or arity == 0])
    return (name, *(term(chance, bound, functions, depth - 1) for _ in range(functions[name])))


def atom(chance, bound, functions, predicates=PREDICATES):
    name, arity = chance.choice([*predicates.items(), ("=", 2)])
    return (name, *(term(chance, bound, functions) for _ in range(arity)))


def formula(chance, depth, bound=(), functions=FUNCTIONS, predicates=PREDICATES):
    roll = chance.random()
    if roll < 0.03:
        return (chance.choice(["$true", "$false"]),)
    if depth == 0:
        return atom(chance, bound, functions, predicates)
    if roll < 0.45:
        var = chance.choice("XYZ")
        body = formula(chance, depth - 1, (*bound, var), functions, predicates)
        return (chance.choice("!?"), var, body)
    parts = [formula(chance, depth - 1, bound, functions, predicates) for _ in "12"]
    return ("~", parts[0]) if roll < 0.55 else (chance.choice(list(BINARY)), *parts)


def clause(chance, variables, functions):
    """A closed disjunction of one to three literals."""
    result = None
    for _ in range(chance.randint(1, 3)):
        literal = atom(chance, variables, functions)
        literal = ("~", literal) if chance.random() < 0.5 else literal
        result = literal if result is None else ("|", result, literal)
    for var in variables:
        result = ("!", var, result)
    return result


def text(node):
    if isinstance(node, str):
        return node
    head, *args = node
    if head in "!?":
        return f"({head} [{args[0]}] : {text(args[1])})"
    if head == "~":
        return f"(~ {text(args[0])})"
    if head in BINARY or head == "=":
        return f"({text(args[0])} {head} {text(args[1])})"
    return f"{head}({','.join(map(text, args))})" if args else head


def problem(axioms, conjecture=None):
    lines = [f"fof(a{at}, axiom, {text(it)})." for at, it in enumerate(axioms)]
    return "\n".join(
        lines + ([f"fof(goal, conjecture, {text(conjecture)})."] if conjecture else [])
    )


class UndecidedError(Exception):
    """The partial tables lack an entry."""


def value(node, size, tables, values):
    if isinstance(node, str):
        return values[node]
    head, *args = node
    if head in ("!", "?"):
        cases = (value(args[1], size, tables, {**values, args[0]: it}) for it in range(size))
        return all(cases) if head == "!" else any(cases)
    if head == "|" and value(args[0], size, tables, values):
        return True
    args = [value(arg, size, tables, values) for arg in args]
    if head in BINARY:
        return BINARY[head](*args)
    if head in ("~", "=", "$true", "$false"):
        return not args[0] if head == "~" else args[0] == args[1] if args else head == "$true"
    if (head, *args) not in tables:
        raise UndecidedError(head, *args)
    return tables[head, *args]


def has_model(formulas, size, is_function=FUNCTIONS.__contains__, tables=None):
    """Tries every value of each table entry that evaluation asks for."""
    tables = tables or {}
    try:
        return all(value(it, size, tables, {}) for it in formulas)
    except UndecidedError as undecided:
        entry = undecided.args
    choices = range(size) if is_function(entry[0]) else (False, True)
    return any(has_model(formulas, size, is_function, {**tables, entry: it}) for it in choices)


def congruent_pairs(terms, equations):
    """The least congruence on subterm-closed `terms` that holds the equations."""
    equal = {(it, it) for it in terms} | set(equations) | {(b, a) for a, b in equations}
    while True:
        more = {(a, d) for (a, b), (c, d) in product(equal, equal) if b == c}
        for left, right in product(terms, terms):
            if left[0] == right[0] and set(zip(left[1:], right[1:], strict=True)) <= equal:
                more.add((left, right))
        if more <= equal:
            return equal
        equal |= more
