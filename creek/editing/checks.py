"""What every edit must respect: valid fields, names that are free, and a sound taxonomy."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable
from typing import Any, TypeVar

from pydantic import ValidationError

from creek.cases.model.attributes import Attribute
from creek.cases.model.snapshot import Snapshot
from creek.core import names
from creek.core.errors import CreekError
from creek.semnet.model import BUILT_IN, Frozen, RelationKey, RelationType
from creek.semnet.net import Net
from creek.warehouse import cells

M = TypeVar("M", bound=Frozen)


def valid(model: type[M], place: str, /, **fields: Any) -> M:
    """Return a record of these fields, or raise an error that says which one is wrong."""
    try:
        return model(**fields)
    except ValidationError as error:
        fault = error.errors()[0]
        if fault["input"] is None:
            raise CreekError(f"{place}: {fault['loc'][0]} has no value. Give it one.") from None
        rule = fault["msg"].removeprefix("Input ").removeprefix("String ")
        raise CreekError(f"{place}: {fault['loc'][0]} {rule}, not {fault['input']!r}.") from None


def revised(record: M, place: str, /, **fields: Any) -> M:
    """Return a validated copy of `record` with these fields replaced."""
    return valid(type(record), place, **dict(record) | fields)


def listed(items: Iterable[str]) -> list[str]:
    """Return the names as a list. A lone string is one name, and not a list of letters."""
    return list(items) if isinstance(items, Iterable) and not isinstance(items, str) else [items]


def clean_name(name: object) -> str:
    """Return a name without the space around it. Refuse all but one line of text."""
    if not isinstance(name, str) or not names.fold(name):
        raise CreekError(f"a name must be some text, not {name!r}.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name.strip()):
        raise CreekError(f"the name {name!r} is not one line of plain text. Retype it.")
    return name.strip()


def free_name(snapshot: Snapshot, name: object, owner: str = "") -> str:
    """Return the clean name, unless a concept or an attribute other than `owner` has it."""
    name = clean_name(name)
    for what, holder in (
        ("attribute", snapshot.schema.get(name)),
        ("concept", snapshot.net.get(name)),
    ):
        if holder and holder.id != owner:
            raise CreekError(
                f'"{name}" already names the {what} "{holder.name}". '
                "Choose another name, or merge the two."
            )
    return name


def free_attribute_name(snapshot: Snapshot, name: object, owner: str = "") -> str:
    """Return a free name that can also head a column and stand before `=` in a query."""
    name = free_name(snapshot, name, owner)
    if names.fold(name) == names.fold(snapshot.settings.id_column):
        raise CreekError(f'"{name}" is the column of the cases\' ids. Choose another name.')
    if "=" in name:
        raise CreekError(f'an attribute\'s name cannot hold "=", as "{name}" does.')
    return name


def free_label(snapshot: Snapshot, attribute: Attribute, label: object, owner: str = "") -> str:
    """Return the clean label, if a cell that holds it would be read as `owner` and no other."""
    label = clean_name(label)
    if (known := snapshot.label(attribute, label)) and attribute.values[known] != owner:
        raise CreekError(
            f'{attribute.name} already has the value "{known}"'
            + ("" if known == label else f', which "{label}" stands for')
            + ". Choose another label, or merge the two."
        )
    if label == "?" or cells.is_blank(label) or cells.means_not_applicable(label):
        raise CreekError(f'"{label}" means that {attribute.name} has no value. Choose another.')
    if attribute.traits.is_many_valued and cells.split_members(label) != [label]:
        raise CreekError(f'"{label}" would be read as several values of {attribute.name}.')
    if attribute.kind == "number" and cells.number_readings(label) != (None, None):
        raise CreekError(f'"{label}" would be read as a number. Name the interval in words.')
    return label


def free_relation_name(net: Net, name: object, instead_of: str = "") -> str:
    """Return the clean name, unless a relation type has it other than as `instead_of`."""
    name = clean_name(name)
    taken = {names.fold(n) for t in net.types.values() for n in (t.name, t.inverse)}
    if names.fold(name) in taken - {names.fold(instead_of)}:
        raise CreekError(f'"{name}" already names a relation. Choose another name.')
    return name


def require_own(type_: RelationType, doing: str) -> None:
    """Refuse to alter a built-in relation type, since reasoning knows those by name."""
    if any(type_.name == built_in.name for built_in in BUILT_IN):
        raise CreekError(
            f'"{type_.name}" is built in, so it cannot be {doing}. Add one of your own.'
        )


def statement(net: Net, key: RelationKey) -> str:
    """Return a relation in words, such as "rust causes leak"."""
    return f"{net.name(key[0])} {key[1]} {net.name(key[2])}"


def require_sound(net: Net, keys: Iterable[RelationKey]) -> None:
    """Refuse a relation that is a loop, makes a taxonomic cycle, or doubles a single-valued one."""
    for key in keys:
        subject, type_, object_ = key
        if subject == object_:
            fault = "links a concept to itself. Name two different ones"
        elif net.types[type_].family == "taxonomic" and subject in net.ancestors(object_):
            fault = (
                f'makes a cycle, for "{net.name(object_)}" lies below "{net.name(subject)}". '
                "Unlink that first"
            )
        elif net.types[type_].single and (others := net.related(subject, type_).keys() - {object_}):
            rival = statement(net, (subject, type_, min(others)))
            fault = f'conflicts with "{rival}": a concept has one at most. Unlink that first'
        else:
            continue
        raise CreekError(f'"{statement(net, key)}" {fault}.')
