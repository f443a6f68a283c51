"""What the expert's net says of each diagnosis, as short texts that a query can resemble."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from creek.cases.model.snapshot import Snapshot
from creek.semnet.model import Concept
from creek.semnet.net import Net

OWN_CASES = 4.0
"""A diagnosis' own name and description count as this many cases with that text."""

_NEIGHBOURS = {
    "causes": 1.0,
    "indicated-by": 1.0,
    "caused-by": 0.5,
    "treated-by": 0.5,
    "subclass-of": 0.25,
}
"""By relation from a diagnosis, how many cases the text at its other end counts as, at most.

A report tells of signs more often than of causes or repairs, and a class fits many diagnoses.
"""

_FOLLOWED_FURTHER = ("causes", "subclass-of")
_LONGEST_CHAIN = 3

_SEPARATORS = re.compile(r"[-_/=]+|(?<=[a-z])(?=[A-Z])")


class Description(NamedTuple):
    """A concept in words, and how many cases of each diagnosis that text counts as."""

    text: str
    concept: str
    cases: dict[str, float]


def descriptions(snapshot: Snapshot) -> list[Description]:
    """Return the texts of the diagnoses, and of their signs, causes, repairs and classes."""
    diagnosis, net = snapshot.schema.diagnosis, snapshot.net
    if diagnosis is None:
        return []
    cases: defaultdict[str, dict[str, float]] = defaultdict(dict)
    labels = {concept: label for label, concept in diagnosis.values.items()}
    for concept, label in labels.items():
        neighbours = _neighbours(net, concept) if snapshot.settings.uses("net") else ()
        for other, weight in neighbours:
            cases[other][label] = max(weight, cases[other].get(label, 0))
        cases[concept][label] = OWN_CASES
    return [
        Description(text, concept, cases[concept])
        for concept in sorted(cases)
        for text in _texts(net.concepts[concept], labels.get(concept), snapshot)
    ]


def _neighbours(net: Net, diagnosis: str) -> Iterator[tuple[str, float]]:
    """Yield the concepts around a diagnosis. Strengths multiply along a chain of one relation."""
    for relation, weight in _NEIGHBOURS.items():
        reached = {diagnosis: weight}
        for _ in range(_LONGEST_CHAIN if relation in _FOLLOWED_FURTHER else 1):
            further: dict[str, float] = {}
            for concept, so_far in reached.items():
                for link in net.links(concept):
                    if link.relation.source == "expert" and net.label(link) == relation:
                        strength = so_far * link.relation.strength
                        further[link.other] = max(strength, further.get(link.other, 0))
            yield from (reached := further).items()


def _texts(concept: Concept, label: str | None, snapshot: Snapshot) -> list[str]:
    """Return a concept's name with its description, and each synonym by itself."""
    name = _SEPARATORS.sub(" ", label or concept.name)
    if not snapshot.settings.uses("net"):
        return [name]
    described = f"{name}. {concept.description}" if concept.description else name
    return [described, *(_SEPARATORS.sub(" ", synonym) for synonym in concept.synonyms)]
