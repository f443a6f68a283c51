"""How a score is shared among its parts. What the engineer states has to dominate."""

from typing import NamedTuple

DIAGNOSIS_WEIGHT = 0.25
INFERENCE_WEIGHT = 0.05
TEXT_WEIGHT = 0.4
RECOGNISED_WEIGHT = 0.1
"""Each against a weight of 1 for the stated findings, or for the words if none is stated."""

RARITY_WEIGHT = 0.2
"""What a finding's weight gains for each nat by which a match on it is rare."""

FULL_MATCH = 0.9
"""A case with every stated finding scores at least this, and any other case less."""


class Shares(NamedTuple):
    """The most that each part of a score can be."""

    stated: float
    recognised: float
    text: float
    diagnosis: float
    inferred: float


def finding_weight(surprise: float) -> float:
    """The weight of a finding whose match is this rare, in nats. One nat weighs 1."""
    return (1 + RARITY_WEIGHT * surprise) / (1 + RARITY_WEIGHT)


def shares_of(present: Shares, most: float = 1) -> tuple[Shares, Shares]:
    """For a partial match, and for a full one, which starts where the other can at most end.

    `present` is 1 for each part that a query has, and `most` is the highest possible score.

    >>> [round(shares.stated, 2) for shares in shares_of(Shares(1, 0, 0, 1, 0))]
    [0.72, 0.9]
    """
    text = present.text * (TEXT_WEIGHT if present.stated else 1)
    others = (
        present.recognised * (RECOGNISED_WEIGHT if present.stated or present.text else 1),
        text,
        present.diagnosis * DIAGNOSIS_WEIGHT * (1 + text),
        present.inferred * INFERENCE_WEIGHT,
    )
    weights = (present.stated, *others)
    ceiling = most * (FULL_MATCH if present.stated else 1)
    partial = Shares(*(ceiling * weight / max(sum(weights), 1) for weight in weights))
    rest = ((most - ceiling) * weight / (sum(others) or 1) for weight in others)
    return partial, Shares(ceiling if any(others) else most, *rest)
