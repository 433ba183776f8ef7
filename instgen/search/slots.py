"""The default schedule: which strategies run, in which order, and for how many ticks."""

from dataclasses import dataclass
from typing import Final

from instgen.search.strategy import Strategy


@dataclass(frozen=True)
class Slot:
    """Without a strategy it runs the finite model finder."""

    ticks: int
    strategy: Strategy | None


INST_GEN: Final = Strategy(
    conflicts=False, triggers=False, enumeration=False, unification=True, complete=True, batch=50
)

DEFAULT_SLOTS: Final = [
    Slot(5_000_000, Strategy()),
    Slot(1_000_000, None),
    Slot(2_000_000, INST_GEN),
]
