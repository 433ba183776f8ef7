"""Signals as exceptions, so that a command ends its child processes and says how it stopped."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_LONGEST_ALARM = 1e8
_RETRY_SECONDS = 0.005


class OutOfTime(BaseException):
    """SIGXCPU or SIGALRM. SIGTERM, like SIGINT, raises KeyboardInterrupt."""


@contextmanager
def stopped_by_signals(alarm_seconds: float = 0) -> Iterator[None]:
    swallowed: list[BaseException] = []
    report_unraisable = sys.unraisablehook

    def stop(number: int, frame: object) -> None:
        if swallowed:
            raise swallowed.pop()
        raise KeyboardInterrupt if number == signal.SIGTERM else OutOfTime

    def raise_again(event: "sys.UnraisableHookArgs") -> None:
        # Python drops what is raised inside a __del__, and PySAT's solvers have one.
        if isinstance(event.exc_value, KeyboardInterrupt | OutOfTime):
            swallowed.append(event.exc_value)
            signal.setitimer(signal.ITIMER_REAL, _RETRY_SECONDS)
        else:
            report_unraisable(event)

    before = {
        it: signal.signal(it, stop) for it in (signal.SIGTERM, signal.SIGXCPU, signal.SIGALRM)
    }
    sys.unraisablehook = raise_again
    # An alarm that the caller has set stays, unless ours comes first.
    if 0 < alarm_seconds < (signal.getitimer(signal.ITIMER_REAL)[0] or _LONGEST_ALARM):
        signal.setitimer(signal.ITIMER_REAL, alarm_seconds)
    try:
        yield
    finally:
        if alarm_seconds or swallowed:
            signal.setitimer(signal.ITIMER_REAL, 0)
        sys.unraisablehook = report_unraisable
        for number, handler in before.items():
            signal.signal(number, handler)
