"""The table of sentence vectors: a row for each batch. They follow from the cases' texts.

They are no part of the history, since a vector is right for its text at every revision.
"""

from __future__ import annotations

import sqlite3

import numpy as np

from creek.store.checksums import checksum
from creek.text.vectors import Batch, Vectors

_KEYS = "<u8"


def write(connection: sqlite3.Connection, vectors: Vectors, stored: Vectors) -> None:
    """Store the batches that `vectors` has beyond `stored`. Another encoder's are replaced."""
    if vectors is stored or not vectors.batches:
        return
    connection.execute(
        "CREATE TABLE IF NOT EXISTS vectors (encoder TEXT, keys BLOB, data BLOB, checksum INTEGER)"
    )
    connection.execute("DELETE FROM vectors WHERE encoder != ?", [vectors.revision])
    first = len(stored.batches) if stored.revision == vectors.revision else 0
    for keys, data in vectors.batches[first:]:
        row = vectors.revision, keys.astype(_KEYS).tobytes(), data.tobytes()
        connection.execute("INSERT INTO vectors VALUES (?, ?, ?, ?)", [*row, checksum([row])])


def read(connection: sqlite3.Connection, known: Vectors) -> Vectors:
    """Return the file's vectors, given those read before. Damage raises a `ValueError`."""
    if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'vectors'").fetchone():
        return Vectors()
    (revision,) = connection.execute("SELECT encoder FROM vectors LIMIT 1").fetchone()
    batches = list(known.batches) if known.revision == revision else []
    query = "SELECT * FROM vectors ORDER BY rowid LIMIT -1 OFFSET ?"
    for *row, expected in connection.execute(query, [len(batches)]):
        if checksum([row]) != expected:
            raise ValueError("a batch of vectors fails its checksum")
        keys = np.frombuffer(row[1], _KEYS).astype(np.uint64)
        batches.append(Batch(keys, np.frombuffer(row[2], np.int8).reshape(len(keys), -1)))
    return Vectors(revision, tuple(batches))
