"""`creek export`, `creek sparql` and `creek net import`."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import creek
from creek.cli import options
from creek.cli.changing import changing
from creek.cli.terminal import show, table, text
from creek.core.results import Result
from creek.core.wording import counted

if TYPE_CHECKING:
    from creek.interchange.sparql import Rows

app = typer.Typer()
net = typer.Typer()


@app.command()
def export(
    base: options.Base,
    destination: Annotated[
        Path,
        typer.Argument(
            metavar="DEST",
            help="A folder for the text form; .ttl, .rdf, .jsonld or .nt for RDF; "
            ".csv, .xlsx, .jsonl or .parquet for the cases.",
        ),
    ],
    suggestions: Annotated[
        bool, typer.Option("--suggestions", help="In a table, suggest the missing diagnoses.")
    ] = False,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
) -> None:
    """Write the text form, RDF, or a table of the cases."""
    creek.open(base).export(destination, suggestions=suggestions, overwrite=overwrite)
    show({"path": destination}, as_json, lambda _: [f"wrote {destination}"])


@app.command()
def sparql(
    base: options.Base,
    query: Annotated[str, typer.Argument(help='The query, or "-" to read standard input.')],
    as_json: options.Json = False,
) -> None:
    """Run a read-only SPARQL query over the net and the cases."""
    show(creek.open(base).sparql(sys.stdin.read() if query == "-" else query), as_json, _rows)


@net.command("import")
@changing
@options.reads_a_table
def import_(
    base: options.Base,
    source: Annotated[
        Path,
        typer.Argument(
            help="A text folder, RDF, a myCBR .prj, a taxonomy, a list of failure codes, "
            "a troubleshooting table or an FMEA."
        ),
    ],
    attribute: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Whose values the file names.")
    ] = None,
    levels: Annotated[
        list[str] | None,
        typer.Option(metavar="A,B,...", help="A taxonomy's columns, the most general first."),
    ] = None,
    parent: Annotated[
        str | None, typer.Option(metavar="COL", help="The column with each row's parent.")
    ] = None,
    cases: Annotated[bool, typer.Option(help="Bring in the file's cases too.")] = True,
    remove: Annotated[
        bool,
        typer.Option("--remove", help="Remove the cases and attributes that a folder dropped."),
    ] = False,
    prefer: Annotated[
        str | None,
        typer.Option(
            metavar="folder|here", help="The side that wins where both changed one thing."
        ),
    ] = None,
    replace: Annotated[
        bool,
        typer.Option("--replace", help="Become equal to a folder, and lose what was done since."),
    ] = False,
    *,
    reading: dict[str, Any],
    **making: Any,
) -> Result:
    """Add a file's knowledge, or the edits made in a text folder, as one change."""
    return creek.open(base).import_(
        source,
        attribute=options.listed(attribute),
        levels=options.listed(levels),
        parent=parent,
        cases=cases,
        remove=remove,
        prefer=prefer,
        replace=replace,
        **reading,
        **making,
    )


def _rows(rows: Rows) -> Iterator[object]:
    cells = (["" if value is None else value for value in row.values()] for row in rows.bindings)
    yield table(rows.columns, cells)
    yield text(counted(len(rows), "row"), "dim")
