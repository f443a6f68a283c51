"""Columns of numbers with a unit in their header, or beside them: "4 bar", "60 psi", "$40"."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from creek.core import names
from creek.core.arrays import Floats, Mask
from creek.core.messages import Operation, Option, Phrase
from creek.warehouse import cells
from creek.warehouse.column import Column, Kind
from creek.warehouse.kinds.quantities import MAX_STRAY_SHARE, AmbiguousError
from creek.warehouse.raw import RawColumn, Site
from creek.warehouse.units import conversion, unit_headers

_MAYBE_MEASURE = r"^[-+\x{2212}]?[.,]?[0-9].{0,20}[\pL°℃℉].{0,30}$"
_MAYBE_INCHES = r'^[0-9.,]+ ?["″]'
_MAYBE_MONEY = r"^[-+(]?([A-Z]{3} |[A-Z]{1,2}\$|₹) ?[0-9]"
_SIGNED = r"^[-+\x{2212}(]?([$€£¥] ?[-+.,]?[0-9]|[.,]?[0-9].{0,30}[$€£¥%\x{ff05}]\)?$)"
_ORDINALS_AND_HOURS = ("st", "nd", "rd", "th", "am", "pm")
"""Pint knows each as a unit: a stone, a nanoday, a rod, a thou, an attometre, a picometre."""
_MOST_UNITS = 12
"""A column with more words after its numbers holds descriptions."""


class StatedUnits(NamedTuple):
    """What is known of a column's unit before its cells are read. Either may be unknown.

    `own` is the unit that the column must end in, and `bare` that of a number with no unit.
    """

    own: str | None = None
    bare: str | None = None

    @classmethod
    def of(cls, header: str, own: str | None, given: str | None = None) -> StatedUnits:
        """Return the header says what bare numbers are in, unless the source has `given` that.

        An empty `own` allows no unit. A header cannot overrule it with another quantity.
        """
        if own == "":
            return cls(own)
        parsed = None if given else unit_headers.parse(header)
        bare = given or (parsed.unit if parsed else None)
        return cls(own, bare if bare and (not own or conversion.are_comparable(bare, own)) else own)

    def applied(self, column: Column, site: Site) -> Column:
        """Return a column that its source has typed already, in the column's own unit."""
        if not column.traits.has_unit or not (self.own and self.bare) or self.own == self.bare:
            return column
        try:
            convert = conversion.conversion(self.bare, self.own)
        except conversion.UnitError as error:
            place = f"{site.origin}, column {site.name}"
            raise AmbiguousError(error.note.cause, *error.note.remedies).at(place) from None
        if convert != conversion.SAME:
            site.note(_note(site, self.own, [self.bare]))
        return column.mapped("number", lambda v: convert(v) if isinstance(v, float) else v)


@dataclass(frozen=True, eq=False)
class Measures:
    """The `amounts` of a `raw` column, with the unit `written` in each text, by its index."""

    raw: RawColumn
    amounts: RawColumn
    written: Mapping[int, str]
    unit: str
    bare: str
    is_declared: bool
    """Whether `unit` was given by the caller, and not found in the column."""

    def converted(self, numbers: Floats, site: Site, strict: bool = False) -> Floats:
        """Return the amounts, once they are read as `numbers`, in the column's unit.

        An amount in a unit that does not convert is an error if `strict`, and otherwise NaN.
        """
        if not self.written and self.bare == self.unit:
            return numbers
        spellings = np.full(len(numbers), self.bare, object)
        spellings[list(self.written)] = list(self.written.values())
        held = ~np.isnan(numbers)
        used = {unit: held & (spellings == unit) for unit in sorted(set(spellings[held]))}
        self._refuse_mixed_references(used, site)
        numbers, changed = numbers.copy(), []
        for unit, which in used.items():
            try:
                convert = conversion.conversion(unit, self.unit)
            except conversion.UnitError as error:
                is_doubt = isinstance(error, conversion.AmbiguousUnitError)
                if strict or (is_doubt and not self.is_declared):
                    remedy = "" if is_doubt else f"Give it in {self.unit}, or leave it blank."
                    doubt = AmbiguousError(error.note.cause, *error.note.remedies, remedy)
                    raise doubt.at(site.cell(self.raw, which)) from None
                numbers[which] = np.nan
                continue
            if convert != conversion.SAME:
                numbers[which] = [convert(number) for number in numbers[which].tolist()]
                changed.append(unit)
        numbers[np.isinf(numbers)] = np.nan
        if changed or not set(self.written.values()) <= set(cells.UNIT_MARKS):
            note = _note(site, self.unit, changed)
            if self.bare == self.unit and np.count_nonzero(held) > len(self.written):
                note += "; a number alone is taken to be in that unit"
            site.note(note)
        return numbers

    def _refuse_mixed_references(self, used: Mapping[str, Mask], site: Site) -> None:
        """Refuse both "psig" and "psia" in a column of "psi", which either alone may join."""
        if len(rivals := _rivals(used, self.unit)) > 1:
            raise AmbiguousError(
                f"{site.cell(self.raw, used[rivals[1]])}, and other rows are in {rivals[0]}, but "
                f"{self.unit} does not say which of the two it is.",
                Phrase("Say so with {} of {}.", Option("unit"), Operation("edit.set")),
            )


def measures_of(
    raw: RawColumn, kind: Kind | None, unit: str | None, bare: str | None = None
) -> Measures | None:
    """Return a column's measures, in its `unit`, that of its `bare` numbers, or the commonest.

    Unless its `kind` or a unit is given, "1A" and "2A" may as well be grades.
    """
    if kind not in (None, "number") or unit == "" or raw.lists:
        return None
    if (sign := _only_sign(raw)) and {unit, bare} <= {None, sign}:
        return Measures(raw, raw, {}, sign, sign, is_declared=bool(unit))
    parts = _parts(raw, stated=bool(unit or bare))
    uses: Counter[str] = Counter()
    for index, (_, word) in parts.items():
        uses[word] += raw.counts[index]
    words = sorted(uses, key=lambda word: (-uses[word], word))
    if bare and not unit and words and not any(conversion.are_comparable(w, bare) for w in words):
        # The header's "(min)" was no unit; but its "($)" is one, whatever the cells hold.
        bare = bare if conversion.is_currency(bare) or not conversion.is_unit(words[0]) else None
    own = unit or bare or _commonest(raw, kind, parts, words)
    if not own:
        return None

    fitting = [word for word in words if conversion.are_comparable(word, own)]
    signs = [word for word in words if word in cells.UNIT_MARKS]
    misfits = sum(uses[sign] for sign in signs if sign not in fitting)
    if not kind and len(signs) > 1 and misfits > MAX_STRAY_SHARE * raw.counts[raw.filled].sum():
        return None  # Too many to set aside, so the column stays as it is written.
    bare = bare or own
    if not unit and len(rivals := _rivals(fitting, own)) > 1:
        own = rivals[0]
    known = {*fitting, *signs, *(word for word in words if unit and conversion.is_usual_unit(word))}
    written = {index: word for index, (_, word) in parts.items() if word in known}
    amounts = raw
    if written:
        texts = raw.texts.to_pylist()
        for index in written:
            texts[index] = parts[index][0]
        amounts = replace(raw, texts=pa.array(texts, pa.string()))
    return Measures(raw, amounts, written, own, bare, is_declared=bool(unit))


def _only_sign(raw: RawColumn) -> str | None:
    """Return the sign in a column that has just one, and no other unit. It need not be split."""
    if not (marked := raw.filled & raw.matching(f"[{cells.UNIT_MARKS}]")).any():
        return None
    if (raw.filled & raw.matching(f"{_MAYBE_MEASURE}|{_MAYBE_MONEY}")).any():
        return None
    signs = set("".join(raw.chosen(marked).to_pylist())) & set(cells.UNIT_MARKS)
    return signs.pop() if len(signs) == 1 and raw.matching(_SIGNED).any() else None


def _parts(raw: RawColumn, stated: bool) -> dict[int, tuple[str, str]]:
    """Return the amount and the unit in each text that has both, if the column may be measures."""
    patterns = [_MAYBE_MEASURE, _MAYBE_MONEY, _SIGNED, *([_MAYBE_INCHES] if stated else [])]
    likely = raw.filled & raw.matching("|".join(patterns))
    if not likely.any():
        return {}
    if not stated and not _is_most(raw, likely):
        likely &= raw.matching(f"{_SIGNED}|{_MAYBE_MONEY}")
    texts = zip(np.flatnonzero(likely).tolist(), raw.chosen(likely).to_pylist(), strict=True)
    return {
        index: parts
        for index, text in texts
        if (parts := conversion.split(text)) and parts[1].lower() not in _ORDINALS_AND_HOURS
    }


def _commonest(
    raw: RawColumn, kind: Kind | None, parts: Mapping[int, tuple[str, str]], words: list[str]
) -> str | None:
    """Return the unit that a column's cells give it. A sign needs no majority, but a word does."""
    if not words or len(words) > _MOST_UNITS:
        return None
    if words[0] in cells.UNIT_MARKS or conversion.is_currency(words[0]):
        return words[0]
    measured = np.zeros(len(raw.texts), np.bool_)
    measured[list(parts)] = True
    is_graded = all(text[:-1].isdigit() for text in raw.chosen(measured).to_pylist())
    if not _is_most(raw, measured) or (is_graded and not kind):
        return None
    return words[0] if conversion.is_unit(words[0]) else None


def _is_most(raw: RawColumn, which: Mask) -> bool:
    """Return whether these texts are in most of the rows that hold a digit."""
    return bool(2 * raw.counts[which].sum() > raw.counts[raw.filled & raw.matching("[0-9]")].sum())


def _rivals(spellings: Iterable[str], own: str) -> list[str]:
    """Return a spelling for each zero or basis that these state, and that `own` leaves open."""
    others = [spelling for spelling in spellings if spelling != own]
    if len(others) < 2 or conversion.references(own):
        return []
    first: dict[object, str] = {}
    for spelling in others:
        if conversion.are_comparable(spelling, own):
            for reference in conversion.references(spelling):
                first.setdefault(reference, spelling)
    return list(first.values())


def _note(site: Site, unit: str, others: list[str]) -> str:
    note = f"{site.name} is read as numbers in {unit}"
    return f"{note}, converted from {names.quoted(others)}" if others else note
