"""Results are frozen dataclasses that go to JSON and to a DataFrame."""

from __future__ import annotations

import dataclasses
import functools
import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

if TYPE_CHECKING:
    import pandas as pd


@dataclasses.dataclass(frozen=True)
class Result:
    """A value that creek hands to its caller. Fields that start with `_` stay private."""

    rows: ClassVar[str | None] = None
    """The field whose items are the rows of `to_frame`; without it the result is one row."""

    derived: ClassVar[tuple[str, ...]] = ()
    """Properties that are worked out on demand, and count as fields."""

    def to_dict(self) -> dict[str, Any]:
        """Return the result as dicts, lists, strings and numbers."""
        return {
            name: value if type(value := getattr(self, name)) is str else plain(value)
            for name in self._names()
        }

    @classmethod
    @functools.cache
    def _names(cls) -> list[str]:
        names = [*(field.name for field in dataclasses.fields(cls)), *cls.derived]
        return [name for name in names if not name.startswith("_")]

    def to_json(self) -> str:
        """Return the result as JSON, under the names of its fields."""
        return to_json(self)

    def to_frame(self) -> pd.DataFrame:
        """Return the result as a table."""
        import pandas as pd

        return pd.DataFrame(plain(getattr(self, self.rows) if self.rows else [self]))

    def _repr_html_(self) -> str:
        """Return the display for a notebook."""
        from creek.views.notebook import result_table

        return result_table(self)


@dataclasses.dataclass(frozen=True)
class Deferred(Result):
    """A result whose `derived` parts are cached properties over a knowledge base."""

    def __getstate__(self) -> dict[str, Any]:
        """Give a pickle or a copy the derived parts, and not the knowledge base."""
        return {name: getattr(self, name) for name in self._names()}


def plain(value: Any) -> Any:
    """Return a value in the types that JSON has. An infinity or a NaN becomes `None`."""
    if value is None or isinstance(value, (str, int)):
        return value
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, Result):
        return value.to_dict()
    if isinstance(value, (list, tuple)):
        return list(map(plain, value))
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json")
    return str(value)


def to_json(value: Any) -> str:
    """Return a result, or any nest of results, as JSON."""
    import pydantic_core

    return pydantic_core.to_json(plain(value), indent=2).decode()
