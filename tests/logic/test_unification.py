import oracle
from hypothesis import given, settings
from support import as_term

from instgen.logic.effort import Effort
from instgen.logic.index import TermIndex
from instgen.logic.substitution import match, substitute
from instgen.logic.terms import Signature
from instgen.logic.unification import Unifier

FUNCTIONS = {"a": 0, "b": 0, "f": 1, "g": 2}


def random_term(chance):
    return ("g", *(oracle.term(chance, "XYZ", FUNCTIONS) for _ in "12"))


def apply(node, bindings):
    if isinstance(node, str):
        return apply(bindings[node], bindings) if node in bindings else node
    return (node[0], *(apply(arg, bindings) for arg in node[1:]))


def robinson(left, right):
    """The most general common instance of terms whose variables are kept apart, or None."""
    bindings, pairs = {}, [(left, apply(right, {"X": "U", "Y": "V", "Z": "W"}))]
    while pairs:
        one, other = (apply(it, bindings) for it in pairs.pop())
        if isinstance(other, str):
            one, other = other, one
        if one == other:
            continue
        if isinstance(one, str):
            if one in oracle.text(other):
                return None
            bindings[one] = other
        elif one[0] != other[0]:
            return None
        else:
            pairs += zip(one[1:], other[1:], strict=True)
    return apply(left, bindings)


def shape(text):
    order = list(dict.fromkeys(char for char in text if char.isupper()))
    return [order.index(char) if char.isupper() else char for char in text]


@settings(max_examples=400)
@given(oracle.chances)
def test_unifier_finds_the_most_general_common_instance(chance):
    signature, unifier = Signature(), Unifier(Effort())
    sides = [random_term(chance), random_term(chance)]
    terms = [as_term(side, signature) for side in sides]
    expected = robinson(*sides)
    assert unifier.unify(*terms) == (expected is not None)
    if expected is not None:
        for bank, term in enumerate(terms):
            common = substitute(term, unifier.images(3, bank))
            assert shape(lettered(common)) == shape(oracle.text(expected))


def lettered(term):
    if term.var >= 0:
        return chr(ord("A") + term.var)
    args = ",".join(map(lettered, term.args))
    return f"{term.symbol.name}({args})" if args else term.symbol.name


@given(oracle.chances)
def test_index_misses_no_partner(chance):
    signature, index = Signature(), TermIndex()
    stored = [random_term(chance) for _ in range(25)]
    for node in stored:
        index.add((as_term(node, signature),), node)
    query = random_term(chance)
    term = as_term(query, signature)
    assert {it for it in stored if robinson(query, it)} <= set(index.unifiable((term,)))
    general = {it for it in stored if match(as_term(it, signature), term, {})}
    assert general <= set(index.generalisations((term,)))
