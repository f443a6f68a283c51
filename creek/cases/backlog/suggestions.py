"""`kb.backlog`: suggested diagnoses, which are worked out when asked for and are never stored."""

from __future__ import annotations

import textwrap
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from creek.cases.backlog.estimate import Estimate, SpotChecks, estimate
from creek.cases.backlog.kernel import CaseKernel
from creek.cases.backlog.selection import most_informative
from creek.cases.backlog.uncoded import (
    case_query,
    diagnosis_attribute,
    in_random_order,
    probabilities,
    uncoded_rows,
    wording,
)
from creek.cases.model.snapshot import Snapshot
from creek.cases.retrieve.retriever import Retriever
from creek.core import progress
from creek.core.arrays import Ints, Mask
from creek.core.errors import CreekError
from creek.core.results import Result
from creek.core.wording import counted, percent

if TYPE_CHECKING:
    import pandas as pd

NEAR_COPY = 0.8
"""Two cases with a kernel of this or more differ by little more than a side or a slip."""

_MOST_WORDINGS = 6
"""A group has so many wordings at most, so that a person can read all that they confirm."""

_MOST_COPIES = 50
"""Each copy is asked, to see that it gets the same suggestion. Any more stay in the backlog."""

_RIVALS = 4
_REASONS = 2

_DRAWN_AHEAD = 5
"""A backlog holds so many spot checks, which is enough to last until the next one is made."""

_LINE = 60
"""A case is printed with so many characters of what it says."""


@dataclass(frozen=True)
class Suggestion(Result):
    """What `ask` says of a case that has no diagnosis. With none to choose from, it is `None`."""

    id: str
    diagnosis: str | None
    probability: float
    reason: str
    rivals: dict[str, float]
    """The next likeliest diagnoses."""
    text: str
    findings: tuple[str, ...]
    copies: tuple[str, ...]
    """The ids of undiagnosed cases that say nearly the same, and get the same suggestion."""
    wordings: dict[str, int]
    """What those copies say, with the number that say it."""
    spot_check: bool
    """Whether the case was drawn at random, and not chosen for what it would teach."""

    @property
    def ids(self) -> tuple[str, ...]:
        """The case and its copies."""
        return self.id, *self.copies

    def __str__(self) -> str:
        says = textwrap.shorten(self.text or ", ".join(self.findings), _LINE, placeholder="…")
        suggested = f"{self.diagnosis} {percent(self.probability)}" if self.diagnosis else "?"
        more = f" (and {len(self.copies)} like it)" if self.copies else ""
        return f"{self.id}: {says}{more} → {suggested}"


@dataclass(frozen=True)
class Backlog(Result):
    """The undiagnosed cases most worth confirming. Iterate over it for their suggestions."""

    rows = "cases"

    cases: tuple[Suggestion, ...]
    spot_checks: tuple[Suggestion, ...]
    """Cases drawn at random. Confirmed in their order, as spot checks, they give the estimate."""
    undiagnosed: int
    total: int
    estimate: Estimate
    diagnoses: tuple[str, ...]
    """All that there are to choose from."""
    revision: int

    def __iter__(self) -> Iterator[Suggestion]:
        return iter(self.cases)

    def __len__(self) -> int:
        return len(self.cases)

    def __getitem__(self, place: int) -> Suggestion:
        return self.cases[place]

    @property
    def summary(self) -> str:
        """How many cases are left, and how right their suggestions are."""
        if not self.undiagnosed:
            return "Every case has a diagnosis."
        left = f"No diagnosis yet: {self.undiagnosed:,} of {counted(self.total, 'case')}."
        return f"{left} {self.estimate}"

    def __str__(self) -> str:
        return "\n".join([*map(str, self.cases), self.summary])


def backlog(
    retriever: Retriever, n: int, skip: Collection[str] = (), spot_checks: SpotChecks = ()
) -> Backlog:
    """Return the `n` cases most worth confirming, but for those to `skip`."""
    if n < 0:
        raise CreekError(f"a backlog cannot have {n} cases. Ask for 0 or more.")
    snapshot, kernel = retriever.snapshot, CaseKernel(retriever)
    uncoded = uncoded_rows(snapshot)
    rows = np.setdiff1d(uncoded, [snapshot.row(id_) for id_ in skip]).astype(int)

    def suggestions(chosen: Ints, *, spot_check: bool) -> tuple[Suggestion, ...]:
        free = np.zeros(len(snapshot.cases), np.bool_)
        free[np.setdiff1d(rows, chosen)] = True
        made = []
        for row in progress.track("grouping near-copies", chosen.tolist()):
            copies = _near_copies(retriever, kernel, row, free)
            free[copies] = False
            made.append(_suggestion(retriever, row, copies, spot_check=spot_check))
        return tuple(made)

    return Backlog(
        suggestions(most_informative(retriever, n, rows), spot_check=False),
        suggestions(in_random_order(snapshot, rows)[:_DRAWN_AHEAD], spot_check=True),
        len(uncoded),
        len(snapshot.cases),
        estimate(retriever, spot_checks),
        tuple(sorted(retriever.diagnoses.membership.names, key=str.casefold)),
        snapshot.revision,
    )


def suggested_columns(retriever: Retriever) -> pd.DataFrame:
    """Return by row each undiagnosed case's suggestion and its probability, as two columns."""
    import pandas as pd

    name = diagnosis_attribute(retriever.snapshot).name
    rows, membership = uncoded_rows(retriever.snapshot), retriever.diagnoses.membership
    labels = membership.names
    headers = [f"{name} (suggested)", f"{name} (probability)"]
    shares = membership.shares(probabilities(retriever, rows)) if labels else np.zeros((0, 0))
    cells = [(labels[own.argmax()], round(own.max(), 3)) for own in shares]
    return pd.DataFrame(cells, rows[: len(cells)], headers)


def _near_copies(retriever: Retriever, kernel: CaseKernel, row: int, free: Mask) -> Ints:
    """Return the `free` cases that say nearly what this one does, the nearest first."""
    (nearness,) = kernel.with_all(np.array([row]))
    rows = np.flatnonzero(free & (nearness >= NEAR_COPY))
    rows = rows[np.argsort(-nearness[rows], kind="stable")][:_MOST_COPIES]
    shown = list(_by_wording(retriever.snapshot, rows).values())[:_MOST_WORDINGS]
    rows = np.fromiter(chain.from_iterable(shown), int)
    if not (len(rows) and len(retriever.diagnoses)):
        return rows
    leaders = probabilities(retriever, np.append(row, rows)).argmax(axis=1)
    return rows[leaders[1:] == leaders[0]]


def _by_wording(snapshot: Snapshot, rows: Ints) -> dict[str, list[int]]:
    """Group cases by what they say. Capitals, spacing and a closing full stop do not count."""
    spellings: dict[str, str] = {}
    groups = defaultdict(list)
    for row in rows.tolist():
        says = wording(snapshot, row)
        groups[spellings.setdefault(says.casefold().rstrip(". "), says)].append(row)
    return groups


def _suggestion(retriever: Retriever, row: int, copies: Ints, *, spot_check: bool) -> Suggestion:
    snapshot, membership = retriever.snapshot, retriever.diagnoses.membership
    labels = membership.names
    query = case_query(snapshot, row)
    diagnosis, probability, reason, rivals = None, 0.0, "there is no diagnosis to choose yet", {}
    if labels:
        search = retriever.search([query])
        shares = search.shares[0].tolist()
        best, *others = sorted(range(len(labels)), key=lambda place: -shares[place])
        diagnosis, probability = labels[best], shares[best]
        supports = search.pool.explain(membership.label_for(diagnosis, search.probabilities[0]))
        reasons = [support.reason for support in supports[:_REASONS]]
        reason = "; ".join(reasons) or "nothing in the case points to one diagnosis"
        rivals = {labels[place]: shares[place] for place in others[:_RIVALS]}
    return Suggestion(
        snapshot.cases.ids[row],
        diagnosis,
        probability,
        reason,
        rivals,
        snapshot.narrative(row),
        tuple(map(str, query.findings)),
        tuple(snapshot.cases.id_array[copies]),
        {says: len(rows) for says, rows in _by_wording(snapshot, copies).items()},
        spot_check,
    )
