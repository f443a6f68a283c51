"""Why two findings, concepts or attributes are alike: by the net's paths, and by the network."""

from __future__ import annotations

import itertools
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from creek.bn_bridge.junction import Floats
from creek.bn_bridge.network import Network
from creek.bn_bridge.similarity import markov_blanket
from creek.bn_bridge.suggest import chances
from creek.bn_bridge.trails import Trail, active_trails, joint, mutual_information
from creek.cases.likeness import Likeness, Reach
from creek.cases.models import Models
from creek.cases.query import finding_of
from creek.cases.retrieve import Retriever
from creek.cases.values import read_cell
from creek.errors import CreekError
from creek.results import Result
from creek.semnet.net import Link
from creek.semnet.paths import Path, Route, activate
from creek.warehouse.column import ORDERED

_TRAILS, _SHIFTS = 3, 4
_NOTICEABLE = 0.05
"""The least change in a probability that is worth a mention."""


@dataclass(frozen=True)
class Shift(Result):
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
    agree: tuple[Shift, ...]
    differ: tuple[Shift, ...]


@dataclass(frozen=True)
class Dependence(Result):
    """What the first says about the second. The probabilities need two findings."""

    bits: float
    """Their mutual information."""
    trails: tuple[Trail, ...]
    prior: float | None = None
    given: float | None = None
    otherwise: float | None = None
    """P(second), P(second | first) and P(second | not first)."""


@dataclass(frozen=True)
class Explanation(Result):
    """`strength` is that of the net's `paths` together. The network speaks in the other fields."""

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


class _Side(NamedTuple):
    """A thing to explain. It holds if any of the variables is in one of the states marked."""

    name: str
    concept: str
    states: dict[int, NDArray[np.bool_]]
    is_attribute: bool = False


def explain(retriever: Retriever, first: str, second: str) -> Explanation:
    """Each is a concept, an attribute, or `ATTRIBUTE=VALUE`.

    >>> import creek
    >>> why = explain(creek.open("car").retriever, "battery-low", "dim-lights")
    >>> print(why.paths[0])
    battery-low causes dim-lights
    """
    likeness, models = retriever.likeness, retriever.models
    one, other = _side(retriever, first), _side(retriever, second)
    same = (one.concept or one.name) == (other.concept or other.name)
    strength, routes = Reach(1.0, []) if same else _reach(likeness, one.concept, other.concept)
    paths = tuple(route.in_words(likeness.net) for route in routes)
    head = one.name, other.name, float(strength), paths, len(models.table)
    if same or not (one.states and other.states and len(models.table)):
        return Explanation(*head)
    marked = [np.flatnonzero(holds) for side in (one, other) for holds in side.states.values()]
    if one.states.keys() == other.states.keys() and [*map(len, marked)] == [1, 1]:
        [position] = one.states
        return Explanation(*head, _comparison(models, position, marked[0][0], marked[1][0]))
    return Explanation(*head, dependence=_dependence(models.domain, one, other))


def _side(retriever: Retriever, spelling: str) -> _Side:
    snapshot, models = retriever.snapshot, retriever.models
    variables = models.table.variables
    if attribute := snapshot.get_attribute(spelling):
        positions = models.positions.get(attribute.id, ())
        every = {p: np.ones(len(variables[p].states), np.bool_) for p in positions}
        return _Side(attribute.name, attribute.id, every, is_attribute=True)
    name, _, value = spelling.partition("=")
    attribute = None if snapshot.net.get(spelling) else snapshot.get_attribute(name)
    if attribute and attribute.kind in ORDERED and not snapshot.label(attribute, value):
        if (cell := read_cell(snapshot, attribute, value)) is None:
            raise CreekError(f'"{spelling}" has no value. Give one, or {attribute.name} alone.')
        finding = finding_of(snapshot, attribute, cell)
        return _Side(str(finding), finding.concept, dict(models.states_holding(finding)))
    concept = snapshot.concept(spelling)
    states: dict[int, NDArray[np.bool_]] = {}
    for member in (concept, *snapshot.net.descendants(concept)):
        if (observed := models.grounding.get(member)) and observed.states:
            position = models.domain.index(observed.variable)
            holds = np.isin(variables[position].states, observed.states)
            states[position] = holds | states.get(position, False)
    return _Side(snapshot.net.name(concept), concept, states)


def _reach(likeness: Likeness, first: str, second: str) -> Reach:
    """The search is bounded, so it runs from both ends, and the answer is the same either way."""
    there, back = (
        likeness.joined(start, end, activate(likeness.net, start).get(end, [])) or Reach(0.0, [])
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
    network, variable = models.domain, models.table.variables[position]
    agree: list[tuple[float, int, Shift]] = []
    differ: list[tuple[float, int, Shift]] = []
    watched = markov_blanket(network, position) | {position if models.root is None else models.root}
    for other in sorted(watched - {position}):
        prior = models.prior[models.span(other)]
        one, two = chances(joint(network, position, other))[0][[first, second]]
        shared, apart = np.minimum(one, two) - prior, abs(one - two)
        found, measure = (agree, shared) if shared.max() > apart.max() else (differ, apart)
        if measure[state := int(measure.argmax())] >= _NOTICEABLE:
            names = network.names[other], network.variables[other].states[state]
            numbers = (float(row[state]) for row in (prior, one, two))
            found.append((-measure[state], other, Shift(*names, *numbers)))
    table = models.snapshot.schema[variable.column].similarities
    return Comparison(
        float(models.similarity(position)[first, second]),
        table.get(variable.states[first], {}).get(variable.states[second]),
        tuple(shift for *_, shift in sorted(agree)[:_SHIFTS]),
        tuple(shift for *_, shift in sorted(differ)[:_SHIFTS]),
    )


def _dependence(network: Network, one: _Side, other: _Side) -> Dependence:
    """A set has a variable for each member: the pair with most in common stands for it."""
    joints = {(a, b): joint(network, a, b) for a in one.states for b in other.states}
    a, b = max(joints, key=lambda ends: mutual_information(joints[ends]))
    trails = tuple(itertools.islice(active_trails(network, a, b), _TRAILS))
    if not (one.is_attribute or other.is_attribute):
        pairs = _four_fold(network, one, other)
        given, otherwise = (float(chance[0, 0]) for chance in chances(pairs))
        return Dependence(
            mutual_information(pairs), trails, float(pairs[:, 0].sum()), given, otherwise
        )
    rows, columns = (
        np.diag(holds) if side.is_attribute else np.array([holds, ~holds])
        for side, holds in ((one, one.states[a]), (other, other.states[b]))
    )
    return Dependence(mutual_information(rows @ joints[a, b] @ columns.T), trails)


def _four_fold(network: Network, one: _Side, other: _Side) -> Floats:
    """The joint distribution of two findings: holds, and then does not."""
    absent = np.ones((2, network.offsets[-1]))
    for row, side in zip(absent, (one, other), strict=True):
        for position, holds in side.states.items():
            row[network.offsets[position] : network.offsets[position + 1]] = ~holds
    not_one, not_other, neither = np.exp(network.infer(np.array([*absent, absent.prod(axis=0)]))[1])
    both = 1 - not_one - not_other + neither
    return np.array([[both, not_other - neither], [not_one - neither, neither]]).clip(0, 1)
