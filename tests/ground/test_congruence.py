import oracle
from hypothesis import given, settings
from support import as_term, task_of

from instgen.ground.congruence import Congruence
from instgen.ground.nodes import Node
from instgen.logic.effort import Effort
from instgen.logic.terms import Signature
from instgen.proof.checker import check_refutation
from instgen.search.refute import minimise, refute

FUNCTIONS = {"a": 0, "b": 0, "c": 0, "f": 1, "g": 2}


@settings(max_examples=40)
@given(oracle.chances)
def test_classes_and_explanations_follow_changing_assumptions(chance):
    signature, congruence, nodes, sides = Signature(), Congruence(Effort()), {}, {}

    def node(term):
        if term not in nodes:
            args = [node(arg) for arg in term[1:]]
            nodes[term] = Node(as_term(term, signature), args, len(nodes))
            congruence.add(nodes[term])
        return nodes[term]

    for _ in range(5):
        pair = tuple(oracle.term(chance, (), FUNCTIONS) for _ in "12")
        args = [node(side) for side in pair]
        sides[Node(signature.equals.apply(tuple(it.term for it in args)), args, -1)] = pair
        assumed = [equation for equation in sides if chance.random() < 0.7]
        congruence.assume(assumed)
        found = {(a, b) for a in nodes for b in nodes if nodes[a].root is nodes[b].root}
        assert found == oracle.congruent_pairs(nodes, [sides[it] for it in assumed])
        left, right = chance.choice(sorted(found))
        reasons = congruence.explain(nodes[left], nodes[right])
        assert set(reasons) <= set(assumed)
        assert (left, right) in oracle.congruent_pairs(nodes, [sides[it] for it in reasons])


@given(oracle.chances)
def test_ground_solver_decides_ground_clauses_and_minimises(chance):
    # a, b, f(a), f(b) and f(f(.)) fit in a domain of 6, but refuting there is too slow; so no f.
    clauses = [oracle.clause(chance, (), {"a": 0, "b": 0, "c": 0}) for _ in range(10)]
    problem, task = task_of(oracle.problem(clauses))
    signature, instances = problem.signature, [clause.itself() for clause in task.clauses]
    certificate = refute(signature, instances, signature.true, Effort())
    assert (certificate is None) == oracle.has_model(clauses, 3, "abc".__contains__)
    if certificate is not None:
        least = minimise(signature, certificate, Effort())
        check_refutation(problem, least.derivation(signature), Effort())
        for dropped in least.instances:
            rest = [it for it in least.instances if it is not dropped]
            assert refute(signature, rest, signature.true, Effort()) is None
