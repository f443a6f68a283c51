"""Opening a source, and what follows from its keys."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from creek.core import names
from creek.core.errors import CreekError
from creek.core.messages import Option, Phrase
from creek.warehouse.keys import ForeignKey
from creek.warehouse.options import ReadOptions
from creek.warehouse.raw import RawTable
from creek.warehouse.sources.address import SQLITE_SUFFIXES, is_url, local_path, short_name
from creek.warehouse.sources.folder import FolderCatalog, mentions
from creek.warehouse.sources.mapping import SourceMap

if TYPE_CHECKING:
    from creek.warehouse.sources.database import SqlCatalog

Store: TypeAlias = "SqlCatalog | FolderCatalog"

_TABLES_LISTED = 30
"""An error lists so many of a source's tables, which fill a few lines."""


@contextmanager
def opened(source: str, options: ReadOptions) -> Iterator[Store]:
    """Open the tables at a URL, in a SQLite file or in a folder."""
    if not is_url(source) and Path(source).suffix.lower() not in SQLITE_SUFFIXES:
        yield FolderCatalog.of(local_path(source), options)
        return
    from creek.warehouse.sources.connecting import read_only, url_of
    from creek.warehouse.sources.database import DuckDbCatalog, SqlCatalog

    name = short_name(source)
    with read_only(url_of(source), name) as connection:
        catalog = DuckDbCatalog if connection.dialect.name == "duckdb" else SqlCatalog
        yield catalog(connection, name)


@dataclass(frozen=True)
class Catalog:
    """A source's tables, with the keys that the user declares beside its own."""

    store: Store
    declared: Sequence[ForeignKey]

    @classmethod
    def of(cls, store: Store, keys: Iterable[ForeignKey | str]) -> Catalog:
        """Return the catalog with these keys, which may be text, in any spelling of the names."""
        stated = (ForeignKey.parse(key) if isinstance(key, str) else key for key in keys)
        return cls(store, [_spelt(store, key) for key in stated])

    def table(self, spelling: str | None) -> str:
        """Return the name of a table. None need be given if there is only one."""
        store = self.store
        if spelling is not None:
            return names.find("table", spelling, store.tables, store.name)
        if not store.tables:
            raise CreekError(f"{store.name} has no tables. Check that it is the right source.")
        if len(store.tables) > 1:
            listed = ", ".join(store.tables[:_TABLES_LISTED])
            more = " and more" if len(store.tables) > _TABLES_LISTED else ""
            question = "say which table of {} has a row for each case, with {} or a mapping file."
            raise CreekError(
                Phrase(question, store.name, Option("table")), f"It has {listed}{more}."
            )
        return store.tables[0]

    def keys(self, table: str) -> list[ForeignKey]:
        """Return a table's keys.

        One that is declared takes the place of any that it is at odds with.
        """
        own = (_spelt(self.store, key) for key in self.store.foreign_keys(table))
        kept = (key for key in own if not any(_overrules(d, key) for d in self.declared))
        return list(dict.fromkeys([*(key for key in self.declared if key.table == table), *kept]))

    def main_rows(self, main: str, mapping: SourceMap) -> RawTable:
        """Read the main table with the mapping's SQL, which calls a lookup by its table's name."""
        sql = " ".join([*mapping.columns.values(), mapping.where]).strip()
        paths: dict[str, list[ForeignKey]] = {main: []}
        waiting = deque([main] if sql else [])
        while waiting:
            for key in self.keys(table := waiting.popleft()):
                if key.parent not in paths:
                    paths[key.parent] = [*paths[table], key]
                    waiting.append(key.parent)
        joins = dict.fromkeys(
            k for name, path in paths.items() if mentions(sql, name) for k in path
        )
        return self.store.read(main, mapping.columns, mapping.where, list(joins))


def _spelt(store: Store, key: ForeignKey) -> ForeignKey:
    """Return the key with its tables and columns spelt as the source spells them."""
    if len(key.columns) != len(key.parent_columns):
        raise CreekError(f"the key {key} needs as many columns on each side.")

    def side(spelling: str, columns: Sequence[str]) -> tuple[str, tuple[str, ...]]:
        table = names.find("table", spelling, store.tables, store.name)
        headers = store.headers(table)
        return table, tuple(names.find("column", name, headers, table) for name in columns)

    return ForeignKey(*side(key.table, key.columns), *side(key.parent, key.parent_columns))


def _overrules(declared: ForeignKey, found: ForeignKey) -> bool:
    """Return whether a declared key takes the place of one that the source has."""
    if declared.table != found.table:
        reversed_ = (declared.parent, declared.table) == (found.table, found.parent)
        return reversed_ and declared.parent_columns == found.columns
    within = declared.parent == found.parent and {*found.columns} <= {*declared.columns}
    return within or found.columns == declared.columns
