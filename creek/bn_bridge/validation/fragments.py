"""Cutting a net into causal fragments, each small enough to test against the cases."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import networkx as nx

from creek.bn_bridge.validation.claims import Study

MAX_OUTPUTS = 64
"""A fragment takes in effects while they have at most this many combinations."""


class Output(NamedTuple):
    """A recorded variable that a fragment has to predict, as far as `concepts` tell it apart."""

    variable: int
    concepts: tuple[str, ...]
    size: int
    causes: dict[tuple[str, str], float]
    """The strength of each link into it, by cause and effect. Other hidden concepts are skipped."""


class Fragment(NamedTuple):
    """Linked hidden concepts or one recorded concept, with their causes and their effects."""

    centre: tuple[str, ...]
    causes: dict[tuple[str, str], float]
    """The links into the centre."""
    outputs: tuple[Output, ...]


def fragments(study: Study) -> Iterator[Fragment]:
    """Yield a fragment for each group of hidden concepts, and for each recorded cause."""
    links, recorded = _links(study), study.recorded
    flow = nx.empty_graph(len(study.table.variables), nx.DiGraph)
    flow.add_edges_from(
        (recorded[claim.source].variable, recorded[claim.target].variable)
        for claim in study.claims
        if claim.causal
    )
    groups = nx.weakly_connected_components(links.subgraph(study.hidden))
    centres = sorted(tuple(sorted(group)) for group in groups)
    fans = {
        centre: {
            recorded[effect].variable for c in centre for effect in links[c] if effect in recorded
        }
        for centre in centres + [(concept,) for concept in sorted(links) if concept in recorded]
    }
    for centre, fan in fans.items():
        into = {(a, b): strength for a, b, strength in links.in_edges(centre, data="weight")}
        if centre not in centres:
            into = {link: strength for link, strength in into.items() if link[0] in recorded}
        # With one effect and no cause, a recorded concept has only its arc to be judged by.
        if centre in centres or (fan and len(fan) + len(into) > 1):
            others = [fans[other] for other in centres if other != centre]
            yield Fragment(centre, into, _outputs(study, links, flow, centre, fan, others))


def _links(study: Study) -> nx.DiGraph:
    """Return the causal graph, with member-to-class links wherever either end is hidden."""
    net, hidden, links = study.net, set(study.hidden), nx.DiGraph()
    links.add_nodes_from(study.hidden)
    for concept in (*study.hidden, *sorted(study.recorded)):
        for link in net.links(concept):
            if link.forward and study.family(link) == "causal":
                links.add_edge(concept, link.other, weight=link.relation.strength)
        classes = list(net.ancestors(concept))
        implied = [above for above in classes if above in hidden]
        if concept in hidden:
            implied += [above for above in classes if above in study.recorded][:1]
        links.add_edges_from(((concept, above) for above in implied), weight=1.0)
    return links


def _outputs(
    study: Study,
    links: nx.DiGraph,
    flow: nx.DiGraph,
    centre: tuple[str, ...],
    fan: set[int],
    other_fans: list[set[int]],
) -> tuple[Output, ...]:
    """Choose the effects that a true net would leave independent given their causes.

    That rules out one whose other causes follow from an earlier effect, and one that shares a
    hidden cause outside the fragment with anything inside it.
    """
    recorded = study.recorded
    linked, claims = defaultdict(list), defaultdict(list)
    for concept in sorted(recorded.keys() & links):
        linked[recorded[concept].variable].append(concept)
    for claim in study.claims:
        if claim.causal:
            claims[recorded[claim.target].variable].append(claim)
    sources = {
        recorded[c].variable
        for c in (*centre, *(a for a, _ in links.in_edges(centre)))
        if c in recorded
    }
    outputs: dict[int, Output] = {}
    for variable in sorted(fan - sources, key=lambda v: (len(nx.ancestors(flow, v)), v)):
        concepts = linked[variable]
        whole = any(recorded[concept].whole for concept in concepts)
        states = int(study.table.sizes[variable])
        size = states if whole else min(len(concepts) + 1, states)
        given = {*flow.pred[variable], *sources} - outputs.keys()
        upstream = given.union(*(nx.ancestors(flow, other) for other in given))
        width = size * math.prod(output.size for output in outputs.values())
        in_cycle = any(nx.has_path(flow, variable, earlier) for earlier in outputs)
        if outputs and (in_cycle or not upstream.isdisjoint(outputs) or width > MAX_OUTPUTS):
            continue
        predicted = {*outputs, variable}
        involved = predicted.union(sources, *(flow.pred[v] for v in predicted))
        if any(other & predicted and len(other & involved) > 1 for other in other_fans):
            continue
        causes = {(a, b): s for a, b, s in links.in_edges(concepts, data="weight") if a in centre}
        for claim in claims[variable]:
            routes = [r for r in claim.routes if all(step.other not in centre for step in r.links)]
            if routes:
                causes[claim.source, claim.target] = claim._replace(routes=routes).strength
        outputs[variable] = Output(variable, tuple(concepts), size, causes)
    return tuple(outputs.values())
