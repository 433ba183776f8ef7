"""What building a corpus, training and the loop need to know of the engine that learns."""

from typing import TYPE_CHECKING, Any

from gnn2rnn.encoder import Architecture
from gnn2rnn.network import Config
from instgen.journal import Record
from instgen.learning.corpus import Corpus
from instgen.learning.guide import SHIPPED, load_model
from instgen.logic.clauses import Clause
from instgen.logic.effort import Effort
from instgen.logic.terms import Signature
from instgen.search.engine import Engine
from instgen.search.schedule import Schedule
from instgen.search.slots import GUIDED_SLOTS
from instgen.search.task import Task

if TYPE_CHECKING:
    from gnn2rnn.loading import Examples


class Learner:
    """The main prover with gnn2rnn. Another engine is a subclass; it travels to the workers."""

    architecture: type[Architecture] = Config
    shipped = SHIPPED
    work = "instances"  # what its searches count

    def settings(self) -> Record:
        """Its options, which must not change within a loop."""
        return {}

    @staticmethod
    def load(path: str) -> Any:
        return load_model(path)

    def search(
        self, signature: Signature, clauses: list[Clause], effort: Effort, model: Any, seed: int
    ) -> tuple[Engine, Task]:
        task = Task(signature, clauses, effort, model)
        return Schedule(task, GUIDED_SLOTS, seed), task

    def notes(self, engine: Engine) -> Record:
        """What the corpus keeps of a search beside its proof."""
        return {"tried": engine.instance_count}

    def worth_learning(self, corpus: Corpus) -> list[int]:
        return list(range(len(corpus)))

    def examples(self, corpus: Corpus, indexes: list[int], seed: int) -> "Examples[Any]":
        from instgen.learning.examples import CorpusExamples

        return CorpusExamples(corpus, indexes, seed)
