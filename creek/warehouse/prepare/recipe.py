"""A recipe: the steps that prepared a table, to repeat on new rows and on queries."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self, Unpack

import numpy as np
from pydantic import Field, ValidationError, model_validator

from creek.core import finding_syntax, names
from creek.core.arguments import checked
from creek.core.errors import CreekError
from creek.core.safe_files import write_text
from creek.warehouse import cells
from creek.warehouse.column import NOT_APPLICABLE, Cell, Column, Kind, spell
from creek.warehouse.formats.documents import read_text
from creek.warehouse.kinds.traits import KINDS
from creek.warehouse.options import ReadKeywords, ReadOptions
from creek.warehouse.prepare.steps import Discretise, Drop, Fill, Group, RowStep, Step, Strict
from creek.warehouse.table import Table
from creek.warehouse.units.conversion import read_amount
from creek.warehouse.writer import series

if TYPE_CHECKING:
    import pandas as pd

    from creek.warehouse.reader import Source

ROWS = ("new", "training", "queries")
"""Only training rows are dropped or repeated, and the blanks of queries are never filled."""

_TRUTHS = {"True": True, "False": False}
_CERTAINTY = re.compile(r"\s*@\s*[0-9.]+%?\s*$")
_DENIED = re.compile(r"(?is)not\s+(?!applicable)(.+)")


class Recipe(Strict):
    """The columns that were read, with their kinds, and the steps that followed.

    >>> recipe = Recipe(findings={"depth": "number"}, steps=[Discretise(column="depth", cuts=[5])])
    >>> recipe.query({"Depth": 7, "site": "A"})
    {'site': 'A', 'depth': '>=5'}
    """

    format: Literal[1] = 1
    decision: str | None = None
    id: str | None = None
    findings: dict[str, Kind]
    carried: dict[str, Kind] = Field(default_factory=dict)
    """The decision, the id, and other columns that a step changes only if it names them."""
    units: dict[str, str] | None = None
    """Of the numbers that had a unit in their cells. New cells are converted to it."""
    steps: tuple[Step, ...] = ()

    @model_validator(mode="after")
    def _sound(self) -> Self:
        if {self.decision, self.id} - {None, *self.carried}:
            raise ValueError("the decision and the id must be among the carried columns")
        empty = {name: Column.of(kind, []) for name, kind in self.kinds.items()}
        table = Table(empty, "the recipe", np.arange(0))
        for step in self.steps:
            # Replay matches names exactly, so another spelling would be passed over in silence.
            for name in [step.column] if hasattr(step, "column") else getattr(step, "columns", ()):
                if name not in table.columns:
                    raise ValueError(str(names.unknown_name("column", name, table.columns))[:-1])
            table = step.apply(table)
        return self

    def __str__(self) -> str:
        return "\n".join(map(str, self.steps)) or "no steps"

    @property
    def kinds(self) -> dict[str, Kind]:
        """The kind of every column that is read."""
        return self.findings | self.carried

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> Recipe:
        """Return the recipe in a file."""
        with validated(str(path)):
            return cls.model_validate_json(read_text(Path(path)))

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write JSON, with a line for each step."""
        fields = self.model_dump(mode="json", exclude_none=True)
        steps = ",\n".join(f"    {json.dumps(s, ensure_ascii=False)}" for s in fields.pop("steps"))
        head = json.dumps(fields, indent=2, ensure_ascii=False).removesuffix("\n}")
        write_text(Path(path), f'{head},\n  "steps": [\n{steps}\n  ]\n}}\n', overwrite=overwrite)

    @checked
    def apply(
        self, source: Source | Table, rows: str = "new", **reading: Unpack[ReadKeywords]
    ) -> pd.DataFrame:
        """Return the rows of a source after the steps. `attrs["notes"]` has the reader's notes.

        Args:
            source: A file, a database, a DataFrame or a list of dicts.
            rows: "new", "training" or "queries". Only training rows are dropped or repeated,
                and the blanks of queries are never filled.
            **reading: How to read the source; see `ReadKeywords`.
        """
        rows = names.find("kind of rows", rows, ROWS)
        return frame_of(self.replay(self.columns_of(source, rows, ReadOptions(**reading)), rows))

    def columns_of(self, source: Source | Table, rows: str, options: ReadOptions) -> Table:
        """Return the recipe's columns of `source`, read as they were when it was fitted."""
        from creek.warehouse.reader import read

        kinds = self.kinds
        asked = rows == "queries"
        if not isinstance(table := source, Table):
            # A query's number may be a range, unless a step has to work on it.
            free = {n for n in kinds if asked and kinds[n] == "number" and n not in self._changed}
            stated = {name: kind for name, kind in kinds.items() if name not in free}
            spared = self._dropped if rows == "new" else set()
            needs = [] if asked else [name for name in self.findings if name not in spared]
            units = dict.fromkeys(kinds, "") | (self.units or {})
            lenient = () if asked else kinds
            table = read(
                table, options, needs=needs, uses=kinds, kinds=stated, units=units, lenient=lenient
            )
        own = {names.fold(name): name for name in kinds}
        # Other columns of a query go on, for `ask` to refuse if they are misspelt.
        columns = {own.get(names.fold(name), name): c for name, c in table.columns.items()}
        return replace(table, columns={n: c for n, c in columns.items() if asked or n in kinds})

    def replay(self, table: Table, rows: str) -> Table:
        """Return `table` after the steps that concern such rows."""
        for step in self.steps:
            if isinstance(step, RowStep):
                table = step.apply(table) if rows == "training" else table
            elif isinstance(step, Drop) or (
                step.column in table.columns and not (rows == "queries" and isinstance(step, Fill))
            ):
                table = step.apply(table)
        return table

    def query(self, findings: Mapping[str, object] | Iterable[str] | None) -> Any:
        """Return findings, as a dict or as `ATTR=VALUE` items, in the prepared table's terms."""
        if findings is not None and hasattr(findings, "items"):
            stated = dict(findings.items())
            changed = [(key, own) for key in list(stated) if (own := self._own(str(key)))]
            prepared = [self._prepared(own, stated.pop(key)) for key, own in changed]
            return stated | {name: value for part in prepared for name, value in part.items()}
        items = []
        for item in names.listed(findings):
            negated = finding_syntax.after_not(item)
            parts = finding_syntax.first_comparison(negated or item)
            if parts and (own := self._own(parts.name.strip())):
                written = parts.operator.lstrip("!=") + parts.value
                if bool(negated) != (parts.operator == "!="):
                    written = f"not {written}"
                items += [f"{n}={v or ''}" for n, v in self._prepared(own, written).items()]
            else:
                items.append(item)
        return items

    @property
    def _changed(self) -> set[str]:
        return {step.column for step in self.steps if isinstance(step, Discretise | Group)}

    @property
    def _dropped(self) -> set[str]:
        return {name for step in self.steps if isinstance(step, Drop) for name in step.columns}

    def _own(self, spelling: str) -> str | None:
        """Return the name of the column, if a step changes it or drops it."""
        touched = (self._changed | self._dropped) & self.kinds.keys()
        return next((name for name in touched if names.fold(name) == names.fold(spelling)), None)

    def _prepared(self, name: str, written: object) -> dict[str, str | None]:
        if name in self._dropped:
            return {}
        certainty = ""
        if isinstance(written, str) and (doubt := _CERTAINTY.search(written)):
            written, certainty = written[: doubt.start()], doubt[0]
        prepared = self._replayed(name, written)
        # "Not red" does not rule out the rest of red's group.
        denied = _DENIED.fullmatch(prepared.get(name, ""))
        if denied and self._replayed(name, denied[1]) != {name: denied[1]}:
            raise CreekError(f'the recipe groups "{denied[1]}" with others. State what {name} is.')
        return {name: value + certainty if value else None for name, value in prepared.items()}

    def _replayed(self, name: str, written: object) -> dict[str, str]:
        column = Column.of(self.kinds[name], [self._cell(name, written)])
        table = self.replay(Table({name: column}, "the query", np.arange(1)), "queries")
        return {name: spell(column.kind, column[0]) for name, column in table.columns.items()}

    def _cell(self, name: str, written: object) -> Cell:
        kind, unit = self.kinds[name], (self.units or {}).get(name)
        if cells.is_blank(written) or str(written) == "?":
            return None
        if cells.means_not_applicable(written):
            return NOT_APPLICABLE
        if unit and (number := read_amount(str(written), unit)) is not None:
            return number
        cell = KINDS[kind].read(written)
        if cell is None and KINDS[kind].is_ordered:
            raise CreekError(
                f'the recipe bins {name}, and "{written}" is no {kind}. State one {kind}.'
            )
        return cell


def frame_of(table: Table) -> pd.DataFrame:
    """Return `table` as a DataFrame. Symbols are categories, so that "1" stays a symbol."""
    import pandas as pd

    frame = pd.DataFrame({name: series(column) for name, column in table.columns.items()})
    frame = frame.astype({n: "category" for n, c in table.columns.items() if c.kind == "symbol"})
    for name, column in table.columns.items():
        if column.kind == "symbol" and {*frame[name].cat.categories} <= _TRUTHS.keys():
            frame[name] = frame[name].cat.rename_categories(_TRUTHS)
    frame.attrs["notes"] = table.notes
    return frame


@contextmanager
def validated(place: str) -> Iterator[None]:
    """Turn pydantic's first complaint into an error that names its place."""
    try:
        yield
    except ValidationError as error:
        fault = error.errors()[0]
        where = ", ".join([place, *map(str, fault["loc"])])
        raise CreekError(f"{where}: {fault['msg'].removeprefix('Value error, ')}.") from error
