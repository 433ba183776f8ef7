"""Interpreter settings for the time of a search."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from instgen.tptp.parser import MAX_NESTING

_OBJECTS_TO_COLLECT_AT_ONCE = 100_000
_collection_is_owed = False


@contextmanager
def deep_recursion() -> Iterator[None]:
    """Let uncompiled code recurse as deep as input may nest."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, 10 * MAX_NESTING))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


@contextmanager
def proving_runtime() -> Iterator[None]:
    """Also keep the cycle collector from walking millions of live terms again and again.

    Collecting after a long search would overrun its time limit, so that is left to the next one.
    """
    global _collection_is_owed
    if _collection_is_owed:
        _collection_is_owed = False
        gc.collect()
    collecting = gc.isenabled()
    gc.disable()
    try:
        with deep_recursion():
            yield
    finally:
        if collecting:
            if gc.get_count()[0] > _OBJECTS_TO_COLLECT_AT_ONCE and gc.get_freeze_count() == 0:
                # This moves everything to the oldest generation without looking at it.
                gc.freeze()
                gc.unfreeze()
                _collection_is_owed = True
            gc.enable()
