"""Limits on time and memory, and a repeatable measure of work.

Long loops call `spend`. The schedule shares out ticks rather than seconds, so a search takes the
same course on every machine; only the moment it is stopped differs.
"""

from math import inf
from typing import Final, final

from instgen.logic.clock import now, resident_megabytes

_TICKS_BETWEEN_CHECKS: Final = 50_000


@final
class Effort:
    """Raises TimeoutError or MemoryError once a limit is passed."""

    def __init__(self, seconds: float = inf, megabytes: float = inf) -> None:
        self.deadline = now() + seconds
        self.megabytes = megabytes
        self.ticks = 0
        self._next_check = _TICKS_BETWEEN_CHECKS

    def spend(self, ticks: int) -> None:
        self.ticks += ticks
        if self.ticks >= self._next_check:
            self.check()

    def check(self) -> None:
        self._next_check = self.ticks + _TICKS_BETWEEN_CHECKS
        if now() >= self.deadline:
            raise TimeoutError
        if self.megabytes != inf and resident_megabytes() > self.megabytes:
            raise MemoryError
