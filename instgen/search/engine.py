"""What the schedule asks of an engine, and what an engine may answer."""

from typing import final

from mypy_extensions import mypyc_attr

from instgen.logic.clauses import Instance
from instgen.proof.certificate import Certificate
from instgen.proof.finite_model import FiniteModel


@final
class Saturation:
    """Instances of all the clauses, closed under Inst-Gen, whose abstraction has a model."""

    def __init__(self, instances: list[Instance]) -> None:
        self.instances = instances


Answer = Certificate | Saturation | FiniteModel


@mypyc_attr(allow_interpreted_subclasses=True)
class Engine:
    def __init__(self) -> None:
        self.exhausted = False  # it has nothing left to try
        self.instance_count = 0

    def step(self) -> Answer | None:
        """Do a short piece of work."""
        raise NotImplementedError
