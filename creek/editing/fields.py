"""The fields and options that edits take, each declared once with its type and description.

They are the keywords of `kb.edit`. The command line's flags, the bodies of the HTTP API and the
controls of the workbench's forms are derived from them through `fields_of`. This module loads no
numerical library, since `creek --help` reads it.
"""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, NamedTuple, TypedDict, get_args, get_origin

from creek.core.choices import Blank, Family, Holds, Kind, Level, Role
from creek.core.errors import CreekError
from creek.warehouse.options import Notation

Names = Iterable[str]
"""Several names. A lone string is one name."""

Bounds = str | tuple[object, object]
"""`"10..20"` or `(10, 20)`: the first end is included, the second is not. Either may be open."""

Intervals = Mapping[str, Bounds]
"""Ranges of a number or a date, by name."""

Similarities = Mapping[tuple[str, str], float | None]
"""For pairs of values, their similarity. `None` removes the expert's figure."""


class ReviewOptions(TypedDict, total=False):
    """The options of anything that is written to the history."""

    author: Annotated[str, "Who makes the change. By default it is your login name."]
    reason: Annotated[str, "Why, for the history."]
    revision: Annotated[int | None, "The revision that you saw. Refuse if a later one conflicts."]


class EditOptions(ReviewOptions, total=False):
    """The options that every edit takes, beside its own arguments."""

    dry_run: Annotated[bool, "Show the effect on answers; write nothing."]


class Description(TypedDict, total=False):
    """The field that concepts, attributes, relation types and the knowledge base all have."""

    description: Annotated[str, "What it is."]


class ConceptFields(TypedDict, total=False):
    """The fields of a concept. An attribute is a concept, so it has them too."""

    synonyms: Annotated[Names, "Other names for it."]
    references: Annotated[Names, "Where it is described."]
    severity: Annotated[float | None, "How grave it is to miss this diagnosis, from 0 to 1."]


class ConceptRemovals(TypedDict, total=False):
    """What can be taken from a concept's lists, to which its fields only add."""

    drop_synonyms: Annotated[Names, "Synonyms to remove."]
    drop_references: Annotated[Names, "References to remove."]


class AttributeFields(TypedDict, total=False):
    """The fields of an attribute."""

    label: Annotated[str, "What answers call it; if empty, its name in plain words."]
    kind: Annotated[Kind, "The type of its values."]
    role: Annotated[Role, "A finding is matched; a detail is only kept."]
    holds: Annotated[Holds | None, "It names the asset, or gives the date or the cost."]
    asset_level: Annotated[int, "Its place among several asset columns; the broadest is 0."]
    unit: Annotated[str, "A new unit converts the numbers."]
    source_unit: Annotated[str, "The unit in which a sync reads a bare number."]
    notation: Annotated[
        Notation | None, "How later files are read, where their cells do not show it."
    ]
    afterwards: Annotated[bool, "It is known only after the job, so it is never asked."]
    private: Annotated[bool, "It is left out of saved reports."]
    shown: Annotated[bool, "Lists of cases give its value."]
    worked: Annotated[Names, "Outcomes that mean that the repair worked."]
    failed: Annotated[Names, "Outcomes that mean that the repair failed."]
    cost: Annotated[float, "The cost of observing it."]
    weight: Annotated[float | None, "In matching; unset, it is learned."]
    blank: Annotated[Blank, "What an empty cell means."]
    values: Annotated[Names, "Values to add to the attribute."]
    intervals: Annotated[Intervals, "Named ranges, such as 10..20; an end may be open."]
    similarities: Annotated[Similarities, "How alike two values are, from 0 to 1."]


class UnitCorrection(TypedDict, total=False):
    """The way to give an attribute another unit without converting it."""

    relabel: Annotated[bool, "The old unit was wrong, so the new one converts nothing."]


class RelationTypeFields(TypedDict, total=False):
    """The fields of a relation type."""

    family: Annotated[Family, "How explanations may use it."]
    strength: Annotated[float, "The usual strength of its links: above 0, and at most 1."]


class SettingsFields(TypedDict, total=False):
    """The fields of the knowledge base as a whole."""

    level: Annotated[Level, "How closely the network is joined to the net."]


class NewConcept(Description, ConceptFields, EditOptions, total=False):
    """The keywords of `kb.edit.add`."""


class NewAttribute(Description, ConceptFields, AttributeFields, EditOptions, total=False):
    """The keywords of `kb.edit.add_attribute`."""


class NewRelationType(Description, RelationTypeFields, EditOptions, total=False):
    """The keywords of `kb.edit.add_relation_type`."""


class FieldChanges(
    Description,
    ConceptFields,
    ConceptRemovals,
    AttributeFields,
    UnitCorrection,
    RelationTypeFields,
    SettingsFields,
    EditOptions,
    total=False,
):
    """The keywords of `kb.edit.set`. Those that do not apply to what is named are refused."""


class Field(NamedTuple):
    """One keyword of an edit, as an interface needs to know it."""

    type: Any
    description: str

    @property
    def choices(self) -> tuple[str, ...]:
        """The values that it may have; none if it is not a choice."""
        for option in (self.type, *get_args(self.type)):
            if get_origin(option) is Literal:
                return get_args(option)
        return ()

    @property
    def is_number(self) -> bool:
        """Whether it holds a number, which may perhaps be unset."""
        return self.type in (int, float, float | None)


def fields_of(*models: type) -> dict[str, Field]:
    """Return the fields of these models by name, in the order of their declaration.

    >>> fields_of(SettingsFields)["level"].choices
    ('low', 'activate', 'medium', 'high')
    """
    return {
        name: Field(*get_args(annotation))
        for model in models
        for name, annotation in model.__annotations__.items()
    }


def require_fields(given: Iterable[str], owner: str, *models: type) -> None:
    """Refuse any given field that none of the models has. `owner` names the thing in the error."""
    allowed = fields_of(*models)
    if strays := [f'"{name}"' for name in given if name not in allowed]:
        stored = allowed.keys() - fields_of(ConceptRemovals, UnitCorrection, EditOptions).keys()
        listed = ", ".join(name for name in allowed if name in stored)
        raise CreekError(f"{owner} has no {' or '.join(strays)}. It has: {listed}.")
