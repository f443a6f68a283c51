"""The cases as a user sees them: records under the names of the attributes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from creek.cases.model.records import STATUS, record_of, reserved, table_of
from creek.cases.model.snapshot import Snapshot
from creek.core.errors import UnknownNameError
from creek.warehouse.column import Column
from creek.warehouse.table import Table
from creek.warehouse.writer import series

if TYPE_CHECKING:
    import pandas as pd


class UnknownCaseError(UnknownNameError, KeyError):
    """No case has that id."""

    __str__ = Exception.__str__


class Cases(Mapping[str, dict[str, object]]):
    """Each case's record, by its id."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot

    def __len__(self) -> int:
        return len(self._snapshot.cases)

    def __iter__(self) -> Iterator[str]:
        return iter(self._snapshot.cases.ids)

    def __contains__(self, id_: object) -> bool:
        return str(id_) in self._snapshot.cases.rows

    def __getitem__(self, id_: str) -> dict[str, object]:
        try:
            row = self._snapshot.row(id_)
        except UnknownNameError as error:
            raise UnknownCaseError(*error.args) from None
        return record_of(self._snapshot, self._snapshot.cases.case(row))

    def __repr__(self) -> str:
        return f"<{len(self):,} cases of {self._snapshot.name}>"

    def to_frame(self) -> pd.DataFrame:
        """Return a row for each case. Unknown is missing, and not applicable is "n/a"."""
        import pandas as pd

        snapshot, cases = self._snapshot, self._snapshot.cases
        columns: dict[str, Any] = {snapshot.settings.id_column: cases.ids}
        columns |= {a.name: series(snapshot.column(a)) for a in snapshot.schema.ordered}
        if cases.standings:
            statuses = [cases.standing(row).status for row in range(len(cases))]
            columns[reserved(snapshot, STATUS)] = statuses
        return pd.DataFrame(columns)

    def for_preparing(self) -> tuple[Table, dict[str, Any]]:
        """Return the cases as a table, and its columns' roles as `Preparation.of` takes them."""
        snapshot, schema = self._snapshot, self._snapshot.schema
        columns = {snapshot.settings.id_column: Column.of("text", self)}
        columns |= {a.name: snapshot.column(a) for a in schema.ordered}
        return table_of(snapshot, columns), {
            "id": snapshot.settings.id_column,
            "decision": schema.diagnosis and schema.diagnosis.name,
            "findings": [a.name for a in schema.matched],
            "carry": [a.name for a in schema.ordered if not a.is_matched and a.role != "detail"],
            "not_applicable": [a.name for a in schema.matched if a.blank == "n/a"],
        }
