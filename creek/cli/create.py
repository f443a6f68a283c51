"""`creek build`, `creek init`, `creek encode` and `creek info`."""

from __future__ import annotations

import logging
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import creek
from creek.cli import options
from creek.cli.changing import changing
from creek.cli.outputs import writes
from creek.cli.repeats import OnceEach
from creek.cli.terminal import clipped, show, table, text
from creek.core.results import Result
from creek.core.wording import some
from creek.warehouse.kinds.column_notes import without_notes_on

if TYPE_CHECKING:
    from creek.inspection.info import Info

app = typer.Typer()

_FEW = 12
"""After a build, up to this many columns or outcomes are listed in full. More are summarised."""

# How many of each a build's summary names, so that it fits a screen. `info` lists them all.
_FINDINGS_NAMED = 40
_DIAGNOSES_NAMED = 8
_BLANKS_NAMED = 3
_COLUMNS_NAMED = 4

# The widths at which free text is clipped, so that a table's row stays on one line.
_EXAMPLES_WIDTH = 48
_OUTCOME_WIDTH = 60

Encoder = Annotated[
    str | None,
    typer.Option(metavar="NAME|FOLDER|none", help="The model that matches narratives by meaning."),
]


@app.command(cls=OnceEach)
@writes("output", reads=["source", "domain", "using"])
@options.reads_a_table
def build(
    source: Annotated[str, typer.Argument(help="A file, a folder, a SQL URL or a mapping file.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="KB", help="The file to make.")],
    diagnosis: Annotated[
        list[str] | None,
        typer.Option(metavar="COL", help="What was wrong. Repeat it for finer levels of cause."),
    ] = None,
    id_: Annotated[str | None, typer.Option("--id", metavar="COL", help="Names each case.")] = None,
    findings: Annotated[
        list[str] | None, typer.Option(metavar="A,B,...", help="[default: chosen for you]")
    ] = None,
    text_: Annotated[
        list[str] | None, typer.Option("--text", metavar="COL", help="A narrative to match on.")
    ] = None,
    solution: Annotated[
        list[str] | None, typer.Option(metavar="COL", help="What was done.")
    ] = None,
    outcome: Annotated[str | None, typer.Option(metavar="COL", help="How it ended.")] = None,
    task: Annotated[str | None, typer.Option(metavar="COL", help="What was asked for.")] = None,
    events: Annotated[
        str | None, typer.Option(metavar="COL", help='What led to it: "0: noise; 2: heat".')
    ] = None,
    status: Annotated[
        str | None, typer.Option(metavar="COL", help="open, confirmed, corrected or failed.")
    ] = None,
    asset: Annotated[
        list[str] | None,
        typer.Option(metavar="COL,...", help="The machine; or its levels, the broadest first."),
    ] = None,
    date: Annotated[str | None, typer.Option(metavar="COL", help="When it happened.")] = None,
    cost: Annotated[str | None, typer.Option(metavar="COL", help="What the job cost.")] = None,
    join_rows: Annotated[
        bool, typer.Option("--join-rows", help="Rows that share an id are one job.")
    ] = False,
    kind: Annotated[
        list[str] | None,
        typer.Option(metavar="COL=KIND", help="symbol, number, date, text, set or sequence."),
    ] = None,
    exclude: Annotated[
        list[str] | None,
        typer.Option(metavar="PATTERN", help='Columns to neither match nor report: "*_EMAIL".'),
    ] = None,
    show_: Annotated[
        list[str] | None,
        typer.Option("--show", metavar="COL,...", help="What tells a case in a list."),
    ] = None,
    unknown: Annotated[
        list[str] | None,
        typer.Option(metavar="[COL=]WORD", help='It means "not recorded", as NA and TBD do.'),
    ] = None,
    worked: Annotated[
        list[str] | None, typer.Option(metavar="OUTCOME", help="It means that the repair worked.")
    ] = None,
    failed: Annotated[
        list[str] | None, typer.Option(metavar="OUTCOME", help="It means that the repair failed.")
    ] = None,
    domain: Annotated[
        str | None,
        typer.Option(
            metavar="KB", help="A net, failure codes, a troubleshooting table or an FMEA."
        ),
    ] = None,
    encoder: Encoder = None,
    virtual: Annotated[
        bool, typer.Option("--virtual", help="Add findings from the detail tables.")
    ] = False,
    using: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Add those that `mine virtual` saved.")
    ] = None,
    *,
    reading: dict[str, Any],
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
) -> None:
    """Make a knowledge base from a file of records or a database."""
    base = creek.build(
        source,
        diagnosis=diagnosis,
        id=id_,
        findings=options.listed(findings) if findings else None,
        text=options.listed(text_),
        solution=options.listed(solution),
        outcome=outcome,
        task=task,
        events=events,
        status=status,
        asset=options.listed(asset),
        date=date,
        cost=cost,
        join_rows=join_rows,
        kinds=options.pairs(kind, "COLUMN=KIND"),
        exclude=options.listed(exclude),
        show=options.listed(show_),
        unknown=unknown,
        worked=worked,
        failed=failed,
        domain=domain,
        encoder=encoder,
        virtual=creek.mining.VirtualAttributes.load(using) if using else virtual,
        path=output,
        overwrite=overwrite,
        **reading,
    )
    info = base.info()
    categories = {column.name: column.category for column in base.snapshot.schema.ordered}
    show(
        {**info.to_dict(), "notes": base.notes},
        as_json,
        lambda _: _build_view(info, categories, base.notes, output),
    )


@app.command()
def init(
    path: Annotated[Path, typer.Argument(metavar="KB", help="The file to make.")],
    source: Annotated[
        str | None, typer.Option("--from", metavar="DOMAIN", help="What to copy.")
    ] = None,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
) -> None:
    """Start an empty knowledge base, or copy a domain or a text folder so as to change it."""
    knowledge_base = creek.init(path, source=source, overwrite=overwrite)
    show(knowledge_base.info(), as_json)
    for note in knowledge_base.notes:
        logging.getLogger("creek").warning(note)


@app.command()
@changing
def encode(base: options.Base, encoder: Encoder = None, **making: Any) -> Result:
    """Match the narratives by meaning too, or fetch the model that does."""
    return creek.open(base).encode(encoder, **making)


@app.command()
def info(base: options.Base, as_json: options.Json = False) -> None:
    """Show a knowledge base's attributes and diagnoses, and every column that was left out."""
    show(creek.open(base).info(), as_json, _info_view)


def _info_view(info: Info) -> Iterator[object]:
    """Yield all that `info` holds, with nothing cut short."""
    yield text(info, "bold")
    if info.description:
        yield info.description
    yield from _holders(info)
    if info.encoder:
        yield f"Encoder: {info.encoder}"
    yield ""
    rows = (
        (
            a.name,
            a.role,
            f"{a.kind} {a.unit}",
            f"{a.filled:,}",
            f"{a.distinct:,}",
            clipped("; ".join(a.values), _EXAMPLES_WIDTH),
        )
        for a in info.attributes
    )
    yield table(["attribute", "role", "kind", ">filled", ">values", "such as"], rows)
    if info.diagnoses:
        yield ""
        yield table(
            [">cases", "diagnosis"], ((f"{n:,}", name) for name, n in info.diagnoses.items())
        )
    yield from _outcomes(info, len(info.outcomes))
    if late := [(a.name, a.note) for a in info.attributes if a.afterwards]:
        yield text(f"\nKnown only afterwards, and never asked ({len(late)})", "bold")
        yield table(["", ""], late, indent=2)
    yield from _blanks(info, None)
    for title, reasons in _set_apart(info).items():
        yield text(f"\n{title} ({len(reasons)})", "bold")
        yield table(["", ""], reasons.items(), indent=2)


def _build_view(
    info: Info, categories: Mapping[str, str], notes: tuple[str, ...], path: Path
) -> Iterator[object]:
    """Yield a build's summary. Many left-out columns are grouped by their reasons' categories."""
    yield text(info, "bold")
    findings = [a.name for a in info.attributes if a.role == "finding" and not a.afterwards]
    yield f"\nFindings ({len(findings)}): {some(findings, _FINDINGS_NAMED)}"
    if late := [attribute.name for attribute in info.attributes if attribute.afterwards]:
        yield f"Known only afterwards, and never asked ({len(late)}): {some(late, _FEW)}"
    if info.encoder:
        yield f"Encoder: {info.encoder}"
    yield from _holders(info)
    if info.diagnoses:
        yield f"Diagnoses ({len(info.diagnoses)}): {some([*info.diagnoses], _DIAGNOSES_NAMED)}"
        if blank := info.undiagnosed:
            yield (
                f"No diagnosis in {blank:,} of {info.cases:,} cases, which count toward no share. "
                "If a blank means that nothing was wrong, fill it with a word for that."
            )
    yield from _outcomes(info, _FEW)
    yield from _blanks(info, _BLANKS_NAMED)
    for title, reasons in _set_apart(info).items():
        yield text(f"\n{title} ({len(reasons)})", "bold")
        groups = defaultdict(list)
        for name, reason in reasons.items():
            heading = reason if len(reasons) <= _FEW else categories[name] or reason
            groups[heading].append(name)
        rows = (
            (len(names), reason, some(names, _COLUMNS_NAMED)) for reason, names in groups.items()
        )
        yield table([">", "", ""], sorted(rows, key=lambda row: -row[0]), indent=2)
    # Of a wide file's many notes, those on columns that take no part in matching can wait.
    idle = info.left_out if len(info.left_out) > _FEW else {}
    if shown := without_notes_on(idle, notes):
        yield text("\nReading the file", "bold")
        yield table([""], ([note] for note in shown), indent=2)
    yield text(f"\nEach column with its reason: creek info {path}", "dim")


def _holders(info: Info) -> Iterator[str]:
    named = {"Asset": " / ".join(info.asset), "Date": info.date, "Cost": info.cost}
    if any(named.values()):
        yield "; ".join(f"{what}: {column}" for what, column in named.items() if column)


def _set_apart(info: Info) -> dict[str, dict[str, str]]:
    """Return the details with their reasons, under a title for each way of setting them apart."""
    private = {name: why for name, why in info.left_out.items() if name in info.private}
    others = {name: why for name, why in info.left_out.items() if name not in private}
    titled = {
        "Left out of matching, and kept for --where": others,
        "Left out of matching and of reports": private,
    }
    return {title: reasons for title, reasons in titled.items() if reasons}


def _outcomes(info: Info, most: int) -> Iterator[object]:
    if not info.outcomes:
        return
    yield text(f"\nOutcomes ({len(info.outcomes)})", "bold")
    rows = [
        (f"{o.cases:,}", clipped(o.outcome, _OUTCOME_WIDTH), o.meaning)
        for o in info.outcomes[:most]
    ]
    if len(info.outcomes) > most:
        rows.append(("", "…", ""))
    yield table([">", "", ""], rows, indent=2)
    if any(outcome.verdict == "unclear" for outcome in info.outcomes):
        yield (
            "A repair whose outcome is not understood is not offered as one that worked. "
            "Settle it with --worked OUTCOME or --failed OUTCOME."
        )


def _blanks(info: Info, most: int | None) -> Iterator[object]:
    noted = [(a.name, a.note) for a in info.attributes if a.note and a.blank == "n/a"]
    if noted:
        yield text(f'\nBlanks that mean "does not apply" ({len(noted)})', "bold")
        more = [("…", "")] if most and len(noted) > most else []
        yield table(["", ""], [*noted[:most], *more], indent=2)
