"""The paper's propositions, against finite structures and the prover."""

from functools import cache
from itertools import product
from random import Random

import numpy as np
import oracle
import pytest
from hypothesis import given, settings

from instgen.beliefs.constituents import TOP, Filtration, Kind
from instgen.beliefs.oracle import claim, consistency, sentence, validity, verdict
from instgen.beliefs.refinement import Refinement
from instgen.beliefs.tree import HintikkaTree

SPACES = {
    "every constituent of p": (Filtration.full([("p", 1)], 2), False),
    "p and q": (Filtration.full([("p", 1), ("q", 1)], 2), True),
    "p at depth 3": (Filtration.full([("p", 1)], 3), True),
    "r both ways": (Filtration.parse("r(1,2) r(2,1)"), True),
    "r with loops": (Filtration.parse("r(1,1) r(2,1)"), False),
}
everywhere = pytest.mark.parametrize("space", SPACES)
quick = settings(max_examples=25)


@cache
def refinement(space):
    return Refinement(*SPACES[space])


def random_formula(chance, filtration, size=4, depth=0):
    atoms = sorted(it for it in filtration.atoms if max(it.places) <= depth)
    if depth < filtration.depth and (not atoms or chance.random() < 0.4):
        if depth > 0 or size < 3 or chance.random() < 0.5:
            body = random_formula(chance, filtration, size, depth + 1)
            return (chance.choice("!?"), f"X{depth + 1}", body)
    elif size <= 1 or chance.random() < 0.3:
        name, places = chance.choice(atoms)
        return (name, *(f"X{it}" for it in places))
    parts = [random_formula(chance, filtration, size // 2, depth) for _ in "12"]
    return (chance.choice(list(oracle.BINARY)), *parts)


def random_sentence(chance, space):
    return oracle.text(random_formula(chance, SPACES[space][0]))


def random_structure(chance):
    size, density = chance.randint(1, 4), chance.random()
    entries = [(name, it) for name in "pq" for it in range(size)]
    entries += [("r", *pair) for pair in product(range(size), repeat=2)]
    return size, {entry: chance.random() < density for entry in entries}


def kind_in(structure, filtration, depth, individuals=()):
    """Read off the structure, as the definition has it."""
    size, tables = structure
    atoms = filtration.levels[len(individuals)]
    facts = [tables[name, *(individuals[it - 1] for it in places)] for name, places in atoms]
    below = range(size if depth else 0)
    kinds = {kind_in(structure, filtration, depth - 1, (*individuals, it)) for it in below}
    return Kind(sum(it << at for at, it in enumerate(facts)), depth, tuple(sorted(kinds)))


def random_tree(chance, space):
    built, random = refinement(space), np.random.default_rng(chance.randrange(1000))
    return HintikkaTree(built, lambda depth: random.integers(1, 5, len(built.levels[depth])))


def weights_of(tree):
    return {it: tree.weight(it) for level in tree.refinement.levels for it in level}


def assert_coherent(tree):
    weights = weights_of(tree)
    for level in tree.refinement.levels:
        assert sum(map(weights.get, level)) == 1
    for parent, children in tree.refinement.children.items():
        assert weights[parent] == sum(map(weights.get, children))


@everywhere
@settings(max_examples=60)
@given(oracle.chances)
def test_existence_a_sentence_is_true_where_the_true_constituent_is_in_its_normal_form(
    space, chance
):
    built, structure = refinement(space), random_structure(chance)
    formula = random_formula(chance, built.filtration)
    true = kind_in(structure, built.filtration, built.filtration.depth)
    normal_form = HintikkaTree(built).normal_form(sentence(oracle.text(formula)))
    assert normal_form[built.places[true]] == oracle.value(formula, *structure, {})
    assert not built.is_trivially_inconsistent(true)
    assert true.parent() == kind_in(structure, built.filtration, true.depth - 1)


@pytest.mark.parametrize("space", ["p and q", "r with loops", "r both ways"])
@settings(max_examples=10)
@given(oracle.chances)
def test_the_prover_confirms_normal_forms_exclusion_and_expansion(space, chance):
    built, text = refinement(space), random_sentence(chance, space)
    written = built.filtration.formula
    one, other = chance.sample(built.levels[-1], 2)
    is_member = HintikkaTree(built).normal_form(sentence(text))[built.places[one]]
    for theorem in (
        f"{written(one)} => {'' if is_member else '~'} {text}",
        f"~ ({written(one)} & {written(other)})",
        f"{written(one)} => {written(one.parent())}",
    ):
        assert verdict(validity(theorem, 10)) == "proved"


def test_the_prover_confirms_that_the_expansions_of_a_constituent_exhaust_it():
    built = Refinement(Filtration.full([("p", 1)], 2))
    for parent, children in built.children.items():
        either = " | ".join(map(built.filtration.formula, children))
        assert (
            verdict(validity(f"{built.filtration.formula(parent)} => ({either})", 10)) == "proved"
        )


@pytest.mark.parametrize("space", ["every constituent of p", "r with loops"])
def test_a_lazy_tree_leaves_out_only_trivially_inconsistent_constituents(space):
    whole = refinement(space)
    lazy = Refinement(whole.filtration)
    assert f"2^{len(whole.levels[2]).bit_length() - 1}" == whole.filtration.size()
    assert len(lazy.places) < len(whole.places)
    assert all(map(whole.is_trivially_inconsistent, whole.places.keys() - lazy.places.keys()))


@everywhere
@settings(max_examples=10)
@given(oracle.chances)
def test_the_prover_refutes_what_is_trivially_inconsistent(space, chance):
    built = refinement(space)
    for constituent in chance.choices(built.levels[-1], k=3):
        if built.is_trivially_inconsistent(constituent):
            assert verdict(validity(f"~ {built.filtration.formula(constituent)}", 30)) == "proved"


@pytest.mark.parametrize("space", ["every constituent of p", "p and q", "r with loops"])
@quick
@given(oracle.chances)
def test_renormalisation_is_coherent_preserving_and_commutative(space, chance):
    seed = chance.random()
    tree, twin = (random_tree(Random(seed), space) for _ in "12")
    assert_coherent(tree)
    true = kind_in(random_structure(chance), tree.filtration, 2)
    others = [it for it in tree.refinement.places if it not in (TOP, true, true.parent())]
    doomed = chance.sample(others, 12)
    for constituent in doomed:
        before, point = weights_of(tree), constituent.parent()
        while before[point] == before[constituent] > 0:
            point = point.parent()
        tree.refute(constituent)
        assert_coherent(tree)
        gone = before[constituent]
        for other, weight in weights_of(tree).items():
            line = [other]
            while line[-1] != TOP:
                line.append(line[-1].parent())
            if constituent in line or (weight == 0 and before[other] == gone):
                assert weight == 0
            elif point in line[1:] and gone:
                assert weight == before[other] * before[point] / (before[point] - gone)
            else:
                assert weight == before[other]
    for constituent in reversed(doomed):
        twin.refute(constituent)
    assert weights_of(twin) == weights_of(tree)


@everywhere
@quick
@given(oracle.chances)
def test_the_laws_of_belief_and_of_the_embedding(space, chance):
    tree = random_tree(chance, space)
    one, other = random_sentence(chance, space), random_sentence(chance, space)
    texts = [one, other, f"~ {one}", f"{one} & {other}", f"{one} | {other}"]
    first, second, negated, both, either = map(sentence, texts)
    belief, vector = tree.belief, tree.embedding
    assert belief(negated) == 1 - belief(first)
    assert belief(both) <= min(belief(first), belief(second))
    assert belief(either) == belief(first) + belief(second) - belief(both)
    assert tree.inner_product(first, negated) == 0
    assert vector(first) @ vector(second) == pytest.approx(float(belief(both)))
    assert vector(either) == pytest.approx(np.maximum(vector(first), vector(second)))
    if 0 < belief(first) < 1:
        assert tree.correlation(first, negated) == pytest.approx(-1)
        assert tree.conditional(second, first) * belief(first) == belief(both)
    else:
        assert tree.correlation(first, second) is None
    if tree.inner_product(first, second) == 0:
        assert verdict(validity(f"{one} => ~ {other}", 30)) == "proved"


@everywhere
@quick
@given(oracle.chances)
def test_a_quantifier_is_bounded_by_each_constituent_of_its_normal_form(space, chance):
    tree = random_tree(chance, space)
    body = oracle.text(random_formula(chance, tree.filtration, 2, 1))
    some, none = sentence(f"? [X1] : {body}"), sentence(f"! [X1] : ~ {body}")
    heaviest = tree.weights()[tree.normal_form(some)].max(initial=0)
    assert heaviest - 1e-12 <= tree.belief(some) == 1 - tree.belief(none)


@cache
def omniscient(space):
    tree = HintikkaTree(refinement(space))
    tree.refute_all(lambda it: consistency(tree.refinement, it, 30) is False)
    return tree


@pytest.mark.parametrize("space", ["p and q", "p at depth 3", "r with loops"])
@given(oracle.chances)
def test_with_every_refutation_made_the_derived_prover_is_sound_and_complete(space, chance):
    text = f"{random_sentence(chance, space)} | {random_sentence(chance, space)}"
    found = claim(omniscient(space), sentence(text), 30)
    assert (
        found.status == {"proved": "proved", "disproved": "unproved"}[verdict(validity(text, 30))]
    )
    assert ("CNFRefutation" in found.evidence) == (found.status == "proved")


def test_equivalent_sentences_can_differ_in_belief_until_something_is_refuted():
    tree = HintikkaTree(refinement("r both ways"))
    valid = sentence("(? [X] : ! [Y] : r(X,Y)) => (! [X] : ? [Y] : r(Y,X))")
    assert 0 < tree.belief(valid) < tree.belief(sentence("$true")) == 1
    tree.refute_all(tree.refinement.is_trivially_inconsistent)
    assert tree.belief(valid) == 1


def test_a_false_belief_of_1_is_not_called_proved():
    tree = HintikkaTree(refinement("p and q"))
    wished = sentence("? [X] : p(X)")
    for place in np.flatnonzero(~tree.normal_form(wished)):
        tree.refute(tree.refinement.levels[-1][place])
    assert claim(tree, wished).status == "unconfirmed"


@quick
@given(oracle.chances)
def test_a_filtration_partitions_the_constituents_of_a_finer_one(chance):
    finer, coarser = Filtration.full([("r", 2), ("p", 1)], 2), Filtration.parse("r(1,1) r(2,1)")
    structure = random_structure(chance)
    full = kind_in(structure, finer, 2)
    assert finer.coarsened(full, coarser) == kind_in(structure, coarser, 2)
    assert finer.coarsened(full.parent(), coarser) == finer.coarsened(full, coarser).parent()
