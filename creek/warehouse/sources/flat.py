"""A source as one table: its main rows, each once, with their lookups and pivots beside them."""

from __future__ import annotations

import functools
import os
from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from creek.core import names
from creek.core.arrays import Ints
from creek.core.errors import CreekError
from creek.core.messages import Note, Phrase
from creek.warehouse.column import FIRST_CODE, UNKNOWN_CODE, Column, Kind, spell
from creek.warehouse.keys import ForeignKey, as_written, key_codes, matched_rows
from creek.warehouse.kinds.symbols import worded_column
from creek.warehouse.options import ReadOptions
from creek.warehouse.raw import RawColumn, RawTable, Site, check_shape, rows_named
from creek.warehouse.sources.catalog import Catalog, opened
from creek.warehouse.sources.mapping import Pivot, SourceMap, source_map

MAX_DEPTH = 3
"""How many keys in a row are followed, unless the mapping lists its lookups."""

Cells = RawColumn | Column


@dataclass(frozen=True, eq=False)
class Joined:
    """A table that the main one leads to. `rows` has its row for each main row, or -1."""

    alias: str
    path: tuple[str, ...]
    raw: RawTable
    rows: Ints
    keyed: Mapping[str, str]
    """For each column that it was joined by, the column nearest the main table that it equals."""

    def origin(self, column: str) -> str:
        """Return one name for all the columns that the joins make equal."""
        return self.keyed.get(column, f"{self.alias}.{column}")


def read_source(source: str | os.PathLike[str], options: ReadOptions) -> RawTable:
    """Return the one table that a URL, a folder or a mapping file gives."""
    mapping = source_map(source, options)
    with opened(mapping.source, options) as store:
        if mapping.query:
            raw = _identified(store.query(mapping.query), "query", mapping.id)
        else:
            catalog = Catalog.of(store, mapping.keys)
            main = catalog.table(mapping.table)
            id_ = mapping.id or store.primary_key(main)
            raw = _identified(_flattened(catalog, main, mapping), main, id_)
    return raw.without(names.find("column", name, raw.headers, raw.origin) for name in mapping.drop)


def _flattened(catalog: Catalog, main: str, mapping: SourceMap) -> RawTable:
    """Return the main table with its lookups joined and its pivots spread beside it."""
    raw, notes = catalog.main_rows(main, mapping), list[str]()
    start = Joined(main, (main,), raw, np.arange(len(raw.lines)), {})
    joins = [start, *_lookups(catalog, start, mapping.lookups, notes)]
    columns = list(zip(raw.headers, raw.columns, strict=True))
    declared = dict(raw.declared)
    for join in joins[1:]:
        own = join.raw.without(join.keyed)
        check_shape(raw.origin, len(raw.lines), len(columns) + len(own.headers))
        for header, column in zip(own.headers, own.columns, strict=True):
            columns.append((f"{join.alias}.{header}", _taken(column, join.rows)))
        declared |= {f"{join.alias}.{header}": kind for header, kind in own.declared.items()}
    declared |= dict.fromkeys(_numbered_keys(main, joins, dict(columns)), "symbol")
    for table, pivot in mapping.pivot.items():
        columns += _pivoted(catalog, catalog.table(table), pivot, joins, notes)
    headers, cells = [header for header, _ in columns], [column for _, column in columns]
    return RawTable(raw.origin, headers, cells, raw.lines, (*raw.notes, *notes), declared)


def _numbered_keys(main: str, joins: Sequence[Joined], cells: Mapping[str, Cells]) -> Iterator[str]:
    """Yield the columns that refer to a lookup by a number, which is a label and no quantity."""
    for join in joins:
        for column, origin in join.keyed.items():
            key, header = as_written(join.raw, column), origin.removeprefix(f"{main}.")
            numbered = key.kind == "number" or (
                key.kind != "date" and all(str(value).isdigit() for value in key.values)
            )
            if numbered and header in cells:
                yield header


def _lookups(
    catalog: Catalog, start: Joined, listed: Sequence[str] | None, notes: list[str]
) -> Iterator[Joined]:
    """Yield the tables that keys lead to, breadth first. Two ways to one row are one join."""
    wanted = None if listed is None else {catalog.table(name) for name in listed}
    read, keys_of = functools.cache(catalog.store.read), functools.cache(catalog.keys)
    waiting, done, aliases = deque([start]), set[tuple[str, frozenset[object]]](), {start.alias}
    while waiting:
        child = waiting.popleft()
        keys = [k for k in keys_of(child.path[-1]) if wanted is None or k.parent in wanted]
        roles = Counter(key.parent for key in keys)
        for key in keys:
            keyed = dict(zip(key.parent_columns, map(child.origin, key.columns), strict=True))
            if key.parent in child.path or (same := (key.parent, frozenset(keyed.items()))) in done:
                continue
            if wanted is None and len(child.path) > MAX_DEPTH:
                notes.append(f"{key.parent} is too far to be joined unless `lookups` lists it")
                continue
            alias = key.parent if roles[key.parent] == 1 else "+".join(key.columns)
            alias = f"{child.alias}.{alias}" if alias in aliases else alias
            parent = read(key.parent)
            notes += [
                Note(f"joined {key}", kind="join"),
                *(Note(Phrase("{}: {}", parent.origin, note)) for note in parent.notes),
            ]
            rows = _followed(key, child, parent, notes)
            waiting.append(Joined(alias, (*child.path, key.parent), parent, rows, keyed))
            done.add(same)
            aliases.add(alias)
            yield waiting[-1]
    if stray := sorted((wanted or set()) - {table for table, _ in done}):
        raise CreekError(
            f"no key leads from {start.alias} to {names.quoted(stray, 'or')} by way of the "
            "lookups. List the tables between them too, or declare a key under `keys`."
        )


def _followed(key: ForeignKey, child: Joined, parent: RawTable, notes: list[str]) -> Ints:
    """Return each main row's row in `parent`. A key that names no row there is noted."""
    own = _key(child.raw, key.columns)
    found = matched_rows(key, own, _key(parent, key.parent_columns), parent.lines)
    lost = (found < 0) & np.all([column.codes >= FIRST_CODE for column in own], axis=0)
    if (orphans := np.unique(child.rows[np.append(lost, False)[child.rows]])).size:
        notes.append(
            f"{child.raw.origin}, {rows_named(child.raw.lines[orphans])}: {key.parent} has no "
            f"such {', '.join(key.parent_columns)}, so its columns are unknown there"
        )
    return np.append(found, -1)[child.rows]


def _pivoted(
    catalog: Catalog, table: str, pivot: Pivot, joins: Sequence[Joined], notes: list[str]
) -> Iterator[tuple[str, Cells]]:
    """Yield a column for each attribute of an entity-attribute-value table that a main row has."""
    ways = [(k, j) for k in catalog.keys(table) for j in joins if j.path[-1] == k.parent]
    raw = catalog.store.read(table)
    attribute, value = (names.find("column", n, raw.headers, table) for _, n in pivot)
    if not (ways := [(key, join) for key, join in ways if attribute not in key.columns]):
        raise CreekError(
            f"{table} has no key to {joins[0].alias} or to one of its lookups, so it cannot be "
            "pivoted. Declare one under `keys`."
        )
    key, owner = max(ways, key=lambda way: len(way[0].columns))
    notes.append(Note(f"pivoted {key}", kind="join"))
    theirs = [
        column.take(owner.rows[owner.rows >= 0]) for column in _key(owner.raw, key.parent_columns)
    ]
    entities, held = key_codes(_key(raw, key.columns), theirs)
    wanted = np.full(len(owner.rows), -1)
    wanted[owner.rows >= 0] = held

    values, labels = as_written(raw, value).codes, _symbols(raw, attribute, notes)
    used = np.flatnonzero(np.isin(entities, held[held >= 0]) & (values >= FIRST_CODE))
    if (nameless := used[labels.codes[used] < FIRST_CODE]).size:
        notes.append(
            f"{raw.origin}, {rows_named(raw.lines[nameless])}: no {attribute}, so left out"
        )
    codes = np.unique(labels.codes[used])
    check_shape(f"{table}, when pivoted,", len(wanted), len(codes))
    for code in codes[codes >= FIRST_CODE]:
        rows, label = used[labels.codes[used] == code], labels.values[code - FIRST_CODE]
        row_of = np.full(max(entities.max(), wanted.max()) + 2, -1)
        row_of[entities[rows]] = rows
        if (clashes := rows[values[row_of[entities[rows]]] != values[rows]]).size:
            both = raw.lines[[clashes[0], row_of[entities[clashes[0]]]]]
            raise CreekError(
                f"{raw.origin}, {rows_named(both)}: one row of {key.parent} has two values of "
                f'"{label}". Remove one, or pivot a view that chooses between them.'
            )
        yield f"{table}.{label}", _taken(raw.column(value), row_of[wanted])


def _identified(raw: RawTable, table: str, spellings: Sequence[str]) -> RawTable:
    """Return the table with its `id` set. A compound key becomes a column, written as 1/20/7."""
    key = [names.find("column", name, raw.headers, raw.origin) for name in spellings]
    if len(key) < 2:
        return replace(raw, id=key[0] if key else None)
    parts = ([spell(column.kind, cell) for cell in column.cells()] for column in _key(raw, key))
    ids, name = RawColumn.of(map("/".join, zip(*parts, strict=True))), f"{table}.id"
    headers, columns = [name, *raw.headers], [ids, *raw.columns]
    declared: dict[str, Kind] = {**raw.declared, name: "symbol"}  # It may look like a date.
    return replace(raw, headers=headers, columns=columns, declared=declared, id=name)


def _key(raw: RawTable, columns: Sequence[str]) -> list[Column]:
    return [as_written(raw, name) for name in columns]


def _symbols(raw: RawTable, name: str, notes: list[str]) -> Column:
    column = raw.column(name)
    written = column if isinstance(column, RawColumn) else RawColumn.of_column(column)
    return worded_column(written, "symbol", Site(raw.origin, name, raw.lines, notes))


def _taken(column: Cells, rows: Ints) -> Cells:
    """Return these rows of a column; -1 gives a blank."""
    if isinstance(column, Column):
        return replace(column, codes=np.append(column.codes, UNKNOWN_CODE)).take(rows)
    texts = pa.concat_arrays([column.texts, pa.array([""], column.texts.type)])
    codes = np.append(column.codes, len(column.texts)).astype(np.min_scalar_type(len(texts)))
    return replace(column, texts=texts, codes=codes[rows], numeric=np.append(column.numeric, False))
