"""Reading cases.yaml: a map from each case's id to its record."""

from __future__ import annotations

import math

from creek.cases.model.attributes import Attribute
from creek.cases.model.casebase import USUAL, Case, Standing
from creek.cases.model.records import RELEVANCE, STATUS, keys_of, read_standing
from creek.cases.model.snapshot import Snapshot
from creek.cases.model.values import read_cell
from creek.core.errors import CreekError
from creek.store.text.draft import FolderDraft
from creek.warehouse.column import NOT_APPLICABLE, Cell, spell
from creek.warehouse.formats.yaml_nodes import NOTHING, YamlNode

Remarks = dict[str, YamlNode]
"""A case's status and relevance. They are read last, since they may name values that cases add."""


def read_cases(
    draft: FolderDraft, snapshot: Snapshot, root: YamlNode
) -> list[tuple[Case, Remarks]]:
    """Read each case of cases.yaml: its cells, and the rest of its record."""
    special = {key: word for word in (STATUS, RELEVANCE) for key in keys_of(snapshot, word)}
    attributes = {draft.fold(a.name): a for a in snapshot.schema.ordered}
    cases = []
    for id_, key, body in draft.entries(root, "cases under their ids", folded=False):
        if first := draft.places.get(("case", id_)):
            message = f'the id "{id_}" is also in {first.file}, line {first.line}. Change one.'
            draft.fault(key, "repeated-name", message)
        draft.places["case", id_] = key
        cells, remarks = {}, {}
        for name, at, value in draft.entries(body, f"the attributes of {id_}"):
            attribute = attributes.get(draft.fold(name)) or snapshot.get_attribute(name)
            if attribute is None and draft.fold(name) in special:
                remarks[special[draft.fold(name)]] = value
            elif attribute is None:
                known = [*(a.name for a in attributes.values()), STATUS, RELEVANCE]
                draft.fault(at, "dangling-name", draft.unknown("attribute", name, known))
            elif attribute.id in cells:
                draft.fault(at, "repeated-name", f"{attribute.name} is given twice. Give it once.")
            else:
                draft.places["cell", id_, attribute.id] = value
                with draft.noting(value, "form"):
                    if (cell := cell_of(snapshot, attribute, value)) is not None:
                        cells[attribute.id] = cell
        cases.append((Case(id_, cells), remarks))
    return cases


def cell_of(snapshot: Snapshot, attribute: Attribute, node: YamlNode) -> Cell:
    """Return the cell that a YAML node stands for."""
    written, many = node.plain(), attribute.traits.is_many_valued
    items = written if many and isinstance(written, list) else [written]
    if not all(isinstance(item, str) for item in items):
        wanted = "a list of values" if many else "one value"
        raise CreekError(f'{attribute.name} takes {wanted}. Quote text that holds ": " or [ ].')
    if not node.exact:
        if written == str(NOT_APPLICABLE):
            return NOT_APPLICABLE
        interval = attribute.traits.is_ordered and written in attribute.intervals
        return written if interval else read_cell(snapshot, attribute, written)
    if many:
        return tuple(sorted(set(items)) if attribute.kind == "set" else items) or None
    number = exact_number(attribute, written) if attribute.traits.is_ordered else None
    return written if number is None else number


def exact_number(attribute: Attribute, written: str) -> float | None:
    """Parse a number, or a date as days since 1970, losing no digit. Return `None` for neither."""
    try:
        number = float(written)
        spell(attribute.kind, number)  # It fails for a day outside the calendar.
    except (ValueError, OverflowError):
        return None
    return number if math.isfinite(number) else None


def read_remarks(draft: FolderDraft, snapshot: Snapshot, remarks: Remarks) -> Standing:
    """Return a case's standing: its status and its relevance factors."""
    standing, relevance = USUAL, {}
    if status := remarks.get(STATUS):
        with draft.noting(status, "form"):
            standing = read_standing(snapshot, status.plain(), None)
    for name, key, pair in draft.entries(remarks.get(RELEVANCE, NOTHING), "findings"):
        with draft.noting(key, "form"):
            [(id_, factors)] = read_standing(snapshot, None, {name: pair.plain()}).relevance.items()
            # A concept's name is its own, even if an attribute is called the same.
            relevance[draft.concept(name) or id_] = factors
    return standing.model_copy(update={"relevance": relevance})
