"""What tells one case from another, for people who read a list of them."""

from __future__ import annotations

from creek.cases.model.attributes import Attribute
from creek.cases.model.snapshot import Snapshot
from creek.warehouse.column import NOT_APPLICABLE, spell


def shown_cells(snapshot: Snapshot, row: int) -> dict[str, str]:
    """Return a case's values in the columns that tell it in a list, by attribute name."""
    cells = {a.name: in_words(snapshot, a, row) for a in snapshot.schema.shown}
    return {name: said for name, said in cells.items() if said}


def in_words(snapshot: Snapshot, attribute: Attribute, row: int) -> str:
    """Return a cell on one line, with its unit. It is empty if the case has no value."""
    cell = snapshot.column(attribute)[row]
    if cell is None or cell is NOT_APPLICABLE:
        return ""
    unit = attribute.unit if isinstance(cell, float) else ""
    return " ".join(f"{spell(attribute.kind, cell)} {unit}".split())


def story_first(snapshot: Snapshot) -> list[Attribute]:
    """Return every attribute in reading order: which case, what happened, what was done."""
    schema = snapshot.schema
    story = [
        *schema.shown,
        *schema.texts,
        *schema.diagnosis_levels,
        *schema.with_role("solution"),
        *schema.with_role("outcome"),
        *filter(None, [*schema.assets, schema.date, schema.cost]),
    ]
    return list({attribute.id: attribute for attribute in [*story, *schema.ordered]}.values())
