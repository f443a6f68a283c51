"""`creek mine virtual`."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import creek
from creek.cli import options
from creek.cli.mine_options import Given, taking
from creek.cli.outputs import writes
from creek.cli.terminal import cautions, show, table, text
from creek.core.errors import CreekError
from creek.mining.options import RelMinerOptions

if TYPE_CHECKING:
    from creek.mining.relational.miner import VirtualAttributes

app = typer.Typer()


@app.command()
@writes("output", "save", reads=["source", "using"])
@options.reads_a_table
@taking(RelMinerOptions)
def virtual(
    source: Annotated[str, typer.Argument(metavar="SOURCE", help="A folder or a database.")],
    *,
    given: Given,
    using: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Take saved attributes, and choose none.")
    ] = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Their definitions.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="The main table, widened.")
    ] = None,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
    reading: Given,
) -> None:
    """Bring detail tables into the main table, as virtual attributes (Rel-Miner)."""
    from creek.warehouse.writer import write_table

    if using and given:
        raise CreekError(f"--using takes the attributes as they are. Leave out --{min(given)}.")
    found = (
        creek.mining.VirtualAttributes.load(using)
        if using
        else creek.mining.virtual_attributes(source, **given, **reading)
    )
    if output:
        write_table(found.apply(source, **reading), output, overwrite=overwrite)
    if save:
        found.save(save, overwrite=overwrite)
    show(found, as_json, _view)


def _view(found: VirtualAttributes) -> Iterator[object]:
    yield table(["type", "attribute"], ((a.type, a.name) for a in found.attributes))
    yield from cautions(found.notes)
    yield text(found.summary(), "dim")
