"""The roles that a table's headers and cells make plain, where nobody has named them."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping

from creek.cases.model.tracking import plain_columns
from creek.warehouse import headers
from creek.warehouse.column import Column
from creek.warehouse.headers import vocabulary
from creek.warehouse.kinds.hints import names_a_narrative

_DIAGNOSIS = vocabulary(r"(diagnosis | cause | fault | failure(_mode)?) (_code)? $")
_SOLUTION = vocabulary(r"(solution | remedy | repair | fix | resolution | action(_taken)?) $")
_OUTCOME = vocabulary(r"^ (repair_)? (outcome | result) $")
_ID = vocabulary(r"^id$ | ^(case|job|wo|(work_)?order|report|ticket)(_(id|no|number|\#))?$")


def plain_narrative(columns: Mapping[str, Column]) -> str | None:
    """Return the free text that is headed as an account of the trouble, if there is just one."""
    found = [n for n, c in columns.items() if c.traits.is_free_text and names_a_narrative(n)]
    return found[0] if len(found) == 1 and len(columns[found[0]].values) else None


def proposed_roles(columns: Mapping[str, Column]) -> dict[str, str | list[str]]:
    """Return keywords of `build` for the roles that just one column looks fit for.

    >>> cause = Column.of("symbol", ["wear", "leak", "wear"])
    >>> proposed_roles({"Job no": Column.of("number", [7.0, 8.0, 9.0]), "Root cause": cause})
    {'id': 'Job no', 'diagnosis': ['Root cause']}
    """

    def only(header: re.Pattern[str], fits: Callable[[Column], bool]) -> str | None:
        found = [n for n, c in columns.items() if header.search(headers.words(n)) and fits(c)]
        return found[0] if len(found) == 1 else None

    plain = plain_columns(columns)
    found = {
        "id": only(_ID, lambda column: len(column.values) == len(column)),
        "diagnosis": only(_DIAGNOSIS, _holds_labels),
        "text": plain_narrative(columns),
        "solution": only(_SOLUTION, lambda column: not column.traits.is_ordered),
        "outcome": only(_OUTCOME, _holds_labels),
        "asset": plain.get("asset"),
        "date": plain.get("date"),
        "cost": plain.get("cost"),
    }
    takes_several = ("diagnosis", "text", "solution", "asset")
    return {role: [n] if role in takes_several else n for role, n in found.items() if n}


def _holds_labels(column: Column) -> bool:
    return column.kind in ("symbol", "set") and 0 < len(column.values) < column.frequencies.sum()
