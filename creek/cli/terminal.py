"""Results go to standard output, and progress to standard error. Users' text is never markup."""

from __future__ import annotations

import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

from creek.cli.dialect import COMMAND_LINE
from creek.core import progress
from creek.core.messages import worded
from creek.core.results import to_json

if TYPE_CHECKING:
    from rich.table import Table
    from rich.text import Text

T = TypeVar("T")

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_PIPED_WIDTH = 120
_PATIENCE = 0.5
"""Seconds of work before progress is shown."""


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
    """Plain text, which can neither be styled nor steer the terminal by what it holds."""
    from rich.text import Text

    plain = worded(content, COMMAND_LINE) if isinstance(content, str) else str(content)
    return Text(_CONTROL.sub(" ", plain), style)


def cautions(notes: Iterable[str]) -> Iterator[Text]:
    """A result's notes, which stand out from it."""
    return (text(note, "yellow") for note in notes)


def rest(hidden: int, flag: str, indent: int = 0) -> Iterator[Text]:
    """The line under a list that was cut short, if it was."""
    if hidden > 0:
        yield text(f"{' ' * indent}and {hidden:,} more: {flag} shows them", "dim")


def table(headers: Sequence[str], rows: Iterable[Sequence[object]], indent: int = 0) -> Table:
    """A borderless table. A header that starts with `>` has its column set to the right."""
    from rich.table import Table
    from rich.text import Text

    shown = any(header.strip(">") for header in headers)
    result = Table(box=None, pad_edge=False, show_header=shown, header_style="dim")
    for header in [""] * bool(indent) + list(headers):
        right = header.startswith(">")
        result.add_column(
            text(header.removeprefix(">")), justify="right" if right else "left", overflow="fold"
        )
    for row in rows:
        cells = [" " * (indent - 2)] * bool(indent) + list(row)
        result.add_row(*(cell if isinstance(cell, Text) else text(cell) for cell in cells))
    return result


def bar(share: float, width: int = 20) -> Text:
    """A share from 0 to 1 as a bar."""
    return text("█" * round(share * width) or "▏", "cyan")


def clipped(content: str, length: int) -> str:
    """One line of at most `length` characters."""
    line = " ".join(content.split())
    return line if len(line) <= length else line[: length - 1] + "…"


class _ProgressLine:
    """One line that is rewritten on a terminal. In a log, each task is named once."""

    def __init__(self) -> None:
        self.restart()

    def restart(self) -> None:
        self._next, self._drawn, self._named = time.monotonic() + _PATIENCE, False, set[str]()

    def update(self, task: str, done: int, total: int | None) -> None:
        if time.monotonic() < self._next and not task.startswith("compiling"):
            return
        self._next = time.monotonic() + 0.1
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
