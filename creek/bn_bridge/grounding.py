"""Where the net touches the data: which concepts a table records, and the arcs that implies."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from creek.semnet.net import Net
from creek.semnet.paths import MIN_STRENGTH
from creek.warehouse.coded import Variable


class Observed(NamedTuple):
    """A concept holds when `variable` is in one of `states`. With none, it is the variable."""

    variable: str
    states: tuple[str, ...] = ()


Grounding = Mapping[str, Observed]
"""By concept id. A concept that is not listed is hidden."""


def state_concepts(grounding: Grounding, variables: Iterable[Variable]) -> list[list[str]]:
    """Return the concept of each state of each variable; empty where there is none."""
    concepts = {(o.variable, *o.states): concept for concept, o in grounding.items()}
    return [[concepts.get((v.name, state), "") for state in v.states] for v in variables]


def effects(net: Net, concept: str) -> Iterator[tuple[str, float]]:
    """Yield a concept's asserted effects, with their strengths. Mined rules are left out."""
    for _, family, forward, _, links in net.fans(concept):
        if family == ("causal" if forward else "evidential"):
            for strength, other, link in links:
                if link.relation.source != "rule":
                    yield other, strength


def expert_arcs(net: Net, grounding: Grounding) -> dict[tuple[str, str], float]:
    """Return the arcs between variables that the net implies, each by its strongest chain.

    >>> net = Net.of([("wet", "causes", "rust", 0.5), ("rust", "causes", "leak", 0.8)])
    >>> expert_arcs(net, {"wet": Observed("soil", ("wet",)), "leak": Observed("release")})
    {('soil', 'release'): 0.4}
    """
    owners = _owners(net, grounding)
    arcs: dict[tuple[str, str], float] = defaultdict(float)
    for start, parent in owners.items():
        reached, queue = {start: 1.0}, [start]
        for concept in queue:
            for effect, strength in effects(net, concept):
                strength *= reached[concept]
                if effect in owners:
                    arcs[parent, owners[effect]] = max(arcs[parent, owners[effect]], strength)
                elif strength >= MIN_STRENGTH and strength > reached.get(effect, 0):
                    reached[effect] = strength
                    queue.append(effect)
    for concept, observed in grounding.items():
        for other, forward, relation in net.links(concept):
            if forward and other in grounding and net.types[relation.type].family == "taxonomic":
                arc = observed.variable, grounding[other].variable
                arcs[arc] = max(arcs[arc], relation.strength)
    return {arc: strength for arc, strength in sorted(arcs.items()) if arc[0] != arc[1]}


def _owners(net: Net, grounding: Grounding) -> dict[str, str]:
    """Map each concept to the one variable whose value, class of values or subclass it is."""
    variables = defaultdict(set)
    for concept, observed in grounding.items():
        if net.links(concept):
            for relative in (*net.ancestors(concept), *net.descendants(concept)):
                variables[relative].add(observed.variable)
    owners = {concept: found.pop() for concept, found in variables.items() if len(found) == 1}
    return owners | {c: observed.variable for c, observed in grounding.items() if net.links(c)}
