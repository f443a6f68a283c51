"""A simulated failure database, laid out like OREDA's. It holds no real data."""

from __future__ import annotations

import datetime as dt
import os
import random
from collections import defaultdict
from typing import Any

import sqlalchemy as sa

from creek.core.errors import CreekError
from creek.warehouse.sources.address import short_name
from creek.warehouse.sources.connecting import reported, url_of

_SITE = ("owner_id", "inst_id")
_UNIT = (*_SITE, "i_id")
_EQUIPMENT = {"EM": "electric motor", "GT": "gas turbine", "PU": "pump"}
_MODES = {"ELP": "external leakage", "FTS": "fails to start", "OHE": "overheating"}
_MODES |= {"VIB": "vibration", "LOO": "low output"}
_CAUSES = {
    1: ("corrosion", "ELP", "walk-round", "casing"),
    2: ("misalignment", "VIB", "monitoring", "coupling"),
    3: ("fouling", "LOO", "monitoring", "filter"),
    4: ("poor lubrication", "OHE", "alarm", "bearing"),
    5: ("control fault", "FTS", "on demand", "sensor"),
}
"""Each cause's name, with its usual failure mode, way of detection and failed part."""

_PRONE_WEIGHT = 4
"""A cause is so many times as likely in a unit that is prone to it."""
_TYPICAL_SHARE = 0.6
"""So often a sign is the cause's own. Otherwise it is that of a random cause."""
_SECOND_PART_SHARE = 0.3
"""So often a seal fails as well, so that a failure has several items."""


def simulate_oreda(database: str | os.PathLike[str], failures: int = 500, seed: int = 0) -> None:
    """Make the tables in a SQLite file or at a URL. Tables that are there already are refused.

    With one seed, a larger database starts with the failures of a smaller one.
    """
    url, name = url_of(os.fspath(database)), short_name(database)
    schema, rows = _schema(), _rows(failures, random.Random(seed))
    with reported(name, url), sa.create_engine(url, poolclass=sa.NullPool).begin() as connection:
        if taken := sorted(schema.tables.keys() & sa.inspect(connection).get_table_names()):
            raise CreekError(f"{name} has {', '.join(taken)} already. Choose another database.")
        schema.create_all(connection)
        for table in schema.sorted_tables:
            records = [dict(zip(table.c.keys(), row, strict=True)) for row in rows[table.name]]
            if records:
                connection.execute(table.insert(), records)


def _schema() -> sa.MetaData:
    schema = sa.MetaData()

    def table(name: str, key: tuple[str, ...], others: str, **parents: tuple[str, ...]) -> None:
        columns = (sa.Column(c, _type(c), primary_key=c in key) for c in (*key, *others.split()))
        keys = (sa.ForeignKeyConstraint(by, [f"{p}.{c}" for c in by]) for p, by in parents.items())
        sa.Table(name, schema, *columns, *keys)

    table("equipment_class", ("ec_code",), "name")
    table("failure_mode", ("fm_code",), "name")
    table("failure_cause", ("fcause_no",), "name")
    table("installation", _SITE, "climate")
    table(
        "inventory",
        _UNIT,
        "ec_code maker start_year",
        installation=_SITE,
        equipment_class=("ec_code",),
    )
    table("inv_spec", (*_UNIT, "attr_field"), "inv_spec_char", inventory=_UNIT)
    codes = {"failure_mode": ("fm_code",), "failure_cause": ("fcause_no",)}
    others = "i_id f_year f_date fm_code detection fcause_no"
    table("failure_event", (*_SITE, "f_id"), others, inventory=_UNIT, installation=_SITE, **codes)
    table("failure_item", (*_SITE, "f_id", "item_no"), "part", failure_event=(*_SITE, "f_id"))
    return schema


def _type(column: str) -> Any:
    if column.endswith(("_id", "_no", "_year")):
        return sa.Integer
    return sa.Date if column.endswith("_date") else sa.String(40)


def _rows(failures: int, chance: random.Random) -> dict[str, list[tuple[Any, ...]]]:
    rows: dict[str, list[tuple[Any, ...]]] = defaultdict(list)
    rows["equipment_class"] += _EQUIPMENT.items()
    rows["failure_mode"] += _MODES.items()
    rows["failure_cause"] += [(number, cause[0]) for number, cause in _CAUSES.items()]
    risks = {}
    # Numbers start again within each owner and site, so only a whole key names a row.
    for site in ((owner, inst) for owner in (1, 2, 3) for inst in (1, 2)):
        climate = chance.choice(["arctic", "temperate", "tropical"])
        rows["installation"].append((*site, climate))
        for unit in ((*site, number) for number in range(1, 16)):
            kind, speed = chance.choice([*_EQUIPMENT]), chance.choice([1500, 3000, 3600, 9000])
            maker = chance.choice(["Alder", "Birch", "Cedar", None])
            rows["inventory"].append((*unit, kind, maker, chance.randrange(1980, 1992)))
            specs = {"POWER": str(chance.randrange(2, 60) * 50), "SPEED": str(speed)}
            specs |= {"FUEL": chance.choice(["gas", "diesel"])} if kind == "GT" else {}
            rows["inv_spec"] += [(*unit, *spec) for spec in specs.items()]
            prone = (
                climate == "tropical",
                speed > 3000,
                specs.get("FUEL") == "diesel",
                False,
                kind == "EM",
            )
            risks[unit] = [_PRONE_WEIGHT if flag else 1 for flag in prone]
    counts: dict[tuple[int, ...], int] = defaultdict(int)
    day = dt.date(1992, 1, 1)
    for _ in range(failures):
        *site_, number = unit = chance.choice([*risks])
        [cause] = chance.choices([*_CAUSES], risks[unit])
        mode, detection, part = (
            _CAUSES[cause if chance.random() < _TYPICAL_SHARE else chance.choice([*_CAUSES])][sign]
            for sign in (1, 2, 3)
        )
        counts[*site_] += 1
        event = (*site_, counts[*site_])
        day += dt.timedelta(days=chance.randrange(10))
        rows["failure_event"].append((*event, number, day.year, day, mode, detection, cause))
        parts = [part, "seal"] if chance.random() < _SECOND_PART_SHARE else [part]
        rows["failure_item"] += [(*event, *item) for item in enumerate(parts, 1)]
    return rows
