"""Empty databases for tests: a SQLite file, or one on a server that `.ci` starts."""

import os
import uuid
from contextlib import contextmanager

import pytest
import sqlalchemy as sa

from creek.warehouse.sources.connecting import url_of


def execute(url, *statements):
    """Runs statements as the database's owner, and gives the rows of the last."""
    engine = sa.create_engine(url_of(url), poolclass=sa.NullPool, isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        for statement in statements:
            result = connection.exec_driver_sql(
                statement, execution_options={"no_parameters": True}
            )
        return result.all() if result.returns_rows else None


@contextmanager
def empty(dialect, folder):
    if dialect == "sqlite":
        yield f"sqlite:///{folder / 'source.db'}"
        return
    script, forcibly = ("postgres", "WITH (FORCE)") if dialect == "postgresql" else (dialect, "")
    if not (server := os.environ.get(f"CREEK_TEST_{script.upper()}")):
        pytest.skip(f"needs a server: run the tests through .ci/{script}")
    name = f"creek_{uuid.uuid4().hex}"
    execute(server, f"CREATE DATABASE {name}")
    try:
        yield sa.make_url(server).set(database=name).render_as_string(hide_password=False)
    finally:
        execute(server, f"DROP DATABASE {name} {forcibly}")
