"""Random problems, answered by instgen and by cvc5. Prints every disagreement and fault.

python experiments/differential.py --seconds 600
"""

import argparse
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from instgen import check, prove
from instgen.tptp.szs import DISPROVED, PROVED

sys.path.append(str(Path(__file__).parents[1] / "tests" / "helpers"))
import oracle

FUNCTIONS = {"a": 0, "b": 0, "f": 1, "g": 2}
CVC5 = ["cvc5", "--lang=tptp", "--tlimit=300"]


def random_problem(chance: random.Random) -> str:
    functions = chance.choice([oracle.CONSTANTS, oracle.FUNCTIONS, FUNCTIONS])
    if chance.random() < 0.5:
        count = chance.randint(3, 16)
        variables = (chance.choice(["", "X", "XY", "XYZ"]) for _ in range(count))
        return oracle.problem([oracle.clause(chance, it, functions) for it in variables])
    count = chance.randint(1, 6)
    goal, *axioms = (
        oracle.formula(chance, chance.randint(2, 5), (), functions) for _ in range(count)
    )
    return oracle.problem(axioms, goal)


def verdict(status: str) -> str:
    return "refuted" if status in PROVED else "model" if status in DISPROVED else "open"


def peer_verdict(file: Path, likely: str) -> str:
    mode = "--finite-model-find" if likely == "model" else "--full-saturate-quant"
    output = subprocess.run([*CVC5, mode, file], capture_output=True, text=True).stdout
    return verdict("".join(re.findall(r"SZS status (\w+)", output)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=600)
    end, tally = time.monotonic() + parser.parse_args().seconds, Counter()
    with tempfile.TemporaryDirectory() as folder:
        file, answer = Path(folder, "problem.p"), Path(folder, "answer")
        while time.monotonic() < end:
            seed = tally.total()
            chance = random.Random(seed)
            file.write_text(random_problem(chance))
            (engine,) = chance.choices(["auto", "instgen", "guess"], [10, 5, 1])
            result = prove(file, engine=engine, time_limit=0.15, seed=seed % 3, samples=[8, 3])
            ours = verdict(result.status)
            theirs = peer_verdict(file, ours) if ours != "open" else "not asked"
            tally[ours, theirs] += 1
            if {ours, theirs} == {"refuted", "model"} or result.reason.startswith("a bug"):
                print(f"seed {seed}: {result.status} {result.reason}, cvc5: {theirs}", flush=True)
            if result.evidence_kind in ("CNFRefutation", "FiniteModel"):
                answer.write_text(result.szs())
                assert check(file, answer) == result.status, seed
    for (ours, theirs), count in sorted(tally.items()):
        print(f"instgen {ours}, cvc5 {theirs}: {count}")


if __name__ == "__main__":
    main()
