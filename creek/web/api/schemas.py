"""What requests may hold, and the library's results as schemas for the OpenAPI description."""

import dataclasses
import functools
import operator
import types
import typing
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, create_model

from creek.core.results import Result
from creek.editing import fields as edit_fields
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
        """Return the fields that were sent, except those named, as the library's keywords."""
        return self.model_dump(exclude_unset=True, exclude=set(but))


class ValueSimilarity(Body):
    """How alike two values are. A null removes the expert's figure."""

    first: Name
    second: Name
    similarity: float | None


_SENT_AS: dict[object, object] = {
    str: Name,
    int | None: Whole | None,
    edit_fields.Names: Names,
    edit_fields.Intervals: Annotated[dict[Name, Name], Field(max_length=limits.MOST_FINDINGS)],
    edit_fields.Similarities: Annotated[
        list[ValueSimilarity], Field(max_length=limits.MOST_FINDINGS)
    ],
}
"""The library's types that need a limit on their size, or another shape, in JSON."""

B = TypeVar("B", bound=Body)


def with_fields(*models: type) -> Callable[[type[B]], type[B]]:
    """Add the fields of the library's edit models to a body. Each may be left out."""
    added: dict[str, Any] = {}
    for name, field in edit_fields.fields_of(*models).items():
        if name != "author":  # The author is whoever holds the token.
            sent_as = Text if name == "description" else _SENT_AS.get(field.type, field.type)
            added[name] = sent_as, Field(None, description=field.description)

    def extend(body: type[B]) -> type[B]:
        return create_model(
            body.__name__, __base__=body, __doc__=body.__doc__, __module__=body.__module__, **added
        )

    return extend


@with_fields(edit_fields.ReviewOptions)
class Deciding(Body):
    """A decision that goes into the history. A conflict since `revision` is refused with 409."""


@with_fields(edit_fields.EditOptions)
class EditBody(Body):
    """An edit. A conflict since `revision` is refused with 409; a dry run returns a preview."""

    def given(self, *but: str) -> dict[str, Any]:
        """Return the fields that were sent, with any similarities keyed by their pairs."""
        keywords = super().given(*but)
        if entries := keywords.pop("similarities", None):
            keywords["similarities"] = {(e["first"], e["second"]): e["similarity"] for e in entries}
        return keywords


@functools.cache
def schema_of(kind: Any) -> Any:
    """Return the type of the JSON that `results.plain` makes of a value of this type.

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
    if isinstance(kind, type) and issubclass(kind, str):
        return str
    return kind


def _model(result: type[Result]) -> type[BaseModel]:
    hints = typing.get_type_hints(result)
    kinds = {
        f.name: hints[f.name] for f in dataclasses.fields(result) if not f.name.startswith("_")
    }
    for name in result.derived:
        derived = getattr(result, name)
        getter = derived.func if isinstance(derived, functools.cached_property) else derived.fget
        kinds[name] = typing.get_type_hints(getter)["return"]
    fields: dict[str, Any] = {name: (schema_of(kind), ...) for name, kind in kinds.items()}
    return create_model(
        result.__name__, __doc__=result.__doc__, __module__=result.__module__, **fields
    )
