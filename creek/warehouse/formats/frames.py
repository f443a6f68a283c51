"""Sources whose cells are typed already: DataFrames, Parquet, dicts and JSON."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet

from creek.core import names
from creek.core.errors import CreekError, LimitError
from creek.warehouse import cells
from creek.warehouse.column import FIRST_CODE, UNKNOWN_CODE, Column, Kind
from creek.warehouse.formats.documents import MAX_DEPTH, TOO_DEEP, JsonObject
from creek.warehouse.raw import (
    MAX_UNPACKED_BYTES,
    RawColumn,
    RawTable,
    Site,
    check_limit,
    check_shape,
)

_LARGEST_EXACT_INTEGER = 2**53
"""A float holds every whole number below this. Larger ones are read as text."""


def read_frame(frame: pd.DataFrame, origin: str = "the DataFrame") -> RawTable:
    """Return the table in a DataFrame. An index that has a name is a column too."""
    check_shape(origin, *frame.shape)
    levels = [name for name in frame.index.names if name is not None and name not in frame]
    labelled = [(name, frame.index.get_level_values(name).to_series()) for name in levels]  # type: ignore[arg-type]
    labelled += frame.items()
    headers = [" ".join(cells.split_members(h if type(h) is tuple else [h])) for h, _ in labelled]
    declared: dict[str, Kind] = {
        header: "symbol"
        for header, (_, series) in zip(headers, labelled, strict=True)
        if isinstance(series.dtype, pd.CategoricalDtype)
    }
    lines = np.arange(1, len(frame) + 1)
    columns = [
        _column(series, Site(origin, header, lines, []))
        for header, (_, series) in zip(headers, labelled, strict=True)
    ]
    return RawTable(origin, headers, columns, lines, (), declared)


def _object_column(values: list[object], site: Site) -> RawColumn:
    """Return the column of any Python values. An error names the first cell that has no text."""
    try:
        return RawColumn.of(values)
    except CreekError:
        for line, value in zip(site.lines, values, strict=True):
            try:
                RawColumn.of([value])
            except CreekError as error:
                raise error.at(f"{site.origin}, row {line}, column {site.name}") from None
        raise


def _column(series: pd.Series[Any], site: Site) -> RawColumn | Column:
    if pd.api.types.infer_dtype(series) == "string":
        texts = pa.chunked_array(pa.table({"": pa.array(series, from_pandas=True)})[0])
        return RawColumn.of_texts(texts.cast(pa.string()).fill_null(""))
    if series.dtype.kind == "O" and not isinstance(series.dtype, pd.CategoricalDtype):
        return _object_column(series.tolist(), site)
    positions, distinct = pd.factorize(series, sort=True)
    kind: Kind = "date" if isinstance(distinct, pd.DatetimeIndex) else "number"
    if isinstance(distinct, pd.DatetimeIndex):
        moments = distinct.tz_convert(None) if distinct.tz else distinct
        values = moments.to_numpy("datetime64[us]").astype(np.int64) / cells.MICROSECONDS_PER_DAY
    elif series.dtype.kind in "iuf":
        # By way of text, so that a 32-bit 0.1 is 0.1.
        exact = distinct.to_numpy()
        values = (exact.astype(str) if exact.dtype == np.float32 else exact).astype(float) + 0.0
    else:
        values = np.array([np.nan])
    bound = _LARGEST_EXACT_INTEGER if series.dtype.kind in "iu" else np.inf
    if len(values) and (np.abs(values) < bound).all():
        codes = np.where(positions < 0, UNKNOWN_CODE, positions + FIRST_CODE)
        return Column.from_codes(kind, values, codes)
    raw = RawColumn.of([*distinct.tolist(), None])
    return raw.take(positions)


def read_parquet(path: Path) -> RawTable:
    """Return the table in a Parquet file."""
    try:
        # In nanoseconds, the INT96 times of Spark and Hive would wrap around after 2262.
        with pyarrow.parquet.ParquetFile(path, coerce_int96_timestamp_unit="us") as file:
            facts = file.metadata
            check_shape(path.name, facts.num_rows, facts.num_columns)
            unpacked = sum(facts.row_group(i).total_byte_size for i in range(facts.num_row_groups))
            check_limit(path.name, unpacked, MAX_UNPACKED_BYTES, "bytes when unpacked")
            frame = file.read().flatten().to_pandas(integer_object_nulls=True)
    except pa.ArrowException as error:
        raise CreekError(f"cannot read {path.name} as Parquet: {error} Export it again.") from error
    return read_frame(frame, path.name)


def read_json(path: Path, encoding: str) -> RawTable:
    """Return the table in JSON Lines, or in one JSON list of objects."""
    with path.open(encoding=encoding) as file:
        listed = file.read(1000).lstrip().startswith("[")
        file.seek(0)
        if listed:
            return read_records(_decoded(path.name, file.read(), 1), path.name)
        numbered = ((number, line.strip()) for number, line in enumerate(file, 1))
        return _table(path.name, ((n, _decoded(path.name, s, n)) for n, s in numbered if s))


def _decoded(origin: str, text: str, line: int) -> Any:
    try:
        return json.loads(text, object_pairs_hook=JsonObject)
    except (ValueError, RecursionError) as error:
        line += getattr(error, "lineno", 1) - 1
        raise CreekError(
            f"{origin}, row {line} is not JSON: {getattr(error, 'msg', error)}. "
            "Write one whole object on each line."
        ) from error


def read_records(records: Iterable[object], origin: str = "the records") -> RawTable:
    """Return the table with a row for each dict. An absent key is unknown."""
    return _table(origin, enumerate(records, 1))


def _table(origin: str, numbered: Iterable[tuple[int, object]]) -> RawTable:
    by_spelling: dict[str, dict[int, object]] = defaultdict(dict)
    lines = []
    for row, (line, record) in enumerate(numbered):
        if not isinstance(record, Mapping):
            raise CreekError(
                f"{origin}, row {line} is a {type(record).__name__}. "
                'Give names with values: {"name": "value"}.'
            )
        lines.append(line)
        for key, value in _flat(record, f"{origin}, row {line}"):
            by_spelling[key][row] = value
        check_shape(origin, len(lines), len(by_spelling))

    spellings = defaultdict(list)
    for spelling in by_spelling:
        spellings[names.fold(spelling)].append(spelling)
    headers, columns = [], []
    row_numbers = np.array(lines, np.int64)
    for group in spellings.values():
        merged: dict[int, object] = {}
        for spelling in group:
            if both := merged.keys() & by_spelling[spelling].keys():
                raise CreekError(
                    f'{origin}, row {lines[min(both)]} has "{spelling}" twice, in different '
                    "spellings. Keep one."
                )
            merged |= by_spelling[spelling]
        headers.append(cells.symbol(min(group, key=lambda s: (-len(by_spelling[s]), s))))
        values = [merged.get(row) for row in range(len(lines))]
        columns.append(_object_column(values, Site(origin, headers[-1], row_numbers, [])))
    return RawTable(origin, headers, columns, row_numbers)


def _flat(
    record: Mapping[Any, Any], place: str, prefix: str = "", depth: int = 1
) -> Iterator[tuple[str, object]]:
    """Yield the values of a record, with nested keys joined by dots."""
    if depth > MAX_DEPTH:
        raise LimitError(f"{place}: {TOO_DEEP}")
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flat(value, place, f"{prefix}{key}.", depth + 1)
        else:
            yield f"{prefix}{key}", value
