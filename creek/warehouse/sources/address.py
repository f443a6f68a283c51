"""Where a source is, in a form that is safe to show and to store."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

from creek.errors import CreekError

if TYPE_CHECKING:
    from sqlalchemy import URL

PASSWORD_VARIABLE = "CREEK_PASSWORD"
HIDDEN = "***"
"""Stands in a URL for a password that was not kept."""

MAPPING_SUFFIXES = (".yaml", ".yml")
SQLITE_SUFFIXES = (".db", ".sqlite", ".sqlite3")

_SECRET_OPTION = re.compile("pass|pwd|secret|token|credential|key$|odbc_connect", re.IGNORECASE)


def is_url(source: object) -> bool:
    """Whether a source is written as a database's URL."""
    return isinstance(source, str) and re.match(r"[\w+]+://", source) is not None


def local_path(source: str | os.PathLike[str]) -> Path:
    """With `~` expanded. Excel's `~$book.xlsx` names no user, and stays as it is."""
    return Path(os.path.expanduser(source))  # noqa: PTH111


def is_relational(source: object) -> bool:
    """Whether a source is a database, a folder or a mapping file, and not one table."""
    if is_url(source) or not isinstance(source, str | os.PathLike):
        return is_url(source)
    path = local_path(source)
    return path.suffix.lower() in (*MAPPING_SUFFIXES, *SQLITE_SUFFIXES) or os.path.isdir(path)  # noqa: PTH112


def parsed(text: str) -> URL:
    """A URL's parts. The error never quotes it, since any part of a bad one may be the password."""
    import sqlalchemy as sa

    try:
        url = sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        url = None
    if url is None or (url.password is not None and "@" in text.split(":", 2)[2].split("@", 1)[1]):
        raise CreekError(
            "cannot read the database's URL. Write it as postgresql://USER@HOST:PORT/DATABASE or "
            f"sqlite:///FILE. In a password, write @ as %40, or set {PASSWORD_VARIABLE} instead."
        )
    return url


def secret_options(url: URL) -> list[str]:
    """The options after a URL's `?` that may hold a secret."""
    return [name for name in url.query if _SECRET_OPTION.search(name)]


def address(source: str | os.PathLike[str], folder: Path = Path()) -> str:
    """A source as it is found again from anywhere, with no secret in it.

    >>> address("postgresql://ann:s3cret@db.example/oreda?sslpassword=s3cret")
    'postgresql://ann:***@db.example/oreda'
    """
    if not is_url(source):
        return str((folder / local_path(source)).resolve())
    url = parsed(str(source))
    if url.get_backend_name() == "sqlite":
        return str(url.set(database=address(url.database or "", folder), query={}))
    return url.difference_update_query(secret_options(url)).render_as_string(hide_password=True)


def short_name(source: str | os.PathLike[str]) -> str:
    """What a message or the history calls a source: a file's name, or a server's address."""
    if not is_url(source):
        return Path(source).absolute().name
    url = parsed(str(source))
    return Path(url.database or "").name if url.get_backend_name() == "sqlite" else address(source)
