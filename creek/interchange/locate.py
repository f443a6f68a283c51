"""From the name of a knowledge base to its database: a file, a text folder or a shipped domain."""

from __future__ import annotations

import contextlib
import hashlib
import os
from dataclasses import replace
from pathlib import Path

from creek.cases.model.narratives import with_vectors
from creek.cases.model.settings import LEARNING_VERSION
from creek.cases.model.snapshot import Snapshot
from creek.core import names
from creek.core.caches import cache_folder
from creek.core.errors import StoreError
from creek.core.safe_files import reading_from
from creek.core.version import VERSION
from creek.store.database import Database
from creek.store.history import Entry
from creek.store.tables import FORMAT
from creek.warehouse.options import ReadOptions
from creek.warehouse.sources.address import is_url, local_path

SUFFIX = ".creek"
_PACKAGE = Path(__file__).resolve().parents[1]
_TEXT_SUFFIXES = (".yaml", ".yml", ".csv")

_SQLITE_MAGIC = b"SQLite format 3"
"""Every SQLite file starts with these bytes."""

_DIGEST_DIGITS = 32
"""A cached file is named by 128 bits of a digest, which rules out a collision in practice."""


def shipped_domains() -> dict[str, Path]:
    """Return the example domains by name. They lie inside a wheel's package, or beside it."""
    inside = _PACKAGE / "domains"
    folder = inside if inside.is_dir() else _PACKAGE.parent / "domains"
    return {path.name: path for path in sorted(folder.iterdir()) if path.is_dir()}


def locate(spelling: str | os.PathLike[str]) -> Path:
    """Return the file or folder that a name stands for."""
    path, domains = local_path(spelling), shipped_domains()
    shipped = domains.get(names.fold(os.fspath(spelling)))
    with reading_from(path):
        if path.is_file() or (path.is_dir() and (not shipped or any(path.glob("*.y*ml")))):
            return path
        if shipped:
            return shipped
        if (with_suffix := Path(f"{path}{SUFFIX}")).is_file():
            return with_suffix
        beside = [str(other) for other in path.parent.glob(f"*{SUFFIX}")]
    raise names.unknown_name("knowledge base", os.fspath(spelling), [*beside, *domains])


def names_a_base(spelling: str | os.PathLike[str]) -> bool:
    """Return whether a name stands for a knowledge base, and not for a file of records."""
    if is_url(spelling):
        return False
    with reading_from(path := local_path(spelling)):
        if path.is_dir() and os.fspath(spelling) not in shipped_domains():
            stems = {file.stem.lower() for file in path.glob("*.y*ml")}
            return bool(stems & {"net", "attributes"})
        if path.is_file() and not path.suffix:
            with path.open("rb") as file:
                return file.read(len(_SQLITE_MAGIC)) == _SQLITE_MAGIC
    return path.suffix.lower() in ("", SUFFIX)


def compiled(source: Path) -> tuple[Database, Snapshot]:
    """Read a source and learn from it. The result is cached under a digest of its files."""
    name, folder = source.resolve().name, cache_folder()
    cached = folder and folder / f"{_digest(source)}{SUFFIX}"
    # Without a cache, or with a damaged one, it only takes longer.
    if cached:
        with contextlib.suppress(StoreError):
            database = Database.open(cached, name).detached()
            return database, database.load()

    from creek.cases.fitting.learn import learn

    snapshot = with_vectors(read_source(source))
    snapshot = replace(snapshot, name=name, learned=learn(snapshot))
    database = Database.in_memory(snapshot, Entry(0, "create", f"read {name}", "", ""))
    if cached:
        with contextlib.suppress(StoreError):
            database.save(cached, overwrite=True)
    return database, database.load()


def _digest(source: Path) -> str:
    digest = hashlib.sha256(f"{VERSION} {FORMAT} {LEARNING_VERSION}".encode())
    with reading_from(source):
        for path in sorted(source.iterdir()) if source.is_dir() else [source]:
            if path == source or path.suffix.lower() in _TEXT_SUFFIXES:
                with path.open("rb") as file:
                    digest.update(os.fsencode(path.name))
                    digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:_DIGEST_DIGITS]


def is_database(path: Path) -> bool:
    """Return whether a path is to be opened as a `.creek` file, and not by `read_source`."""
    if path.suffix == SUFFIX or path.is_dir():
        return not path.is_dir()
    from creek.interchange.foreign import is_foreign, is_table

    if not is_table(path):
        return not is_foreign(path)
    from creek.interchange.fault_tables.layout import fault_tables

    # Named as a knowledge base, any other table is far likelier to be records than a taxonomy.
    return not fault_tables(path, ReadOptions())


def read_source(path: Path) -> Snapshot:
    """Read a text folder or another program's file, without learning from it."""
    from creek.interchange.foreign import read_foreign
    from creek.store.text import read_folder

    return read_folder(path) if path.is_dir() else read_foreign(path)
