"""Frames: a concept with its own relations and those that it inherits."""

from __future__ import annotations

import functools
import itertools
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from creek.core.results import Result
from creek.semnet.model import EVERYTHING, Source
from creek.semnet.net import Link, Net
from creek.semnet.paths import MIN_STRENGTH


@dataclass(frozen=True)
class Slot(Result):
    """One relation in a frame. `origin` is the concept that states it."""

    relation: str
    value: str
    strength: float
    origin: str
    inherited: bool
    source: Source


@dataclass(frozen=True)
class Conflict(Result):
    """Inherited slots that disagree, where no origin is more specific than the other."""

    first: Slot
    second: Slot

    def __str__(self) -> str:
        first, second = (
            f'"{slot.relation} {slot.value}" ({slot.strength:g}) from {slot.origin}'
            for slot in (self.first, self.second)
        )
        return f"inherits {first}, but {second}"


@dataclass(frozen=True)
class Frame(Result):
    """All that the net says of one concept."""

    rows = "slots"
    name: str
    description: str
    synonyms: tuple[str, ...]
    references: tuple[str, ...]
    severity: float | None
    slots: tuple[Slot, ...]
    conflicts: tuple[Conflict, ...]

    def __str__(self) -> str:
        lines = (
            f"  {slot.relation} {slot.value} ({slot.strength:.2g})"
            + (f", from {slot.origin}" if slot.inherited else "")
            for slot in self.slots
        )
        return "\n".join([self.name, *lines])


def frame(net: Net, concept: str) -> Frame:
    """Return the frame of a concept. The most specific value wins; a true conflict is reported.

    >>> net = Net.of([("van", "subclass-of", "car", 1), ("car", "has-part", "wheel", 0.9)])
    >>> print(frame(net, "van"))
    van
      subclass-of car (1)
      has-part wheel (0.9), from car
    """
    held = inherit(net, concept)
    slots = [_slot(net, concept, origin, link, link.relation.strength) for origin, link in held]
    slots += _carried(net, concept, held)
    slots = list({(slot.relation, slot.value): slot for slot in reversed(slots)}.values())
    slots.sort(key=lambda slot: (slot.inherited, slot.relation, slot.value))
    own = net.concepts[concept]
    facts = own.name, own.description, own.synonyms, own.references, own.severity
    return Frame(*facts, tuple(slots), conflicts(net, concept))


def conflicts(net: Net, concept: str) -> tuple[Conflict, ...]:
    """Return the slots that a concept inherits from two classes that disagree."""
    rivals = defaultdict(list)
    for origin, link in inherit(net, concept):
        if origin != concept:
            rivals[net.label(link)].append((origin, link))
    return tuple(
        Conflict(*(_slot(net, concept, at, link, link.relation.strength) for at, link in pair))
        for held in rivals.values()
        for pair in itertools.combinations(held, 2)
        if pair[0][0] != pair[1][0] and _disagree(net, pair[0][1], pair[1][1])
    )


def inherit(net: Net, concept: str, labels: Collection[str] = ()) -> list[tuple[str, Link]]:
    """Return a concept's own and inherited links, with their origins, less the overridden.

    `labels` keeps only the links of those names.
    """
    held = [(concept, link) for link in net.links(concept)]
    for origin in net.ancestors(concept):
        for link in net.links(origin):
            taxonomic = net.types[link.relation.type].family == "taxonomic"
            if link.other != concept and (link.forward or not taxonomic):
                held.append((origin, link))
    held = [(origin, link) for origin, link in held if not labels or net.label(link) in labels]

    by_label = defaultdict(list)
    for origin, link in held:
        by_label[net.label(link)].append((origin, link))
    return [
        (origin, link)
        for origin, link in held
        if origin == concept
        or not any(
            rival != origin
            and (other.other == link.other or _disagree(net, link, other))
            and origin in net.ancestors(rival)
            for rival, other in by_label[net.label(link)]
        )
    ]


def inherited(net: Net, concept: str, label: str) -> dict[str, float]:
    """Return what `Net.related` does, with the relations that the concept inherits."""
    links = (link for _, link in reversed(inherit(net, concept, [label])))
    return {link.other: link.relation.strength for link in links}


def _disagree(net: Net, first: Link, second: Link) -> bool:
    """Return whether two links of one name cannot both hold."""
    type_ = net.types[first.relation.type]
    if first.other == second.other:
        return type_.family != "taxonomic" and first.relation.strength != second.relation.strength
    one, other = sorted([first.other, second.other])
    return first.forward and (type_.single or (one, "excludes", other) in net.relations)


def _carried(net: Net, concept: str, held: list[tuple[str, Link]]) -> list[Slot]:
    """Return the slots of plausible inheritance, over relations such as `causes`, `part-of`."""
    best: dict[tuple[str, str], Slot] = {}
    settled = {link.relation.type for _, link in held if link.forward}
    queue = [(link, link.relation.strength) for _, link in held]
    strongest: dict[object, float] = {}
    onward_from = functools.cache(functools.partial(inherit, net))
    for carrier, strength in queue:
        type_ = net.types[carrier.relation.type]
        if not carrier.forward or not type_.carries or EVERYTHING in type_.carries:
            continue
        if strength <= strongest.get((carrier.other, type_.name), 0):
            continue
        strongest[carrier.other, type_.name] = strength
        for _, link in onward_from(carrier.other, (type_.name, *type_.carries)):
            onward, carried = strength * link.relation.strength, net.types[link.relation.type]
            if not link.forward or link.other == concept or onward < MIN_STRENGTH:
                continue
            if carried is type_:
                queue.append((link, onward))
            if carried.name not in type_.carries or (carried.single and carried.name in settled):
                continue
            settled.add(carried.name)
            if (key := (carried.name, link.other)) not in best or best[key].strength < onward:
                best[key] = _slot(net, concept, carrier.other, link, onward)
    return list(best.values())


def _slot(net: Net, concept: str, origin: str, link: Link, strength: float) -> Slot:
    value, source = net.name(link.other), link.relation.source
    return Slot(net.label(link), value, strength, net.name(origin), origin != concept, source)
