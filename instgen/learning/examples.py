"""Training examples: views of a corpus's proofs as the prover may meet them."""

from random import Random

from gnn2rnn.graph import Example
from instgen.learning.corpus import Corpus
from instgen.learning.encoding import Encoding
from instgen.learning.levels import Labelled, Proof
from instgen.logic.effort import Effort

_INPUT_LEVEL_SHARE = 0.55  # the first head symbols are by far the hardest to guess
_NEEDED_ONLY_SHARE = 0.4
_NOISY_SHARE = 0.5
_POINTING_SHARE = 0.5
_MOST_CLAUSES = 200


class CorpusExamples:
    """Each epoch sees one level of each proof, with or without each of: its unneeded formulas,
    pointing, and useless instances among the useful ones."""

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
        if proof.depth > 1 and random.random() > _INPUT_LEVEL_SHARE:
            level = min(1 + int(random.expovariate(0.9)), proof.depth - 1)
        useless = _decoys(proof, level, random) if random.random() < _NOISY_SHARE else []
        state = proof.state(level, useless)
        encoding = Encoding(state, Effort())
        return Example(encoding.graph, encoding.choices(proof.targets(state)))


def _thinned(proof: Proof, random: Random) -> Proof:
    needed = {labelled.clause.group for labelled in proof.used}
    share = 0.0 if random.random() < _NEEDED_ONLY_SHARE else _MOST_CLAUSES / len(proof.clauses)
    groups = dict.fromkeys(clause.group for clause in proof.clauses)
    kept = needed | {group for group in groups if random.random() < share}
    clauses = [clause for clause in proof.clauses if clause.goal or clause.group in kept]
    return Proof(proof.signature, clauses, proof.instances, random.random() < _POINTING_SHARE)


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
