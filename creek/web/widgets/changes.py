"""A change that was made, and the preview of one that was not."""

from creek.core.wording import counted, sentence
from creek.editing.preview import NEIGHBOURS, Preview
from creek.store.history import Entry
from creek.web.widgets.basics import box, fold, text
from creek.web.widgets.notices import note
from creek.web.widgets.tables import table

_SHIFTS_SHOWN = 50
"""A preview lists this many of the cases whose answers change, and counts the rest."""


def entry_line(entry: Entry) -> None:
    """Show who made a change, what it was, and why."""
    with box(tag="p"):
        if entry.author:
            text("span", f"{entry.author} ", "strong")
        text("span", entry.description)
        if entry.reason:
            text("span", f" · {entry.reason}", "muted")


def preview_view(preview: Preview) -> None:
    """Show what a change would touch, and what it would do to answers."""
    with box("stack preview"):
        with box("stack tight"):
            text("h3", "Preview: nothing is changed yet")
            text("p", sentence(preview.summary))
            text("p", preview.meaning, "muted")
            for remark in preview.notes:
                note(remark, "muted")
        if not preview.asked:
            text("p", preview.method, "muted")
            return
        text("p", str(preview), "strong")
        if preview.before.accuracy is not None and preview.after.accuracy is not None:
            _quality(preview)
        if preview.shifts:
            _shifts(preview)
        with fold("How this was measured"):
            text("p", preview.method, "muted small")


def _quality(preview: Preview) -> None:
    measures = {
        "The likeliest diagnosis is the recorded one": "accuracy",
        f"Of the {NEIGHBOURS} nearest cases, those with the same diagnosis": "same_diagnosis",
    }
    rows = (
        [words, *(f"{getattr(side, field):.1%}" for side in (preview.before, preview.after))]
        for words, field in measures.items()
    )
    table(["Asking each case without it", "Before", "After"], rows)


def _shifts(preview: Preview) -> None:
    shown = preview.shifts[:_SHIFTS_SHOWN]
    rows = (
        (
            shift.id,
            shift.recorded,
            f"{shift.diagnosis_before or 'none'} → {shift.diagnosis_after or 'none'}"
            if shift.other_diagnosis
            else "as before",
            shift.lost,
            shift.gained,
        )
        for shift in shown
    )
    first = f"The first {len(shown)} of " if len(shown) < len(preview.shifts) else ""
    with fold(f"{first}{counted(len(preview.shifts), 'case')} answered differently"):
        header = ["Case", "Recorded", "Likeliest diagnosis", "Neighbours lost", "Neighbours gained"]
        table(header, rows).classes("small")
