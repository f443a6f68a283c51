"""Spreading activation from a concept to the values that cases record (Aamodt 2004)."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

from creek.bn_bridge.grounding import expert_arcs
from creek.bn_bridge.suggest import learned_relations
from creek.cases.model.attributes import Attribute, Schema
from creek.cases.model.snapshot import Snapshot
from creek.cases.networks.models import Models
from creek.core.lazy import remembering
from creek.semnet.net import Net
from creek.semnet.paths import Route, activate, independent, parallel_strength, surroundings


class Reach(NamedTuple):
    """The independent routes from one concept to another, and their combined strength."""

    strength: float
    routes: list[Route]


class Activation:
    """Finds the paths of a net that end in recorded values, once for each starting concept."""

    def __init__(self, net: Net, schema: Schema) -> None:
        self.net = net
        self.schema = schema
        self.reach = remembering(self._reach)

    def _reach(self, concept: str) -> dict[str, Reach]:
        """Return the values that a concept activates, by their concept ids."""
        routes = activate(self.net, concept, self._near_values) if self.net.links(concept) else {}
        reaches = ((other, self.combine(concept, other, routes[other])) for other in routes)
        return {other: reach for other, reach in reaches if reach}

    @cached_property
    def _near_values(self) -> list[set[str]]:
        return surroundings(self.net, self.schema.bindings)

    def combine(self, first: str, second: str, routes: list[Route]) -> Reach | None:
        """Combine the routes between two concepts; `None` if no route counts."""
        one, other = map(self.schema.bindings.get, (first, second))
        same_attribute = one and other and one.attribute is other.attribute
        if one and same_attribute and _is_exclusive(one.attribute):
            routes = [route for route in routes if self._likens(one.attribute, route)]
        routes = independent(routes)
        return Reach(parallel_strength(r.strength for r in routes), routes) if routes else None

    def _likens(self, attribute: Attribute, route: Route) -> bool:
        """Return whether a route makes two values of one attribute similar.

        Such values exclude each other, so only `similar-to` does, or a class that is narrower than
        the whole attribute.
        """
        types = [self.net.types[link.relation.type] for link in route.links]
        if all(type_.name == "similar-to" for type_ in types):
            return True
        if attribute.traits.is_ordered or any(type_.family != "taxonomic" for type_ in types):
            return False
        rising = [link.other for link in route.links if link.forward]
        if len(rising) in (0, len(route.links)):
            return True
        return not {*attribute.values.values()} <= {*self.net.descendants(rising[-1])}


def _is_exclusive(attribute: Attribute) -> bool:
    """Return whether a case has just one of the attribute's values."""
    return not (attribute.traits.is_many_valued or attribute.traits.is_free_text)


def net_in_use(snapshot: Snapshot, models: Models) -> Net:
    """Return the net that reasoning follows: the expert's, less the sources that are off.

    At the level `high`, the domain network's arcs are added to it as derived relations.
    """
    net, settings = snapshot.net, snapshot.settings
    if not (settings.uses("net") and settings.uses("rules")):
        unused = (
            key
            for key, relation in net.relations.items()
            if not settings.uses("rules" if relation.source == "rule" else "net")
        )
        net = net.changed(relations=dict.fromkeys(unused))
    if settings.level == "high" and settings.uses("network"):
        causal = expert_arcs(net, models.grounding)
        derived = learned_relations(models.domain, models.grounding, causal)
        net = net.changed(relations={r.key: r for r in derived if r.key not in net.relations})
    return net
