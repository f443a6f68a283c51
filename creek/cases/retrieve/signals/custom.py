"""The user's own signals, and their own similarities for attributes."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from creek.cases.model.snapshot import Snapshot
from creek.cases.query.findings import Query
from creek.cases.retrieve.local_similarity import SimilarityFunction
from creek.cases.retrieve.signals.base import Part, Tabulated
from creek.core.arrays import Floats
from creek.core.errors import CreekError

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class CustomSignal:
    """A term of your own in each case's score.

    Args:
        name: What the reasons call it.
        score: `score(cases, findings, text)` returns a number from 0 to 1 for each row of the
            DataFrame `cases`. `findings` is the query as a dict, and `text` its words.
        weight: Its weight, where all that the query says weighs about 1.

    >>> import creek
    >>> fuel = CustomSignal("fuel", lambda cases, *_: cases["has-diagnosis"].str.contains("gas"))
    >>> creek.open("car").ask(["engine-does-not-fire"], signals=[fuel]).matches[0].diagnosis
    'water-in-gas-tank'
    """

    name: str
    score: Callable[[pd.DataFrame, dict[str, Any], str], ArrayLike]
    weight: float = 0.25

    def __post_init__(self) -> None:
        if not callable(self.score):
            raise CreekError(f"the signal {self.name} needs a function of (cases, findings, text).")
        if not (isinstance(self.weight, Real) and 0 <= self.weight < math.inf):
            raise CreekError(f"the weight of {self.name} must be 0 or more, not {self.weight!r}.")


@dataclass(frozen=True)
class Customisation:
    """All that a user has added to the score."""

    similarities: Mapping[str, SimilarityFunction] = field(default_factory=dict)
    """By attribute id."""
    signals: tuple[CustomSignal, ...] = ()
    records: Snapshot | None = None
    """Where signals read the cases, if the searched snapshot is a fold that lacks their details."""

    @classmethod
    def of(
        cls,
        snapshot: Snapshot,
        similarities: Mapping[str, SimilarityFunction] | None,
        signals: Sequence[CustomSignal],
    ) -> Customisation:
        """Check what the user passed, whose `similarities` are by attribute name."""
        by_id = {}
        for name, function in (similarities or {}).items():
            attribute = snapshot.attribute(name)
            if not attribute.is_matched or attribute.kind not in ("symbol", "number", "date"):
                raise CreekError(
                    f"{attribute.name} is not a finding with one symbol, number or date, so it "
                    "takes no similarity. Write a CustomSignal for it."
                )
            if not callable(function):
                raise CreekError(
                    f"the similarity of {name} must be a function of (stated, stored)."
                )
            by_id[attribute.id] = function
        if not (isinstance(signals, Sequence) and all(type(s) is CustomSignal for s in signals)):
            raise CreekError("signals must be a list of creek.CustomSignal(name, score, weight).")
        return cls(by_id, tuple(signals))

    def __bool__(self) -> bool:
        return bool(self.similarities or self.signals)


@dataclass(frozen=True, eq=False)
class UserSignal(Tabulated):
    """A `CustomSignal`, evaluated for a batch of queries."""

    name: str

    @classmethod
    def of(
        cls, custom: CustomSignal, snapshot: Snapshot, cases: pd.DataFrame, queries: Sequence[Query]
    ) -> UserSignal:
        """Call the user's function for each query, and check what it returns."""
        scores = np.array(
            [user_scores(custom.name, custom.score, snapshot, cases, q) for q in queries]
        )
        if scores.min(initial=0) < 0 or scores.max(initial=0) > 1:
            raise CreekError(f"the signal {custom.name} must give numbers from 0 to 1.")
        return cls(scores, custom.name)

    def explain(self, row: int, weight: float) -> Iterator[Part]:
        score = self.scores.item(0, row)
        yield Part(self.name, weight * score, "custom", f"your signal gives {score:.0%}")


def user_scores(
    name: str,
    score: Callable[[pd.DataFrame, dict[str, Any], str], ArrayLike],
    snapshot: Snapshot,
    cases: pd.DataFrame,
    query: Query,
) -> Floats:
    """Return a user's score for each case. A case that the query leaves out is hidden from it."""
    shown = cases.drop(index=[] if query.leave_out is None else [query.leave_out])
    given = score(shown, _as_dict(snapshot, query), query.text)
    try:
        numbers = np.asarray(given, np.float64).reshape(len(shown))
    except (TypeError, ValueError) as error:
        raise CreekError(f"{name} must give a number for each case: {error}.") from error
    if not np.isfinite(numbers).all():
        raise CreekError(f"{name} gave a score that is not finite. Fill in unknown cells.")
    return numbers if query.leave_out is None else np.insert(numbers, query.leave_out, 0)


def _as_dict(snapshot: Snapshot, query: Query) -> dict[str, Any]:
    """Return the findings as the cases' DataFrame would hold them."""
    findings: dict[str, Any] = {}
    for finding in query.findings:
        if finding.negated or not finding.attribute:
            continue
        kind, name = snapshot.schema[finding.attribute].kind, finding.name
        if kind == "set":
            findings[name] = (*findings.get(name, ()), finding.value)
        elif finding.is_point:
            findings[name] = np.datetime64(finding.value) if kind == "date" else finding.bounds[0]
        else:
            findings[name] = finding.steps or finding.value
    return findings
