"""A digest of the knowledge in a snapshot, by which an export records what it was made from.

The digest is the sum of a hash for each entry. So it does not depend on the order of anything,
and the digest of an earlier revision follows from the few entries that have changed since.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from typing import Any

import numpy as np

from creek.cases.model.casebase import USUAL, Case, CaseBase
from creek.cases.model.snapshot import Snapshot
from creek.semnet.model import Frozen
from creek.warehouse.column import NOT_APPLICABLE, Cell

_BYTES = 8
_MODULUS = 2 ** (8 * _BYTES)
"""Sums wrap around as NumPy's unsigned integers do."""

_to_json = json.JSONEncoder(sort_keys=True).encode


def records_of(snapshot: Snapshot) -> dict[str, Mapping[Any, Frozen]]:
    """Return all knowledge but the cases, under the kinds and keys that a `Delta` uses."""
    return {
        "concepts": snapshot.net.concepts,
        "types": snapshot.net.types,
        "relations": snapshot.net.relations,
        "attributes": snapshot.schema.attributes,
        "settings": {"": snapshot.settings},
    }


def digest(snapshot: Snapshot) -> int:
    """Return the sum of `entry_hash` over the net, the attributes, the settings and the cases."""
    records = (record for kind in records_of(snapshot).values() for record in kind.values())
    return (sum(map(entry_hash, records)) + _cases_hash(snapshot.cases)) % _MODULUS


def as_text(total: int) -> str:
    """Return a sum of hashes as an export writes it."""
    return f"{total % _MODULUS:0{2 * _BYTES}x}"


def entry_hash(entry: Frozen | Case | None) -> int:
    """Return what one entry adds to the digest."""
    if entry is None:
        return 0
    if isinstance(entry, Case):
        cells = sum(_cell_hash(attribute, cell) for attribute, cell in entry.cells.items())
        return _id_hash(entry.id) * (cells + entry_hash(entry.standing)) % _MODULUS
    return _hash([type(entry).__name__, entry.model_dump(mode="json", exclude_defaults=True)])


def _cases_hash(cases: CaseBase) -> int:
    """Return the sum of `entry_hash` over the cases, hashing each distinct value only once."""
    contents = np.full(len(cases), entry_hash(USUAL), np.uint64)
    for id_, standing in cases.standings.items():
        contents[cases.rows[id_]] = entry_hash(standing)
    for attribute, column in cases.columns.items():
        by_value = np.array([_cell_hash(attribute, v) for v in column.values.tolist()], np.uint64)
        contents += column.by_row(by_value, 0, _cell_hash(attribute, NOT_APPLICABLE))
    return int(np.fromiter(map(_id_hash, cases.ids), np.uint64, len(cases)) @ contents)


def _id_hash(id_: str) -> int:
    """Hash a case's id to an odd number, so that multiplying by it loses no bit."""
    return _hash(id_) | 1


def _cell_hash(attribute: str, cell: Cell) -> int:
    return _hash([attribute, None if cell is NOT_APPLICABLE else cell])


def _hash(data: object) -> int:
    return int.from_bytes(hashlib.blake2b(_to_json(data).encode(), digest_size=_BYTES).digest())
