"""`make demo`: generate problems, learn from their proofs, and solve unseen ones by guessing.

The problems are inclusions between random set expressions, decided here by truth tables.
"""

import itertools
import random
import shutil
import subprocess
import sys
from pathlib import Path

AXIOMS = """\
fof(subset, axiom, ! [A,B] : (subset(A,B) <=> ! [X] : (member(X,A) => member(X,B)))).
fof(union, axiom, ! [A,B,X] : (member(X,union(A,B)) <=> (member(X,A) | member(X,B)))).
fof(meet, axiom, ! [A,B,X] : (member(X,meet(A,B)) <=> (member(X,A) & member(X,B)))).
fof(minus, axiom, ! [A,B,X] : (member(X,minus(A,B)) <=> (member(X,A) & ~ member(X,B)))).
"""
SETS = "abcd"
POINTS = frozenset(itertools.product([False, True], repeat=len(SETS)))
OPERATIONS = {
    "union": frozenset.union,
    "meet": frozenset.intersection,
    "minus": frozenset.difference,
}
SPLITS = {"train": 600, "test": 20}


def expression(chance: random.Random, depth: int) -> tuple[str, frozenset[tuple[bool, ...]]]:
    """A set expression and the regions of the Venn diagram that it covers."""
    if depth == 0:
        at = chance.randrange(len(SETS))
        return SETS[at], frozenset(point for point in POINTS if point[at])
    name = chance.choice(list(OPERATIONS))
    (left, here), (right, there) = (expression(chance, chance.randrange(depth)) for _ in "12")
    return f"{name}({left},{right})", OPERATIONS[name](here, there)


def write_problems(folder: Path) -> None:
    chance = random.Random(0)
    goals: dict[str, None] = {}
    while len(goals) < sum(SPLITS.values()):
        (left, inner), (right, outer) = expression(chance, 2), expression(chance, 2)
        if inner and inner <= outer and left != right:
            goals[f"fof(goal, conjecture, subset({left},{right})).\n"] = None
    unused = iter(goals)
    for split, count in SPLITS.items():
        (folder / split).mkdir(parents=True)
        for number, goal in enumerate(itertools.islice(unused, count)):
            (folder / split / f"inclusion{number}.p").write_text(AXIOMS + goal)


def instgen(folder: Path, *arguments: str) -> None:
    print("\n$ instgen", *arguments, flush=True)
    subprocess.run([sys.executable, "-m", "instgen", *arguments], cwd=folder, check=True)


def main() -> None:
    folder = Path("runs/demo")
    shutil.rmtree(folder, ignore_errors=True)
    write_problems(folder)
    for split in SPLITS:
        instgen(folder, "corpus", "build", split, "--out", f"{split}.corpus")
    training = "train train.corpus --out demo.safetensors --epochs 12 --batch 4"
    instgen(folder, *training.split())
    guess = "instgen prove {} --engine guess --samples 5,2,2 --model"
    instgen(
        folder,
        *("bench", "test", "--prover", f"trained={guess} demo.safetensors"),
        *("--prover", f"random={guess} none"),
    )
    instgen(folder, "overlap", "test.corpus", "--model", "demo.safetensors", "--plots", "figures")
    print(f"\nThe problems, corpora, model and figures are in {folder}.")


if __name__ == "__main__":
    main()
