"""Files that travel with a job, since a cluster's workers may not see this file system."""

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from instgen.bench.workers import Workers
from instgen.tptp.reader import find_include, read_text, unquoted
from instgen.tptp.szs import ProblemError

# It also finds includes in comments, which only makes a parcel larger.
_INCLUDE = re.compile(r"include\s*\(\s*('(?:[^'\\]|\\.)*')")


@dataclass(frozen=True)
class Place:
    """Where a worker finds the sender's files."""

    root: str
    library: str | None  # the sender's $TPTP

    def path(self, original: str | Path) -> str:
        return self.root + str(original)

    def restored(self, message: str) -> str:
        return message.replace(self.root, "")


class Parcel:
    """Problems with their includes, and other files, by absolute path. Local workers need none."""

    def __init__(self, workers: Workers, problem: Path, *others: Path) -> None:
        self.problem = problem.absolute()
        self.library = os.path.abspath(os.environ["TPTP"]) if "TPTP" in os.environ else None
        self.files: dict[str, bytes] = {}
        if isinstance(workers, str):
            self._pack(str(self.problem), set())
            self.files |= {str(file.absolute()): file.read_bytes() for file in others}

    def _pack(self, file: str, including: set[str]) -> None:
        try:
            self.files[file] = Path(file).read_bytes()
            names = _INCLUDE.findall(read_text(file))
        except (OSError, ProblemError):
            return  # the worker will say that it cannot be read
        for name in names:
            found = find_include(unquoted(name), file, self.library)
            if found and found not in self.files and os.path.realpath(found) not in including:
                self._pack(found, including | {os.path.realpath(file)})

    @contextmanager
    def opened(self) -> Iterator[Place]:
        if not self.files:
            yield Place("", self.library)
            return
        with tempfile.TemporaryDirectory(prefix="instgen") as scratch:
            # A path may climb with `..` above where the sender's root was.
            root = scratch + "/up" * max(file.count("..") for file in self.files)
            for file, data in self.files.items():
                os.makedirs(os.path.dirname(root + file), exist_ok=True)
                Path(root + file).write_bytes(data)
            yield Place(root, self.library and root + self.library)
