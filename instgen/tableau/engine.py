"""The connection prover as an engine: a closed tableau becomes the usual certificate."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from instgen.learning.capacity import fits_the_network
from instgen.learning.guide import SHIPPED, load_once
from instgen.logic.clauses import some_constant
from instgen.search.engine import Answer, Engine
from instgen.search.refute import refute
from instgen.search.task import Task
from instgen.tableau.calculus import UNLIMITED, State, Tableau
from instgen.tableau.deepening import Deepening
from instgen.tableau.features import Features
from instgen.tableau.matrix import Matrix
from instgen.tableau.playouts import Guide, Playouts

if TYPE_CHECKING:
    from gnn2rnn.encoder import Encoder

SHIPPED_GUIDANCE = os.path.join(os.path.dirname(__file__), "mizar.safetensors")
SEARCHES = ("learned", "policy", "value", "uct", "deepening")
_INFERENCES_A_STEP = 2_000
_MOST_DETOURS = 12


@dataclass(frozen=True)
class TableauOptions:
    """`policy` and `value` use only that half of the model. Without a model, all but `deepening`
    are plain UCT."""

    search: str = "learned"
    inferences: int | None = None

    def __post_init__(self) -> None:
        if self.search not in SEARCHES:
            raise ValueError(f"there is no search named {self.search}")

    def needs_model(self) -> bool:
        return self.search not in ("uct", "deepening")


class TableauEngine(Engine):
    """It counts inferences as its instances."""

    def __init__(
        self, task: Task, encoder: "Encoder | None", options: TableauOptions, seed: int
    ) -> None:
        super().__init__()
        self.options = options
        self.seed = seed
        self.tableau = Tableau(Matrix(task.signature, task.selected(), task.effort))
        self.guide = None
        if encoder and options.needs_model() and fits_the_network(self.tableau.matrix.clauses):
            from instgen.tableau.network import Pairs, items_of

            features = Features(self.tableau)
            weigh = Pairs(encoder, items_of(features)).of_row
            self.guide = Guide(
                features, weigh, options.search != "value", options.search != "policy"
            )
        self.from_goal = True
        self.search = self._search()
        self.closed: State | None = None

    def step(self) -> Answer | None:
        tableau, matrix = self.tableau, self.tableau.matrix
        budget = self.options.inferences or UNLIMITED**2
        matrix.effort.check()
        self.closed = self.search.run(min(tableau.inferences + _INFERENCES_A_STEP, budget))
        self.instance_count = tableau.inferences
        if self.closed is not None:
            filler = some_constant(matrix.signature, matrix.clauses)
            return refute(matrix.signature, tableau.instances(self.closed), filler, matrix.effort)
        if self.search.exhausted and self.from_goal:
            self.from_goal = False
            self.search = self._search()
        self.exhausted = self.search.exhausted or tableau.inferences >= budget
        return None

    def trace(self) -> dict[str, object]:
        """What it takes to replay the search's proof and its main detours."""
        assert self.closed is not None
        moves, search = self.closed.history(), self.search
        return {
            "from_goal": self.from_goal,
            "depth": self.tableau.depth_limit,
            "moves": moves,
            "detours": search.detours(moves, _MOST_DETOURS) if isinstance(search, Playouts) else [],
        }

    def _search(self) -> Deepening | Playouts:
        if self.options.search == "deepening":
            return Deepening(self.tableau, self.from_goal, restricted=True)
        return Playouts(self.tableau, self.from_goal, self.guide, self.seed)


def tableau_engine(
    model: str | os.PathLike[str] | None, search: str, inferences: int | None
) -> Callable[[Task, int], Engine]:
    """Makes engines from a task and a seed. The shipped gnn2rnn stands for the shipped guidance."""
    options, encoder = TableauOptions(search, inferences), None
    if model is not None and options.needs_model():
        from instgen.tableau.network import load_encoder

        path = os.fspath(model)
        encoder = load_once(load_encoder, SHIPPED_GUIDANCE if path == SHIPPED else path)
    return lambda task, seed: TableauEngine(task, encoder, options, seed)
