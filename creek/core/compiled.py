"""Hot loops: compiled by Numba on first use, and cached on disk."""

import contextlib
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.caching import FunctionCache, NullCache
from numba.core.registry import CPUDispatcher

from creek.core import progress
from creek.core.caches import cache_folder

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile `function`. It releases the interpreter lock, so threads can share the work."""
    if numba.config.DISABLE_JIT:
        return function
    options = {"nopython": True, "nogil": True, "error_model": "numpy"}
    compiled = _Kernel(function, targetoptions=options)
    compiled._cache = _cache_for(function)
    return cast(F, compiled)


class _Kernel(CPUDispatcher):  # type: ignore[misc]
    def __call__(self, *arguments: Any, **named: Any) -> Any:
        try:
            return CPUDispatcher.__call__(self, *arguments, **named)
        except SystemError as error:
            # Numba runs Python to hand back an array, and in a tuple it overlooks a Ctrl-C there.
            cause: BaseException = error
            while isinstance(cause, SystemError) and cause.__cause__:
                cause = cause.__cause__
            if cause is error:
                raise
            raise cause from None


class _Cache(FunctionCache):  # type: ignore[misc]
    """Numba's cache, but one that is damaged or full only costs the time to compile."""

    def load_overload(self, *key: Any) -> Any:
        try:
            return super().load_overload(*key)
        except Exception:  # A damaged pickle can raise anything.
            with contextlib.suppress(OSError):
                self.flush()
            return None

    def save_overload(self, *entry: Any) -> None:
        with contextlib.suppress(Exception):
            super().save_overload(*entry)


def _cache_for(function: Callable[..., Any]) -> Any:
    """Numba tries beside the source and in the home folder, and raises if both are read-only."""
    with contextlib.suppress(RuntimeError):
        return _Cache(function)
    if folder := cache_folder():
        numba.config.CACHE_DIR = str(folder / "kernels")
        with contextlib.suppress(RuntimeError):
            return _Cache(function)
    return NullCache()


class _Announcer(event.Listener):  # type: ignore[misc]
    def on_start(self, _: object) -> None:
        progress.report("compiling, on the first run only")

    def on_end(self, _: object) -> None:
        """The next report replaces the announcement."""


event.register("numba:compile", _Announcer())
