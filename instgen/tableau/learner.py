"""The connection prover in `corpus build`, `train` and `loop`."""

from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from instgen.journal import Record
from instgen.learning.corpus import Corpus
from instgen.learning.learner import Learner
from instgen.logic.clauses import Clause
from instgen.logic.effort import Effort
from instgen.logic.terms import Signature
from instgen.search.engine import Engine
from instgen.search.task import Task
from instgen.tableau.engine import SHIPPED_GUIDANCE, TableauEngine, TableauOptions
from instgen.tableau.network import TableauConfig, load_encoder

if TYPE_CHECKING:
    from gnn2rnn.loading import Examples


@dataclass(frozen=True)
class TableauLearner(Learner):
    options: TableauOptions = field(default_factory=TableauOptions)

    architecture = TableauConfig
    shipped = SHIPPED_GUIDANCE
    work = "inferences"

    def settings(self) -> Record:
        return asdict(self.options)

    @staticmethod
    def load(path: str) -> Any:
        return load_encoder(path)

    def search(
        self, signature: Signature, clauses: list[Clause], effort: Effort, model: Any, seed: int
    ) -> tuple[Engine, Task]:
        task = Task(signature, clauses, effort)
        return TableauEngine(task, model, self.options, seed), task

    def notes(self, engine: Engine) -> Record:
        assert isinstance(engine, TableauEngine)
        return {**super().notes(engine), "tableau": engine.trace()}

    def worth_learning(self, corpus: Corpus) -> list[int]:
        """Of each problem the shortest proof, and the latest, whose detours are today's errors."""
        lengths: dict[str, dict[int, int]] = {}
        for index, file in enumerate(corpus.files):
            trace = corpus.record(index).get("tableau")
            if isinstance(trace, dict) and isinstance(trace.get("moves"), list):
                lengths.setdefault(file, {})[index] = len(trace["moves"])
        kept = {max(proofs) for proofs in lengths.values()}
        kept |= {min(reversed(proofs), key=proofs.__getitem__) for proofs in lengths.values()}
        return sorted(kept)

    def examples(self, corpus: Corpus, indexes: list[int], seed: int) -> "Examples[Any]":
        from instgen.tableau.lessons import TableauExamples

        return TableauExamples(corpus, indexes)
