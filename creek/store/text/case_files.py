"""Reading cases.yaml and cases.csv."""

from __future__ import annotations

import math
from contextlib import suppress
from pathlib import Path

from creek.cases.attributes import Attribute
from creek.cases.casebase import USUAL, Case, CaseBase, Standing
from creek.cases.records import RELEVANCE, STATUS, read_standing, read_table, reserved, table_cases
from creek.cases.snapshot import Snapshot
from creek.cases.values import read_cell
from creek.errors import CreekError
from creek.store.text.draft import Draft
from creek.store.text.nodes import Node
from creek.warehouse.column import MANY_VALUED, NOT_APPLICABLE, ORDERED, Cell
from creek.warehouse.options import ReadOptions


def read_yaml_cases(draft: Draft, snapshot: Snapshot, root: Node) -> list[Case]:
    """The cases in a map from ids to records."""
    special = {f"@{word}": word for word in (STATUS, RELEVANCE)}
    special |= {reserved(snapshot, word): word for word in (STATUS, RELEVANCE)}
    attributes = {draft.fold(a.name): a for a in snapshot.schema.ordered}
    cases = []
    for id_, key, body in draft.entries(root, "cases under their ids", folded=False):
        draft.places["case", id_] = key
        cells, extras = {}, {}
        for name, at, value in draft.entries(body, f"the attributes of {id_}"):
            attribute = attributes.get(draft.fold(name)) or snapshot.get_attribute(name)
            if attribute is None and draft.fold(name) in special:
                extras[special[draft.fold(name)]] = value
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
        cases.append(Case(id_, cells, _standing(draft, snapshot, extras) if extras else USUAL))
    return cases


def cell_of(snapshot: Snapshot, attribute: Attribute, node: Node) -> Cell:
    """The cell that a node stands for."""
    written, many = node.plain(), attribute.kind in MANY_VALUED
    if not all(
        isinstance(one, str) for one in (written if many and type(written) is list else [written])
    ):
        wanted = "a list of values" if many else "one value"
        raise CreekError(f'{attribute.name} takes {wanted}. Quote text that holds ": " or [ ].')
    if not node.exact:
        absent = written == str(NOT_APPLICABLE)
        return NOT_APPLICABLE if absent else read_cell(snapshot, attribute, written)
    if many:
        members = written if isinstance(written, list) else [written]
        return tuple(sorted(set(members)) if attribute.kind == "set" else members) or None
    if attribute.kind in ORDERED:
        with suppress(ValueError):
            if math.isfinite(number := float(written)):
                return number
    return written


def _standing(draft: Draft, snapshot: Snapshot, extras: dict[str, Node]) -> Standing:
    standing, relevance = USUAL, {}
    if status := extras.get(STATUS):
        with draft.noting(status, "form"):
            standing = read_standing(snapshot, status.plain(), None)
    for name, key, pair in draft.entries(extras.get(RELEVANCE, Node("")), "findings"):
        with draft.noting(key, "form"):
            [(id_, factors)] = read_standing(snapshot, None, {name: pair.plain()}).relevance.items()
            # A concept's name is its own, even if an attribute is called the same.
            relevance[draft.concept(name) or id_] = factors
    return standing.model_copy(update={"relevance": relevance})


def read_csv_cases(draft: Draft, snapshot: Snapshot, path: Path) -> list[Case]:
    """The cases in a table."""
    with draft.noting(Node("", str(path)), "form"):
        return table_cases(snapshot, read_table(snapshot, path, ReadOptions(), ids=True))
    return []


def table_base(snapshot: Snapshot, path: Path) -> CaseBase:
    """The cases in a table."""
    cases = table_cases(snapshot, read_table(snapshot, path, ReadOptions(), ids=True))
    return CaseBase().changed({case.id: case for case in cases}, snapshot.schema.kinds)
