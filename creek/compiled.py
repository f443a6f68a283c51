"""Hot loops: compiled by Numba on first use, and cached on disk."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from creek import progress

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile `function`. It releases the interpreter lock, so threads can share the work."""
    return cast(F, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


class _Announcer(event.Listener):  # type: ignore[misc]
    def on_start(self, _: object) -> None:
        progress.report("compiling, on the first run only")

    def on_end(self, _: object) -> None:
        """The next report replaces the announcement."""


event.register("numba:compile", _Announcer())
