"""What the expert's net advises for a diagnosis: how to confirm it, and how to put it right."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from creek.cases.diagnose.diagnoses import Diagnoses
from creek.core.results import Result
from creek.semnet.frames import inherited
from creek.semnet.net import Net


@dataclass(frozen=True)
class Advice(Result):
    """What a diagnosis is `tested-by` and `treated-by`, the strongest first."""

    checks: tuple[str, ...] = ()
    remedies: tuple[str, ...] = ()

    def __str__(self) -> str:
        parts = {"check": self.checks, "remedy": self.remedies}
        return ". ".join(f"{title}: {'; '.join(some)}" for title, some in parts.items() if some)


def advice(diagnoses: Diagnoses, wanted: Iterable[str]) -> dict[str, Advice]:
    """Return the advice for these diagnoses, in their order, where the net has any."""
    net, membership = diagnoses.snapshot.net, diagnoses.membership
    causes = dict(zip(membership.names, membership.causes, strict=True))
    found = {}
    for name in wanted:
        concepts = causes[name].concepts[::-1]
        own = Advice(_related(net, concepts, "tested-by"), _related(net, concepts, "treated-by"))
        if own.checks or own.remedies:
            found[name] = own
    return found


def _related(net: Net, concepts: Sequence[str], relation: str) -> tuple[str, ...]:
    """Return the names that the first of these concepts to have the relation is related to."""
    for concept in filter(net.links, concepts):
        if others := inherited(net, concept, relation):
            return tuple(map(net.name, sorted(others, key=lambda other: (-others[other], other))))
    return ()
