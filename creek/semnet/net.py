"""The net itself: immutable, and cheap to copy with a change."""

from __future__ import annotations

import itertools
import operator
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from creek.core import names
from creek.semnet.model import BUILT_IN, Concept, Family, Relation, RelationKey, RelationType

if TYPE_CHECKING:
    import networkx as nx

K = TypeVar("K")
V = TypeVar("V")


class Link(NamedTuple):
    """A relation as seen from one of its ends."""

    other: str
    forward: bool
    relation: Relation


class Fan(NamedTuple):
    """A concept's links of one type and direction."""

    type: str
    family: Family
    forward: bool
    others: tuple[str, ...]
    links: tuple[tuple[float, str, Link], ...]
    """Each with its strength and its other end, the strongest first."""


@dataclass(frozen=True, eq=False)
class Net:
    """Concepts by id, relation types by name, and relations by key.

    >>> net = Net.of([("rust", "causes", "leak", 0.8)])
    >>> net.related(net.find("Leak").id, "caused-by")
    {'rust': 0.8}
    """

    concepts: Mapping[str, Concept] = field(default_factory=dict)
    types: Mapping[str, RelationType] = field(
        default_factory=lambda: {type_.name: type_ for type_ in BUILT_IN}
    )
    relations: Mapping[RelationKey, Relation] = field(default_factory=dict)
    _links: Mapping[str, tuple[Link, ...]] = field(default_factory=dict)
    _ids: Mapping[str, str] = field(default_factory=dict)
    _fans: dict[str, tuple[Fan, ...]] = field(default_factory=dict)
    _sizes: dict[tuple[str, int], int] = field(default_factory=dict)

    @classmethod
    def of(cls, statements: Iterable[tuple[str, str, str, float]]) -> Net:
        """Return the net of some statements, each (subject, relation, object, strength)."""
        net = cls()
        concepts, relations = {}, {}
        for subject, type_, object_, strength in statements:
            for name in (subject, object_):
                concepts[names.fold(name)] = Concept(id=names.fold(name), name=name)
            relation = net.relation(names.fold(subject), type_, names.fold(object_), strength)
            relations[relation.key] = relation
        return net.changed(concepts=concepts, relations=relations)

    def changed(
        self,
        concepts: Mapping[str, Concept | None] = {},
        types: Mapping[str, RelationType | None] = {},
        relations: Mapping[RelationKey, Relation | None] = {},
    ) -> Net:
        """Return a net in which these entries are set, or gone where they are `None`."""
        ids = dict(self._ids)
        for old in filter(None, map(self.concepts.get, concepts)):
            for spelling in (old.name, *old.synonyms):
                ids.pop(names.fold(spelling), None)
        for new in filter(None, concepts.values()):
            ids.update((names.fold(spelling), new.id) for spelling in (new.name, *new.synonyms))

        added = defaultdict(list)
        for relation in filter(None, relations.values()):
            added[relation.subject].append(Link(relation.object, True, relation))
            added[relation.object].append(Link(relation.subject, False, relation))
        links, fans = dict(self._links), {} if types else dict(self._fans)
        for end in {end for subject, _, object_ in relations for end in (subject, object_)}:
            fans.pop(end, None)
            kept = [link for link in self.links(end) if link.relation.key not in relations]
            # Sorted, so that no result depends on the order in which the net was written.
            links[end] = tuple(
                sorted(kept + added[end], key=lambda to: (to.other, to.forward, to.relation.type))
            )
        reclassed = types or any(self.types[key[1]].family == "taxonomic" for key in relations)
        return Net(
            updated(self.concepts, concepts),
            updated(self.types, types),
            updated(self.relations, relations),
            links,
            ids,
            fans,
            {} if reclassed else self._sizes,
        )

    def get(self, spelling: str) -> Concept | None:
        """Return the concept with this name or synonym."""
        return self.concepts.get(self._ids.get(names.fold(spelling), ""))

    @cached_property
    def first_words(self) -> set[str]:
        """What names and synonyms start with, folded."""
        return {key.partition("-")[0] for key in self._ids}

    def find(self, spelling: str, place: str = "") -> Concept:
        """Return the concept with this name or synonym, or raise with the nearest names."""
        if concept := self.get(spelling):
            return concept
        raise names.unknown_name("concept", spelling, self.spellings(), place)

    def spellings(self) -> Iterator[str]:
        """Yield every name and synonym."""
        for concept in self.concepts.values():
            yield concept.name
            yield from concept.synonyms

    def containing(self, part: str) -> Iterator[tuple[str, str]]:
        """Return each folded name or synonym that holds `part`, with its concept's id."""
        holds = names.search_for(part)
        return ((spelling, id_) for spelling, id_ in self._ids.items() if holds(spelling))

    def name(self, concept: str) -> str:
        """Return the name behind an id."""
        return self.concepts[concept].name

    def free_name(self, name: str) -> str:
        """Return `name`, numbered if a concept has it already."""
        return next(spelling for spelling in numbered(name) if not self.get(spelling))

    def new_concept(self, name: str, taken: Container[str] = ()) -> Concept:
        """Return a concept whose id is free, here and in `taken`. It is not yet in the net."""
        ids = numbered(names.fold(name))
        free = next(id_ for id_ in ids if id_ not in self.concepts and id_ not in taken)
        return Concept(id=free, name=name)

    @cached_property
    def _directions(self) -> dict[str, tuple[RelationType, bool]]:
        inverses = {names.fold(type_.inverse): (type_, False) for type_ in self.types.values()}
        return inverses | {names.fold(name): (type_, True) for name, type_ in self.types.items()}

    def direction(self, spelling: str) -> tuple[RelationType, bool]:
        """Return the type with this name or inverse, and whether the name is the forward one."""
        if found := self._directions.get(names.fold(spelling)):
            return found
        known = (name for type_ in self.types.values() for name in (type_.name, type_.inverse))
        raise names.unknown_name("relation", spelling, dict.fromkeys(known))

    def relation(
        self, subject: str, spelling: str, object_: str, strength: float | None = None
    ) -> Relation:
        """Return the stored form of a statement about two ids, made in either direction."""
        type_, forward = self.direction(spelling)
        if not forward or (type_.name == type_.inverse and object_ < subject):
            subject, object_ = object_, subject
        strength = type_.strength if strength is None else strength
        return Relation(subject=subject, type=type_.name, object=object_, strength=strength)

    def links(self, concept: str) -> tuple[Link, ...]:
        """Return every relation at a concept, in both directions."""
        return self._links.get(concept, ())

    def fans(self, concept: str) -> tuple[Fan, ...]:
        """Return a concept's `links`, grouped by type and direction for searching."""
        if (fans := self._fans.get(concept)) is None:
            groups = defaultdict(list)
            for link in self.links(concept):
                relation = link.relation
                groups[relation.type, link.forward].append((relation.strength, link.other, link))
            fans = self._fans[concept] = tuple(
                Fan(
                    type_,
                    self.types[type_].family,
                    forward,
                    tuple([other for _, other, _ in links]),
                    tuple(sorted(links, key=operator.itemgetter(0), reverse=True)),
                )
                for (type_, forward), links in groups.items()
            )
        return fans

    def label(self, link: Link) -> str:
        """Return what a relation is called from this end."""
        return link.relation.type if link.forward else self.types[link.relation.type].inverse

    def related(self, concept: str, label: str) -> dict[str, float]:
        """Return the concept's own relations of one name: each other end, with the strength."""
        links = (link for link in self.links(concept) if self.label(link) == label)
        return {link.other: link.relation.strength for link in links}

    def taxonomy(self) -> list[RelationKey]:
        """Return the relations that put a concept below a class."""
        taxonomic = {name for name, type_ in self.types.items() if type_.family == "taxonomic"}
        return [key for key in self.relations if key[1] in taxonomic]

    def ancestors(self, concept: str) -> Iterator[str]:
        """Return every class above a concept, the nearest first."""
        return self._reach(concept, upward=True)

    def descendants(self, concept: str) -> Iterator[str]:
        """Return every subclass and instance below a concept, the nearest first."""
        return self._reach(concept, upward=False)

    def class_size(self, concept: str, most: int) -> int:
        """Return how many lie below a concept, counted up to `most`."""
        if (concept, most) not in self._sizes:
            self._sizes[concept, most] = len([*itertools.islice(self.descendants(concept), most)])
        return self._sizes[concept, most]

    def _reach(self, start: str, upward: bool) -> Iterator[str]:
        queue, seen = [start], {start}
        for concept in queue:
            for _, family, forward, others, _ in self.fans(concept):
                if forward == upward and family == "taxonomic":
                    for other in others:
                        if other not in seen:
                            seen.add(other)
                            queue.append(other)
                            yield other

    def to_networkx(self) -> nx.MultiDiGraph:
        """Return the net as a graph of names, whose edges are keyed by relation type."""
        import networkx as nx

        graph = nx.MultiDiGraph()
        graph.add_nodes_from((c.name, {"concept": c}) for c in self.concepts.values())
        for (subject, type_, object_), relation in sorted(self.relations.items()):
            data = {"strength": relation.strength, "source": relation.source}
            graph.add_edge(self.name(subject), self.name(object_), type_, **data)
        return graph


def updated(entries: Mapping[K, V], changes: Mapping[K, V | None]) -> Mapping[K, V]:
    """Return `entries` with `changes` set, or removed where they are `None`."""
    if not changes:
        return entries
    result = dict(entries)
    for key, value in changes.items():
        if value is None:
            result.pop(key, None)
        else:
            result[key] = value
    return result


def numbered(name: str) -> Iterator[str]:
    """Yield `name`, `name-2`, `name-3`, and so on."""
    yield name
    yield from (f"{name}-{number}" for number in itertools.count(2))
