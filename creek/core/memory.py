"""Keeping the garbage collector from work that finds nothing."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def uncollected() -> Iterator[None]:
    """For making many objects that all stay, which the collector would only go over and over."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


def collect_seldom() -> None:
    """For a process of creek's own. Imports alone would set off hundreds of collections."""
    gc.set_threshold(50_000)
