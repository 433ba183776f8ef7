"""Time and memory used. This stays uncompiled: only interpreted code runs signal handlers and lets
other threads have a turn, so every check of the limits does both."""

import resource
import sys
import time


def now() -> float:
    return time.monotonic()


def resident_megabytes() -> float:
    if sys.platform == "linux":
        # Not the peak: that would hold against later calls, and is inherited from the parent.
        with open("/proc/self/statm", "rb") as statistics:
            return int(statistics.read().split()[1]) * resource.getpagesize() / 2**20
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
