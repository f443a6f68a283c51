"""Where a source is, in a form that is safe to show and to store."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

from creek.core.errors import CreekError
from creek.core.passwords import HIDDEN, holds_password
from creek.warehouse.formats.yaml_nodes import holds_list

if TYPE_CHECKING:
    from sqlalchemy import URL

PASSWORD_VARIABLE = "CREEK_PASSWORD"

MAPPING_SUFFIXES = (".yaml", ".yml")
SQLITE_SUFFIXES = (".db", ".sqlite", ".sqlite3")

_SECRET_OPTION = re.compile("(?i)pass|pw|secret|token|credential|key$|^auth$|^sig|odbc_connect")
_FILE_OPTIONS = ("passfile", "sslkey")
"""These name the file that holds a secret, which `sync` needs in order to connect again."""
# An at sign after the URL would make the words between look like a password, and be hidden.
_HOW_TO_WRITE = (
    "Write a database as postgresql://USER@HOST:PORT/DATABASE or sqlite:///FILE. In a password, "
    f"write the at sign as %40, or set {PASSWORD_VARIABLE} instead."
)


def is_url(source: object) -> bool:
    """Return whether a source is written as a database's URL."""
    return isinstance(source, str) and re.match(r"[\w+]+://", source) is not None


def local_path(source: str | os.PathLike[str]) -> Path:
    """Return the path with `~` expanded. Excel's `~$book.xlsx` names no user, and stays as it is.

    A connection string is refused here, unquoted, before any message can show a piece of it.
    """
    path = os.path.expanduser(source)  # noqa: PTH111
    if holds_password(path) and not os.path.exists(path):  # noqa: PTH110 (Path.exists may raise)
        raise CreekError(
            f"a connection string stands where a file or a folder is expected. {_HOW_TO_WRITE}"
        )
    return Path(path)


def is_relational(source: object) -> bool:
    """Return whether a source is a database, a folder or a mapping file, and not one table."""
    if is_url(source) or not isinstance(source, str | os.PathLike):
        return is_url(source)
    path = local_path(source)
    if path.suffix.lower() in MAPPING_SUFFIXES:
        return not holds_list(path)  # A list is one of cases.
    return path.suffix.lower() in SQLITE_SUFFIXES or os.path.isdir(path)  # noqa: PTH112


def parsed(text: str) -> URL:
    """Parse a URL. The error never quotes it, since any part of a bad one may be the password."""
    import sqlalchemy as sa

    try:
        url = sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        url = None
    if url is None or _is_misread(url, text):
        raise CreekError(f"cannot read the database's URL. {_HOW_TO_WRITE}")
    return url


def names_file(url: URL) -> bool:
    """Return whether a URL's database is a local file. DuckDB's may be in memory or a service."""
    if url.get_backend_name() == "duckdb":
        return bool(url.database) and not re.match(r":memory:|\w{2,}:", url.database or "")
    return url.get_backend_name() == "sqlite"


def _is_misread(url: URL, text: str) -> bool:
    """Return whether some of a password has gone into a part of the URL that is shown."""
    if url.password is not None and "@" in text.split(":", 2)[2].split("@", 1)[1]:
        return True
    # An @ among the options makes all that is before it a user and a password.
    if url.password and re.search(r"[?;]\w+=", url.password) and holds_password(url.password):
        return True
    shown = (url.username, url.host, url.database, *url.query)
    return any(holds_password(part) for part in shown if part)


def secret_options(url: URL) -> list[str]:
    """Return the options after a URL's `?` that may hold a secret."""
    return [
        name
        for name, values in url.normalized_query.items()
        if (_SECRET_OPTION.search(name) and name not in _FILE_OPTIONS)
        or any(map(holds_password, values))
    ]


def address(source: str | os.PathLike[str], folder: Path = Path()) -> str:
    """Return a source as it is found again from anywhere, with no secret in it.

    >>> address("postgresql://ann:s3cret@db.example/oreda?sslpassword=s3cret")
    'postgresql://ann:***@db.example/oreda'
    """
    if not is_url(source):
        return str((folder / local_path(source)).resolve())
    url = parsed(str(source))
    if names_file(url):
        return str(url.set(database=address(url.database or "", folder), query={}))
    if url.username and "password" in url.query:  # So that `sync` knows to ask for one.
        url = url.set(password=HIDDEN)
    return url.difference_update_query(secret_options(url)).render_as_string(hide_password=True)


def short_name(source: str | os.PathLike[str]) -> str:
    """Return what a message calls a source: a file's name, or a server's address."""
    if not is_url(source):
        return local_path(source).absolute().name
    url = parsed(str(source))
    return Path(url.database or "").name if names_file(url) else address(source)
