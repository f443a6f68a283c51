"""What was the matter in each case: its diagnosis, or else the parts and symptoms in its words."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, count
from typing import NamedTuple

import numpy as np

from creek.cases.model.attributes import Schema
from creek.cases.model.casebase import CaseBase, join_texts
from creek.cases.model.causes import Causes
from creek.core.arrays import Ints, Mask
from creek.text.corpus import PASSAGE_TERMS
from creek.text.gist import Gist, Gists
from creek.warehouse.recurrence import NONE


class Groups(NamedTuple):
    """For each case, the position of its group in `names`, or `NONE`."""

    codes: Ints
    names: tuple[str, ...]


class Subject(NamedTuple):
    """What a narrative is about."""

    parts: frozenset[str]
    symptoms: frozenset[str]


class _Texts(NamedTuple):
    """The different narratives: a row that has each, and which one each case has."""

    examples: Ints
    codes: Ints


@dataclass(frozen=True, eq=False)
class Troubles:
    """Troubles are numbered: first the diagnoses, and then the subjects that have none."""

    schema: Schema
    cases: CaseBase
    causes: Causes

    @cached_property
    def reader(self) -> Gists | None:
        """Reads the narratives, and queries in their vocabulary; `None` if there are none."""
        texts = tuple(attribute.id for attribute in self.schema.texts)
        return Gists(self.cases.corpus(texts)) if texts else None

    def gist(self, row: int) -> Gist | None:
        """Return the gist of a case's narrative. A long story has too many subjects for one."""
        if self.reader is None or not 0 < self.reader.corpus.lengths[row] <= PASSAGE_TERMS:
            return None
        return self.reader.of_row(row)

    @cached_property
    def names_a_repair(self) -> Mask:
        """The cases whose narrative says what was done, as "replace fan belt" does."""
        gists = map(self.gist, self._texts.examples.tolist())
        by_text = np.fromiter((bool(gist and gist.action) for gist in gists), np.bool_)
        return by_text[self._texts.codes]

    @cached_property
    def diagnosed(self) -> Ints:
        """The number of each case's diagnosis, or `NONE`. An open case's is only a guess."""
        if self.schema.diagnosis is None:
            return np.full(len(self.cases), NONE, np.int64)
        codes = self.causes.column.by_row(np.arange(len(self._labels)), NONE, NONE)
        standings = self.cases.standings.items()
        codes[[self.cases.rows[id_] for id_, said in standings if said.status == "open"]] = NONE
        return codes

    @cached_property
    def groups(self) -> Groups:
        """Each case's trouble. One that is no diagnosis is named by its commonest wording."""
        codes, subjects = self._numbered
        usual = _commonest(codes, self._texts.codes, len(self._labels) + len(subjects))
        rows = self._texts.examples[usual[len(self._labels) :]].tolist()
        columns = [self.cases.columns[attribute.id] for attribute in self.schema.texts]
        wordings = (join_texts(column[row] for column in columns) for row in rows)
        return Groups(codes, (*self._labels, *wordings))

    @cached_property
    def families(self) -> Ints:
        """Each case's diagnosis or else its parts, whatever their symptom; or `NONE`."""
        codes, subjects = self._numbered
        family = defaultdict[frozenset[str], int](count(len(self._labels)).__next__)
        by_subject = [family[subject.parts or subject.symptoms] for subject in subjects]
        return np.array([*range(len(self._labels)), *by_subject, NONE])[codes]

    @cached_property
    def pairs(self) -> tuple[Ints, Ints]:
        """Pairs of a row and a cause. Cases that share a cause have the same trouble.

        A diagnosis gives each of its causes, and a subject its parts with each of its symptoms. A
        job that names only parts, as "replace fan belt" does, stands for any symptom of theirs.
        """
        codes, subjects = self._numbered
        seen = defaultdict[frozenset[str], set[str]](lambda: {""})
        for subject in subjects:
            seen[subject.parts] |= subject.symptoms
        number = defaultdict[object, int](count().__next__)
        held = [[number[cause] for cause in self.causes.names(label)] for label in self._labels]
        held += (
            [number[parts, s] for s in symptoms or seen[parts]] for parts, symptoms in subjects
        )
        troubled = np.flatnonzero(codes != NONE)
        by_row = [held[trouble] for trouble in codes[troubled].tolist()]
        rows = np.repeat(troubled, np.fromiter(map(len, by_row), np.int64))
        return rows, np.array([cause for some in by_row for cause in some], np.int64)

    @cached_property
    def _numbered(self) -> tuple[Ints, list[Subject]]:
        """Each case's trouble, and the subjects among those.

        A case with no diagnosis takes the usual one of the cases that have its subject.
        """
        if self.reader is None or NONE not in self.diagnosed:
            return self.diagnosed, []
        number = defaultdict[Subject, int](count().__next__)
        by_text = [
            number[Subject(gist.parts, gist.symptoms)] if gist and gist.names_a_trouble else NONE
            for gist in map(self.gist, self._texts.examples.tolist())
        ]
        subjects = np.array(by_text, np.int64)[self._texts.codes]
        troubles = _commonest(subjects, self.diagnosed, len(number))
        uncoded = troubles == NONE
        troubles[uncoded] = len(self._labels) + np.arange(uncoded.sum())
        codes = np.where(
            self.diagnosed == NONE, np.append(troubles, NONE)[subjects], self.diagnosed
        )
        return codes, list(compress(number, uncoded))

    @cached_property
    def _texts(self) -> _Texts:
        keys = self.reader.corpus.keys if self.reader else np.zeros(len(self.cases), np.uint64)
        return _Texts(*np.unique(keys, return_index=True, return_inverse=True)[1:])

    @cached_property
    def _labels(self) -> list[str]:
        return list(self.causes.column.values) if self.schema.diagnosis else []


def _commonest(groups: Ints, values: Ints, size: int) -> Ints:
    """Return each group's commonest value, or `NONE`. Of equals, the lowest is taken."""
    known, width = (groups != NONE) & (values != NONE), values.max(initial=0) + 1
    pairs, counts = np.unique(groups[known] * width + values[known], return_counts=True)
    pairs = pairs[np.argsort(-counts, kind="stable")]
    held, firsts = np.unique(pairs // width, return_index=True)
    commonest = np.full(size, NONE, np.int64)
    commonest[held] = pairs[firsts] % width
    return commonest
