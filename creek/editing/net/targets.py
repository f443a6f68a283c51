"""What a name in an edit stands for: a concept, an attribute or a relation type."""

from __future__ import annotations

from creek.cases.model.attributes import Attribute
from creek.cases.model.snapshot import Snapshot
from creek.core import names
from creek.core.errors import UnknownNameError
from creek.editing.checks import clean_name
from creek.semnet.model import Concept, RelationType

Target = Concept | Attribute | RelationType


def target(snapshot: Snapshot, name: str, relation_type: bool = False) -> Target:
    """Return the attribute or concept of that name; else, or if asked, the relation type."""
    name, net = clean_name(name), snapshot.net
    if relation_type:
        return net.direction(name)[0]
    if found := snapshot.get_attribute(name) or net.get(name):
        return found
    for type_ in net.types.values():
        if names.fold(name) in (names.fold(type_.name), names.fold(type_.inverse)):
            return type_
    try:
        return net.concepts[snapshot.concept(name)]
    except UnknownNameError:
        # Details and relation types are not among the concepts that were suggested.
        others = [*net.types, *(a.name for a in snapshot.schema.with_role("detail"))]
        if names.nearest(name, others) and "=" not in name:
            raise names.unknown_name("name", name, [*net.spellings(), *others]) from None
        raise
