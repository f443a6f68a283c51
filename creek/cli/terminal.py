"""Results go to standard output, and progress to standard error. Users' text is never markup."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

from creek.cli.dialect import COMMAND_LINE
from creek.core import progress
from creek.core.messages import worded
from creek.core.results import to_json
from creek.views import terminal
from creek.views.terminal import bar, clipped

if TYPE_CHECKING:
    from rich.table import Table
    from rich.text import Text

__all__ = ["bar", "cautions", "clipped", "rest", "show", "showing_progress", "table", "text"]

T = TypeVar("T")

_PIPED_WIDTH = 120
"""A pipe has no width, so a table in one is wrapped at this many columns."""

_PATIENCE = 0.5
"""Seconds of work before progress is shown."""

_REDRAW = 0.1
"""The least seconds between two drawings of the progress line."""


def show(result: T, as_json: bool, view: Callable[[T], Iterable[Any]] | None = None) -> None:
    """Print a result as JSON, or as the lines and tables of `view`, or else as its `str`."""
    _line.clear()
    if as_json:
        print(to_json(result))
        return
    from rich.console import Console
    from rich.text import Text

    console = Console(highlight=False, width=None if sys.stdout.isatty() else _PIPED_WIDTH)
    for block in view(result) if view else [str(result)]:
        with console.capture() as captured:
            # In a pipe a line stays one line, for grep and editors.
            whole = isinstance(block, str | Text) and not sys.stdout.isatty()
            console.print(text(block) if isinstance(block, str) else block, soft_wrap=whole)
        print("\n".join(line.rstrip() for line in captured.get().splitlines()))


def text(content: object, style: str = "") -> Text:
    """Return plain text, with any remedy in it worded for the command line."""
    return terminal.text(_worded(content), style)


def cautions(notes: Iterable[str]) -> Iterator[Text]:
    """Yield a result's notes, in a colour that stands out from it."""
    return (text(note, "yellow") for note in notes)


def rest(hidden: int, flag: str, indent: int = 0) -> Iterator[Text]:
    """Yield the line under a list that was cut short, if it was."""
    if hidden > 0:
        yield text(f"{' ' * indent}and {hidden:,} more: {flag} shows them", "dim")


def table(headers: Sequence[str], rows: Iterable[Sequence[object]], indent: int = 0) -> Table:
    """Return a borderless table. A header that starts with `>` sets its column to the right."""
    return terminal.table(headers, (list(map(_worded, row)) for row in rows), indent)


def _worded(content: object) -> object:
    return worded(content, COMMAND_LINE) if isinstance(content, str) else content


class _ProgressLine:
    """One line that is rewritten on a terminal. In a log, each task is named once."""

    def __init__(self) -> None:
        self.restart()

    def restart(self) -> None:
        self._next = time.monotonic() + _PATIENCE
        self._drawn = False
        self._named = set[str]()

    def update(self, task: str, done: int, total: int | None) -> None:
        if time.monotonic() < self._next and not task.startswith("compiling"):
            return
        self._next = time.monotonic() + _REDRAW
        if sys.stderr.isatty():
            count = f" {done:,}/{total:,}" if total else ""
            print(f"\r\x1b[K{task}{count}…", end="", file=sys.stderr, flush=True)
            self._drawn = True
        elif task not in self._named:
            self._named.add(task)
            print(f"{task}...", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._drawn:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
        self.restart()


_line = _ProgressLine()


@contextmanager
def showing_progress() -> Iterator[None]:
    """Show the library's progress, once the work has gone on for a moment."""
    _line.restart()
    try:
        with progress.listening(_line.update):
            yield
    finally:
        _line.clear()
