"""A corpus from the prover's own proofs."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from instgen.bench.parcels import Parcel
from instgen.bench.problems import find_problems
from instgen.bench.workers import Workers
from instgen.clausify.clausifier import clausify
from instgen.errors import UserError
from instgen.journal import Record
from instgen.learning.corpus import Corpus, extend_corpus, proof_record
from instgen.learning.guide import load_once
from instgen.learning.learner import Learner
from instgen.logic.effort import Effort
from instgen.proof.certificate import Certificate
from instgen.proof.checker import check_refutation
from instgen.search.runtime import proving_runtime
from instgen.search.schedule import run
from instgen.tptp.reader import read_problem
from instgen.tptp.szs import Status


def build_corpus(
    sources: Sequence[Path],
    out: Path,
    time_limit: float = 1.0,
    jobs: Workers = 1,
    model: str | Path | None = None,
    seed: int = 0,
    learner: Learner | None = None,
) -> Corpus:
    """Prove the problems and add their proofs to `out`. The same call resumes."""
    files = [file for source in sources for file in find_problems(source)]
    learner = learner or Learner()
    models = []
    if model is not None:
        load_once(learner.load, str(model))  # a bad one is refused before any work is done
        models = [] if str(model) == learner.shipped else [Path(model).absolute()]
    work = partial(_prove, learner, model is not None, models, time_limit, seed)
    return extend_corpus(out, files, work, lambda file: models, jobs, "prove")


def _prove(
    learner: Learner, guided: bool, own: list[Path], time_limit: float, seed: int, parcel: Parcel
) -> Record:
    with proving_runtime(), parcel.opened() as place:
        path = place.path(own[0]) if own else learner.shipped
        model = load_once(learner.load, path) if guided else None
        effort = Effort(time_limit)
        try:
            problem = read_problem(place.path(parcel.problem), effort, place.library)
            clauses = clausify(problem, effort)
            search, task = learner.search(problem.signature, clauses, effort, model, seed)
            if (answer := run(search, effort)) is None:
                return {"skipped": Status.GAVE_UP}
            if not isinstance(answer, Certificate):
                return {"skipped": "there is no proof"}
            check_refutation(problem, answer.derivation(problem.signature), effort)
            clauses = task.selected()
        except TimeoutError:
            return {"skipped": Status.TIMEOUT}
        except UserError as error:
            return {"skipped": "unreadable", "detail": place.restored(str(error))}
        record = proof_record(problem.signature, clauses, answer, "proved")
        return record | learner.notes(search)
