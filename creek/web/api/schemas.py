"""What requests may hold, and the library's results as schemas for the OpenAPI description."""

import dataclasses
import functools
import operator
import types
import typing
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, create_model

from creek.core.results import Result
from creek.web import limits

Name = Annotated[str, Field(max_length=limits.LONGEST_NAME)]
Text = Annotated[str, Field(max_length=limits.LONGEST_TEXT)]
Names = Annotated[list[Name], Field(max_length=limits.MOST_FINDINGS)]
Whole = Annotated[int, Field(ge=-(2**63), lt=2**63)]
Scalar = Name | bool | Whole | float | None
Value = Scalar | Annotated[list[Scalar], Field(max_length=limits.MOST_FINDINGS)]


class Body(BaseModel):
    """A request. A misspelt field is refused, never ignored."""

    model_config = ConfigDict(
        extra="forbid", strict=True, allow_inf_nan=False, use_attribute_docstrings=True
    )

    def given(self, *but: str) -> dict[str, Any]:
        """The fields that were sent, as the library's keywords."""
        return self.model_dump(exclude_unset=True, exclude=set(but))


class Deciding(Body):
    reason: Name = ""
    """Why, for the history."""
    revision: Whole | None = None
    """Refuse with 409 unless the knowledge base is still at this revision."""


class EditBody(Deciding):
    dry_run: bool = False
    """Change nothing, and return a preview of the effect on answers."""


@functools.cache
def schema_of(kind: Any) -> Any:
    """The type of what `results.plain` makes of a value of this type.

    >>> from creek.store.history import Entry
    >>> list(schema_of(Entry).model_fields)
    ['revision', 'action', 'summary', 'author', 'time', 'reason', 'kind', 'folder']
    """
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if origin in (types.UnionType, typing.Union):
        return functools.reduce(operator.or_, map(schema_of, parts))
    if origin in (dict, Mapping):
        return types.GenericAlias(dict, (str, schema_of(parts[1])))
    if origin is tuple and ... not in parts:
        return types.GenericAlias(tuple, tuple(map(schema_of, parts)))
    if origin in (tuple, list, Sequence):
        return types.GenericAlias(list, schema_of(parts[0]))
    if isinstance(kind, type) and issubclass(kind, Result):
        return _model(kind)
    return kind


def _model(result: type[Result]) -> type[BaseModel]:
    hints = typing.get_type_hints(result)
    kinds = {f.name: hints[f.name] for f in dataclasses.fields(result) if f.name[0] != "_"}
    for name in result.derived:
        derived = getattr(result, name)
        kinds[name] = typing.get_type_hints(getattr(derived, "func", None) or derived.fget)[
            "return"
        ]
    fields: dict[str, Any] = {name: (schema_of(kind), ...) for name, kind in kinds.items()}
    return create_model(
        result.__name__, __doc__=result.__doc__, __module__=result.__module__, **fields
    )
