"""Which files of a folder are creek's, and how they are replaced together."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from creek.core.errors import StoreError
from creek.core.messages import Option, Phrase
from creek.core.safe_files import drafting, flush_folder, reading_from, refuse_existing, writing_to

NET = "net.yaml"
ATTRIBUTES = "attributes.yaml"
CASES = "cases.yaml"
TABLE = "cases.csv"
FILES = (NET, ATTRIBUTES, CASES, TABLE)
"""The files of the text form. Any other file in its folder is the user's own."""

_REPLACED = ".creek-replaced"
"""Holds the old files while the new ones move in, and so marks a folder that is not whole."""


def own_files(folder: Path) -> dict[str, Path]:
    """Return the text form's files by their usual names. Any letter case, and `.yml`, will do."""
    with reading_from(folder):
        paths, cut_short = _own(folder), (folder / _REPLACED).exists()
    if cut_short:
        raise StoreError(
            f"an export to {folder} was cut short.",
            Phrase(
                "Export again with {}, or move the old files back from {} and delete that folder.",
                Option("overwrite", True),
                folder / _REPLACED,
            ),
        )
    found: dict[str, Path] = {}
    for path in paths:
        if (other := found.setdefault(_usual_name(path), path)) != path:
            raise StoreError(f"{folder} has both {other.name} and {path.name}. Keep one.")
    if not found:
        raise StoreError(f"{folder} is not a knowledge base: it has no {NET} or {ATTRIBUTES}.")
    return found


def is_own_file(name: str) -> bool:
    """Return whether a file of this name is one of the text form's."""
    return _usual_name(Path(name)) in FILES


def _own(folder: Path) -> list[Path]:
    return [p for p in sorted(folder.iterdir()) if is_own_file(p.name) and not p.is_dir()]


def _usual_name(path: Path) -> str:
    return path.name.lower().replace(".yml", ".yaml")


@contextmanager
def whole_folder(folder: Path, *, overwrite: bool) -> Iterator[Path]:
    """Yield a draft to fill, whose files take the place of creek's once all are complete."""
    with writing_to(folder):
        exists = folder.is_dir()
        if folder.exists() and not exists:
            raise StoreError(f"{folder} is a file. Name a folder for the text form.")
        with drafting(folder / "creek" if exists else folder) as draft:
            refuse_existing(folder, overwrite or (exists and not any(folder.iterdir())))
            for path in _own(folder) if exists else ():
                refuse_existing(path, overwrite)
            draft.mkdir()
            yield draft
            for path in draft.iterdir():
                with path.open("rb+") as written:
                    os.fsync(written)
            if exists:
                _swap(draft, folder)
            else:
                flush_folder(draft)
                draft.rename(folder)
            flush_folder(draft.parent)


def _swap(draft: Path, folder: Path) -> None:
    """Move the old files out and the new ones in; if that fails, move them all back."""
    replaced = folder / _REPLACED
    was_whole = not replaced.exists()
    out = replaced if was_whole else draft / "unfinished"
    moves = [(path, out / path.name) for path in _own(folder)]
    moves += [(path, folder / path.name) for path in _own(draft)]
    moves += [(replaced, draft / _REPLACED)]
    out.mkdir()
    done = []
    try:
        for source, target in moves:
            done.append((source, target))
            source.rename(target)
    except BaseException:
        for source, target in reversed(done):
            if not source.exists():
                target.rename(source)
        out.rmdir()
        raise
