"""A model file as the search's guide. NumPy and the weights load only when advice is asked for."""

import os
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeVar

import gnn2rnn
from instgen.errors import UserError
from instgen.logic.clauses import Clause, Instance
from instgen.logic.effort import Effort
from instgen.logic.terms import Signature
from instgen.search.guidance import Advice

if TYPE_CHECKING:
    from gnn2rnn.decoding import Guesser

SHIPPED = gnn2rnn.SHIPPED_WEIGHTS
Loaded = TypeVar("Loaded")


class Model:
    def __init__(self, path: str) -> None:
        self.path = path
        self._guesser: Guesser | None = None

    def guesser(self) -> "Guesser":
        from gnn2rnn.checkpoint import CheckpointError, load_network
        from gnn2rnn.decoding import NetworkGuesser

        if self._guesser is None:
            if not os.path.isfile(self.path):
                raise UserError(f"there is no model file {self.path}")
            try:
                self._guesser = NetworkGuesser(load_network(self.path))
            except CheckpointError as error:
                raise UserError(str(error)) from None
        return self._guesser

    def advise(
        self, signature: Signature, clauses: list[Clause], known: list[Instance], effort: Effort
    ) -> Advice:
        from instgen.learning.advising import advise

        return advise(self.guesser(), signature, clauses, known, effort)


_SHIPPED_MODEL = Model(SHIPPED)


def load_model(path: str | os.PathLike[str] = SHIPPED) -> Model:
    """A user's file is read at once, so that a bad one does not go unnoticed on easy problems."""
    if os.fspath(path) == SHIPPED:
        return _SHIPPED_MODEL
    model = Model(os.fspath(path))
    model.guesser()
    return model


def load_once(load: Callable[[str], Loaded], path: str) -> Loaded:
    """Many problems in one process share a model, for as long as its file does not change."""
    changed = os.stat(path).st_mtime_ns if os.path.exists(path) else 0
    loaded: Loaded = _last_loaded(load, os.path.abspath(path), changed)
    return loaded


@lru_cache(maxsize=1)
def _last_loaded(load: Callable[[str], Any], path: str, changed: int) -> Any:
    return load(path)
