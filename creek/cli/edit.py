"""`creek net add`, `link`, `unlink`, `set`, `rename`, `merge` and `remove`."""

import functools
from collections.abc import Callable
from enum import StrEnum
from typing import Annotated, Any, Unpack

import typer

import creek
from creek.cli import options
from creek.cli.changing import changing
from creek.cli.options import option
from creek.core.errors import CreekError
from creek.core.results import Result
from creek.editing.fields import (
    AttributeFields,
    ConceptFields,
    ConceptRemovals,
    Description,
    EditOptions,
    Field,
    Intervals,
    Names,
    NewAttribute,
    NewConcept,
    NewRelationType,
    RelationTypeFields,
    SettingsFields,
    Similarities,
    UnitCorrection,
    fields_of,
    require_fields,
)

net = typer.Typer()


Name = Annotated[str, typer.Argument(metavar="NAME")]
First = Annotated[str, typer.Argument(metavar="A")]
Second = Annotated[str, typer.Argument(metavar="B")]
RelationName = Annotated[str, typer.Argument(metavar="RELATION", help="A name or its inverse.")]
IsType = Annotated[bool, typer.Option("--relation-type", help="It is a relation type.")]

_SPELLINGS: dict[str, tuple[str, str | None]] = {
    "description": ("--description", "TEXT"),
    "synonyms": ("--synonym", "NAME"),
    "references": ("--reference", "TEXT"),
    "drop_synonyms": ("--drop-synonym", "NAME"),
    "drop_references": ("--drop-reference", "TEXT"),
    "source_unit": ("--source-unit", "UNIT"),
    "afterwards": ("--afterwards/--not-afterwards", None),
    "shown": ("--shown/--not-shown", None),
    "private": ("--private/--not-private", None),
    "worked": ("--worked", "OUTCOME"),
    "failed": ("--failed", "OUTCOME"),
    "values": ("--values", "A,B,..."),
    "intervals": ("--interval", "NAME=LOW..HIGH"),
    "similarities": ("--similarity", "A B S"),
}
"""The flag and the placeholder of each field for which its own name will not do."""

_TYPED_AS: dict[object, object] = {
    bool: bool | None,
    int: int | None,
    float: float | None,
    float | None: float | None,
    Names: list[str] | None,
    Intervals: list[str] | None,
    Similarities: tuple[str, str, float] | None,
}
"""How each type of field is parsed; any other is text. `None` means that it was not given."""


def _with_fields(*models: type) -> Callable[[Callable[..., Result]], Callable[..., Result]]:
    """Give a command a flag for each field of the models. It gets those given as `fields`."""
    flags = {name: (_flag(name, field), None) for name, field in fields_of(*models).items()}

    def decorate(command: Callable[..., Result]) -> Callable[..., Result]:
        @functools.wraps(command)
        def run(**arguments: Any) -> Result:
            typed = {name: arguments.pop(name) for name in flags}
            fields = {n: _parsed(n, value) for n, value in typed.items() if value not in (None, [])}
            return command(**arguments, fields=fields)

        return options.with_options(run, command, flags, "fields")

    return decorate


def _flag(name: str, field: Field) -> object:
    """Return the annotation from which Typer makes a field's flag."""
    usual = f"--{name.replace('_', '-')}", "N" if field.is_number else name.upper()
    flag, placeholder = _SPELLINGS.get(name, usual)
    help_ = field.description
    if field.choices:
        help_ += f" One of: {', '.join(field.choices)}."
    return Annotated[_TYPED_AS.get(field.type, str | None), option(placeholder, help_, flag)]


def _parsed(name: str, typed: Any) -> object:
    """Return what was typed for a field in the form that the library takes."""
    if name == "values":
        return options.listed(typed)
    if name == "intervals":
        return options.pairs(typed, "NAME=LOW..HIGH")
    if name == "similarities":
        first, second, similarity = typed
        return {(first, second): similarity}
    return typed


class Clearable(StrEnum):
    """The fields that may have no value."""

    SEVERITY = "severity"
    WEIGHT = "weight"
    HOLDS = "holds"


@net.command()
@changing
@_with_fields(Description, ConceptFields, AttributeFields, RelationTypeFields)
def add(
    base: options.Base,
    name: Name,
    fields: dict[str, Any],
    subclass_of: Annotated[list[str] | None, option("NAME", "Its class.", "--subclass-of")] = None,
    value_of: Annotated[str | None, option("ATTR", "It is a value of this.", "--value-of")] = None,
    attribute: Annotated[bool, typer.Option("--attribute", help="It is an attribute.")] = False,
    relation_type: IsType = False,
    inverse: Annotated[str | None, option("NAME", "Its name read backwards.", "--inverse")] = None,
    **edit_options: Unpack[EditOptions],
) -> Result:
    """Add a concept, a value, an attribute or a relation type."""
    if [attribute, relation_type, value_of is not None].count(True) > 1:
        raise CreekError("give just one of --attribute, --relation-type and --value-of.")
    edit = creek.open(base).edit
    if relation_type:
        strays = ["subclass_of"] if subclass_of else []
        require_fields([*fields, *strays], f'the relation type "{name}"', NewRelationType)
        return edit.add_relation_type(name, inverse=inverse, **fields, **edit_options)
    strays = [] if inverse is None else ["inverse"]
    if attribute:
        require_fields([*fields, *strays], f'the attribute "{name}"', NewAttribute)
        return edit.add_attribute(name, subclass_of=subclass_of or (), **fields, **edit_options)
    require_fields([*fields, *strays], "a concept", NewConcept)
    return edit.add(
        name, subclass_of=subclass_of or (), value_of=value_of, **fields, **edit_options
    )


@net.command()
@changing
def link(
    base: options.Base,
    first: First,
    relation: RelationName,
    second: Second,
    strength: Annotated[float | None, option("S", "Above 0, and at most 1.", "--strength")] = None,
    **edit_options: Unpack[EditOptions],
) -> Result:
    """State that A has a relation to B. State it again to set its strength."""
    return creek.open(base).edit.link(first, relation, second, strength, **edit_options)


@net.command()
@changing
def unlink(
    base: options.Base,
    first: First,
    relation: RelationName,
    second: Second,
    **edit_options: Unpack[EditOptions],
) -> Result:
    """Remove a relation."""
    return creek.open(base).edit.unlink(first, relation, second, **edit_options)


@net.command("set")
@changing
@_with_fields(
    Description,
    ConceptFields,
    ConceptRemovals,
    AttributeFields,
    UnitCorrection,
    RelationTypeFields,
    SettingsFields,
)
def set_(
    base: options.Base,
    name: Annotated[str | None, typer.Argument(metavar="NAME")] = None,
    *,
    fields: dict[str, Any],
    drop_similarity: Annotated[
        tuple[str, str] | None, option("A B", "Go by what is learned again.", "--drop-similarity")
    ] = None,
    clear: Annotated[
        list[Clearable] | None, option("FIELD", "Unset severity, weight or holds.", "--clear")
    ] = None,
    relation_type: IsType = False,
    **edit_options: Unpack[EditOptions],
) -> Result:
    """Set fields of a concept, an attribute or a relation type; with no NAME, of the whole."""
    if drop_similarity:
        fields["similarities"] = {drop_similarity: None} | fields.get("similarities", {})
    fields = {field.value: None for field in clear or ()} | fields
    return creek.open(base).edit.set(name, relation_type=relation_type, **fields, **edit_options)


@net.command()
@changing
def rename(
    base: options.Base,
    name: Name,
    new: Annotated[
        str, typer.Argument(metavar="NEW", help="For ATTR=VALUE, the new value will do.")
    ],
    relation_type: IsType = False,
    **edit_options: Unpack[EditOptions],
) -> Result:
    """Rename a concept, a value, an attribute or a relation type. The cases follow."""
    return creek.open(base).edit.rename(name, new, relation_type=relation_type, **edit_options)


@net.command()
@changing
def merge(
    base: options.Base,
    name: Name,
    into: Annotated[str, typer.Argument(metavar="INTO", help="The one that stays.")],
    relation_type: IsType = False,
    **edit_options: Unpack[EditOptions],
) -> Result:
    """Merge a concept, an attribute or a relation type into another. The cases follow."""
    return creek.open(base).edit.merge(name, into, relation_type=relation_type, **edit_options)


@net.command()
@changing
def remove(
    base: options.Base,
    name: Name,
    cascade: Annotated[
        bool, typer.Option("--cascade", help="Also take it out of whatever uses it.")
    ] = False,
    relation_type: IsType = False,
    **edit_options: Unpack[EditOptions],
) -> Result:
    """Remove a concept, an attribute or a relation type that nothing uses."""
    return creek.open(base).edit.remove(
        name, cascade=cascade, relation_type=relation_type, **edit_options
    )
