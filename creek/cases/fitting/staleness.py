"""Whether the cases have changed so much, since they were learned from, that learning is due.

A profile of the cases is stored with what they taught, and each change is held against it. So
small changes add up, and a change that teaches nothing new stores nothing.
"""

from __future__ import annotations

import numpy as np

from creek.cases.model.attributes import Attribute
from creek.cases.model.settings import ColumnProfile, Profile
from creek.cases.model.snapshot import Snapshot
from creek.cases.networks.models import MAX_STATES, SAMPLE
from creek.core.arrays import Ints
from creek.warehouse.column import FIRST_CODE
from creek.warehouse.folds import checksums

GROWTH = 1.25
"""Learning is due when the cases that teach have grown, or shrunk, by this factor."""

_COLUMN_GROWTH = 1.5
"""The factor for one column's known cells. Even growth reaches `GROWTH` well before this."""

_VALUE_GROWTH = 2.0
"""The factor for one value's cases is larger, since values are many and their counts noisy."""

_FEWEST_CELLS = 10
"""A column must also gain or lose this many cells, and a value twice as many, to teach anything."""

_FEWEST_OUTLIERS = 5
"""This many numbers far outside the learned range call for a bin of their own."""

_WITNESSES = 200
"""This many cases stand for all in showing corrections, which may leave every count as it was."""

_CORRECTED = 0.1
"""Learning is due when more than this share of the witnesses are corrected or gone."""

_CHECK_EVERY = 5
"""While cases are only added, the columns are counted once in this many, to keep retains quick."""


def profile_of(snapshot: Snapshot, sample: Ints) -> Profile:
    """Return the profile of a snapshot's cases, with witnesses drawn from the rows of `sample`."""
    ids = snapshot.cases.id_array[sample]
    chosen = np.argsort(checksums(ids), kind="stable")[:_WITNESSES]
    return Profile(
        columns={a.id: _column_profile(snapshot, a) for a in learned_attributes(snapshot)},
        witnesses=dict(zip(ids[chosen], _fingerprints(snapshot, sample[chosen]), strict=True)),
    )


def learned_attributes(snapshot: Snapshot) -> list[Attribute]:
    """Return the attributes that learning reads."""
    schema = snapshot.schema
    return list(filter(None, (*schema.matched, *schema.texts, schema.diagnosis)))


def is_stale(snapshot: Snapshot, before: Snapshot) -> bool:
    """Return whether the change from `before` takes the cases too far from the learned ones."""
    cases, learned = snapshot.cases, snapshot.learned
    if not learned.cases / GROWTH <= cases.teaching.sum() <= learned.cases * GROWTH:
        return True
    if cases is before.cases:
        return False
    # Learning sees only a sample of a large base, so it takes more cases to show in that.
    scale = max(learned.cases // SAMPLE, 1)
    if cases.extends(before.cases):
        step = _CHECK_EVERY * scale
        if len(cases) // step == len(before.cases) // step:
            return False
    elif _many_are_corrected(snapshot):
        return True
    return any(_has_moved(snapshot, attribute, scale) for attribute in learned_attributes(snapshot))


def _many_are_corrected(snapshot: Snapshot) -> bool:
    witnesses, cases = snapshot.learned.profile.witnesses, snapshot.cases
    teaching = [id_ for id_ in witnesses if id_ in cases.rows and cases.teaching[cases.rows[id_]]]
    now = _fingerprints(snapshot, np.array([cases.rows[id_] for id_ in teaching], np.int64))
    unchanged = sum(witnesses[id_] == key for id_, key in zip(teaching, now, strict=True))
    return len(witnesses) - unchanged > _CORRECTED * len(witnesses)


def _fingerprints(snapshot: Snapshot, rows: Ints) -> list[int]:
    """Return short keys for what these cases hold."""
    return snapshot.fingerprints(rows).astype(np.uint32).tolist()


def _has_moved(snapshot: Snapshot, attribute: Attribute, scale: int) -> bool:
    """Return whether a column's known cells, range or value counts have drifted since learning."""
    then = snapshot.learned.profile.columns.get(attribute.id, ColumnProfile())
    counts = _value_counts(snapshot, attribute)
    if _differ(then.known, int(counts.sum()), _COLUMN_GROWTH, _FEWEST_CELLS * scale):
        return True
    if then.span:
        low, high = then.span
        margin, numbers = (high - low) / 2, snapshot.column(attribute).numbers
        outliers = counts[(numbers < low - margin) | (numbers > high + margin)].sum()
        return bool(outliers >= _FEWEST_OUTLIERS * scale)
    # A value that was too rare to be listed had at most as many cases as the rarest that was.
    unlisted = min(then.values.values()) if len(then.values) == MAX_STATES else 0
    return any(
        _differ(then.values.get(value, unlisted), cases, _VALUE_GROWTH, 2 * _FEWEST_CELLS * scale)
        for value, cases in _commonest(snapshot, attribute, counts).items()
    )


def _differ(then: int, now: int, factor: float, fewest: int) -> bool:
    fewer, more = sorted((then, now))
    return more - fewer >= fewest and more >= factor * fewer


def _column_profile(snapshot: Snapshot, attribute: Attribute) -> ColumnProfile:
    counts, span = _value_counts(snapshot, attribute), None
    if attribute.traits.is_ordered:
        numbers = snapshot.column(attribute).numbers
        if len(held := numbers[(counts > 0) & ~np.isnan(numbers)]):
            span = float(held.min()), float(held.max())
    values = _commonest(snapshot, attribute, counts)
    return ColumnProfile(known=int(counts.sum()), values=values, span=span)


def _value_counts(snapshot: Snapshot, attribute: Attribute) -> Ints:
    """Count the teaching cases that hold each value of a column."""
    column, teaching = snapshot.column(attribute), snapshot.cases.teaching
    if teaching.all():
        return column.frequencies
    return np.bincount(column.codes[teaching], None, FIRST_CODE + len(column.values))[FIRST_CODE:]


def _commonest(snapshot: Snapshot, attribute: Attribute, counts: Ints) -> dict[str, int]:
    """Return the cases of the commonest symbols or members, by concept id."""
    if attribute.kind not in ("symbol", "set"):
        return {}
    members = snapshot.column(attribute).members
    cases = np.bincount(members.indices, np.repeat(counts, np.diff(members.starts)))
    commonest = np.argsort(-cases, kind="stable")[:MAX_STATES]
    return {attribute.values[members.symbols[i]]: int(cases[i]) for i in commonest if cases[i]}
