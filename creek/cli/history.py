"""`creek history`, `creek undo` and `creek redo`."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Unpack

import typer

import creek
from creek.cli import options
from creek.cli.changing import changing
from creek.cli.terminal import show, table, text
from creek.core.results import Result
from creek.editing.fields import EditOptions

if TYPE_CHECKING:
    from creek.store.history import Entry

app = typer.Typer()


@app.command()
def history(
    base: options.Base,
    last: Annotated[
        int | None, typer.Option("--last", "-n", metavar="N", min=1, help="Only the latest N.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """List every revision: who made it, when and why."""
    entries = creek.open(base).history()
    show(entries[-last:] if last else entries, as_json, lambda shown: _listed(shown, entries))


@app.command()
@changing
def undo(base: options.Base, **edit_options: Unpack[EditOptions]) -> Result:
    """Reverse the latest change that still stands. Each undo goes one further back."""
    return creek.open(base).edit.undo(**edit_options)


@app.command()
@changing
def redo(base: options.Base, **edit_options: Unpack[EditOptions]) -> Result:
    """Reverse the latest undo."""
    return creek.open(base).edit.redo(**edit_options)


def _listed(shown: list[Entry], entries: list[Entry]) -> Iterator[object]:
    from creek.store.history import stacks

    rows = (
        (
            entry.revision,
            f"{datetime.fromisoformat(entry.time):%Y-%m-%d %H:%M}",
            entry.author,
            entry.description,
            entry.reason,
        )
        for entry in shown
    )
    yield table([">revision", "time (UTC)", "author", "what", "why"], rows)
    next_ones = [
        f"Next {action}: {stack[-1].summary}"
        for action, stack in zip(("undo", "redo"), stacks(entries), strict=True)
        if stack
    ]
    if next_ones:
        yield text("\n" + "\n".join(next_ones), "dim")
