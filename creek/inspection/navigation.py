"""Finding one's way in a net of any size: a search, and a tree that opens a level at a time."""

from __future__ import annotations

import heapq
from collections.abc import Iterable

from creek.cases.model.snapshot import Snapshot
from creek.core import names


def search(snapshot: Snapshot, words: str, most: int = 20) -> list[str]:
    """Return the concepts and attributes with `words` in a name or a synonym, the closest first.

    Matches in details and descriptions follow. If there are none, `words` is taken for a typo.

    >>> import creek
    >>> search(creek.open("car").snapshot, "Dim Lights")[0]
    'dim-lights'
    """
    net, key = snapshot.net, names.fold(words)
    if not key:
        return []
    details = [attribute.name for attribute in snapshot.schema.with_role("detail")]
    holds, joined = names.search_for(words), key.replace("-", "")
    in_net = [(spelling, net.name(id_)) for spelling, id_ in net.containing(words)]
    aside = [(spelling, name) for name in details if holds(spelling := names.fold(name))]

    def distance(hit: tuple[str, str]) -> tuple[bool, int, str]:
        spelling, _ = hit
        return not spelling.replace("-", "").startswith(joined), len(spelling), spelling

    hits = sorted(in_net, key=distance) + sorted(aside, key=distance)
    phrase = words.strip().casefold()
    described = (c.name for c in net.concepts.values() if phrase in c.description.casefold())
    found = dict.fromkeys([*(name for _, name in hits), *heapq.nsmallest(most, described)])
    if not found:
        slips = names.nearest(words, [*net.spellings(), *details])
        found = dict.fromkeys(getattr(net.get(slip), "name", slip) for slip in slips)
    return list(found)[:most]


def roots(snapshot: Snapshot) -> dict[str, list[str]]:
    """Return the names at the top of the tree, by heading. Every concept lies below one of them."""
    net, schema = snapshot.net, snapshot.schema
    taxonomy = net.taxonomy()
    members = {member for member, _, _ in taxonomy}
    classes = {class_ for _, _, class_ in taxonomy}
    loose = net.concepts.keys() - members - classes - {*schema.attributes, *schema.bindings}
    groups = {
        "Attributes": [a.name for a in schema.ordered if a.role != "detail"],
        "Classes": _named(snapshot, classes - members),
        "In no class": _named(snapshot, loose),
        "Details": [a.name for a in schema.with_role("detail")],
    }
    return {heading: group for heading, group in groups.items() if group}


def below(snapshot: Snapshot, name: str) -> list[str]:
    """Return the names of a class's subclasses and instances, or of an attribute's values.

    >>> import creek
    >>> "dim-lights" in below(creek.open("car").snapshot, "lights")
    True
    """
    id_ = snapshot.identity(name)
    fans, attribute = snapshot.net.fans(id_), snapshot.schema.attributes.get(id_)
    members = {m for f in fans if f.family == "taxonomic" and not f.forward for m in f.others}
    return _named(snapshot, members.union(attribute.values.values() if attribute else ()))


def starting_point(snapshot: Snapshot) -> str | None:
    """Return the id of the concept with most links; in a net with none, of the diagnosis."""
    net, diagnosis = snapshot.net, snapshot.schema.diagnosis
    if net.relations:
        return max(net.concepts, key=lambda concept: len(net.links(concept)))
    return diagnosis.id if diagnosis else None


def name_of(snapshot: Snapshot, id_: str) -> str | None:
    """Return the present name for an id, or `None` if it has been removed or merged away."""
    found = snapshot.schema.attributes.get(id_) or snapshot.net.concepts.get(id_)
    return found.name if found else None


def _named(snapshot: Snapshot, concepts: Iterable[str]) -> list[str]:
    return sorted(map(snapshot.net.name, concepts), key=names.natural)
