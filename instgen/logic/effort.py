"""Limits on time and memory, and a repeatable measure of work.

Long loops call `spend`. The schedule shares out ticks rather than seconds, so a search takes the
same course on every machine; only the moment it is stopped differs.
"""

from math import inf
from typing import Final, final

from instgen.logic.clock import now, resident_megabytes

_TICKS_BETWEEN_CHECKS: Final = 50_000
_LONGEST_RELEASE: Final = 3.0
_MEGABYTES_RELEASED_AT_ONCE: Final = 300
_RELEASE_SECONDS_PER_MEGABYTE: Final = 0.0006


@final
class Effort:
    """Raises TimeoutError or MemoryError once a limit is passed."""

    def __init__(self, seconds: float = inf, megabytes: float = inf) -> None:
        self.deadline = now() + seconds
        self.megabytes = megabytes
        self.ticks = 0
        self._first_megabytes = 0.0
        self._next_check = _TICKS_BETWEEN_CHECKS

    def spend(self, ticks: int) -> None:
        self.ticks += ticks
        if self.ticks >= self._next_check:
            self.check()

    def heed(self, work: int) -> None:
        """For work that is slight except on very wide or long input: it brings the next check
        nearer, but takes nothing from a turn."""
        self._next_check -= work
        if self.ticks >= self._next_check:
            self.check()

    def check(self) -> None:
        self._next_check = self.ticks + _TICKS_BETWEEN_CHECKS
        left = self.deadline - now()
        if left <= 0:
            raise TimeoutError
        if self.megabytes != inf or left < _LONGEST_RELEASE or self._first_megabytes == 0:
            resident = resident_megabytes()
            self._first_megabytes = self._first_megabytes or resident
            if resident > self.megabytes:
                raise MemoryError
            # Letting go of a very large problem takes time too, so such a search stops early.
            grown = resident - self._first_megabytes
            if left < (grown - _MEGABYTES_RELEASED_AT_ONCE) * _RELEASE_SECONDS_PER_MEGABYTE:
                raise TimeoutError
