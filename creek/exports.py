"""Writing for other programs: files appear whole, and users' text stays text."""

import os
import re
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from creek.errors import StoreError

_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_NUMBER = re.compile(r"[-+]?\.?[0-9][0-9.]*([eE][-+]?[0-9]+)?")


def refuse_existing(path: Path, overwrite: bool) -> None:
    """Stop before the work if its result could not be saved at `path`."""
    if not overwrite and path.exists():
        raise StoreError(f"{path} exists. Choose another name, or pass --overwrite.")
    if not path.absolute().parent.is_dir():
        raise StoreError(f"cannot write {path}: there is no folder {path.parent}. Make it first.")


@contextmanager
def whole_file(path: Path, *, overwrite: bool) -> Iterator[Path]:
    """Yield a draft to write, which takes the place of `path` once it is complete."""
    refuse_existing(path, overwrite)
    draft = path.with_name(f".{uuid.uuid4().hex[:8]}-{path.name}")
    try:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written)
        refuse_existing(path, overwrite)
        draft.replace(path)
    except OSError as error:
        raise StoreError(
            f"cannot write {path}: {error.strerror}. Nothing was changed; try another place."
        ) from error
    finally:
        if draft.exists():
            draft.unlink()


def write_text(path: Path, text: str, *, overwrite: bool) -> None:
    """Save `text` as UTF-8, whole or not at all."""
    with whole_file(path, overwrite=overwrite) as draft:
        draft.write_text(text, encoding="utf-8", newline="")


def spreadsheet_text(cell: str) -> str:
    """`cell` as a spreadsheet will show it and not run it.

    >>> spreadsheet_text("=1+1"), spreadsheet_text("-1.5")
    ("'=1+1", '-1.5')
    """
    return "'" + cell if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def from_spreadsheet_text(cell: str) -> str:
    """The inverse of `spreadsheet_text`."""
    return cell[1:] if cell.startswith("'") and spreadsheet_text(cell[1:]) == cell else cell
