"""`creek mine virtual`."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import creek
from creek.cli import options
from creek.cli.outputs import writes
from creek.cli.terminal import cautions, show, table, text
from creek.core.errors import CreekError

if TYPE_CHECKING:
    from creek.mining.relational.miner import VirtualAttributes

app = typer.Typer()

Names = list[str] | None


@app.command()
@writes("output", "save", reads=["source", "using"])
@options.reads_a_table
def virtual(
    source: Annotated[str, typer.Argument(metavar="SOURCE", help="A folder or a database.")],
    main: Annotated[
        str | None, typer.Option(metavar="TABLE", help="Has a row for each case.")
    ] = None,
    key: Annotated[Names, typer.Option(metavar="COL", help="Joins the others to it.")] = None,
    until: Annotated[
        str | None, typer.Option(metavar="COL", help="Use only rows from before this time.")
    ] = None,
    dated: Annotated[Names, typer.Option(metavar="TABLE=COL", help="When a row came.")] = None,
    timeless: Annotated[Names, typer.Option(metavar="TABLE", help="Was always known.")] = None,
    ignore: Annotated[Names, typer.Option(metavar="TABLE[.COL]", help="Leave it out.")] = None,
    most: Annotated[int | None, typer.Option(metavar="N", help="[default: 100]")] = None,
    depth: Annotated[
        int | None, typer.Option(metavar="N", help="Keys in a chain. [default: 4]")
    ] = None,
    using: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Take saved attributes, and choose none.")
    ] = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Their definitions.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="The main table, widened.")
    ] = None,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
    *,
    reading: dict[str, Any],
) -> None:
    """Bring detail tables into the main table, as virtual attributes (Rel-Miner)."""
    from creek.warehouse.writer import write_table

    given: dict[str, Any] = {"main": main, "until": until, "most": most, "depth": depth}
    given |= {"key": options.listed(key), "dated": options.pairs(dated, "TABLE=COLUMN")}
    given |= {"timeless": options.listed(timeless), "ignore": options.listed(ignore)}
    given = {name: value for name, value in given.items() if value not in (None, [], {})}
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
