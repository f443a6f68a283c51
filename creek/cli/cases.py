"""`creek cases`: list, show, add, correct and remove."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Annotated, Any, Unpack

import typer

import creek
from creek.cli import options
from creek.cli.changing import changing
from creek.cli.terminal import clipped, show, table, text
from creek.core.results import Result
from creek.editing.fields import EditOptions

if TYPE_CHECKING:
    from creek.inspection.browsing import Listing

app = typer.Typer(help="Look at the cases, and change them.", no_args_is_help=True)

_LONGEST_SOLUTION = 60
"""A listed case takes one line."""

Id = Annotated[str, typer.Argument(metavar="ID")]
Cells = Annotated[list[str] | None, typer.Argument(metavar="[ATTR=VALUE]...")]
Status = Annotated[str | None, typer.Option(help="open, confirmed, corrected or failed.")]
NewDiagnosis = Annotated[
    bool, typer.Option("--new-diagnosis", help="The diagnosis is a new one, and no typing error.")
]


@app.command("list")
def list_(
    base: options.Base,
    where: Annotated[
        list[str] | None,
        typer.Option(metavar="ATTR=VALUE", help="Only these: a value, a class or A..B."),
    ] = None,
    status: Status = None,
    limit: Annotated[int, typer.Option(metavar="N", min=0, help="The first N; 0 for all.")] = 200,
    as_json: options.Json = False,
) -> None:
    """List cases in the order of their ids."""
    show(creek.open(base).browser.listing(where, status, limit or None), as_json, _listed)


@app.command("show")
def show_(base: options.Base, id_: Id, as_json: options.Json = False) -> None:
    """Show all that a case records."""
    show(creek.open(base).cases[id_], as_json, _record)


@app.command()
@changing
def add(
    base: options.Base,
    cells: Cells = None,
    id_: Annotated[str | None, typer.Option("--id", help="[default: a free number]")] = None,
    status: Status = None,
    new_diagnosis: NewDiagnosis = False,
    **edit_options: Unpack[EditOptions],
) -> Result:
    """Add a case. It is confirmed if it has a diagnosis, and open if not."""
    return creek.open(base).edit.add_case(
        cells or [], id=id_, status=status, new_diagnosis=new_diagnosis, **edit_options
    )


@app.command()
@changing
def correct(
    base: options.Base,
    id_: Id,
    cells: Cells = None,
    status: Status = None,
    new_diagnosis: NewDiagnosis = False,
    **edit_options: Unpack[EditOptions],
) -> Result:
    """Set cells of a case; ATTR=? makes one unknown. Another diagnosis marks it corrected."""
    return creek.open(base).edit.correct_case(
        id_, cells or [], status=status, new_diagnosis=new_diagnosis, **edit_options
    )


@app.command()
@changing
def remove(
    base: options.Base,
    ids: Annotated[list[str], typer.Argument(metavar="ID...")],
    **edit_options: Unpack[EditOptions],
) -> Result:
    """Remove cases."""
    return creek.open(base).edit.remove_cases(*ids, **edit_options)


def _listed(listing: Listing) -> Iterator[object]:
    rows = (
        (
            case.id,
            case.status,
            case.diagnosis or "",
            clipped("; ".join(case.solution), _LONGEST_SOLUTION),
        )
        for case in listing.cases
    )
    if listing.cases:
        yield table(["case", "status", "diagnosis", "solution"], rows)
    yield text(listing, "dim")


def _record(record: Mapping[str, Any]) -> Iterator[object]:
    from creek.cases.model.records import spell_field

    yield table(["", ""], ((name, spell_field(value)) for name, value in record.items()))
