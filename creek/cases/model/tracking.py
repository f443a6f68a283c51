"""The columns that place a case: its asset, its date and its cost."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from creek.cases.model.attributes import Attribute
from creek.core.choices import Holds, Kind
from creek.core.errors import CreekError
from creek.core.messages import Note, Option, Phrase
from creek.warehouse import headers
from creek.warehouse.column import Column
from creek.warehouse.headers import vocabulary

_KINDS: dict[Holds, tuple[Kind, ...]] = {
    "asset": ("symbol",),
    "date": ("date", "number"),
    "cost": ("number",),
}

_ASSET_HEADER = vocabulary(
    r"""
    ^(asset|equipment|equip|machine|tag|vehicle|aircraft|tail|serial|func(tional)?_?loc(ation)?)
    (_(id|no|nr|num|number|tag|code|name|\#))?$ | ^unit_(id|no|nr|num|number|\#)$
    """
)
_COST_HEADER = vocabulary(r"costs?(?!_(cent(er|re)|code|type)) | usd | eur | gbp")


def can_hold(holds: Holds, kind: Kind) -> bool:
    """Return whether a column of this kind can be the asset, the date or the cost."""
    return kind in _KINDS[holds]


def require_kind_fits(attribute: Attribute) -> None:
    """Refuse an asset, a date or a cost whose values are of another kind."""
    if attribute.holds and not can_hold(attribute.holds, attribute.kind):
        needed = _KINDS[attribute.holds]
        raise CreekError(
            f"{attribute.name} is a {attribute.kind}, and the {attribute.holds} must be a "
            f"{' or a '.join(needed)}.",
            "Name another column, or change this one's kind.",
        )


def plain_columns(columns: Mapping[str, Column]) -> dict[Holds, str]:
    """Return the asset, the date and the cost, each if just one column looks like it.

    A date and a cost are of use only beside an asset, so without one there are none.

    >>> tag, usd = Column.of("symbol", ["P1", "P2", "P1"]), Column.of("number", [5.0, 9.0, 2.0])
    >>> plain_columns({"Tag no": tag, "Cost (USD)": usd, "Pressure": usd})
    {'asset': 'Tag no', 'cost': 'Cost (USD)'}
    """
    found: dict[Holds, list[str]] = {"asset": [], "date": [], "cost": []}
    for name, column in columns.items():
        header, repeats = headers.words(name), len(column.values) < column.frequencies.sum()
        if _ASSET_HEADER.search(header) and column.kind in ("symbol", "number") and repeats:
            found["asset"].append(name)
        elif column.kind == "date":
            found["date"].append(name)
        elif _COST_HEADER.search(header) and column.kind == "number":
            found["cost"].append(name)
    plain = {holds: names[0] for holds, names in found.items() if len(names) == 1}
    return plain if "asset" in plain else {}


def suggestions(columns: Mapping[str, Column], given: Mapping[str, Holds]) -> Iterator[Note]:
    """Yield a note for each of the three that is plain to see and was not named."""
    gains = {
        "asset": "each answer gives the asset's history",
        "date": "each repair shows whether it lasted",
        "cost": "each repair shows its usual cost",
    }
    for holds, name in plain_columns(columns).items():
        if holds not in given.values() and name not in given:
            remedy = Phrase("With {}, {}", Option(holds, name), gains[holds])
            yield Note(f"{name} looks like the {holds}.", remedy)
