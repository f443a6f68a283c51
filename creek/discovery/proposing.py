"""What the proposals of every miner and network have in common."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from creek.core.errors import CreekError

if TYPE_CHECKING:  # The command line reads the defaults below for its help.
    from creek.semnet.model import Relation

EXAMPLES = 5
"""The number of cases that a proposal cites."""

VOCABULARY = 60
"""Proposals from narratives are quick to judge, so an expert reviews this many at a sitting."""


def attested(relation: Relation, source: Literal["network", "rule"], evidence: str) -> Relation:
    """Mark a relation as one that was learned, and not stated by the expert."""
    return relation.model_copy(update={"source": source, "evidence": evidence})


def strength_of(right: int, tried: int) -> float:
    """Return a rule's strength by Laplace's rule, so that counts never make a certainty.

    >>> strength_of(3, 3), strength_of(5_000, 5_000)
    (0.8, 0.999)
    """
    return min(max(round((right + 1) / (tried + 2), 3), 0.001), 0.999)


def check_most(most: int) -> None:
    """Refuse a negative number of proposals."""
    if most < 0:
        raise CreekError(f"cannot make {most} proposals. Ask for 0 or more.")
