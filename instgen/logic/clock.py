"""Time and memory used. This stays uncompiled: only interpreted code runs signal handlers and lets
other threads have a turn, so every check of the limits does both."""

import resource
import sys
import time

_RSS_UNITS_PER_MB = 1 << 20 if sys.platform == "darwin" else 1 << 10


def now() -> float:
    return time.monotonic()


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / _RSS_UNITS_PER_MB
