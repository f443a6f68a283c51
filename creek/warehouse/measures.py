"""Columns whose numbers have their unit beside them: "4 bar", "4.5 bar", "60 psi"."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from creek import names
from creek.arrays import Floats
from creek.warehouse import cells
from creek.warehouse.column import Kind
from creek.warehouse.raw import RawColumn, Site

_MAYBE_MEASURE = r"^[-+\x{2212}]?[.,]?[0-9].{0,20}[\pL°].{0,30}$"
# Pint knows each of these as a unit: a stone, a nanoday, a rod, a thou, an attometre, a picometre.
_ORDINALS_AND_HOURS = ("st", "nd", "rd", "th", "am", "pm")
_MOST_UNITS = 12


@dataclass(frozen=True, eq=False)
class Measures:
    """A column's `amounts` without their units, the unit `written` in each text, and its own."""

    amounts: RawColumn
    written: Mapping[int, str]
    unit: str

    def converted(self, numbers: Floats, site: Site) -> Floats:
        """The amounts, once they are read as `numbers`, in the column's unit."""
        from creek.warehouse.units import convert

        others = {i: unit for i, unit in self.written.items() if unit != self.unit}
        numbers = numbers.copy()
        numbers[list(others)] = [convert(numbers[i], unit, self.unit) for i, unit in others.items()]
        note = f"{site.name} is read as numbers in {self.unit}"
        if others:
            note += f", converted from {names.quoted(sorted(set(others.values())))}"
        if np.count_nonzero(~np.isnan(numbers)) > len(self.written):
            note += "; a number alone is taken to be in that unit"
        site.notes.append(note)
        return numbers


def measures_of(raw: RawColumn, kind: Kind | None, unit: str | None) -> Measures | None:
    """The measures in a column: in its `unit` if that is known, or else in the commonest.

    Unless its `kind` is given, "1A" and "2A" may as well be grades.
    """
    if kind not in (None, "number") or unit == "" or raw.lists:
        return None
    likely = raw.filled & raw.matching(_MAYBE_MEASURE)
    needed = 0 if unit else raw.counts[raw.filled & raw.matching("[0-9]")].sum() / 2
    if raw.counts[likely].sum() <= needed:
        return None
    texts = raw.texts.to_pylist()
    parts = {i: part for i in np.flatnonzero(likely).tolist() if (part := _parts(texts[i]))}
    uses: Counter[str] = Counter()
    for index, (_, word) in parts.items():
        uses[word] += raw.counts[index]
    graded = all(texts[i][:-1].isdigit() for i in parts)
    if uses.total() <= needed or (not unit and (len(uses) > _MOST_UNITS or (graded and not kind))):
        return None

    from creek.warehouse.units import convert, is_unit

    own = unit or min(uses, key=lambda word: (-uses[word], word))
    if not (unit or is_unit(own)):
        return None
    fitting = {word for word in uses if convert(1, word, own) is not None}
    written = {index: word for index, (_, word) in parts.items() if word in fitting}
    for index in written:
        texts[index] = parts[index][0]
    amounts = replace(raw, texts=pa.array(texts, pa.string()))
    return Measures(amounts, written, own) if written else None


def _parts(text: str) -> tuple[str, str] | None:
    parts = cells.amount_and_unit(text)
    return None if not parts or parts[1].lower() in _ORDINALS_AND_HOURS else parts
