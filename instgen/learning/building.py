"""A corpus from the prover's own proofs."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from instgen.bench.problems import find_problems
from instgen.clausify.clausifier import clausify
from instgen.errors import UserError
from instgen.journal import Record
from instgen.learning.corpus import Corpus, extend_corpus, proof_record
from instgen.logic.effort import Effort
from instgen.proof.certificate import Certificate
from instgen.proof.checker import check_refutation
from instgen.search.schedule import Schedule, run
from instgen.search.slots import DEFAULT_SLOTS
from instgen.search.task import FORMULAS_TO_ADVISE_ON, Task
from instgen.search.verdict import proving_runtime
from instgen.tptp.reader import read_problem
from instgen.tptp.szs import Status


def build_corpus(
    sources: Sequence[Path], out: Path, time_limit: float = 1.0, jobs: int = 1
) -> Corpus:
    """Prove the problems without a model and add their proofs to `out`. It resumes."""
    files = [file for source in sources for file in find_problems(source)]
    return extend_corpus(out, files, partial(_prove, time_limit=time_limit), jobs, "prove")


def _prove(file: Path, time_limit: float) -> Record:
    effort = Effort(time_limit)
    with proving_runtime():
        try:
            problem = read_problem(str(file), effort)
            task = Task(problem.signature, clausify(problem, effort), effort)
            answer = run(Schedule(task, DEFAULT_SLOTS, 0), effort)
            if not isinstance(answer, Certificate):
                return {"skipped": "there is no proof"}
            check_refutation(problem, answer.derivation(problem.signature), effort)
            clauses = task.selected(FORMULAS_TO_ADVISE_ON)
        except TimeoutError:
            return {"skipped": Status.TIMEOUT}
        except UserError as error:
            return {"skipped": "unreadable", "detail": str(error)}
        return proof_record(problem.signature, clauses, answer, "proved")
