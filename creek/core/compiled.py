"""Hot loops: compiled by Numba on first use, and cached on disk.

One private name of Numba's is used, a dispatcher's `_cache`. It is why `pyproject.toml` bounds
Numba's version; `tests/core/test_compiled.py` shows whether a later one will do.
"""

import contextlib
import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import typeof_impl

from creek.core import progress
from creek.core.caches import cache_folder

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile `function`. It releases the interpreter lock, so threads can share the work."""
    if numba.config.DISABLE_JIT:
        return function
    dispatcher = _jit(function)
    dispatcher._cache = _TolerantCache(dispatcher._cache)
    return cast(F, functools.update_wrapper(_Kernel(dispatcher), function))


def _jit(function: Callable[..., Any]) -> Any:
    """Return Numba's dispatcher, with its cache in the first place that can be written."""
    jit = functools.partial(numba.njit, function, nogil=True, error_model="numpy")
    # Numba tries beside the source and in the home folder, and raises if both are read-only.
    with contextlib.suppress(RuntimeError):
        return jit(cache=True)
    if folder := cache_folder():
        configured, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder / "kernels")
        try:
            with contextlib.suppress(RuntimeError):
                return jit(cache=True)
        finally:
            numba.config.CACHE_DIR = configured
    return jit()


class _Kernel:
    """A compiled function in which Ctrl-C raises `KeyboardInterrupt`.

    Numba runs Python to hand back an array. If the array is in a tuple, it overlooks an exception
    there, which Python then reports as the cause of a `SystemError`.
    """

    def __init__(self, dispatcher: Any) -> None:
        self.dispatcher = dispatcher

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        try:
            return self.dispatcher(*arguments, **named)
        except SystemError as error:
            cause: BaseException = error
            while isinstance(cause, SystemError) and cause.__cause__:
                cause = cause.__cause__
            if cause is error:
                raise
            raise cause from None


# One kernel may call another, so the compiler must see through the wrapper.
typeof_impl.register(_Kernel, lambda wrapper, _: numba.typeof(wrapper.dispatcher))


class _TolerantCache:
    """Wraps Numba's cache, so that a damaged file or a full disk costs only the time to compile."""

    def __init__(self, cache: Any) -> None:
        self._cache = cache

    def __getattr__(self, name: str) -> Any:
        return getattr(self._cache, name)

    def load_overload(self, *key: Any) -> Any:
        try:
            compiled = self._cache.load_overload(*key)
        except Exception:  # A damaged pickle can raise anything.
            compiled = None
            with contextlib.suppress(OSError):
                self._cache.flush()
        if compiled is None:
            progress.report("compiling, on the first run only")
        return compiled

    def save_overload(self, *entry: Any) -> None:
        with contextlib.suppress(Exception):
            self._cache.save_overload(*entry)
