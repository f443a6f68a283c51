"""Which columns make findings, and which of their blanks mean "does not apply"."""

from collections.abc import Sequence

from creek.warehouse.table import Table


def choose_findings(
    table: Table, candidates: Sequence[str], diagnosis: str | None
) -> dict[str, str]:
    """The candidates that are left out, each with its reason."""
    left_out = {}
    for name in candidates:
        column = table.columns[table.name(name)]
        if column.kind == "text":
            left_out[name] = "is free text: pass --text to search it"
        elif len(set(column.codes.tolist())) < 2 <= len(table):
            left_out[name] = f"is the same in all {len(table):,} rows"
    return left_out


def blanks_that_do_not_apply(table: Table, findings: Sequence[str]) -> dict[str, str]:
    """The findings whose blanks another finding's values predict, each with its reason."""
    return {}
