"""A list of failure codes: a row for each, perhaps with an id, a description and a parent."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import astuple, dataclass, replace
from itertools import accumulate
from pathlib import Path

from creek.cases.model.failure_codes import id_synonym, leaves, with_codes
from creek.cases.model.placeholders import is_usual_placeholder
from creek.cases.model.snapshot import Snapshot
from creek.core import names
from creek.core.errors import CreekError
from creek.core.wording import counted
from creek.interchange.sheets import (
    DESCRIPTION,
    NAME,
    PARENT,
    SYNONYMS,
    Columns,
    columns_of,
    headed,
    read_sheets,
)
from creek.interchange.taxonomy import Taxon, net_of
from creek.interchange.taxonomy_table import levels_in
from creek.warehouse import cells
from creek.warehouse.options import ReadOptions
from creek.warehouse.table import Table

# The usual headers, as `names.fold` spells them.
_FAULT = r"(fault|failure|(root-|failure-)?cause|defect|damage|problem|diagnos[ie])s?"
_FAULT_NAME = re.compile(rf"{_FAULT}(-?(type|mode)s?)?(-?(name|title|label))?")
_ID = re.compile(rf"({_FAULT}(-?(type|mode))?-?)?(id|codes?|key|no\.?|nr\.?|number|ref\.?|#)")
_DESCRIPTION = re.compile(
    rf"({_FAULT}-|code-|short-|long-)?(description|desc\.?|text|meaning|explanation)"
    rf"|{DESCRIPTION.pattern}"
)
_GROUP = re.compile(rf"({_FAULT}-|code-)?(group|category|family)|{_FAULT}-class")
_ABOUT_FAULTS = re.compile(rf"{_FAULT}.*")

_WORDS = re.compile(r"[^0-9]{3,}")
_FLAGS = {"y", "n", "yes", "no", "true", "false", "0", "1", "active", "inactive"}
_WHOLE_WITH_POINT = re.compile(r"(?<=[0-9])\.0$")
"""A data frame writes the id 12 as 12.0 if its column has a blank."""

_DISTINCT = 0.8
"""At least this share of a list's names differ. Each group may have an "Other"."""

_LONGEST_NAME = 8
"""In words. Beside a code, a longer text is its description and not its name."""


@dataclass(frozen=True)
class CodeList:
    """The header of each column of a list of codes."""

    name: str
    id: str | None
    description: str | None
    synonyms: str | None
    parent: str | None

    @classmethod
    def of(cls, columns: Columns) -> CodeList | None:
        """Return the layout of a table, if it is a list of codes.

        A table with parents or levels may be a taxonomy of anything, so it is taken for a list of
        codes only if a header speaks of faults.
        """
        id_, description = headed(columns, _ID), headed(columns, _DESCRIPTION)
        name = headed(columns, _FAULT_NAME) or headed(columns, NAME)
        if (
            name is None
            and id_
            and description
            and _names_the_codes(columns[description], columns[id_])
        ):
            name = description
            description = headed((h for h in columns if h != name), _DESCRIPTION)
        elif name is None:
            name, id_ = id_, None
        if name is None:
            return None
        parent = headed(columns, PARENT) or headed(columns, _GROUP)
        layout = cls(name, id_, description, headed(columns, SYNONYMS), parent)
        if others := [header for header in columns if header not in astuple(layout)]:
            kept = {h: own for h, own in columns.items() if h not in others or _may_group(own)}
            levels = levels_in(kept) if kept.keys() & others else []
            if not description or (levels and (parent or levels[1:] != [name])):
                return None
            if levels:
                layout = replace(layout, parent=(parent := levels[0]))
        if parent and not headed(filter(None, astuple(layout)), _ABOUT_FAULTS):
            return None
        # Records repeat their causes.
        listed = [names.fold(cell) for cell in columns[name] if cell]
        return layout if len(set(listed)) >= _DISTINCT * len(listed) else None

    def read(self, path: Path, options: ReadOptions) -> tuple[Snapshot, list[str]]:
        """Return the codes as the values of a diagnosis, with the notes on their reading.

        A code that is the parent of others is their class, and no diagnosis.
        """
        tables, notes = read_sheets(path, options, list(filter(None, astuple(self))))
        taxa = [taxon for table in tables for taxon in self._taxa(table)]
        if blanks := [taxon.name for taxon in taxa if is_usual_placeholder(taxon.name)]:
            notes.append(f'left out {names.quoted(blanks)}, which means "not recorded"')
        net = net_of(taxon for taxon in taxa if taxon.name not in blanks)
        codes = leaves(net)
        if not codes:
            raise CreekError(f"{path.name} has no code in its column {self.name}. Add some.")
        notes.append(f"read as a list of {counted(len(codes), 'code')}, named in {self.name}")
        if unread := [header for header in tables[0].columns if header not in astuple(self)]:
            notes.append(f"did not read {names.quoted(unread)}")
        return with_codes(Snapshot(path.name, net), codes), notes

    def _taxa(self, table: Table) -> Iterator[Taxon]:
        columns = columns_of(table)
        own, ids, descriptions, synonyms, parents = (
            columns[table.name(header)] if header else [""] * len(table) for header in astuple(self)
        )
        named = {names.fold(id_): name for id_, name in zip(ids, own, strict=True) if id_}
        # A group is written once for its rows, but a blank parent means that there is none.
        is_grouped = self.parent is not None and not PARENT.fullmatch(names.fold(self.parent))
        if is_grouped:
            parents = list(accumulate(parents, _own_or_above))
        placed = {(names.fold(n), names.fold(p)) for n, p in zip(own, parents, strict=True)}
        groups = Counter(name for name, _ in placed)
        for row, (name, parent) in enumerate(zip(own, parents, strict=True)):
            if not name and (ids[row] or descriptions[row]):
                raise CreekError(f"{table.place(row)}: {self.name} is blank. Name the code.")
            if name:
                others = cells.split_members(synonyms[row])
                if ids[row]:
                    others.append(id_synonym(_WHOLE_WITH_POINT.sub("", ids[row])))
                above = named.get(names.fold(parent), parent) or None
                if is_grouped and above and groups[names.fold(name)] > 1:
                    name = f"{name} ({above})"  # "Other" in two groups is two things.
                yield Taxon(name, above, description=descriptions[row], synonyms=tuple(others))


def _own_or_above(above: str, own: str) -> str:
    return own or above


def _may_group(column: list[str]) -> bool:
    """Return whether a column could name classes, as one of "active" or of yes and no cannot."""
    distinct = {*map(names.fold, column)} - {""}
    return len(distinct) > 1 and not distinct <= _FLAGS


def _names_the_codes(texts: list[str], codes: list[str]) -> bool:
    """Return whether the texts are the names of codes such as F01 or BRG, which are no words."""
    are_words = all(_WORDS.fullmatch(code) and not code.isupper() for code in codes)
    are_short = all(0 < len(text.split()) <= _LONGEST_NAME for text in texts)
    return not are_words and are_short and len(set(map(names.fold, texts))) == len(texts)
