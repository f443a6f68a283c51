"""Retaining one case with its narrative and repair. What words suggest is never stored unseen."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from creek.cases.model.attributes import Attribute, Schema
from creek.cases.model.casebase import Case
from creek.cases.model.records import record_from_items
from creek.cases.model.snapshot import Snapshot
from creek.cases.query.findings import Query, findings_of
from creek.cases.query.recognition import Recogniser
from creek.core.errors import CreekError
from creek.core.messages import Note, Option, Phrase
from creek.editing.change import Change
from creek.editing.net.adding import add_attribute
from creek.semnet.net import numbered


@dataclass(frozen=True)
class Account:
    """Something that every case can record, whatever columns its knowledge base was built from."""

    option: str
    """The keyword of `retain` that gives it."""
    name: str
    fields: Mapping[str, str]
    """With `name`, the attribute that is added where there is none."""
    attributes: Callable[[Schema], Sequence[Attribute]]
    """Returns the attributes that hold it. The first is used."""

    def making_room(self, snapshot: Snapshot) -> Change | None:
        """Return the change that adds its attribute, or `None` if there is one."""
        if self.attributes(snapshot.schema):
            return None
        taken = snapshot.is_name
        name = next(n for n in numbered(self.name) if not (taken(n) or snapshot.get_attribute(n)))
        return add_attribute(snapshot, name, self.fields, ())

    def added_to(self, snapshot: Snapshot, source: object, words: str) -> dict[str, object]:
        """Return one record, given as a dict or as items, with these words in their attribute."""
        if isinstance(source, list | tuple) and all(isinstance(item, str) for item in source):
            source = record_from_items(snapshot, source)
        if not isinstance(source, Mapping):
            raise CreekError(
                Phrase("{} is for one record.", Option(self.option)),
                "Give a table's words in a column.",
            )
        attribute = self.attributes(snapshot.schema)[0]
        if any(snapshot.get_attribute(str(name)) == attribute for name in source):
            raise CreekError(f"{attribute.name} is given twice. Give it once.")
        return {**source, attribute.name: words}


NARRATIVE = Account("text", "narrative", {"kind": "text"}, lambda schema: schema.texts)
REPAIR = Account(
    "repair",
    "repair",
    {"kind": "sequence", "role": "solution"},
    lambda schema: schema.with_role("solution"),
)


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
