"""Draw the tuning sets, none of which holds a reported problem.

    python experiments/tuning_sets.py DATA

Writes DATA/dev/{bushy,chainy,tptp}, and DATA/dev/names.txt to keep them out of training.
"""

import random
import shutil
import sys
from pathlib import Path

from instgen.learning.datasets import theorem_of


def names(file: Path) -> list[str]:
    return [name.removesuffix(".p") for name in file.read_text().split()]


def copy(files: list[Path], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        shutil.copy(file, folder)


def main() -> None:
    data, chance = Path(sys.argv[1]), random.Random(1)
    mptp, tptp = data / "MPTP2078", data / "benchmarks/tptp"
    lists = ("benchmarks/never-train.txt", "neural-synthesis/lists/00all_probs_test")
    barred = {theorem_of(name) for file in lists for name in names(data / file)}
    stems = sorted(file.stem for file in mptp.glob("bushy/*.p"))
    drawn = chance.sample([name for name in stems if theorem_of(name) not in barred], 400)
    copy([mptp / f"bushy/{name}.p" for name in drawn], data / "dev/bushy")
    copy([mptp / f"chainy_incl/{name}.p" for name in drawn[:120]], data / "dev/chainy")
    shutil.copytree(mptp / "chainy_incl/incl", data / "dev/chainy/incl", dirs_exist_ok=True)
    (data / "dev/names.txt").write_text("".join(f"{name}\n" for name in drawn))
    reported = set(names(tptp / "tptp150.txt"))
    others = sorted(str(it) for it in tptp.glob("Problems/**/*.p") if it.stem not in reported)
    copy(list(map(Path, chance.sample(others, 400))), data / "dev/tptp")


if __name__ == "__main__":
    main()
