"""`creek net add`, `link`, `unlink`, `set`, `rename`, `merge` and `remove`."""

from enum import StrEnum
from typing import Annotated, Any

import typer

import creek
from creek.cli import options
from creek.cli.changing import changing
from creek.cli.options import option
from creek.core.errors import CreekError
from creek.core.results import Result

net = typer.Typer()


Name = Annotated[str, typer.Argument(metavar="NAME")]
First = Annotated[str, typer.Argument(metavar="A")]
Second = Annotated[str, typer.Argument(metavar="B")]
RelationName = Annotated[str, typer.Argument(metavar="RELATION", help="A name or its inverse.")]
IsType = Annotated[bool, typer.Option("--relation-type", help="It is a relation type.")]

Description = Annotated[str | None, option("TEXT", "What it is.", "--description")]
Synonyms = Annotated[list[str] | None, option("NAME", "Another name for it.", "--synonym")]
References = Annotated[list[str] | None, option("TEXT", "Where it is described.", "--reference")]
Severity = Annotated[float | None, option("0..1", "How grave it is to miss.", "--severity")]
Kind = Annotated[
    str | None, option("KIND", "symbol, number, date, text, set or sequence.", "--kind")
]
Role = Annotated[
    str | None,
    option("ROLE", "finding, detail, task, events, diagnosis, solution or outcome.", "--role"),
]
Unit = Annotated[str | None, option("UNIT", "What an attribute's numbers are in.", "--unit")]
Cost = Annotated[float | None, option("N", "Of observing an attribute.", "--cost")]
Weight = Annotated[float | None, option("N", "Of an attribute in matching.", "--weight")]
Blank = Annotated[str | None, option("unknown|n/a", "What an empty cell means.", "--blank")]
Values = Annotated[list[str] | None, option("A,B,...", "Values of an attribute.", "--values")]
Intervals = Annotated[
    list[str] | None, option("NAME=LOW..HIGH", "A named range; an end may be open.", "--interval")
]
Family = Annotated[
    str | None,
    option("FAMILY", "taxonomic, causal, evidential, associative or none.", "--family"),
]
Strength = Annotated[float | None, option("S", "Above 0, and at most 1.", "--strength")]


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
    subclass_of: Annotated[list[str] | None, option("NAME", "Its class.", "--subclass-of")] = None,
    value_of: Annotated[str | None, option("ATTR", "It is a value of this.", "--value-of")] = None,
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
    inverse: Annotated[str | None, option("NAME", "Its name read backwards.", "--inverse")] = None,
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
        list[str] | None, option("NAME", "Remove one.", "--drop-synonym")
    ] = None,
    drop_references: Annotated[
        list[str] | None, option("TEXT", "Remove one.", "--drop-reference")
    ] = None,
    severity: Severity = None,
    kind: Kind = None,
    role: Role = None,
    unit: Annotated[
        str | None, option("UNIT", "Convert an attribute's numbers to this.", "--unit")
    ] = None,
    relabel: Annotated[
        bool | None,
        option(None, "With --unit: the old one was wrong; convert nothing.", "--relabel"),
    ] = None,
    source_unit: Annotated[
        str | None, option("UNIT", "What sync reads a bare number in.", "--source-unit")
    ] = None,
    notation: Annotated[
        str | None,
        option("WAY", "decimal-point, decimal-comma, day-first or month-first.", "--notation"),
    ] = None,
    cost: Cost = None,
    weight: Weight = None,
    blank: Blank = None,
    afterwards: Annotated[
        bool | None,
        option(None, "Known only after the job, so never asked.", "--afterwards/--not-afterwards"),
    ] = None,
    private: Annotated[
        bool | None, option(None, "Left out of saved reports.", "--private/--not-private")
    ] = None,
    worked: Annotated[
        list[str] | None, option("OUTCOME", "It means that the repair worked.", "--worked")
    ] = None,
    failed: Annotated[
        list[str] | None, option("OUTCOME", "It means that the repair failed.", "--failed")
    ] = None,
    values: Values = None,
    intervals: Intervals = None,
    similarity: Annotated[
        tuple[str, str, float] | None,
        option("A B S", "How alike two values are, from 0 to 1.", "--similarity"),
    ] = None,
    drop_similarity: Annotated[
        tuple[str, str] | None, option("A B", "Go by what is learned again.", "--drop-similarity")
    ] = None,
    clear: Annotated[
        list[Clearable] | None, option("FIELD", "Unset severity or weight.", "--clear")
    ] = None,
    relation_type: IsType = False,
    family: Family = None,
    strength: Strength = None,
    level: Annotated[
        str | None, option("LEVEL", "Integration: low, activate, medium or high.", "--level")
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
        relabel=relabel,
        source_unit=source_unit,
        notation=notation,
        afterwards=afterwards,
        private=private,
        worked=worked,
        failed=failed,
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
