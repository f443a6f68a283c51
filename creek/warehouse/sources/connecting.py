"""A connection that cannot write, and whose errors hold no password."""

from __future__ import annotations

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

import sqlalchemy as sa

from creek.core.errors import CreekError
from creek.core.passwords import HIDDEN, holds_password
from creek.core.safe_files import reading_from, sqlite_uri
from creek.warehouse.sources.address import (
    PASSWORD_VARIABLE,
    is_url,
    local_path,
    names_file,
    parsed,
    secret_options,
    short_name,
)

_QUOTED_OR_COMMENT = re.compile(r"""'[^']*'|"[^"]*"|--[^\n]*|/\*.*?\*/""", re.DOTALL)
_READS = re.compile(r"[\s(]*(select|with|values|table)\b", re.IGNORECASE)
_REMOTE = re.compile(r"dblink|openrowset|opendatasource|://", re.IGNORECASE)
_BEGINNINGS = {
    "sqlite": "BEGIN",
    "postgresql": "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY",
    "mariadb": "START TRANSACTION READ ONLY, WITH CONSISTENT SNAPSHOT",
    "mysql": "START TRANSACTION READ ONLY, WITH CONSISTENT SNAPSHOT",
}
"""Each makes all the tables be read as of one moment."""
_EXTRAS = {"psycopg": "'creek-cbr[postgres]'", "pymysql": "'creek-cbr[mariadb]'"}
"""What installs each driver."""


@contextmanager
def read_only(url: sa.URL, name: str) -> Iterator[sa.Connection]:
    """Open a connection with one transaction, which is never committed."""
    url = url.difference_update_query(key for key, value in url.query.items() if value == HIDDEN)
    if url.get_backend_name() not in ("sqlite", "duckdb") and url.password in (None, HIDDEN):
        url = url._replace(password=os.environ.get(PASSWORD_VARIABLE) or None)
    remedy = f"Check the URL. A password goes in it, or in {PASSWORD_VARIABLE}."
    with _reported(url, f"cannot connect to {name}", remedy):
        connection = _engine(url).connect()
    with reported(name, url), connection:
        if (connection.dialect.name, connection.dialect.driver) == ("postgresql", "psycopg"):
            from creek.warehouse.sources.infinite_dates import allow_infinite_dates

            allow_infinite_dates(cast(Any, connection.connection.driver_connection))
        if beginning := _BEGINNINGS.get(connection.dialect.name):
            connection.exec_driver_sql(beginning)
        yield connection


@contextmanager
def reported(name: str, url: sa.URL) -> Iterator[None]:
    """Turn what a database says while it is read into a `CreekError`."""
    with _reported(
        url, f"cannot read {name}", "Check the source and the SQL, which may only read."
    ):
        yield


def url_of(source: str) -> sa.URL:
    """Return the URL, with psycopg as PostgreSQL's driver unless it names another.

    A path is SQLite.
    """
    if not is_url(source):
        return sa.URL.create("sqlite", database=source)
    url = parsed(source)
    is_bare = url.drivername in ("postgres", "postgresql")
    return url.set(drivername="postgresql+psycopg") if is_bare else url


def require_one_read(sql: str) -> None:
    """Refuse all but one query. A second statement could end the read-only transaction."""
    bare = _QUOTED_OR_COMMENT.sub(" ", sql).rstrip("; \t\r\n")
    if ";" in bare or not _READS.match(bare):
        raise CreekError("a source is only read. Give one SELECT statement, and nothing else.")
    if _REMOTE.search(sql) and holds_password(sql):
        raise CreekError(
            "the query holds another server's password, and would be stored with it. "
            "Put the query in a view, and read that."
        )


def _engine(url: sa.URL) -> sa.Engine:
    arguments = {}
    if names_file(url):
        with reading_from(path := local_path(url.database or "")):
            if not path.is_file():
                raise CreekError(f"there is no file {path}. Check the path.")
        if url.get_backend_name() == "sqlite":
            return sqlite_engine(sqlite3.connect(sqlite_uri(path.resolve(), "mode=ro"), uri=True))
        url, arguments = url.set(database=str(path)), {"read_only": True}
    try:
        return sa.create_engine(url, poolclass=sa.NullPool, connect_args=arguments)
    except ImportError as error:
        package = _EXTRAS.get(error.name or "", "the driver")
        raise CreekError(
            f"{short_name(str(url))} needs the driver {error.name}. Install {package} with pip."
        ) from None
    except (TypeError, ValueError):  # A dialect quotes the option that it could not convert.
        raise CreekError("cannot read the options after the URL's ?. Check their values.") from None


def sqlite_engine(connection: sqlite3.Connection) -> sa.Engine:
    """Return an engine whose one connection is this one."""
    return sa.create_engine("sqlite://", creator=lambda: connection, poolclass=sa.NullPool)


@contextmanager
def _reported(url: sa.URL, failure: str, remedy: str) -> Iterator[None]:
    try:
        yield
    except (sa.exc.SQLAlchemyError, sqlite3.Error) as error:
        cause = str(getattr(error, "orig", None) or error).strip().split("\n")[0].rstrip(".")
        options = (value for name in secret_options(url) for value in url.normalized_query[name])
        for secret in filter(None, (url.password, *options)):
            cause = cause.replace(secret, HIDDEN)
        # Not chained: a traceback would print the driver's own words.
        raise CreekError(f"{failure}: {cause}. {remedy}") from None
