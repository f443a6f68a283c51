"""The cases as a user sees them: records under the names of the attributes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from creek.cases.records import STATUS, record_of, reserved
from creek.cases.snapshot import Snapshot
from creek.errors import UnknownNameError
from creek.warehouse.column import NOT_APPLICABLE, NOT_APPLICABLE_CODE, Column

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
        """A row for each case. Unknown is missing, and not applicable is "n/a"."""
        import pandas as pd

        snapshot, cases = self._snapshot, self._snapshot.cases
        columns: dict[str, Any] = {snapshot.settings.id_column: cases.ids}
        columns |= {a.name: _series(snapshot.column(a)) for a in snapshot.schema.ordered}
        if cases.standings:
            statuses = [cases.standing(row).status for row in range(len(cases))]
            columns[reserved(snapshot, STATUS)] = statuses
        return pd.DataFrame(columns)


def _series(column: Column) -> Any:
    values, missing = column.values, np.nan
    if column.kind == "date" and values.dtype != object:
        values, missing = np.round(values * 86_400).astype("datetime64[s]"), np.datetime64("NaT")  # type: ignore[assignment]
    if values.dtype == object or (column.codes == NOT_APPLICABLE_CODE).any():
        return column.by_row(values.astype(object), None, str(NOT_APPLICABLE))
    return column.by_row(values, missing, missing)
