"""What the network must not see: names, orders and the sign that a predicate is written with."""

from math import inf

import numpy as np
import oracle
import pytest
import torch
from hypothesis import given, settings
from support import as_tuple, task_of

from gnn2rnn.backend import Backend, Wiring
from gnn2rnn.decoding import NetworkGuesser, UniformGuesser
from gnn2rnn.graph import Example, batch
from gnn2rnn.loss import InstanceLesson
from gnn2rnn.network import Config, Network
from gnn2rnn.prefixes import Prefixes
from gnn2rnn.torch_backend import TorchBackend
from instgen.learning.encoding import Encoding
from instgen.learning.levels import State, deepen, options_of
from instgen.logic.effort import Effort

CONFIG = Config(16, 3)
WEIGHTS = CONFIG.initial_weights(0)
NETWORK = Network(CONFIG, WEIGHTS, Backend())
FUNCTIONS = {"a": 0, "b": 0, "f": 1, "g": 2}


def in_torch():
    weights = {name: torch.tensor(it, requires_grad=True) for name, it in WEIGHTS.items()}
    return Network(CONFIG, weights, TorchBackend(torch.device("cpu")))


def random_clauses(chance):
    """Lists of signed atoms. No two share a predicate within a clause, so none is simplified."""
    clauses = [[(True, ("p", ("g", ("a",), "X")))]]
    for _ in range(4):
        atoms = {it[0]: it for it in (oracle.atom(chance, "XY", FUNCTIONS) for _ in range(3))}
        signed = [(name == "=" or chance.random() < 0.5, atom) for name, atom in atoms.items()]
        clauses.append(signed)
    return clauses


def encode(clauses, pointing=True):
    lines = [
        " | ".join(("" if sign else "~ ") + oracle.text(atom) for sign, atom in clause)
        for clause in clauses
    ]
    problem, task = task_of("".join(f"cnf(c, axiom, {line})." for line in lines))
    options = options_of(problem.signature, task.clauses, pointing, [])
    return Encoding(State(options, task.clauses, pointing, []), Effort())


def renamed(node, names):
    if isinstance(node, str):
        return names.get(node, node)
    return (names.get(node[0], node[0]), *(renamed(arg, names) for arg in node[1:]))


def beliefs(clauses, names):
    """The score of every instance, filed by the heads of the terms that it substitutes."""
    encoding = encode(clauses)
    guesses = NetworkGuesser(NETWORK).guess(encoding.graph, 10_000, -inf, None)
    scores = {"needed": guesses.needed.tolist()}
    for choice, score in guesses.choices.items():
        terms = [oracle.text(renamed(as_tuple(it), names)) for it in encoding.options(choice)]
        scores.setdefault(tuple(sorted(terms)), []).append(score)
    return {key: sorted(values) for key, values in scores.items()}


NAMES = {"a": "b", "b": "a", "f": "g", "g": "f", "p": "r", "r": "p", "X": "Y", "Y": "X"}
CHANGES = {
    "renaming": lambda clauses: [[(up, renamed(it, NAMES)) for up, it in c] for c in clauses],
    "clause order": lambda clauses: clauses[::-1],
    "literal order": lambda clauses: [clause[::-1] for clause in clauses],
    "equation sides": lambda clauses: [
        [(up, ("=", it[2], it[1]) if it[0] == "=" else it) for up, it in c] for c in clauses
    ],
    "negating a predicate": lambda clauses: [
        [(up != (it[0] == "p"), it) for up, it in clause] for clause in clauses
    ],
}


@pytest.mark.parametrize("change", CHANGES)
@settings(max_examples=30)
@given(oracle.chances)
def test_guesses_are_invariant(change, chance):
    clauses = random_clauses(chance)
    before = beliefs(clauses, {})
    after = beliefs(CHANGES[change](clauses), NAMES if change == "renaming" else {})
    assert before.keys() == after.keys()
    for key, scores in before.items():
        assert after[key] == pytest.approx(scores, abs=2e-3)


def test_guesses_do_depend_on_argument_order():
    x, a = "X", ("a",)
    one = beliefs([[(True, ("r", x, a))], [(False, ("r", a, ("b",)))]], {})
    other = beliefs([[(True, ("r", a, x))], [(False, ("r", a, ("b",)))]], {})
    assert one[("b",)] != pytest.approx(other[("b",)], abs=1e-2)


def random_example(chance):
    graph = encode(random_clauses(chance)).graph
    return Example(graph, list(UniformGuesser(0).guess(graph, 3, -inf, None).choices))


@settings(max_examples=15)
@given(oracle.chances)
def test_the_loss_ignores_order_and_adds_up_over_a_batch(chance):
    network, one, other = in_torch(), random_example(chance), random_example(chance)
    shuffled = Example(one.graph, chance.sample(one.choices, len(one.choices)))
    examples = (one, shuffled, other, batch([one, other]))
    losses = [InstanceLesson(it).loss(network).item() for it in examples]
    assert losses[1] == pytest.approx(losses[0], rel=1e-5)
    assert losses[3] == pytest.approx(losses[0] + losses[2], rel=1e-4)


@settings(max_examples=15)
@given(oracle.chances)
def test_numpy_and_torch_agree(chance):
    graph = random_example(chance).graph
    each = Prefixes.of_each_variable(graph, np.flatnonzero(graph.variable_counts))
    logits = [it.marginals(it.encode(graph, Wiring(graph)), each) for it in (NETWORK, in_torch())]
    assert logits[0] == pytest.approx(logits[1].detach().numpy(), abs=1e-3)


@settings(max_examples=3)
@given(oracle.chances)
def test_gradients_match_differences_and_survive_mixed_precision(chance):
    network, example = in_torch(), InstanceLesson(random_example(chance))
    kinds = network.weights["kinds"]
    exact = example.loss(network)
    (slope,) = torch.autograd.grad(exact, kinds)
    with torch.autocast("cpu", torch.bfloat16):
        rough = example.loss(network)
    (rough_slope,) = torch.autograd.grad(rough, kinds)
    assert torch.cosine_similarity(slope.flatten(), rough_slope.flatten(), 0) > 0.9
    with torch.no_grad():
        kinds += 1e-3 * slope / slope.norm()
        rise = example.loss(network) - exact
    assert rise.item() == pytest.approx(1e-3 * slope.norm().item(), rel=0.1)


@settings(max_examples=15)
@given(oracle.chances)
def test_the_decoder_keeps_to_its_budget_and_can_stop(chance):
    encoding, guesser = encode(random_clauses(chance), pointing=False), NetworkGuesser(NETWORK)
    for noise in (None, np.random.default_rng(0)):
        choices = guesser.guess(encoding.graph, 2, -inf, noise).choices
        assert sum(choice.clause == 0 for choice in choices) == 2
        assert max(np.bincount([choice.clause for choice in choices])) <= 2
    assert not guesser.guess(encoding.graph, 2, 0.0, None).choices
    choice = next(iter(choices))
    instance = deepen(encoding.state.frontier[choice.clause], encoding.options(choice))
    assert {term.depth for term in instance.terms} == {1}
