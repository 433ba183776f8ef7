"""The public Mizar data sets: fetching them, and laying them out as TPTP files split by theorem."""

import re
import shutil
import subprocess
import tempfile
import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path

from instgen.errors import UserError

MANIFEST = tomllib.loads(files("instgen.learning").joinpath("datasets.toml").read_text())
_SPLIT_LISTS = {"devel": "00all_probs_devel", "test": "00all_probs_test"}


def fetch(name: str, root: Path, url: str | None = None) -> Path:
    """Clone a data set to `root/sources/name`, unless it is there."""
    target = root / "sources" / name
    if not target.exists():
        url = url or MANIFEST[name]["url"]
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            clone = Path(scratch, name)
            command = ["git", "clone", "--quiet", "--depth", "1", "--", url, str(clone)]
            done = subprocess.run(command, capture_output=True, text=True, check=False)
            if done.returncode != 0:
                raise UserError(f"cannot clone {url}: {done.stderr.strip()}")
            clone.rename(target)
    return target


def import_dataset(
    name: str,
    root: Path,
    source: Path | None = None,
    lists: Path | None = None,
    hold_out: Sequence[Path] = (),
) -> dict[str, int]:
    """Write the problems to `root/SET/SPLIT/` and count them by folder.

    The split is that of neural-synthesis's `lists`. Training theorems named in a `hold_out` file
    go to the split `held-out`.
    """
    source = source or root / "sources" / name
    lists = lists or source.parent / "neural-synthesis" / "lists"
    if not source.is_dir():
        raise UserError(f"there is no folder {source}; run: instgen data fetch {name}")
    if not all((lists / file).is_file() for file in _SPLIT_LISTS.values()):
        raise UserError(
            f"the split lists are not in {lists}; run: instgen data fetch neural-synthesis"
        )
    splits = {theorem: "held-out" for file in hold_out for theorem in _theorems(file)}
    for split, file in _SPLIT_LISTS.items():
        splits.update(dict.fromkeys(_theorems(lists / file), split))
    counts: Counter[str] = Counter()
    for problem_set, problem, text in _problems(name, source):
        split = splits.get(theorem_of(problem), "train")
        folder = root / problem_set / split
        if counts[f"{problem_set}/{split}"] == 0:
            folder.mkdir(parents=True, exist_ok=True)
            if problem_set == "chainy":
                shutil.copytree(source / "chainy_incl/incl", folder / "incl", dirs_exist_ok=True)
        counts[f"{problem_set}/{split}"] += 1
        (folder / f"{problem}.p").write_text(text)
        if split != "train":
            # An earlier import without this hold-out list must not leak it into training.
            (root / problem_set / "train" / f"{problem}.p").unlink(missing_ok=True)
    if not counts:
        raise UserError(f"{source} does not have the layout of {name}")
    return dict(sorted(counts.items()))


def theorem_of(problem: str) -> str:
    """`t7_foo` for `t7_foo`, for its variant `t7_foo__2`, and for MPTP2078's `foo__t7_foo`."""
    return re.sub(r"__\d+$", "", problem).rpartition("__")[2]


def _theorems(file: Path) -> list[str]:
    return [theorem_of(it.removesuffix(".p")) for it in file.read_text("utf-8-sig").split()]


def _problems(name: str, source: Path) -> Iterator[tuple[str, str, str]]:
    if name == "neural-synthesis":
        for file in sorted(source.glob("sample_data/*")):
            yield "herbrand", file.name, file.read_text()
    elif name == "deepmath":
        for file in sorted(source.glob("nndata/*")):
            lines = [_deepmath_line(line) for line in file.read_text().splitlines()]
            yield "mizar", file.name, "".join(text for _, text in lines)
            yield "mizar-needed", file.name, "".join(text for mark, text in lines if mark != "-")
    else:
        for problem_set, folder in (("bushy", "bushy"), ("chainy", "chainy_incl")):
            for file in sorted(source.glob(f"{folder}/*.p")):
                yield problem_set, file.stem, file.read_text()


def _deepmath_line(line: str) -> tuple[str, str]:
    mark, _, formula = line.partition(" ")
    if mark == "C":
        formula = formula.replace(", axiom,", ", conjecture,", 1)
    # Its numerals are plain constants, which TPTP would take to be unequal.
    return mark, re.sub(r"\b(\d+)\b", r"np__\1", formula) + "\n"
