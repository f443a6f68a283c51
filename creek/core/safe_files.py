"""Atomic writes, and escaping against formula injection in spreadsheets."""

import csv
import glob
import io
import os
import re
import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath

from creek.core.errors import StoreError
from creek.core.messages import Option, Phrase
from creek.core.passwords import holds_password

_FORMULA = re.compile(r"'*[=+\-@\t\r\n\uff1d\uff0b\uff0d\uff20]")
_NUMBER = re.compile(r"[-+]?\.?[0-9][0-9.]*([eE][-+]?[0-9]+)?")


def refuse_existing(path: Path, overwrite: bool) -> None:
    """Raise if a result could not be saved at `path`, so that no work is wasted on it."""
    with writing_to(path):
        if not overwrite and path.exists():
            remedy = Phrase("Choose another name, or {pass} {}.", Option("overwrite", True))
            raise StoreError(f"{path} exists.", remedy)
        if not path.absolute().parent.is_dir():
            raise StoreError(
                f"cannot write {path}: there is no folder {path.parent}. Make it first."
            )
        # Renaming would replace a read-only file too.
        for place in [path] if path.is_dir() else [path, path.resolve().parent]:
            if place.exists() and not os.access(place, os.W_OK):
                raise StoreError(f"cannot write {path}: {place} is read-only. Try another place.")
        if path.exists() and not (path.is_file() or path.is_dir()):
            raise StoreError(f"cannot write {path}: it is a device or a pipe. Name a file.")


@contextmanager
def reading_from(path: object) -> Iterator[None]:
    """Turn the system's refusal into an error that names the file, by default `path`."""
    try:
        yield
    except OSError as error:
        place, cause = error.filename or path, error.strerror or error
        raise StoreError(f"cannot read {place}: {cause}. Check the path.") from error


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Turn the system's refusal into an error that names `path`."""
    if holds_password(os.fspath(path)):
        raise StoreError("a connection string stands where a file is to be written. Name a file.")
    try:
        yield
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        raise StoreError(
            f"cannot write {path}: {cause}. Nothing was changed; try another place."
        ) from error


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """Yield a hidden temporary path beside `path`, and remove whatever is there afterwards.

    Drafts that a killed process left for the same path are removed too. So if two processes write
    one path at the same moment, the earlier may fail.
    """
    draft = path.with_name(f".draft-{uuid.uuid4().hex[:8]}-{path.name}")
    for left in [*path.parent.glob(f".draft-{'[0-9a-f]' * 8}-{glob.escape(path.name)}")]:
        with suppress(OSError):
            # Renamed first, so that a living owner cannot put half of it in place.
            _remove(left.rename(draft))
    try:
        yield draft
    finally:
        _remove(draft)


def _remove(draft: Path) -> None:
    shutil.rmtree(draft, ignore_errors=True)
    with suppress(OSError):
        draft.unlink()


def flush_folder(folder: Path) -> None:
    """Make the renames in a folder outlast a power cut, where the system can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def whole_file(path: Path, *, overwrite: bool) -> Iterator[Path]:
    """Yield a draft to write, which takes the place of `path` once it is complete."""
    refuse_existing(path, overwrite)
    place = path.resolve()
    with writing_to(path), drafting(place) as draft:
        # What replaces a private file is private from its first byte.
        draft.touch(place.stat().st_mode & 0o777 if place.is_file() else 0o666)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written)
        refuse_existing(path, overwrite)
        if place.is_file():
            with suppress(OSError):
                shutil.copymode(place, draft)
        draft.replace(place)
    flush_folder(place.parent)


def write_text(path: Path, text: str, *, overwrite: bool) -> None:
    """Save `text` as UTF-8, whole or not at all."""
    with whole_file(path, overwrite=overwrite) as draft:
        draft.write_text(text, encoding="utf-8", newline="")


def sqlite_uri(path: PurePath, options: str) -> str:
    """Return SQLite's URI for an absolute path.

    SQLite refuses a host in a URI, so the server of a Windows share goes into the path.
    """
    return re.sub("^file://(?!/)", "file:////", path.as_uri()) + f"?{options}"


def spreadsheet_text(cell: str) -> str:
    """Escape `cell` so that a spreadsheet shows it, and does not run it as a formula.

    >>> spreadsheet_text("=1+1"), spreadsheet_text("-1.5")
    ("'=1+1", '-1.5')
    """
    return "'" + cell if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Return rows as CSV in which no text can pass for a formula.

    Beyond ASCII it starts with a byte-order mark, or Excel would read it in a code page.
    """
    text = io.StringIO()
    safe = ([spreadsheet_text(c) if isinstance(c, str) else c for c in row] for row in rows)
    csv.writer(text).writerows(safe)
    return written if (written := text.getvalue()).isascii() else f"\ufeff{written}"


def from_spreadsheet_text(cell: str) -> str:
    """Undo the escaping of `spreadsheet_text`."""
    return cell[1:] if cell.startswith("'") and spreadsheet_text(cell[1:]) == cell else cell
