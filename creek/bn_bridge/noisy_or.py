"""From a net to a network, with no data: causal strengths become noisy-OR tables with a leak."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import networkx as nx
import numpy as np

from creek.bn_bridge.graph import cells, triangulate
from creek.bn_bridge.grounding import effects
from creek.bn_bridge.network import Network
from creek.bn_bridge.structure import MAX_TREE_CELLS
from creek.core import names
from creek.core.arrays import Floats
from creek.core.errors import CreekError
from creek.core.messages import Operation, Phrase
from creek.semnet.net import Net, numbered
from creek.warehouse.coded import ABSENT, PRESENT, Variable

LEAK = 0.01
"""The chance of an effect when none of its causes brings it about."""

ROOT_CHANCE = 0.1
"""The chance of a concept that nothing causes."""

_TABLE_CELLS = 256, 2_048
"""Past this size, a table's causes so far are summed up in a helper variable."""


class Place(NamedTuple):
    """Where a concept is in a network: a variable, and the states in which it holds."""

    variable: int
    holds: tuple[bool, ...]


@dataclass(frozen=True, eq=False)
class CompiledNet:
    """A net as a network. Its first variables are `shown`; the rest only keep tables small."""

    network: Network
    shown: tuple[str, ...]
    places: Mapping[str, Place]
    """By concept id."""
    notes: tuple[str, ...]
    """Each relation that was left out to break a cycle."""


class _Cause(NamedTuple):
    source: str
    effect: str
    strength: float
    verb: str = "causes"
    unless: tuple[str, ...] = ()
    """The members of `source` that state a strength of their own."""


class _Family(NamedTuple):
    parents: tuple[int, ...]
    table: Floats


def compile_net(
    net: Net,
    attributes: Mapping[str, Collection[str]] = {},
    concepts: Collection[str] | None = None,
    leak: float = LEAK,
) -> CompiledNet:
    """Compile a net's causal relations, or only `concepts` and the chains between them.

    `attributes` gives, by name, the concepts that exclude each other: they become the states of
    one variable. Any other concept is a variable that is `no` or `yes`.

    >>> net = Net.of([("rust", "causes", "leak", 0.5), ("dent", "causes", "leak", 0.8)])
    >>> network = compile_net(net, leak=0).network
    >>> round(network.posteriors({"rust": "yes", "dent": "yes"})["leak"]["yes"], 6)
    0.9
    """
    if not 0 <= leak < 1:
        raise CreekError(f"the leak is {leak}. Give a probability below 1.")
    owners = {value: name for name, values in attributes.items() for value in values}
    strengths = _strengths(net)
    wanted = {end for ends in strengths for end in ends}
    if concepts is None:
        wanted |= {m for concept in wanted for m in net.descendants(concept) if m in owners}
    else:
        wanted = (wanted & _between(net, strengths, concepts)) | {*concepts}
    if not wanted:
        raise CreekError(
            "the net has no causal relations.", Phrase("Add some with {}.", Operation("edit.link"))
        )
    strengths = {ends: strength for ends, strength in strengths.items() if wanted >= {*ends}}
    variables, places = _variables(net, attributes, owners, wanted, {e for _, e in strengths})
    into, notes = _acyclic(net, list(_causes(net, strengths, places)), places)
    cheapest: tuple[int, Network] | None = None
    for arranged, limit in itertools.product(_arrangements(into, places), _TABLE_CELLS):
        with_helpers, families = list(variables), [_Family((), _root_table(v)) for v in variables]
        for child, causes in sorted(arranged.items()):
            families[child] = _family(child, causes, places, leak, limit, with_helpers, families)
        network = Network(tuple(with_helpers), *map(tuple, zip(*families, strict=True)))
        cost = cells(network.sizes, triangulate(network.sizes, network.parents))
        if cheapest is None or cost < cheapest[0]:
            cheapest = cost, network
        if cost <= MAX_TREE_CELLS:
            break
    assert cheapest
    return CompiledNet(cheapest[1], tuple(variable.name for variable in variables), places, notes)


def firing(pushes: Floats) -> Floats:
    """Return the distribution of one cause's effect: each state's strength, then "none".

    The states exclude each other, so strengths that add up to more than 1 are scaled down.
    """
    total = pushes.sum(axis=-1, keepdims=True)
    return np.concatenate([pushes / np.maximum(total, 1), np.maximum(1 - total, 0)], axis=-1)


def either(first: Floats, second: Floats) -> Floats:
    """Combine two `firing`s by noisy-OR. Where their states differ, each wins half the time.

    >>> either(firing(np.array([0.5])), firing(np.array([0.8]))).round(6).tolist()
    [0.9, 0.1]
    """
    quiet, other_quiet = first[..., -1:], second[..., -1:]
    states = (first[..., :-1] * (1 + other_quiet) + second[..., :-1] * (1 + quiet)) / 2
    return np.concatenate([states, quiet * other_quiet], axis=-1)


def _strengths(net: Net) -> dict[tuple[str, str], float]:
    """Return the strengths by cause and effect. `causes` overrides a reverse `indicates`."""
    return {
        (concept, effect): net.related(concept, "causes").get(effect, strength)
        for concept in sorted(net.concepts)
        for effect, strength in effects(net, concept)
    }


def _between(net: Net, links: Collection[tuple[str, str]], ends: Collection[str]) -> set[str]:
    """Return what lies on a chain from one of `ends` to another."""
    graph = nx.DiGraph(list(links))
    graph.add_nodes_from(ends)
    graph.add_edges_from(
        [(concept, above) for concept in graph for above in net.ancestors(concept)]
    )
    after = set[str]().union(*(nx.descendants(graph, end) for end in ends))
    return after & set[str]().union(*(nx.ancestors(graph, end) for end in ends))


def _variables(
    net: Net,
    attributes: Mapping[str, Collection[str]],
    owners: Mapping[str, str],
    wanted: set[str],
    caused: set[str],
) -> tuple[list[Variable], dict[str, Place]]:
    """Return the variables, and the place of each concept among them.

    A class of one attribute's values is some of its states, and has no variable of its own.
    """
    homes, kinds = {}, {}
    for concept in sorted({*wanted, *owners}):
        kinds[concept] = {m for m in (concept, *net.descendants(concept)) if m in owners}
        found = {owners[concept]} if concept in owners else {owners[m] for m in kinds[concept]}
        if len(found) == 1:
            homes[concept] = found.pop()
    variables, places = list[Variable](), {}
    for name in sorted({homes[concept] for concept in wanted if concept in homes}):
        values = sorted(attributes[name], key=net.name)
        states = [net.name(value).removeprefix(f"{name}=") for value in values]
        # Some state has to stand for nothing having happened.
        if len(values) == 1 or {*values} <= {m for effect in caused for m in kinds[effect]}:
            states.append(next(state for state in numbered("other") if state not in states))
            values.append("")
        for concept in (concept for concept, home in homes.items() if home == name):
            places[concept] = Place(len(variables), tuple(v in kinds[concept] for v in values))
        variables.append(Variable(name, tuple(states)))
    for concept in sorted(wanted - homes.keys()):
        places[concept] = Place(len(variables), (False, True))
        variables.append(Variable(_free(net.name(concept), variables), (ABSENT, PRESENT)))
    return variables, places


def _free(name: str, variables: list[Variable]) -> str:
    taken = {names.fold(variable.name) for variable in variables}
    return next(other for other in numbered(name) if names.fold(other) not in taken)


def _causes(
    net: Net, strengths: Mapping[tuple[str, str], float], places: Mapping[str, Place]
) -> Iterator[_Cause]:
    """Yield the causal links, and a link from each member to its class.

    A member makes its class hold, and that is how it inherits the class's effects.
    """
    for member, place in places.items():
        classes = [above for above in net.ancestors(member) if above in places]
        farther = {above for nearer in classes for above in net.ancestors(nearer)}
        for above in classes:
            if above not in farther and places[above].variable != place.variable:
                yield _Cause(member, above, 1.0, "is a")
    for (source, effect), strength in sorted(strengths.items(), key=lambda item: -item[1]):
        unless = tuple(m for m in net.descendants(source) if (m, effect) in strengths)
        yield _Cause(source, effect, strength, unless=unless)


def _acyclic(
    net: Net, causes: list[_Cause], places: Mapping[str, Place]
) -> tuple[dict[int, list[_Cause]], tuple[str, ...]]:
    """Return each variable's causes, less those that close a cycle, and a note on each."""
    graph, into, notes = nx.DiGraph(), defaultdict(list), []
    graph.add_nodes_from(place.variable for place in places.values())
    for cause in causes:
        child = places[cause.effect].variable
        parents = [places[concept].variable for concept in (cause.source, *cause.unless)]
        if any(nx.has_path(graph, child, parent) for parent in parents):
            why = "joins values of one attribute" if child == parents[0] else "closes a cycle"
            statement = f"{net.name(cause.source)} {cause.verb} {net.name(cause.effect)}"
            notes.append(f'left out "{statement}" ({cause.strength:g}), which {why}')
        else:
            graph.add_edges_from((parent, child) for parent in parents)
            into[child].append(cause)
    return into, tuple(notes)


def _arrangements(
    into: Mapping[int, list[_Cause]], places: Mapping[str, Place]
) -> Iterator[dict[int, list[_Cause]]]:
    """Yield orders for each variable's causes: the weakest first, or related ones together.

    The cost of exact inference varies tenfold with the order, and no one rule always wins.
    """
    yield {child: causes[::-1] for child, causes in into.items()}
    graph = nx.DiGraph()
    graph.add_edges_from((places[c.source].variable, v) for v, some in into.items() for c in some)
    for walk in (nx.dfs_preorder_nodes, nx.utils.cuthill_mckee_ordering):
        arranged = {}
        for child, causes in into.items():
            kin = graph.subgraph(nx.ancestors(graph, child)).to_undirected()
            turn = {variable: place for place, variable in enumerate(walk(kin))}
            arranged[child] = sorted(causes, key=lambda c: turn[places[c.source].variable])
        yield arranged


def _root_table(variable: Variable) -> Floats:
    if variable.states == (ABSENT, PRESENT):
        return np.array([1 - ROOT_CHANCE, ROOT_CHANCE])
    return np.full(len(variable.states), 1 / len(variable.states))


def _family(
    child: int,
    causes: list[_Cause],
    places: Mapping[str, Place],
    leak: float,
    limit: int,
    variables: list[Variable],
    families: list[_Family],
) -> _Family:
    """Build a child's noisy-OR table, divorcing its parents once it passes `limit` cells.

    The helper variables that this takes are appended to `variables` and `families`.
    """
    caused = np.any([places[cause.effect].holds for cause in causes], axis=0)
    by_source = defaultdict(list)
    for cause in causes:
        by_source[places[cause.source].variable].append(cause)
    parents, fired = list[int](), firing(np.zeros(caused.sum()))
    for group in by_source.values():
        scope = {places[c].variable for cause in group for c in (cause.source, *cause.unless)}
        if fired.size > limit and len(parents) > 1:
            states = (*np.array(variables[child].states)[caused].tolist(), "(no cause)")
            families.append(_Family(tuple(parents), fired))
            variables.append(
                Variable(_free(f"causes of {variables[child].name}", variables), states)
            )
            parents, fired = [len(variables) - 1], np.eye(len(states))
        for parent in sorted(scope - {*parents}):
            parents.append(parent)
            fired = np.repeat(fired[..., None, :], len(variables[parent].states), axis=-2)
        codes: dict[int, np.ndarray]
        codes = dict(zip(parents, np.indices(fired.shape[:-1], sparse=True), strict=True))
        fired = either(fired, firing(_pushes(group, places, codes)[..., caused]))
    leaks = np.where(caused, min(leak, 1 / len(caused)), 0.0)
    spare = caused if caused.all() else ~caused
    leaks[spare] += (1 - leaks.sum()) / spare.sum()
    return _Family(tuple(parents), fired @ np.vstack([np.eye(len(caused))[caused], leaks]))


def _pushes(
    causes: list[_Cause], places: Mapping[str, Place], codes: Mapping[int, np.ndarray]
) -> Floats:
    """Return each state's strength by the parents' states. A class's members share one."""
    quiet = np.ones(1)
    for cause in causes:
        active, *overriding = (
            np.array(places[concept].holds)[codes[places[concept].variable]]
            for concept in (cause.source, *cause.unless)
        )
        for member in overriding:
            active = active & ~member
        shares = np.array(places[cause.effect].holds) / sum(places[cause.effect].holds)
        quiet = quiet * (1 - cause.strength * active[..., None] * shares)
    return 1 - quiet
