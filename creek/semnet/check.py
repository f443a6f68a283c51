"""Faults in a net: cycles, dangling and repeated names, conflicts, and names nearly alike."""

from __future__ import annotations

import graphlib
from collections import defaultdict
from collections.abc import Iterator

from creek.core import names, progress
from creek.core.faults import Fault
from creek.semnet.frames import conflicts
from creek.semnet.model import EVERYTHING
from creek.semnet.net import Net
from creek.semnet.typos import slips

MAX_HINTS = 25
"""So many faults are told the nearest names, which is slow in a large net."""

_CYCLE_SHOWN = 8
"""A message about a longer cycle leaves out its middle."""


def net_errors(net: Net) -> Iterator[Fault]:
    """Yield the faults that would make reasoning go wrong.

    >>> net = Net.of([("car", "subclass-of", "van", 1), ("van", "subclass-of", "car", 1)])
    >>> print(*net_errors(net))
    the taxonomy has a cycle: car subclass-of van subclass-of car. Remove one of these links.
    """
    yield from _repeated_names(net)
    yield from _unsound_types(net)
    dangling = list(_dangling(net))
    yield from dangling or _cycles(net)


def net_warnings(net: Net) -> Iterator[Fault]:
    """Yield the faults that an expert should look at, once no relation dangles."""
    if not any(_dangling(net)):
        yield from _conflicts(net)
        yield from _near_duplicates(net)


def _repeated_names(net: Net) -> Iterator[Fault]:
    owners: dict[str, str] = {}
    for id_, concept in net.concepts.items():
        for spelling in (concept.name, *concept.synonyms):
            if (owner := owners.setdefault(names.fold(spelling), id_)) != id_:
                both = names.quoted([net.name(owner), concept.name])
                message = f'"{spelling}" names both {both}. Take it from one, or merge the two.'
                yield Fault("repeated-name", message, _about=("concept", id_))


def _unsound_types(net: Net) -> Iterator[Fault]:
    owners: dict[str, str] = {}
    for name, type_ in net.types.items():
        for spelling in (name, type_.inverse):
            if (owner := owners.setdefault(names.fold(spelling), name)) != name:
                message = f'the relation type "{owner}" already uses "{spelling}". Rename one.'
                yield Fault("repeated-name", message, _about=("type", name))
        for carried in type_.carries:
            if carried != EVERYTHING and carried not in net.types:
                message = f"{name} carries: {names.unknown_name('relation', carried, net.types)}"
                yield Fault("dangling-name", message, _about=("type", name))


def _dangling(net: Net) -> Iterator[Fault]:
    for key in net.relations:
        subject, type_, object_ = key
        missing = [end for end in (subject, object_) if end not in net.concepts]
        if type_ not in net.types:
            missing.append(type_)
        if missing:
            message = f'"{" ".join(key)}" refers to {names.quoted(missing)}, which the net lacks.'
            yield Fault("dangling-name", f"{message} Remove it.", _about=("relation", *key))


def _parents(net: Net) -> dict[str, set[str]]:
    parents = defaultdict(set)
    for child, _, parent in net.taxonomy():
        parents[child].add(parent)
    return parents


def _cycles(net: Net) -> Iterator[Fault]:
    """Yield one cycle for each strongly connected component of the taxonomy."""
    try:
        graphlib.TopologicalSorter(_parents(net)).prepare()
    except graphlib.CycleError:
        import networkx as nx
    else:
        return
    graph = nx.DiGraph((s, o, {"type": type_}) for s, type_, o in sorted(net.taxonomy()))
    for knot in nx.strongly_connected_components(graph):
        if len(knot) == 1 and not graph.has_edge(min(knot), min(knot)):
            continue
        inside = nx.DiGraph((s, o) for s in sorted(knot) for o in graph[s] if o in knot)
        keys = [(s, graph[s][o]["type"], o) for s, o in nx.find_cycle(inside)]
        steps = [f"{type_} {net.name(parent)}" for _, type_, parent in keys]
        if len(steps) > _CYCLE_SHOWN:
            steps[_CYCLE_SHOWN - 1 : -1] = ["..."]
        path = " ".join([net.name(keys[0][0]), *steps])
        message = f"the taxonomy has a cycle: {path}. Remove one of these links."
        yield Fault("cycle", message, _about=("relation", *keys[0]))


def _conflicts(net: Net) -> Iterator[Fault]:
    """Yield each conflict where it arises, and not again at every concept below."""
    values = defaultdict(list)
    for subject, type_, object_ in net.relations:
        if net.types[type_].single:
            values[subject, type_].append(net.name(object_))
    for (concept, type_), found in values.items():
        if len(found) > 1:
            message = f"{net.name(concept)} is {type_} {names.quoted(sorted(found))}. Keep one."
            yield Fault("conflict", message, "warning", _about=("concept", concept))

    parents = _parents(net)
    tangled = [concept for concept, above in parents.items() if len(above) > 1]
    for concept in progress.track("checking inheritance", tangled):
        if here := conflicts(net, concept):
            above = (conflict for parent in parents[concept] for conflict in conflicts(net, parent))
            older = {frozenset((conflict.first, conflict.second)) for conflict in above}
            for conflict in here:
                if frozenset((conflict.first, conflict.second)) not in older:
                    name = net.name(concept)
                    message = f"{name} {conflict}. State the right one at {name}."
                    yield Fault("conflict", message, "warning", _about=("concept", concept))


def _near_duplicates(net: Net) -> Iterator[Fault]:
    """Yield the names that are a typo apart, unless the expert has linked their concepts."""
    ids = {spelling: c.id for c in net.concepts.values() for spelling in (c.name, *c.synonyms)}
    for first, second in slips(ids):
        if ids[first] != ids[second] and all(
            to.other != ids[first] for to in net.links(ids[second])
        ):
            message = (
                f'"{first}" and "{second}" are nearly the same name. '
                "Merge them; or link them, if they are two things."
            )
            yield Fault("near-duplicate", message, "warning", _about=("concept", ids[second]))
