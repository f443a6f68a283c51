"""Lazy attributes and memoised methods, whose caches live and die with their owner."""

import functools
import sys
import weakref
from collections.abc import Callable
from types import MethodType
from typing import TYPE_CHECKING, Any, TypeVar, cast

__all__ = ["cached_property", "once_for_each", "remembering"]

F = TypeVar("F", bound=Callable[..., Any])
K = TypeVar("K")
V = TypeVar("V")

if TYPE_CHECKING or sys.version_info >= (3, 12):
    from functools import cached_property
else:

    class cached_property(functools.cached_property):
        """Python 3.11's holds one lock for all instances, so threads would wait for each other."""

        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            return vars(instance).setdefault(self.attrname, self.func(instance))


def remembering(method: F, most: int | None = None) -> F:
    """Return a bound method with an LRU cache of `most` results, for its owner to store.

    The cache refers to the owner weakly, so the owner is freed as soon as it is dropped.
    """
    bound = cast(MethodType, method)
    weak = MethodType(bound.__func__, weakref.proxy(bound.__self__))
    return cast(F, functools.lru_cache(most)(weak))


def once_for_each(function: Callable[[K], V]) -> Callable[[K], V]:
    """Keep a function's result for as long as its argument lives. It must not refer to that."""
    results = weakref.WeakKeyDictionary[K, V]()

    @functools.wraps(function)
    def cached(owner: K) -> V:
        return results[owner] if owner in results else results.setdefault(owner, function(owner))

    return cached
