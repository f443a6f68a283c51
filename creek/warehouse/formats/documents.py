"""Bytes into text, for every file that people save."""

import gzip
import math
import re
import zlib
from pathlib import Path

from creek.core.errors import CreekError, LimitError, StoreError
from creek.core.messages import Option, Phrase

MAX_DOCUMENT_BYTES = 256 * 2**20
"""Of a file that is parsed whole: any but a table of records."""
MAX_DEPTH = 100
"""Deeper nesting would exhaust the stack of a recursive parser."""
TOO_DEEP = f"lists and maps go over {MAX_DEPTH} levels deep, which is the limit. Nest less."

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def encoding_of(path: Path, stated: str | None) -> str:
    """Return the codec that turns a table into text, and takes off its byte-order mark."""
    if stated is None and (stated := _detected(path.read_bytes())) is None:
        raise CreekError(
            f"{path.name} is not text in UTF-8, UTF-16 or Windows-1252.",
            Phrase("{Pass} {}, or save it as CSV or Excel.", Option("encoding")),
        )
    try:
        "".encode(stated)
    except (LookupError, ValueError):
        raise CreekError(
            f'no encoding "{stated}".',
            Phrase("{Pass} one such as {}.", Option("encoding", "cp1250")),
        ) from None
    return "utf-8-sig" if re.fullmatch(r"(?i)utf[-_]?8", stated) else stated


def read_text(path: Path) -> str:
    """Return a whole document, unpacked if it is named `.gz`, with plain line ends."""
    try:
        refuse_large(path)
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            data = file.read(MAX_DOCUMENT_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise StoreError(f"cannot read {path}: {reason}. Check the file and its name.") from error
    if len(data) > MAX_DOCUMENT_BYTES:
        raise LimitError(
            f"{path} unpacks to over {MAX_DOCUMENT_BYTES:,} bytes, the limit. Split it."
        )
    if (encoding := _detected(data)) is None:
        raise StoreError(f"{path} is not text. Save it as UTF-8.")
    return re.sub(r"\r\n?", "\n", data.decode(encoding).removeprefix("\ufeff"))


def refuse_large(path: Path) -> None:
    """Refuse a document by its size, before any of it is read."""
    if (size := path.stat().st_size) > MAX_DOCUMENT_BYTES:
        raise LimitError(
            f"{path} has {size:,} bytes, and the limit is {MAX_DOCUMENT_BYTES:,}. Split it."
        )


def _detected(data: bytes) -> str | None:
    import charset_normalizer

    # Tables are full of marks that would be a mess in prose, so only failing to decode counts.
    matches = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    match = min(matches, key=lambda match: match.encoding == "cp1252", default=None)
    return None if match is None else match.encoding
