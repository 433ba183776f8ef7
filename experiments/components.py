"""Split and merge against the plain prover, and how often removed lemmas are recovered.

python experiments/components.py split PROBLEMS [--time-limit S]
python experiments/components.py lemmas EXPANSIONS [--components N]
"""

import argparse
from collections import Counter
from pathlib import Path

from instgen import UserError, prove
from instgen.bench.problems import find_problems
from instgen.components.detection import SHIPPED_DETECTOR
from instgen.components.expansion import read_truths
from instgen.components.lemmas import follows, propose_lemmas
from instgen.components.splitting import prove_by_splitting
from instgen.tptp.szs import DISPROVED, PROVED

SECONDS_TO_COMPARE = 0.1


def split(options: argparse.Namespace) -> Counter[str]:
    """A second plain run with another seed shows how much is mere variety."""
    counts: Counter[str] = Counter()
    for file in find_problems(options.path):
        plain = prove(file, time_limit=options.time_limit).status
        counts["problems"] += 1
        if plain not in DISPROVED:
            outcome = "plain proves" if plain in PROVED else "plain misses"
            counts[outcome] += 1
            result = prove_by_splitting(file, options.model, options.time_limit)
            counts[f"{outcome}, splitting proves"] += result.status in PROVED
            if plain not in PROVED:
                result = prove(file, time_limit=options.time_limit, seed=1)
                counts[f"{outcome}, another seed proves"] += result.status in PROVED
    return counts


def lemmas(options: argparse.Namespace) -> Counter[str]:
    counts: Counter[str] = Counter()
    for truth in read_truths(options.path):
        counts["removed lemmas"] += len(truth.lemmas)
        try:
            found = propose_lemmas(truth.path, options.model, options.components, 3)
        except UserError:
            counts["problems not analysed in time"] += 1
            continue
        counts["confirmed proposals"] += len(found)
        for lemma in truth.lemmas:
            weaker = [
                it.formula for it in found if follows(it.formula, [lemma], SECONDS_TO_COMPARE)
            ]
            stronger = [
                it.formula for it in found if follows(lemma, [it.formula], SECONDS_TO_COMPARE)
            ]
            counts["lemmas with an equivalent proposal"] += bool(set(weaker) & set(stronger))
            counts["lemmas that a proposal implies"] += bool(stronger)
            counts["lemmas that imply a proposal"] += bool(weaker)
    return counts


parser = argparse.ArgumentParser()
parser.add_argument("measure", choices=["split", "lemmas"])
parser.add_argument("path", type=Path)
parser.add_argument("--time-limit", type=float, default=1)
parser.add_argument("--components", type=int, default=0)
parser.add_argument("--model", type=Path, default=SHIPPED_DETECTOR)
arguments = parser.parse_args()
for name, count in {"split": split, "lemmas": lemmas}[arguments.measure](arguments).items():
    print(f"{name}: {count}")
