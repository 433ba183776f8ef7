"""What the loop asks of an instance source."""

from collections.abc import Callable

from mypy_extensions import mypyc_attr

from instgen.ground.model import Model
from instgen.ground.solver import GroundClause
from instgen.search.queue import Candidate, Queue, Rule


@mypyc_attr(allow_interpreted_subclasses=True)
class Source:
    def propose(self, model: Model, queue: Queue) -> None:
        """Offer instances that the current model does not satisfy."""
        raise NotImplementedError

    def notice(self, candidate: Candidate, abstraction: GroundClause) -> None:
        """Hear of each instance that is added, whichever source it came from."""

    def has_backlog(self) -> bool:
        """Whether it has more to try against the same model."""
        return False


# Makes a source for one search, from that search's clauses.
SourceMaker = Callable[[list[Rule]], Source]
