"""Long work reports here. The library is silent until a caller listens."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

Listener = Callable[[str, int, int | None], None]
"""Called with what is being done, the steps done, and the steps in all if they are known."""

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Send progress to `listener`, which may raise to cancel the work.

    >>> with listening(print):
    ...     total = sum(track("adding", [1, 2]))
    adding 0 2
    adding 1 2
    """
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def report(task: str, done: int = 0, total: int | None = None) -> None:
    """Say how far `task` has come."""
    if listener := _listener.get():
        listener(task, done, total)


@contextmanager
def step(task: str, done: int, total: int) -> Iterator[None]:
    """One step of a longer task. What is reported inside it counts as no more than this step.

    >>> with listening(print), step("second fold", 1, 3):
    ...     report("sorting", 900, 1000)
    second fold 1 3
    second fold 1 3
    """
    outer = _listener.get() or (lambda *_: None)
    outer(task, done, total)
    with listening(lambda *_: outer(task, done, total)):
        yield


def track(task: str, items: Sequence[T]) -> Iterator[T]:
    """Go through `items`, reporting each."""
    for done, item in enumerate(items):
        report(task, done, len(items))
        yield item
