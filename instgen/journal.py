"""Append-only JSON Lines files with a versioned header, for results and corpora.

Each record is one line, written whole. A line without its newline was cut off by a kill or a full
disk: readers ignore it and the next writer removes it, so only the work in flight is lost.
"""

import fcntl
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from instgen.errors import UserError

Record = dict[str, Any]


class Journal:
    def __init__(self, path: Path, kind: str, version: int) -> None:
        self.path = path
        self.kind = kind
        self.version = version

    def lines(self) -> Iterator[tuple[int, bytes]]:
        """Yield the offset and text of each whole record."""
        with self.path.open("rb") as file:
            self._check_header(file.readline())
            offset = file.tell()
            for line in file:
                if line.endswith(b"\n"):
                    yield offset, line
                offset += len(line)

    def records(self) -> Iterator[Record]:
        return (self.parse(offset, line) for offset, line in self.lines())

    def record_at(self, offset: int) -> Record:
        with self.path.open("rb") as file:
            file.seek(offset)
            return self.parse(offset, file.readline())

    def parse(self, offset: int, line: bytes) -> Record:
        try:
            return dict(json.loads(line))
        except (ValueError, TypeError) as error:
            raise UserError(f"{self.path} is damaged at byte {offset}: {error}") from None

    @contextmanager
    def appending(self) -> Iterator[Callable[[Record], None]]:
        """Open for appending, creating the file if need be, and give the function that appends."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self.path.open("ab") as file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise UserError(f"another run is writing to {self.path}") from None

            def append(record: Record) -> None:
                file.write(json.dumps(record, separators=(",", ":")).encode() + b"\n")
                file.flush()

            if file.tell() == 0:
                append({"format": self.kind, "version": self.version})
            else:
                with self.path.open("rb") as existing:
                    self._check_header(existing.readline())
                    existing.seek(0)
                    file.truncate(sum(len(line) for line in existing if line.endswith(b"\n")))
            yield append

    def _check_header(self, line: bytes) -> None:
        try:
            header = json.loads(line)
            kind, version = header["format"], header["version"]
        except (ValueError, TypeError, KeyError):
            kind = version = None
        if kind != self.kind:
            raise UserError(f"{self.path} is not an {self.kind} file")
        if version != self.version:
            raise UserError(
                f"{self.path} has format version {version}; this release reads {self.version}"
            )


def require_unused(folder: Path) -> None:
    """For a run that fills a folder with files of its own."""
    if folder.exists() and any(folder.iterdir()):
        raise UserError(f"{folder} holds other files; choose a new folder")
