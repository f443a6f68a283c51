"""`creek net check` and `creek net show`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import creek
from creek.cli import options, terminal
from creek.cli.outputs import writes
from creek.cli.terminal import clipped, table, text
from creek.core.errors import CreekError

if TYPE_CHECKING:
    from creek.inspection.check import Check
    from creek.inspection.show import CountedFrame

net = typer.Typer()

_MOST_ROWS = 60
"""A section of a frame is cut off after about a screen."""

_LONGEST_VALUE = 300
"""A case's narrative is clipped to a few lines."""


@net.command()
def check(base: options.Base, as_json: options.Json = False) -> None:
    """List every fault at once, in a text folder with its file and line. Exits with 1 if any."""
    from creek.interchange.locate import locate

    if (path := locate(base)).is_dir():
        from creek.store.text import check_folder

        result = check_folder(path)
    else:
        result = creek.open(path).check()
    terminal.show(result, as_json, _faults)
    raise typer.Exit(1 if result.faults else 0)


def _faults(result: Check) -> Iterator[object]:
    for fault in result.faults:
        line = text(f"{fault.severity}: ", "red" if fault.severity == "error" else "yellow")
        yield text("").append(line).append(text(fault))
    yield text(result.summary, "bold")


@net.command()
@writes("picture", reads=["base"])
def show(
    base: options.Base,
    name: Annotated[
        str | None, typer.Argument(help="A concept, an attribute, ATTR=VALUE or a case's id.")
    ] = None,
    picture: Annotated[
        Path | None, typer.Option("--draw", help="Draw its neighbourhood to this .svg or .dot.")
    ] = None,
    depth: Annotated[
        int | None, typer.Option(min=1, help="How many links to draw, or levels to list.")
    ] = None,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
) -> None:
    """Print a frame with its own and inherited slots; without a name, the taxonomy."""
    from creek.inspection import show as looking
    from creek.views import graphs

    if name is None and picture:
        raise CreekError("--draw needs the name of what to draw. Give it after the KB.")
    kb = creek.open(base)
    if name is None:
        terminal.show(kb.taxonomy(depth), as_json)
        return
    if picture:
        nodes, edges, left_out = looking.picture(kb.snapshot, name, depth or 1)
        graphs.save(nodes, edges, picture, overwrite=overwrite)
        rest = f"; {left_out:,} more did not fit" if left_out else ""
        typer.echo(f"drew {len(nodes)} nodes and {len(edges)} links to {picture}{rest}", err=True)
    terminal.show(kb.show(name), as_json, _frame)


def _frame(shown: CountedFrame) -> Iterator[object]:
    heading = text("").append(text(shown.name, "bold"))
    if shown.about:
        cases = "" if shown.cases is None else f"; cases that have it: {shown.cases:,}"
        heading.append(text(f"  {shown.what}: {shown.about}{cases}", "dim"))
    yield heading
    if shown.description:
        yield shown.description
    facts = {
        "Synonyms": ", ".join(shown.synonyms),
        "References": "; ".join(shown.references),
        "Severity": "" if shown.severity is None else f"{shown.severity:g}",
    }
    yield from (f"{label}: {fact}" for label, fact in facts.items() if fact)
    yield from _values(shown)
    yield from _case_slots(shown) if shown.what == "case" else _slots(shown)


def _values(shown: CountedFrame) -> Iterator[object]:
    """Yield an attribute's values, with their concepts unless those merely repeat them."""
    all_qualified = all(use.concept == f"{use.attribute}={use.value}" for use in shown.values)
    all_plain = all(use.concept == use.value for use in shown.values)
    named = not (all_qualified or all_plain)
    rows = [(use.value, f"{use.cases:,}", use.concept if named else "") for use in shown.values]
    yield from _section("Values", ["", ">cases", "concept" if named else ""], rows)


def _case_slots(shown: CountedFrame) -> Iterator[object]:
    rows = [
        (
            slot.relation,
            clipped(slot.value, _LONGEST_VALUE),
            f"{slot.strength:g}" if slot.strength < 1 else "",
        )
        for slot in shown.slots
    ]
    is_weighted = any(slot.strength < 1 for slot in shown.slots)
    yield from _section("Slots", ["", "", ">relevance" if is_weighted else ">"], rows)


def _slots(shown: CountedFrame) -> Iterator[object]:
    for title, inherited in (("Own", False), ("Inherited", True)):
        rows = [
            (
                slot.relation,
                slot.value,
                f"{slot.strength:.2f}",
                f"from {slot.origin}" if inherited else "",
                f"by a {slot.source}" if slot.source != "expert" else "",
            )
            for slot in shown.slots
            if slot.inherited == inherited
        ]
        yield from _section(title, ["", "", ">", "", ""], rows)
    for conflict in shown.conflicts:
        yield text(f"\nConflict: it {conflict}", "yellow")


def _section(title: str, headers: list[str], rows: Sequence[Sequence[str]]) -> Iterator[object]:
    if rows:
        yield text(f"\n{title}", "bold")
        yield table(headers, rows[:_MOST_ROWS], indent=2)
    yield from terminal.rest(len(rows) - _MOST_ROWS, "--json", indent=2)
