"""Columns of numbers and dates. A cell may read in two ways, and its neighbours settle which."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from creek.core import names
from creek.core.arrays import Floats, Mask
from creek.core.errors import CreekError
from creek.core.messages import Option, Phrase
from creek.warehouse import cells
from creek.warehouse.column import ORDERED, Column, Kind
from creek.warehouse.kinds import dates
from creek.warehouse.kinds.column_notes import UNREAD
from creek.warehouse.options import Notation
from creek.warehouse.raw import RawColumn, Site, brief, mask, rows_named

PLACEHOLDERS = (
    *("unknown", "unk", "not known", "not provided", "not available", "not reported", "missing"),
    *("not recorded", "not measured", "no data", "tbd", "to be determined", "n.a.", "n.d.", "nd"),
    *("na", "nan", "nat", "null", "none", "<na>", "\\n", "#n/a", "#value!", "#div/0!", "#ref!"),
    *("-", "--", "---", ".", "...", "inf", "-inf", "\N{EN DASH}", "\N{EM DASH}"),
)
"""Among numbers or dates, these mean unknown. Among symbols they are values."""

MAX_STRAY_SHARE = 0.02
"""Of a column's rows. With more words than this among its numbers, they are no slips."""

_VALUES_PER_STRAY = 5
"""With fewer different numbers than this for each stray word, the column is of symbols."""
_TEXTS_LISTED = 3
"""The most stray words that a note quotes."""

_PLAIN_NUMBER = r"^-?[0-9]+(\.[0-9]+)?$"
_MAYBE_THOUSANDS = r"^-?[1-9][0-9]{0,2}\.[0-9]{3}$"
_MAYBE_NUMBER = r"^[^\pL]*\p{Nd}[^\pL]*([eE][-+]?[0-9]+)?$"
_NO_NUMBER = r"[0-9][-/:][0-9]"
"""Spares each date and time being tried as a number, one by one."""

_NOTATIONS: dict[Kind, tuple[Notation, Notation]] = {
    "number": ("decimal-point", "decimal-comma"),
    "date": ("month-first", "day-first"),
}
_IN_WORDS: dict[Notation, str] = {
    "decimal-point": "a decimal point",
    "decimal-comma": "a decimal comma",
    "month-first": "the month first",
    "day-first": "the day first",
}
_QUESTIONS = {
    "number": (cells.COMMA_OR_THOUSANDS, Option("decimal", ","), Option("decimal", ".")),
    "date": (cells.DAY_OR_MONTH, Option("day_first", True), Option("day_first", False)),
}
"""What to ask about a cell that reads in two ways, with the option that gives each answer."""


class AmbiguousError(CreekError):
    """Cells that read in two ways, with nothing to say which."""


@dataclass(frozen=True, eq=False)
class Readings:
    """Each text of a column read in both ways, with NaN where a way fails.

    The `usual` way has a decimal point or the month first; the `other`, a comma or the day.
    """

    kind: Kind
    usual: Floats
    other: Floats

    @cached_property
    def readable(self) -> Mask:
        """The texts that read in at least one way."""
        return ~(np.isnan(self.usual) & np.isnan(self.other))

    @property
    def notations(self) -> tuple[Notation, Notation]:
        """The usual notation and the other."""
        return _NOTATIONS[self.kind]

    def only(self, notation: Notation) -> Mask:
        """Return the texts that read in this notation alone."""
        rival = self.other if notation == self.notations[0] else self.usual
        return self.readable & np.isnan(rival)

    @cached_property
    def proven(self) -> set[Notation]:
        """The notations that some text needs."""
        return {notation for notation in self.notations if self.only(notation).any()}

    @cached_property
    def doubtful(self) -> Mask:
        """The texts that read in both ways, and differently."""
        return (self.usual != self.other) & ~np.isnan(self.usual) & ~np.isnan(self.other)

    def read_as(self, notation: Notation | None) -> Floats:
        """Return each text's value in this notation, or else in the only one that it has."""
        first, second = self.usual, self.other
        if notation == self.notations[1]:
            first, second = second, first
        return np.where(np.isnan(first), second, first)


def readings_of(raw: RawColumn, kind: Kind | None, site: Site) -> Readings | None:
    """Return the readings of a column that is, or must be, numbers or dates."""
    if kind is not None:
        if kind == "date":
            return _dates(raw, site.name, with_serials=True)
        return _numbers(raw) if kind == "number" else None
    if raw.lists or not (raw.filled & raw.matching("[0-9\uff10-\uff19]")).any():
        return None
    for tried in ORDERED:
        readings = _dates(raw, site.name, with_serials=False) if tried == "date" else _numbers(raw)
        strays = raw.filled & ~_placeholders(raw, tried) & ~readings.readable
        good, bad = raw.counts[readings.readable].sum(), raw.counts[strays].sum()
        if good <= bad:
            continue
        varied = readings.readable.sum() >= _VALUES_PER_STRAY * strays.sum()
        if varied and bad <= max(1, MAX_STRAY_SHARE * good):
            return readings
        site.note(
            f"{site.name} is not read as {readings.kind}s, because of {_listed(raw, strays, site)}"
        )
    return None


def _numbers(raw: RawColumn) -> Readings:
    usual = np.full(len(raw.texts), np.nan)
    plain = raw.filled & raw.matching(_PLAIN_NUMBER)
    texts = raw.chosen(plain)
    usual[plain] = texts.cast(pa.float64()).to_numpy() + 0.0
    usual[np.isinf(usual)] = np.nan
    other = usual.copy()
    if (pointed := mask(pc.match_substring(texts, "."))).any():
        grouped = mask(pc.match_substring_regex(texts, _MAYBE_THOUSANDS))
        thousands = np.where(grouped, np.round(usual[plain] * 1000), np.nan)
        other[plain] = np.where(pointed, thousands, usual[plain])
    if (rest := raw.filled & ~plain).any():
        rest &= raw.matching(_MAYBE_NUMBER) & ~raw.matching(_NO_NUMBER)
        marks = set("".join(raw.chosen(rest).to_pylist())) & set(cells.UNIT_MARKS)
        if len(marks) > 1:  # Dollars and euros are not on one scale.
            rest &= ~raw.matching(f"[{cells.UNIT_MARKS}]")
        pairs = [cells.number_readings(text) for text in raw.chosen(rest).to_pylist()]
        usual[rest], other[rest] = np.array(pairs, float).reshape(-1, 2).T
    other[raw.numeric] = usual[raw.numeric]
    return Readings("number", usual, other)


def _dates(raw: RawColumn, header: str, *, with_serials: bool) -> Readings:
    usual, other = dates.read_both_ways(raw, header)
    if with_serials:
        serials = dates.read_serials(raw)
        usual, other = np.fmax(usual, serials), np.fmax(other, serials)
    return Readings("date", usual, other)


def _placeholders(raw: RawColumn, kind: Kind) -> Mask:
    words = raw.among(PLACEHOLDERS)
    return words | raw.matching(dates.NO_DATE) if kind == "date" else words


def settle(
    raw: RawColumn,
    readings: Readings,
    site: Site,
    *,
    stated: Collection[Notation],
    shown: Collection[Notation],
    remembered: Notation | None,
) -> Notation | None:
    """Return a column's notation, or `None` if nothing shows it and nothing depends on it.

    The first of these decides: what the user `stated`, what the column's own cells prove, what
    the table's other columns have `shown`, and what is `remembered` from an earlier file.
    """
    told = [notation for notation in readings.notations if notation in stated]
    own = readings.proven.union(told)
    if len(own) == 1:
        return own.pop()
    in_doubt = readings.doubtful.any()
    if own and in_doubt:
        expected = told[0] if told else readings.notations[0]
        odd = readings.only((own - {expected}).pop())
        raise AmbiguousError(
            f"{site.cell(raw, odd)}, but the column is otherwise read with "
            f"{_IN_WORDS[expected]}. Write its {readings.kind}s in one way."
        )
    if own:
        return None

    nearby = [notation for notation in readings.notations if notation in shown]
    if remembered not in readings.notations:
        remembered = None  # The attribute was of another kind then.
    notation = nearby[0] if len(nearby) == 1 else remembered
    # A point is a decimal point unless something speaks against it.
    points_only = readings.kind == "number" and not (readings.doubtful & raw.matching(",")).any()
    if not in_doubt or (points_only and "decimal-comma" not in (notation, remembered)):
        return notation
    if notation is None:
        question, *answers = _QUESTIONS[readings.kind]
        cause = f"{site.cell(raw, readings.doubtful)}: {question}"
        raise AmbiguousError(cause, Phrase("{Pass} {} or {}", *answers))
    reason = "as it was before" if notation == remembered else "as other columns are"
    site.note(f"{site.name} is read with {_IN_WORDS[notation]}, {reason}")
    return notation


def quantity_column(
    raw: RawColumn, kind: Kind, numbers: Floats, site: Site, forced: bool, labels: Collection[str]
) -> Column:
    """Return the column of these `numbers`, with the cells that name an interval among `labels`."""
    held = ~np.isnan(numbers)
    values, positions = np.unique(numbers[held], return_inverse=True)
    if not (rest := raw.filled & ~held).any():
        return raw.column(kind, values, positions, held)

    by_key = {names.fold(label): label for label in labels}
    named = {
        index: by_key[names.fold(text)]
        for index, text in zip(np.flatnonzero(rest), raw.chosen(rest).to_pylist(), strict=True)
        if names.fold(text) in by_key
    }
    rest[list(named)] = False
    placeholders = rest & _placeholders(raw, kind)
    if (strays := rest & ~placeholders).any():
        if forced:
            intervals = f" nor {names.quoted(labels, 'or')}" if labels else ""
            raise CreekError(
                f"{site.cell(raw, strays)}, which is not a {kind}{intervals}. "
                "Correct it, or leave it blank."
            )
        site.note(
            f"{site.name} is read as {kind}s, and {_listed(raw, strays, site)} as unknown.",
            Phrase("Correct that, or {pass} {}", Option("kinds", {site.name: "symbol"})),
            kind=UNREAD,
        )
    if placeholders.any():
        site.note(
            f"{site.name} is read as {kind}s, and {_listed(raw, placeholders, site)} as unknown",
            kind=UNREAD,
        )
    if not named:
        return raw.column(kind, values, positions, held)
    used = sorted(set(named.values()))
    spread = np.zeros(len(held), np.int64)
    spread[held] = positions
    spread[list(named)] = [len(values) + used.index(label) for label in named.values()]
    held[list(named)] = True
    return raw.column(kind, [*values.tolist(), *used], spread[held], held)


def _listed(raw: RawColumn, which: Mask, site: Site) -> str:
    """Return a few of these texts with their rows, for a note."""
    texts = sorted(set(raw.chosen(which).to_pylist()))
    shown = names.quoted(map(brief, texts[:_TEXTS_LISTED]))
    if len(texts) > _TEXTS_LISTED:
        shown += " among others"
    return f"{shown} ({rows_named(site.lines[which[raw.codes]].tolist())})"
