"""PostgreSQL's `infinity` and `-infinity`, which psycopg refuses, as the ends of the calendar."""

import datetime as dt

import psycopg
from psycopg.abc import AdaptContext, Buffer
from psycopg.adapt import Loader

_ENDS = {b"infinity": dt.date.max, b"-infinity": dt.date.min}


def allow_infinite_dates(connection: AdaptContext) -> None:
    """Make one connection read them as other databases write "never" and "always"."""
    for type_name in ("date", "timestamp", "timestamptz"):
        connection.adapters.register_loader(type_name, _BoundedLoader)


class _BoundedLoader(Loader):
    """Leaves every finite value to psycopg's own loader."""

    def __init__(self, oid: int, context: AdaptContext | None = None) -> None:
        super().__init__(oid, context)
        finite = psycopg.adapters.get_loader(oid, self.format)
        assert finite is not None
        self._finite = finite(oid, context)

    def load(self, data: Buffer) -> object:
        return _ENDS.get(bytes(data)) or self._finite.load(data)
