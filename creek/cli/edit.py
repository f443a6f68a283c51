"""`creek net add`, `link`, `unlink`, `set`, `rename`, `merge` and `remove`."""

from enum import StrEnum
from typing import Annotated, Any

import typer

import creek
from creek.cli import options
from creek.cli.changing import changing
from creek.errors import CreekError
from creek.results import Result

net = typer.Typer()


def _option(flag: str, metavar: str, help_: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=help_, show_default=False)


Name = Annotated[str, typer.Argument(metavar="NAME")]
First = Annotated[str, typer.Argument(metavar="A")]
Second = Annotated[str, typer.Argument(metavar="B")]
RelationName = Annotated[str, typer.Argument(metavar="RELATION", help="A name or its inverse.")]
IsType = Annotated[bool, typer.Option("--relation-type", help="It is a relation type.")]

Description = Annotated[str | None, _option("--description", "TEXT", "What it is.")]
Synonyms = Annotated[list[str] | None, _option("--synonym", "NAME", "Another name for it.")]
References = Annotated[list[str] | None, _option("--reference", "TEXT", "Where it is described.")]
Severity = Annotated[float | None, _option("--severity", "0..1", "How grave it is to miss.")]
Kind = Annotated[
    str | None, _option("--kind", "KIND", "symbol, number, date, text, set or sequence.")
]
Role = Annotated[
    str | None,
    _option("--role", "ROLE", "finding, detail, task, events, diagnosis, solution or outcome."),
]
Unit = Annotated[str | None, _option("--unit", "UNIT", "What an attribute's numbers are in.")]
Cost = Annotated[float | None, _option("--cost", "N", "Of observing an attribute.")]
Weight = Annotated[float | None, _option("--weight", "N", "Of an attribute in matching.")]
Blank = Annotated[str | None, _option("--blank", "unknown|n/a", "What an empty cell means.")]
Values = Annotated[list[str] | None, _option("--values", "A,B,...", "Values of an attribute.")]
Intervals = Annotated[
    list[str] | None, _option("--interval", "NAME=LOW..HIGH", "A named range; an end may be open.")
]
Family = Annotated[
    str | None,
    _option("--family", "FAMILY", "taxonomic, causal, evidential, associative or none."),
]
Strength = Annotated[float | None, _option("--strength", "S", "Above 0, and at most 1.")]


class Clearable(StrEnum):
    """The fields that may have no value."""

    SEVERITY = "severity"
    WEIGHT = "weight"


@net.command()
@changing
def add(
    base: options.Base,
    name: Name,
    description: Description = None,
    synonyms: Synonyms = None,
    references: References = None,
    severity: Severity = None,
    subclass_of: Annotated[list[str] | None, _option("--subclass-of", "NAME", "Its class.")] = None,
    value_of: Annotated[str | None, _option("--value-of", "ATTR", "It is a value of this.")] = None,
    attribute: Annotated[bool, typer.Option("--attribute", help="It is an attribute.")] = False,
    kind: Kind = None,
    role: Role = None,
    unit: Unit = None,
    cost: Cost = None,
    weight: Weight = None,
    blank: Blank = None,
    values: Values = None,
    intervals: Intervals = None,
    relation_type: IsType = False,
    inverse: Annotated[str | None, _option("--inverse", "NAME", "Its name read backwards.")] = None,
    family: Family = None,
    strength: Strength = None,
    **making: Any,
) -> Result:
    """Add a concept, a value, an attribute or a relation type."""
    if attribute + relation_type + (value_of is not None) > 1:
        raise CreekError("give just one of --attribute, --relation-type and --value-of.")
    fields = _given(
        description=description,
        synonyms=synonyms,
        references=references,
        severity=severity,
        subclass_of=subclass_of,
        value_of=value_of,
        kind=kind,
        role=role,
        unit=unit,
        cost=cost,
        weight=weight,
        blank=blank,
        values=options.listed(values),
        intervals=options.pairs(intervals, "NAME=LOW..HIGH"),
        inverse=inverse,
        family=family,
        strength=strength,
    )
    edit = creek.open(base).edit
    how = edit.add_attribute if attribute else edit.add_relation_type if relation_type else edit.add
    return how(name, **fields, **making)


@net.command()
@changing
def link(
    base: options.Base,
    first: First,
    relation: RelationName,
    second: Second,
    strength: Strength = None,
    **making: Any,
) -> Result:
    """State that A has a relation to B. State it again to set its strength."""
    return creek.open(base).edit.link(first, relation, second, strength, **making)


@net.command()
@changing
def unlink(
    base: options.Base, first: First, relation: RelationName, second: Second, **making: Any
) -> Result:
    """Remove a relation."""
    return creek.open(base).edit.unlink(first, relation, second, **making)


@net.command("set")
@changing
def set_(
    base: options.Base,
    name: Annotated[str | None, typer.Argument(metavar="NAME")] = None,
    description: Description = None,
    synonyms: Synonyms = None,
    references: References = None,
    drop_synonyms: Annotated[
        list[str] | None, _option("--drop-synonym", "NAME", "Remove one.")
    ] = None,
    drop_references: Annotated[
        list[str] | None, _option("--drop-reference", "TEXT", "Remove one.")
    ] = None,
    severity: Severity = None,
    kind: Kind = None,
    role: Role = None,
    unit: Unit = None,
    cost: Cost = None,
    weight: Weight = None,
    blank: Blank = None,
    values: Values = None,
    intervals: Intervals = None,
    similarity: Annotated[
        tuple[str, str, float] | None,
        _option("--similarity", "A B S", "How alike two values are, from 0 to 1."),
    ] = None,
    drop_similarity: Annotated[
        tuple[str, str] | None, _option("--drop-similarity", "A B", "Go by what is learned again.")
    ] = None,
    clear: Annotated[
        list[Clearable] | None, _option("--clear", "FIELD", "Unset severity or weight.")
    ] = None,
    relation_type: IsType = False,
    family: Family = None,
    strength: Strength = None,
    level: Annotated[
        str | None, _option("--level", "LEVEL", "Integration: low, activate, medium or high.")
    ] = None,
    **making: Any,
) -> Result:
    """Set fields of a concept, an attribute or a relation type; with no NAME, of the whole."""
    similarities: dict[object, float | None] = {drop_similarity: None} if drop_similarity else {}
    fields = _given(
        description=description,
        synonyms=synonyms,
        references=references,
        drop_synonyms=drop_synonyms,
        drop_references=drop_references,
        severity=severity,
        kind=kind,
        role=role,
        unit=unit,
        cost=cost,
        weight=weight,
        blank=blank,
        values=options.listed(values),
        intervals=options.pairs(intervals, "NAME=LOW..HIGH"),
        similarities=similarities | ({similarity[:2]: similarity[2]} if similarity else {}),
        family=family,
        strength=strength,
        level=level,
    )
    fields = {field.value: None for field in clear or ()} | fields
    return creek.open(base).edit.set(name, relation_type=relation_type, **fields, **making)


@net.command()
@changing
def rename(
    base: options.Base,
    name: Name,
    new: Annotated[
        str, typer.Argument(metavar="NEW", help="For ATTR=VALUE, the new value will do.")
    ],
    relation_type: IsType = False,
    **making: Any,
) -> Result:
    """Rename a concept, a value, an attribute or a relation type. The cases follow."""
    return creek.open(base).edit.rename(name, new, relation_type=relation_type, **making)


@net.command()
@changing
def merge(
    base: options.Base,
    name: Name,
    into: Annotated[str, typer.Argument(metavar="INTO", help="The one that stays.")],
    relation_type: IsType = False,
    **making: Any,
) -> Result:
    """Merge a concept, an attribute or a relation type into another. The cases follow."""
    return creek.open(base).edit.merge(name, into, relation_type=relation_type, **making)


@net.command()
@changing
def remove(
    base: options.Base,
    name: Name,
    cascade: Annotated[
        bool, typer.Option("--cascade", help="Also take it out of whatever uses it.")
    ] = False,
    relation_type: IsType = False,
    **making: Any,
) -> Result:
    """Remove a concept, an attribute or a relation type that nothing uses."""
    return creek.open(base).edit.remove(
        name, cascade=cascade, relation_type=relation_type, **making
    )


def _given(**fields: Any) -> dict[str, Any]:
    return {field: value for field, value in fields.items() if value not in (None, [], {})}
