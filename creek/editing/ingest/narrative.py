"""Retaining one case with its words. What they suggest is shown, and never stored unseen."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from creek.cases.model.casebase import Case
from creek.cases.model.records import record_from_items
from creek.cases.model.snapshot import Snapshot
from creek.cases.query.findings import Query, findings_of
from creek.cases.query.recognition import Recogniser
from creek.core.errors import CreekError
from creek.core.messages import Note, Option, Phrase


def with_narrative(snapshot: Snapshot, source: object, text: str) -> dict[str, object]:
    """Return one record, given as a dict or as items, with this text as its narrative."""
    if not snapshot.schema.texts:
        raise CreekError(
            f"{snapshot.name} has no narratives to keep these words in.",
            Phrase("Leave out {}, and give the findings.", Option("text")),
        )
    if isinstance(source, list | tuple) and all(isinstance(item, str) for item in source):
        source = record_from_items(snapshot, source)
    if not isinstance(source, Mapping):
        raise CreekError(
            Phrase("{} is for one record.", Option("text")), "Give a table's words in a column."
        )
    narrative = snapshot.schema.texts[0]
    if any(snapshot.get_attribute(str(name)) == narrative for name in source):
        raise CreekError(f"{narrative.name} is given twice. Give it once.")
    return {**source, narrative.name: text}


def suggestions(
    recogniser: Recogniser, snapshot: Snapshot, case: Case, text: str
) -> Iterator[Note]:
    """Yield a note on the findings that a case's words state, and that it does not record."""
    held = (
        f for a in snapshot.schema.matched for f in findings_of(snapshot, a, case.cells.get(a.id))
    )
    found = recogniser.recognise(Query(tuple(held)), recogniser.mentions(text))
    if named := [str(f.as_certain) for f in found if f.attribute and not f.negated]:
        yield Note(
            f"the words suggest {'; '.join(named)}, which the case does not record.",
            "To keep one, state it as a finding.",
            kind="recognised",
        )
