"""Signals as exceptions, so that a command ends its child processes and says how it stopped."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

_LONGEST_ALARM = 1e8


class OutOfTime(BaseException):
    """SIGXCPU or SIGALRM. SIGTERM, like SIGINT, raises KeyboardInterrupt."""


def _stop(number: int, frame: object) -> None:
    raise KeyboardInterrupt if number == signal.SIGTERM else OutOfTime


@contextmanager
def stopped_by_signals(alarm_seconds: float = 0) -> Iterator[None]:
    before = {
        it: signal.signal(it, _stop) for it in (signal.SIGTERM, signal.SIGXCPU, signal.SIGALRM)
    }
    # An alarm that the caller has set stays, unless ours comes first.
    if 0 < alarm_seconds < (signal.getitimer(signal.ITIMER_REAL)[0] or _LONGEST_ALARM):
        signal.setitimer(signal.ITIMER_REAL, alarm_seconds)
    try:
        yield
    finally:
        if alarm_seconds:
            signal.setitimer(signal.ITIMER_REAL, 0)
        for number, handler in before.items():
            signal.signal(number, handler)
