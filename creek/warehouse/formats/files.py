"""One file's cells, by the reader of its format."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from creek.core import names, progress
from creek.core.errors import CreekError
from creek.core.messages import Operation, Option, Phrase
from creek.warehouse.formats import frames
from creek.warehouse.formats.arff import read_arff
from creek.warehouse.formats.delimited import read_delimited
from creek.warehouse.formats.documents import encoding_of
from creek.warehouse.formats.rosetta import is_rosetta, read_rosetta
from creek.warehouse.formats.web_page import read_html
from creek.warehouse.formats.workbook import read_workbook
from creek.warehouse.formats.yaml_nodes import load_yaml
from creek.warehouse.options import ReadOptions
from creek.warehouse.raw import MAX_FILE_BYTES, RawTable, check_limit

_WORKBOOK_SIGNATURES = (b"\xd0\xcf\x11\xe0", b"PK\x03\x04")
"""The first bytes of a compound file and of a ZIP archive."""
_MARKUP = re.compile(rb"[\s\0\xbb\xbf\xef\xfe\xff]*(<|MIME-Version)")
"""The start of HTML or XML, after any byte-order mark."""
_SIGNATURE_BYTES = 1024
_YAML_NULLS = ("null", "Null", "NULL", "~", ".nan")


def read_file(path: Path, options: ReadOptions, needs: Sequence[str] = ()) -> RawTable:
    """Return the table in a file. `needs` pick the sheet and the header."""
    try:
        if not path.is_file():
            beside = [other.name for other in path.parent.glob("*") if other.is_file()]
            near = names.nearest(path.name, beside)
            hint = f"Did you mean {names.quoted(near, 'or')}?" if near else "Check the path."
            raise CreekError(f"there is no file {path}. {hint}")
        check_limit(path.name, path.stat().st_size, MAX_FILE_BYTES, "bytes")
        progress.report(f"reading {path.name}")
        return _by_format(path, options, needs)
    except OSError as error:
        raise CreekError(f"cannot read {path}: {error.strerror or error}.") from error
    except UnicodeError as error:
        raise CreekError(
            f"{path.name} is not in the encoding that it was read in ({error}).",
            Phrase("{Pass} another {}.", Option("encoding")),
        ) from error


def _by_format(path: Path, options: ReadOptions, needs: Sequence[str]) -> RawTable:
    match _true_suffix(path):
        case ".html" | ".htm":
            return read_html(path, options, needs)
        case ".yaml" | ".yml":
            return frames.read_records(_with_nulls(load_yaml(path)), path.name)
        case ".xlsx" | ".xlsm" | ".xlsb" | ".xls" | ".ods":
            return read_workbook(path, options, needs)
        case ".creek":
            raise CreekError(
                f"{path.name} is a knowledge base, and this takes a table.",
                Phrase("{} to a file such as cases.csv makes one.", Operation("export")),
            )
        case ".parquet" | ".pq":
            return frames.read_parquet(path)
        case ".arff":
            return read_arff(path, encoding_of(path, options.encoding))
        case ".jsonl" | ".ndjson" | ".json":
            return frames.read_json(path, encoding_of(path, options.encoding))
        case suffix if suffix not in (".csv", ".tsv") and is_rosetta(path):
            return read_rosetta(path, encoding_of(path, options.encoding))
        case _:
            return read_delimited(path, options, needs)


def _true_suffix(path: Path) -> str:
    """Return the suffix of a file's format. Many systems save text or HTML as `.xls`."""
    if (suffix := path.suffix.lower()) != ".xls":
        return suffix
    with path.open("rb") as file:
        start = file.read(_SIGNATURE_BYTES)
    if start.startswith(_WORKBOOK_SIGNATURES):
        return suffix
    return ".html" if _MARKUP.match(start) else ".csv"


def _with_nulls(written: Any) -> Any:
    """Return YAML that was loaded as strings, with `None` for each of its nulls."""
    if isinstance(written, dict):
        return {key: _with_nulls(value) for key, value in written.items()}
    if isinstance(written, list):
        return [_with_nulls(item) for item in written]
    return None if written in _YAML_NULLS else written
