"""Training examples: views of a corpus's proofs as the prover may meet them."""

from random import Random

from gnn2rnn.graph import Example, batch
from gnn2rnn.loss import InstanceLesson
from instgen.learning.corpus import Corpus
from instgen.learning.encoding import Encoding
from instgen.learning.levels import Labelled, Proof
from instgen.logic.clauses import Clause, Instance
from instgen.logic.effort import Effort
from instgen.search.guidance import Advice
from instgen.search.loop import InstantiationLoop
from instgen.search.matching import PlanCache
from instgen.search.strategy import Strategy

_DEEPER_SHARE = 0.5  # the rest is level 0: the first head symbols are by far the hardest to guess
_NEEDED_ONLY_SHARE = 0.4
_NOISY_SHARE = 0.5
_POINTING_SHARE = 0.75
_KNOWN_SHARE = 0.45  # of the views with pointing
_PLAIN_SHARE = 0.7  # of the deeper views with pointing: the levels before did not point
_MOST_KNOWN = 60
_MOST_CLAUSES = 300


class CorpusExamples:
    """Each epoch sees one level of each proof, with or without each of: its unneeded formulas,
    pointing, known instances, and useless instances among the useful ones."""

    def __init__(self, corpus: Corpus, indexes: range | list[int], seed: int) -> None:
        self.corpus = corpus
        self.indexes = indexes
        self.seed = seed

    def __len__(self) -> int:
        return len(self.indexes)

    def example(self, index: int, epoch: int) -> Example:
        random = Random(f"{self.seed} {epoch} {index}")
        proof = _thinned(self.corpus[self.indexes[index]], random)
        level = 0
        if proof.depth > 1 and random.random() < (0.2 if proof.known else _DEEPER_SHARE):
            level = min(1 + int(random.expovariate(0.9)), proof.depth - 1)
            if proof.pointing and not proof.known and random.random() < _PLAIN_SHARE:
                proof = Proof(proof.signature, proof.clauses, proof.instances, True, [], level)
        useless = _decoys(proof, level, random) if random.random() < _NOISY_SHARE else []
        state = proof.state(level, useless)
        encoding = Encoding(state, Effort())
        return Example(encoding.graph, encoding.choices(proof.targets(state)))

    def lesson(self, examples: list[Example]) -> InstanceLesson:
        return InstanceLesson(batch(examples))


def _thinned(proof: Proof, random: Random) -> Proof:
    needed = {labelled.clause.group for labelled in proof.used}
    share = 0.0 if random.random() < _NEEDED_ONLY_SHARE else _MOST_CLAUSES / len(proof.clauses)
    groups = dict.fromkeys(clause.group for clause in proof.clauses)
    kept = needed | {group for group in groups if random.random() < share}
    clauses = [clause for clause in proof.clauses if clause.goal or clause.group in kept]
    pointing = random.random() < _POINTING_SHARE
    known = _known(proof, clauses, random) if pointing and random.random() < _KNOWN_SHARE else []
    return Proof(proof.signature, clauses, proof.instances, pointing, known)


def _known(proof: Proof, clauses: list[Clause], random: Random) -> list[Instance]:
    """Instances as an unfinished search has them: the first that matching finds, useful or not,
    and a part of the proof."""
    most = random.randint(1, min(4 + 2 * len(proof.instances), _MOST_KNOWN))
    strategy = Strategy(conflicts=False, enumeration=False, batch=2 + most // 3, per_use=3)
    costs = {clause: 3 * random.random() for clause in clauses}
    loop = InstantiationLoop(proof.signature, costs, strategy, Effort(), PlanCache(), Advice())
    found = loop.first_instances(most, 4)
    # Shallow instances are found first, so the part is likelier to hold them.
    share = random.random() ** 2
    for instance in proof.instances:
        depth = max((term.depth for term in instance.terms), default=0)
        if depth > 0 and random.random() < share ** (depth / 2):
            found.append(instance)
    return list({(it.clause, it.terms): it for it in found}.values())


def _decoys(proof: Proof, level: int, random: Random) -> list[Labelled]:
    """Wrong guesses that look right: the proof's own symbols in other places."""
    if level == 0:
        return []
    symbols = [head for labelled in proof.used for heads in labelled.levels for head in heads]
    models = [labelled for labelled in proof.used if labelled.levels]
    clauses = [clause for clause in proof.clauses if clause.variable_count > 0]
    decoys = []
    for _ in range(random.randrange(min(2 * len(models), 40) + 1)):
        model = random.choice(models)
        clause, levels = model.clause, model.levels[: random.randrange(level)]
        if random.random() < 0.4:
            clause, levels = random.choice(clauses), []
        while len(levels) < level:
            holes = (
                sum(head.free.bit_count() for head in levels[-1])
                if levels
                else clause.variable_count
            )
            if holes == 0:
                break
            heads = random.choices(symbols, k=holes)
            if clause is model.clause and levels == model.levels[: len(levels)]:
                right = model.levels[len(levels)]
                heads = [random.choice(pair) for pair in zip(heads, right, strict=True)]
            levels = [*levels, heads]
        decoys.append(Labelled(clause, levels))
    return decoys
