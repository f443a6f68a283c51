"""Markov equivalence classes of structures, and the KL divergence between networks."""

from dataclasses import dataclass

import numpy as np

from creek.bn_bridge.network import Network
from creek.bn_bridge.prior import Arc
from creek.core.errors import CreekError
from creek.core.results import Result


@dataclass(frozen=True)
class ClassArc(Result):
    """An arc. Unless it is `compelled`, a network with it reversed fits all data equally well."""

    parent: str
    child: str
    compelled: bool


@dataclass(frozen=True)
class EquivalenceClass(Result):
    """The structures that imply the same independences (a CPDAG)."""

    rows = "links"
    links: tuple[ClassArc, ...]

    def __str__(self) -> str:
        return "\n".join(
            f"{link.parent} {'->' if link.compelled else '--'} {link.child}" for link in self.links
        )

    def distance(self, other: "EquivalenceClass") -> int:
        """Return the structural Hamming distance: the pairs that the classes link differently."""
        return len({frozenset(arc) for arc in self._directions() ^ other._directions()})

    def _directions(self) -> set[Arc]:
        forward = {(link.parent, link.child) for link in self.links}
        return forward | {(link.child, link.parent) for link in self.links if not link.compelled}


@dataclass(frozen=True)
class FamilyDivergence(Result):
    """One table's part of a divergence, in nats."""

    variable: str
    divergence: float


@dataclass(frozen=True)
class Divergence(Result):
    """A KL divergence in nats, and its parts, the largest first."""

    rows = "families"
    total: float
    families: tuple[FamilyDivergence, ...]

    def __str__(self) -> str:
        parts = (f"{part.divergence:10.4f}  {part.variable}" for part in self.families)
        return "\n".join([f"{self.total:10.4f}  nats in all", *parts])


def equivalence_class(network: Network) -> EquivalenceClass:
    """Mark the arcs that point the same way in every equivalent structure (Chickering 1995)."""
    turn = {variable: place for place, variable in enumerate(network.order)}
    compelled: dict[int, set[int]] = {}
    for child in network.order:
        parents = compelled[child] = set(network.parents[child])
        if parents:
            last = max(parents, key=turn.__getitem__)
            if compelled[last] <= parents <= {last, *network.parents[last]}:
                compelled[child] = compelled[last]
    return EquivalenceClass(
        tuple(
            ClassArc(network.names[parent], network.names[child], parent in compelled[child])
            for child, parents in enumerate(network.parents)
            for parent in parents
        )
    )


def divergence(truth: Network, other: Network) -> Divergence:
    """Return KL(`truth` || `other`), exactly, for networks of the same variables and arcs."""
    if _outline(truth) != _outline(other):
        name = min(entry[0] for entry in _outline(truth) ^ _outline(other))
        raise CreekError(
            f'the two networks differ in the states or the parents of "{name}". '
            "Fit both on the same variables and arcs."
        )
    joints, _ = truth.expected_counts(np.ones((1, truth.offsets[-1])), np.ones(1))
    families = []
    for child, (name, joint) in enumerate(zip(truth.names, joints, strict=True)):
        twin = other.index(name)
        axes = [other.names[v] for v in (*other.parents[twin], twin)]
        wanted = [axes.index(truth.names[v]) for v in (*truth.parents[child], child)]
        seen = joint > 0
        with np.errstate(divide="ignore"):
            logs = np.log(truth.tables[child][seen] / other.tables[twin].transpose(wanted)[seen])
        families.append(FamilyDivergence(name, max(0.0, float(joint[seen] @ logs))))
    families.sort(key=lambda family: -family.divergence)
    return Divergence(sum(family.divergence for family in families), tuple(families))


def _outline(network: Network) -> set[tuple[str, tuple[str, ...], frozenset[str]]]:
    return {
        (variable.name, variable.states, frozenset(network.names[v] for v in parents))
        for variable, parents in zip(network.variables, network.parents, strict=True)
    }
