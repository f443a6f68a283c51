"""Bytes into text, for every file that people save."""

import codecs
import gzip
import math
import re
import zlib
from collections import Counter
from pathlib import Path
from typing import Any

from creek.core.errors import CreekError, LimitError, StoreError
from creek.core.messages import Option, Phrase

MAX_DOCUMENT_BYTES = 256 * 2**20
"""Of a file that is parsed whole: any but a table of records."""
MAX_DEPTH = 100
"""Deeper nesting would exhaust the stack of a recursive parser."""
TOO_DEEP = f"lists and maps go over {MAX_DEPTH} levels deep, which is the limit. Nest less."

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# A declaration that can be read as ASCII is not in UTF-16, whatever it says.
_XML_ENCODING = re.compile(rb"""(?i)<\?xml\s[^>]*?encoding\s*=\s*["'](?!utf-?16)([\w.-]+)""")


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
    if (encoding := _detected(data := _read_bytes(path))) is None:
        raise StoreError(f"{path} is not text. Save it as UTF-8.")
    return _plain(data.decode(encoding))


def read_unicode(path: Path) -> str:
    """Return a document as `read_text` does, but guess no code page.

    It is in UTF-8, in UTF-16 with its byte-order mark, or in what its XML declaration says.
    """
    encoding = _stated_encoding(data := _read_bytes(path))
    try:
        return _plain(data.decode(encoding))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise StoreError(
            f"{path}, line {line}: the encoding is not {encoding}. Save the file as UTF-8."
        ) from error
    except (LookupError, UnicodeError) as error:
        raise StoreError(
            f'{path} declares the unknown encoding "{encoding}". Save the file as UTF-8.'
        ) from error


def read_head(path: Path, size: int) -> str:
    """Return the first bytes of a table as text, well enough to find ASCII keywords there."""
    with path.open("rb") as file:
        data = file.read(size)
    return _plain(data.decode(_marked_encoding(data), "replace"))


class JsonObject(dict[str, Any]):
    """A JSON object that refuses a repeated key, where `json` would keep the last."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        if len(self) < len(pairs):
            [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
            raise ValueError(f'it has "{key}" twice')


def _stated_encoding(data: bytes) -> str:
    declared = _XML_ENCODING.match(data)
    return declared[1].decode() if declared else _marked_encoding(data)


def _marked_encoding(data: bytes) -> str:
    return "UTF-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "UTF-8"


def _plain(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))


def _read_bytes(path: Path) -> bytes:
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
    return data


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
