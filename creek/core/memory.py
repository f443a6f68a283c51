"""Tuning the garbage collector, which only a process of creek's own may do."""

import gc

_ALLOCATIONS_PER_COLLECTION = 50_000
"""At Python's default, imports alone would set off hundreds of collections."""


def collect_seldom() -> None:
    """Make the collector run less often. The command line calls this; the library never does."""
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
