"""Why two findings, concepts or attributes are alike: by the net's paths, and by the network."""

from __future__ import annotations

import itertools
from dataclasses import dataclass

import numpy as np

from creek.bn_bridge.active_trails import Trail, active_trails, joint
from creek.bn_bridge.network import Network
from creek.bn_bridge.similarity import markov_blanket
from creek.bn_bridge.suggest import chances
from creek.cases.networks.activation import Activation, Reach
from creek.cases.networks.models import Models
from creek.cases.retrieve.retriever import Retriever
from creek.core.arrays import Floats
from creek.core.results import Result
from creek.core.statistics import mutual_information
from creek.inspection.subjects import Subject, subject
from creek.semnet.net import Link
from creek.semnet.paths import Path, Route, activate

_TRAILS = 3
"""A reader follows no more than a few active trails."""

_SHIFTS = 4
"""So many agreements are listed, and so many differences."""

_NOTICEABLE = 0.05
"""The least change in a probability that is worth a mention."""


@dataclass(frozen=True)
class BeliefShift(Result):
    """The probability of a state before any finding, and given each of two values."""

    variable: str
    state: str
    prior: float
    given_first: float
    given_second: float


@dataclass(frozen=True)
class Comparison(Result):
    """Two values of one attribute, by how the rest of the network looks given each."""

    similarity: float
    expert: float | None
    """The entry in the expert's table, which overrides all else in matching."""
    agree: tuple[BeliefShift, ...]
    differ: tuple[BeliefShift, ...]


@dataclass(frozen=True)
class Dependence(Result):
    """What the first says about the second. The probabilities need two findings."""

    bits: float
    """Their mutual information."""
    trails: tuple[Trail, ...]
    prior: float | None = None
    """P(second)."""
    given: float | None = None
    """P(second | first)."""
    otherwise: float | None = None
    """P(second | not first)."""


@dataclass(frozen=True)
class Explanation(Result):
    """Why two things are alike: by the net's `paths`, of joint `strength`, and by the network."""

    rows = "paths"
    first: str
    second: str
    strength: float
    paths: tuple[Path, ...]
    cases: int
    """How many cases taught the network."""
    comparison: Comparison | None = None
    dependence: Dependence | None = None

    def __str__(self) -> str:
        lines = [f"{self.first} and {self.second}: {self.strength:.2f} by the net"]
        lines += [f"  {path.strength:.2f}  {path}" for path in self.paths]
        if self.comparison:
            lines.append(f"{self.comparison.similarity:.2f} alike by the network")
        if self.dependence:
            lines.append(f"{self.dependence.bits:.3f} bits in common by the network")
            lines += [f"  {trail}" for trail in self.dependence.trails]
        return "\n".join(lines)


def explain(retriever: Retriever, first: str, second: str) -> Explanation:
    """Explain why two things are alike. Each is a concept, an attribute or `ATTRIBUTE=VALUE`.

    >>> import creek
    >>> why = explain(creek.open("car").retriever, "battery-low", "dim-lights")
    >>> print(why.paths[0])
    battery-low causes dim-lights
    """
    activation, models = retriever.activation, retriever.models
    one, other = subject(retriever, first), subject(retriever, second)
    same = (one.concept or one.name) == (other.concept or other.name)
    strength, routes = Reach(1.0, []) if same else _reach(activation, one.concept, other.concept)
    paths = tuple(route.in_words(activation.net) for route in routes)
    head = one.name, other.name, float(strength), paths, len(models.table)
    if same or not (one.states and other.states and len(models.table)):
        return Explanation(*head)
    marked = [np.flatnonzero(holds) for side in (one, other) for holds in side.states.values()]
    if one.states.keys() == other.states.keys() and [*map(len, marked)] == [1, 1]:
        # They are two states of one variable, so they are compared and not correlated.
        [position], [[first_state], [second_state]] = one.states, marked
        return Explanation(
            *head, _comparison(models, position, int(first_state), int(second_state))
        )
    return Explanation(*head, dependence=_dependence(models.domain, one, other))


def strongest_path(retriever: Retriever, first: str, second: str) -> Path | None:
    """Return the net's best explanation from one concept to another, given by their ids."""
    routes = _reach(retriever.activation, first, second).routes if first != second else []
    return routes[0].in_words(retriever.activation.net) if routes else None


def _reach(activation: Activation, first: str, second: str) -> Reach:
    """Spread activation from both ends, since it is bounded, and return the stronger result."""
    there, back = (
        activation.combine(start, end, activate(activation.net, start).get(end, []))
        or Reach(0.0, [])
        for start, end in ((first, second), (second, first))
    )
    if there.strength >= back.strength:
        return there
    return Reach(back.strength, [_reversed(route, second) for route in back.routes])


def _reversed(route: Route, start: str) -> Route:
    starts = (start, *(link.other for link in route.links))
    links = [
        Link(at, not link.forward, link.relation)
        for at, link in zip(starts, route.links, strict=False)
    ]
    return Route(route.strength, tuple(reversed(links)))


def _comparison(models: Models, position: int, first: int, second: int) -> Comparison:
    """Compare two states of a variable by their effects on its Markov blanket and the diagnosis."""
    network, variable = models.domain, models.table.variables[position]
    agree: list[tuple[float, int, BeliefShift]] = []
    differ: list[tuple[float, int, BeliefShift]] = []
    watched = markov_blanket(network, position) | {position if models.root is None else models.root}
    for other in sorted(watched - {position}):
        prior = models.prior[models.span(other)]
        one, two = chances(joint(network, position, other))[0][[first, second]]
        shared, apart = np.minimum(one, two) - prior, abs(one - two)
        found, measure = (agree, shared) if shared.max() > apart.max() else (differ, apart)
        if measure[state := int(measure.argmax())] >= _NOTICEABLE:
            names = network.names[other], network.variables[other].states[state]
            numbers = (float(row[state]) for row in (prior, one, two))
            found.append((-measure[state], other, BeliefShift(*names, *numbers)))
    table = models.snapshot.schema[variable.column].similarities
    return Comparison(
        float(models.similarity(position)[first, second]),
        table.get(variable.states[first], {}).get(variable.states[second]),
        tuple(shift for *_, shift in sorted(agree)[:_SHIFTS]),
        tuple(shift for *_, shift in sorted(differ)[:_SHIFTS]),
    )


def _dependence(network: Network, one: Subject, other: Subject) -> Dependence:
    """Measure how two subjects depend on each other; a set, by its most informative member."""
    joints = {(a, b): joint(network, a, b) for a in one.states for b in other.states}
    a, b = max(joints, key=lambda ends: mutual_information(joints[ends]))
    trails = tuple(itertools.islice(active_trails(network, a, b), _TRAILS))
    if not (one.is_attribute or other.is_attribute):
        pairs = _two_by_two(network, one, other)
        given, otherwise = (float(chance[0, 0]) for chance in chances(pairs))
        return Dependence(
            mutual_information(pairs), trails, float(pairs[:, 0].sum()), given, otherwise
        )
    rows, columns = (
        np.diag(holds) if side.is_attribute else np.array([holds, ~holds])
        for side, holds in ((one, one.states[a]), (other, other.states[b]))
    )
    return Dependence(mutual_information(rows @ joints[a, b] @ columns.T), trails)


def _two_by_two(network: Network, one: Subject, other: Subject) -> Floats:
    """Return the joint distribution of two findings. Index 0 is that one holds, and 1 that not."""
    absent = np.ones((2, network.offsets[-1]))
    for row, side in zip(absent, (one, other), strict=True):
        for position, holds in side.states.items():
            row[network.offsets[position] : network.offsets[position + 1]] = ~holds
    not_one, not_other, neither = np.exp(network.infer(np.array([*absent, absent.prod(axis=0)]))[1])
    both = 1 - not_one - not_other + neither
    return np.array([[both, not_other - neither], [not_one - neither, neither]]).clip(0, 1)
