"""Groups of like cases that fit no diagnosis, as candidates for new ones."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

import numpy as np

from creek.cases.backlog.kernel import CaseKernel
from creek.cases.backlog.uncoded import (
    case_query,
    in_random_order,
    probabilities,
    uncoded_rows,
    wording,
)
from creek.cases.retrieve.retriever import Retriever
from creek.core.arrays import Ints
from creek.core.results import Result
from creek.core.wording import counted
from creek.text.tokens import split_words

_SAMPLE = 1_500
"""So many different cases are looked at. A trouble that deserves a code shows among them."""

_ALIKE = 0.45
"""Cases with this kernel tell of the same trouble: in a group, or beside a diagnosed case."""

_FITS = 0.3
"""A case fits a diagnosis if it takes that so much of the way from its prior to certainty."""

_FEWEST_WORDINGS = 4
"""A code is for a trouble that recurs, and so has been written in several ways."""

_EXAMPLES = 6
_WORDS_IN_A_NAME = 3


@dataclass(frozen=True)
class NewCode(Result):
    """A group of undiagnosed cases that are like each other, and like no diagnosis."""

    name: str
    """The words or findings that most of them share."""
    cases: int
    """How many were found. In a large backlog there will be more."""
    examples: dict[str, str]
    """What the most typical ones say, by id."""

    def __str__(self) -> str:
        return f"{self.name}: {counted(self.cases, 'case')}"


def new_codes(retriever: Retriever, n: int) -> tuple[NewCode, ...]:
    """Return up to `n` groups, by leader clustering: the densest neighbourhood is taken first."""
    snapshot, kernel = retriever.snapshot, CaseKernel(retriever)
    uncoded = uncoded_rows(snapshot)
    rows = _misfits(retriever, kernel, uncoded)
    copies = np.bincount(kernel.copy_keys[uncoded])[kernel.copy_keys[rows]]
    nearness = kernel.between(rows, rows)
    alike = nearness >= _ALIKE
    found: dict[str, NewCode] = {}
    while len(found) < n and (sizes := alike.sum(axis=1)).max(initial=0) >= _FEWEST_WORDINGS:
        leader = sizes.argmax()
        members = np.flatnonzero(alike[leader])
        members = members[np.argsort(-nearness[leader, members], kind="stable")]
        alike[members], alike[:, members] = False, False
        if name := _name(kernel, rows[members]):
            typical = rows[members[:_EXAMPLES]].tolist()
            examples = {snapshot.cases.ids[row]: wording(snapshot, row) for row in typical}
            found.setdefault(name, NewCode(name, int(copies[members].sum()), examples))
    return tuple(sorted(found.values(), key=lambda code: -code.cases))


def _misfits(retriever: Retriever, kernel: CaseKernel, uncoded: Ints) -> Ints:
    """Return sampled cases that are like no diagnosed case, and have no likely diagnosis."""

    def sample(rows: Ints) -> Ints:
        return kernel.without_copies(in_random_order(retriever.snapshot, rows))[0][:_SAMPLE]

    rows, teachers = sample(uncoded), sample(np.flatnonzero(retriever.diagnoses.of_cases >= 0))
    rows = rows[kernel.between(rows, teachers).max(axis=1, initial=0) < _ALIKE]
    prior = retriever.diagnoses.prior
    fits = probabilities(retriever, rows) > prior + _FITS * (1 - prior)
    return rows[~fits.any(axis=1)]


def _name(kernel: CaseKernel, members: Ints) -> str:
    """Return the words, or else the findings, that most members have, in the first one's order."""
    queries = [case_query(kernel.index.snapshot, row) for row in members.tolist()]
    said = [split_words(q.text) if kernel.has_words else [*map(str, q.findings)] for q in queries]
    holders = Counter(word for words in said for word in dict.fromkeys(words))
    shared = {word for word, n in holders.most_common(_WORDS_IN_A_NAME) if 2 * n > len(members)}
    return " ".join(word for word in holders if word in shared)
