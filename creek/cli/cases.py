"""`creek cases`: list, show, add, correct and remove."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, Unpack

import typer

import creek
from creek.cli import options
from creek.cli.changing import changing
from creek.cli.terminal import clipped, show, table, text
from creek.core.results import Result
from creek.editing.fields import EditOptions

if TYPE_CHECKING:
    from creek.cases.model.snapshot import Snapshot
    from creek.inspection.browsing import Listing

app = typer.Typer(help="Look at the cases, and change them.", no_args_is_help=True)

_LONGEST_CELL = 60
"""A listed case takes about one line."""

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
    kb = creek.open(base)
    show(kb.cases[id_], as_json, partial(_record, kb.snapshot))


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


@app.command()
@changing
def dismiss(
    base: options.Base,
    ids: Annotated[list[str], typer.Argument(metavar="ID...")],
    **edit_options: Unpack[EditOptions],
) -> Result:
    """Dismiss the audit's flags on cases that are right as they are."""
    return creek.open(base).edit.dismiss_flags(*ids, **edit_options)


def _listed(listing: Listing) -> Iterator[object]:
    cases = listing.cases
    shown = dict.fromkeys(name for case in cases for name in case.shown)
    told = [
        *((name, [case.shown.get(name, "") for case in cases]) for name in shown),
        ("diagnosis", [case.diagnosis or "" for case in cases]),
        ("narrative", [" ".join(case.text.split()) for case in cases]),
        ("solution", ["; ".join(case.solution) for case in cases]),
    ]
    filled = [(title, cells) for title, cells in told if any(cells)]
    rows = (
        (case.id, case.status, *(clipped(cells[at], _LONGEST_CELL) for _, cells in filled))
        for at, case in enumerate(cases)
    )
    if cases:
        yield table(["case", "status", *(title for title, _ in filled)], rows)
    yield text(listing, "dim")


def _record(snapshot: Snapshot, record: Mapping[str, Any]) -> Iterator[object]:
    """Yield a record with its story first. Attributes go by the names that `correct` takes."""
    from creek.cases.model.records import spell_field
    from creek.cases.model.stories import story_first

    places = {attribute.name: place for place, attribute in enumerate(story_first(snapshot))}
    ordered = sorted(record, key=lambda name: places.get(name, -1))
    yield table(["", ""], ((name, spell_field(record[name])) for name in ordered))
