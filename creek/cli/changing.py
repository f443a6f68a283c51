"""What the commands that change a knowledge base share: their options, and showing the outcome."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Annotated, Any

import typer

from creek.cli import options
from creek.cli.terminal import rest, show, table, text
from creek.core.results import Result
from creek.editing.fields import EditOptions, fields_of

if TYPE_CHECKING:
    from creek.editing.preview import AnswerChange, Preview

_OPTIONS = fields_of(EditOptions)
DryRun = Annotated[bool, typer.Option("--dry-run", help=_OPTIONS["dry_run"].description)]
Revision = Annotated[int | None, typer.Option(metavar="N", help=_OPTIONS["revision"].description)]

_SHARED = {
    "dry_run": (DryRun, False),
    "author": (options.Author, ""),
    "reason": (options.Reason, ""),
    "revision": (Revision, None),
    "as_json": (options.Json, False),
}
_SHIFTS_SHOWN = 10
"""So many changed answers fit on a screen with the rest of a preview."""


def changing(command: Callable[..., Result]) -> Callable[..., None]:
    """Give a command `--dry-run`, `--author`, `--reason`, `--revision` and `--json`.

    It takes the first four as its `**` parameter, for the library. What it returns is shown.
    """

    @functools.wraps(command)
    def run(*, as_json: bool, **arguments: Any) -> None:
        show(command(**arguments), as_json, outcome_view)

    *_, keywords = inspect.signature(command).parameters
    return options.with_options(run, command, _SHARED, keywords)


def outcome_view(outcome: Result) -> Iterator[object]:
    """Yield the line of a change that was made, or the preview of one that was not."""
    from creek.editing.preview import Preview

    if isinstance(outcome, Preview):
        yield text(f"Dry run against revision {outcome.revision}: {outcome.summary}", "bold")
        yield from preview_view(outcome)
    else:
        yield str(outcome)


def preview_view(preview: Preview) -> Iterator[object]:
    """Yield what a change would touch, and what it would do to answers."""
    yield preview.meaning
    yield from preview.notes
    if preview.asked:
        yield f"\n{preview}\n"
    if preview.before.accuracy is not None or preview.after.accuracy is not None:
        measures = {
            "same_diagnosis": "top 5 with the same diagnosis",
            "accuracy": "diagnosis right",
        }
        rows = (
            [words, *(_percent(getattr(side, field)) for side in (preview.before, preview.after))]
            for field, words in measures.items()
        )
        yield table(["leave-one-out", ">before", ">after"], rows)
        yield ""
    if preview.shifts:
        shifts = (
            (
                shift.id,
                shift.recorded or "",
                _diagnoses(shift),
                ", ".join(shift.lost),
                ", ".join(shift.gained),
            )
            for shift in preview.shifts[:_SHIFTS_SHOWN]
        )
        yield table(["case", "recorded", "likeliest", "loses", "gains"], shifts)
        yield from rest(len(preview.shifts) - _SHIFTS_SHOWN, "--json")
        yield ""
    yield text(preview.method, "dim")


def _diagnoses(shift: AnswerChange) -> str:
    if not shift.other_diagnosis:
        return ""
    return f"{shift.diagnosis_before or 'none'} → {shift.diagnosis_after or 'none'}"


def _percent(share: float | None) -> str:
    return "" if share is None else f"{share:.1%}"
