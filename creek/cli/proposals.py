"""`creek proposals`: list, show, accept, reject and reopen."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, Unpack

import typer

import creek
from creek.cli import options
from creek.cli.changing import Revision, changing, outcome_view, preview_view
from creek.cli.terminal import clipped, show, table, text
from creek.core.results import Result
from creek.editing.fields import EditOptions

if TYPE_CHECKING:
    from creek.editing.accepting import Review
    from creek.editing.preview import Preview

app = typer.Typer(help="Review what networks and miners suggest.", no_args_is_help=True)

Numbers = Annotated[list[int] | None, typer.Argument(metavar="[NUMBER]...")]
Run = Annotated[str | None, typer.Option("--run", metavar="RUN", help="All those of one run.")]

_LONGEST_EVIDENCE = 100
"""The list gives a line or two of it; `show` gives it all."""


@app.command("list")
def list_(
    base: options.Base,
    run: Run = None,
    status: Annotated[str, typer.Option(help="pending, accepted or rejected.")] = "pending",
    every: Annotated[bool, typer.Option("--all", help="Whatever their status.")] = False,
    as_json: options.Json = False,
) -> None:
    """List the proposals that wait for a decision, those of most use to answers first."""
    proposals = creek.open(base).proposals
    reviews = proposals.list(run=run, status=None if every else status, ranked=True)
    show(reviews, as_json, _listed)


@app.command("show")
def show_(
    base: options.Base, number: Annotated[int, typer.Argument()], as_json: options.Json = False
) -> None:
    """Show a proposal, its evidence, and what accepting it would do to answers."""
    proposals = creek.open(base).proposals
    review = proposals[number]
    open_ = review.status == "pending" and not review.obstacle
    preview = proposals.preview(number) if open_ else None
    show({**review.to_dict(), "preview": preview}, as_json, lambda _: _whole(review, preview))


@app.command()
@changing
def accept(
    base: options.Base,
    numbers: Numbers = None,
    run: Run = None,
    **edit_options: Unpack[EditOptions],
) -> Result:
    """Carry proposals out, as one change that can be undone."""
    return creek.open(base).proposals.accept(*numbers or (), run=run, **edit_options)


@app.command()
def reject(
    base: options.Base,
    numbers: Numbers = None,
    run: Run = None,
    author: options.Author = "",
    reason: options.Reason = "",
    revision: Revision = None,
    as_json: options.Json = False,
) -> None:
    """Turn proposals down. No later run brings them back."""
    proposals = creek.open(base).proposals
    entry = proposals.reject(
        *numbers or (), run=run, author=author, reason=reason, revision=revision
    )
    note = "`creek undo` passes over this; `creek proposals reopen` takes it back."
    show(entry, as_json, lambda entry: [str(entry), note])


@app.command()
def reopen(
    base: options.Base,
    numbers: Numbers = None,
    run: Run = None,
    author: options.Author = "",
    reason: options.Reason = "",
    revision: Revision = None,
    as_json: options.Json = False,
) -> None:
    """Take a rejection back."""
    proposals = creek.open(base).proposals
    entry = proposals.reopen(
        *numbers or (), run=run, author=author, reason=reason, revision=revision
    )
    show(entry, as_json, outcome_view)


def _listed(reviews: Sequence[Review]) -> Iterator[object]:
    rows = (
        (r.number, r.run, r.obstacle or r.status, r.summary, clipped(r.evidence, _LONGEST_EVIDENCE))
        for r in reviews
    )
    headers = [">number", "run", "status", "proposal", "evidence"]
    yield table(headers, rows) if reviews else "No such proposals."


def _whole(review: Review, preview: Preview | None) -> Iterator[object]:
    yield text(f"Proposal {review.number} of run {review.run}, {review.status}", "bold")
    facts = {
        "does": "\n".join(review.steps),
        "offered as": review.offered_as,
        "evidence": review.evidence,
        "cases": ", ".join(review.cases),
        "obstacle": review.obstacle,
    }
    yield table(["", ""], (fact for fact in facts.items() if fact[1]), indent=2)
    if preview:
        yield ""
        yield from preview_view(preview)
