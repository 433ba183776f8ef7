"""Corpora: files of minimised proofs with level-wise labels, read from disk as they are needed."""

import base64
import json
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from instgen.bench.parcels import Parcel
from instgen.bench.workers import Workers, run_jobs
from instgen.errors import UserError
from instgen.journal import Journal, Record
from instgen.learning.levels import Proof
from instgen.learning.packing import pack, unpack
from instgen.logic.clauses import Clause
from instgen.logic.effort import Effort
from instgen.logic.terms import Signature
from instgen.proof.certificate import Certificate
from instgen.search.refute import minimise

_MINIMISING_SECONDS = 1.0
_MOST_SYMBOLS_IN_INSTANCES = 100_000


class Skipped(NamedTuple):
    name: str
    reason: str
    detail: str


class Corpus:
    """The proofs of one or more corpus files."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self.names: list[str] = []
        self.files: list[str] = []  # where the problems were
        self.skipped: list[Skipped] = []
        self.origins: Counter[str] = Counter()
        self.tried: list[int] = []  # the instances that the search for each proof added
        self._places: list[tuple[Journal, int]] = []
        for journal in map(corpus_journal, paths):
            for offset, line in journal.lines():
                record = journal.parse(offset, line)
                if "proof" in record:
                    self.names.append(str(record.get("name")))
                    self.files.append(str(record.get("file")))
                    self.origins[str(record.get("origin"))] += 1
                    self.tried.append(record.get("tried", 0))
                    self._places.append((journal, offset))
                else:
                    fields = (str(record.get(key, "")) for key in ("name", "skipped", "detail"))
                    self.skipped.append(Skipped(*fields))

    def __len__(self) -> int:
        return len(self._places)

    def __iter__(self) -> Iterator[Proof]:
        return map(self.__getitem__, range(len(self)))

    def record(self, index: int) -> Record:
        journal, offset = self._places[index]
        return journal.record_at(offset)

    def __getitem__(self, index: int) -> Proof:
        try:
            text = zlib.decompress(base64.b64decode(self.record(index)["proof"]))
            return unpack(json.loads(text))
        except (ValueError, zlib.error, LookupError, TypeError):
            raise UserError(
                f"{self._places[index][0].path}: the proof of {self.names[index]} is damaged"
            ) from None


@dataclass(frozen=True)
class Stats:
    proofs: int
    origins: dict[str, int]
    skipped: dict[str, int]  # by reason
    mean_clauses: float
    mean_instances: float
    proofs_by_depth: dict[int, int]


def corpus_stats(paths: Sequence[Path]) -> Stats:
    corpus = Corpus(paths)
    clauses = instances = 0
    depths: Counter[int] = Counter()
    for proof in corpus:
        clauses += len(proof.clauses)
        instances += len(proof.used)
        depths[proof.depth] += 1
    count = max(len(corpus), 1)
    return Stats(
        len(corpus),
        dict(corpus.origins),
        dict(Counter(skipped.reason for skipped in corpus.skipped)),
        clauses / count,
        instances / count,
        dict(sorted(depths.items())),
    )


def proof_record(
    signature: Signature, clauses: list[Clause], certificate: Certificate, origin: str
) -> Record:
    """The labels of any engine's certificate."""
    certificate = minimise(signature, certificate, Effort(_MINIMISING_SECONDS))
    # The axioms of equality are no input clauses, and the ground solver needs none of them.
    instances = [it for it in certificate.instances if it.clause.source is not None]
    if sum(term.size for it in instances for term in it.terms) > _MOST_SYMBOLS_IN_INSTANCES:
        return {"skipped": "the proof's terms are too large"}
    clauses = list(dict.fromkeys([*clauses, *(instance.clause for instance in instances)]))
    packed = pack(Proof(signature, clauses, instances))
    text = json.dumps(packed, separators=(",", ":")).encode()
    proof = base64.b64encode(zlib.compress(text)).decode()
    return {"origin": origin, "proof": proof}


def extend_corpus(
    out: Path,
    files: Sequence[Path],
    work: Callable[[Parcel], Record],
    extras: Callable[[Path], list[Path]],
    jobs: Workers,
    label: str,
) -> Corpus:
    """Append the record that `work` makes of each file, unless the corpus has it already.

    `extras` names the other files that the work on one needs.
    """
    journal = corpus_journal(out)
    with journal.appending() as append:
        done = {record.get("file") for record in journal.records()}
        missing = {str(file.resolve()): file for file in files if str(file.resolve()) not in done}
        parcels = (Parcel(jobs, file, *extras(file)) for file in missing.values())
        for parcel, record in run_jobs(work, parcels, len(missing), jobs, label):
            file, record = parcel.problem, record or {"skipped": "the worker crashed"}
            append(
                {
                    "name": Path(file.name.removesuffix(".gz")).stem,
                    "file": str(file.resolve()),
                    **record,
                }
            )
    return Corpus([out])


def corpus_journal(path: Path) -> Journal:
    return Journal(path, "instgen-corpus", 1)
