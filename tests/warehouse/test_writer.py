import codecs
import datetime as dt

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet
import pytest

from creek import CreekError
from creek.warehouse.column import spell
from creek.warehouse.reader import read
from creek.warehouse.writer import write_table

DAYS = ["1850-06-01", "1899-12-31", "1900-01-01", "1900-02-28", "1900-03-01", "9999-12-31"]


def days_in(path):
    return [spell("date", cell) for cell in read(path).columns["day"].cells()]


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".jsonl", ".parquet"])
def test_early_and_late_dates_read_back(tmp_path, suffix):
    frame = pd.DataFrame({"day": np.array(DAYS, "datetime64[s]"), "n": range(len(DAYS))})
    write_table(frame, path := tmp_path / f"cases{suffix}")
    assert days_in(path) == DAYS
    if suffix == ".xlsx":
        assert [str(c.value)[:10] for c in openpyxl.load_workbook(path).active["A"][1:]] == DAYS


def test_parquet_s_old_timestamps_keep_their_century(tmp_path):
    table = pa.table({"day": [dt.datetime.fromisoformat(day) for day in DAYS]})
    path = tmp_path / "spark.parquet"
    pyarrow.parquet.write_table(table, path, use_deprecated_int96_timestamps=True)
    assert days_in(path) == DAYS


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".jsonl", ".parquet"])
def test_control_characters_read_back(tmp_path, suffix):
    codes = [*range(1, 13), *range(14, 32), *range(127, 160)]
    notes = [f"fuite{chr(code)}à {code}" for code in codes]
    write_table(pd.DataFrame({"id": codes, "note": notes}), path := tmp_path / f"cases{suffix}")
    expected = read(pd.DataFrame({"note": notes}), kinds={"note": "text"}).columns["note"].cells()
    assert read(path, kinds={"note": "text"}).columns["note"].cells() == expected


def test_csv_has_the_mark_by_which_excel_knows_utf_8(tmp_path):
    write_table(pd.DataFrame({"état": ["usé"]}), path := tmp_path / "cases.csv")
    assert path.read_bytes() == codecs.BOM_UTF8 + "état\r\nusé\r\n".encode()


def test_a_csv_that_could_not_be_read_back_is_not_written(tmp_path):
    with pytest.raises(CreekError, match="note of case w1 holds a NUL"):
        write_table(pd.DataFrame({"id": ["w1"], "note": ["a\0b"]}), tmp_path / "cases.csv")
    assert not list(tmp_path.iterdir())
