"""`creek retain`, and the upkeep of the cases."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import creek
from creek.cli import options
from creek.cli.cases import NewDiagnosis, Status
from creek.cli.terminal import show, table, text
from creek.core.errors import CreekError
from creek.warehouse.sources.address import is_url

if TYPE_CHECKING:
    from creek.cases.retain.receipt import Receipt
    from creek.editing.ingest.sync import Synced
    from creek.inspection.audit import Audit

app = typer.Typer()
cases = typer.Typer()


@app.command()
@options.reads_a_table
def retain(
    base: options.Base,
    items: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME | ATTR=VALUE]... | FILE")
    ] = None,
    file: Annotated[str | None, typer.Option(metavar="FILE", help="A case in each row.")] = None,
    text_: Annotated[
        str | None, typer.Option("--text", metavar="WORDS", help="The case in words.")
    ] = None,
    repair: Annotated[str | None, typer.Option(metavar="STEPS", help="What was done.")] = None,
    id_: Annotated[str | None, typer.Option("--id", help="[default: a free number]")] = None,
    open_: Annotated[bool, typer.Option("--open", help="Not confirmed: teach nothing.")] = False,
    status: Status = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace stored cases of the same ids.")
    ] = False,
    repeats: Annotated[
        bool, typer.Option("--repeats", help="Rows without ids are new, even if cases equal them.")
    ] = False,
    new_diagnosis: NewDiagnosis = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show the receipt.")] = False,
    author: options.Author = "",
    reason: options.Reason = "",
    *,
    reading: dict[str, Any],
    as_json: options.Json = False,
) -> None:
    """Store a new case, or a file of them, and show what it teaches."""
    if bool(items or text_) == bool(file):
        raise CreekError(
            "give a case as ATTRIBUTE=VALUE, names and --text, or else a file of records."
        )
    if open_ and status:
        raise CreekError("--open is --status open. Give one of them.")
    if items and len(items) == 1 and (reading["table"] or reading["query"] or _is_path(items[0])):
        file = items[0]
    receipt = creek.open(base).retain(
        file or items or [],
        text=text_,
        repair=repair,
        id=id_,
        status="open" if open_ else status,
        replace=replace,
        repeats=repeats,
        new_diagnosis=new_diagnosis,
        dry_run=dry_run,
        author=author,
        reason=reason,
        **reading,
    )
    show(receipt, as_json, receipt_view)


@cases.command()
def audit(
    base: options.Base,
    sample: Annotated[int, typer.Option(metavar="N", help="Audit at most N cases.")] = 2_000,
    limit: Annotated[int, typer.Option(metavar="N", min=0, help="N a list; 0 for all.")] = 8,
    as_json: options.Json = False,
) -> None:
    """List likely wrong diagnoses, outliers, thin regions, and pivotal and redundant cases."""
    found = creek.open(base).audit(sample=sample)
    show(found, as_json, lambda found: _audit_view(found, limit or None))


@cases.command()
def drift(base: options.Base, as_json: options.Json = False) -> None:
    """Test whether the cases retained last differ from those before them."""
    show(creek.open(base).drift(), as_json)


def _is_path(item: str) -> bool:
    """Return whether a lone argument names a file or a URL, and not a finding."""
    with contextlib.suppress(OSError):
        return (
            is_url(item)
            or Path(item).is_file()
            or ("=" not in item and Path(item).suffix[1:].isalpha())
        )
    return False


def receipt_view(receipt: Receipt | Synced) -> Iterator[object]:
    """Yield a receipt's headline, and the table of lines under it."""
    yield text(receipt.headline, "bold")
    if lines := [(text(topic, "dim"), line) for topic, line in receipt.lines()]:
        yield table(["", ""], lines, indent=2)


def _audit_view(found: Audit, limit: int | None) -> Iterator[object]:
    yield found.headline
    for heading, remarks in found.sections.items():
        shown = remarks[:limit]
        first = f", the first {len(shown)} shown" if len(shown) < len(remarks) else ""
        yield text(f"\n{heading.capitalize()}: {len(remarks):,}{first}", "bold")
        if shown:
            yield table(["", ""], ((remark.subject, remark.reason) for remark in shown), indent=2)
