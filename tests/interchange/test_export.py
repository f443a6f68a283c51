import csv

import openpyxl
import pytest

import creek
from creek import CreekError

RECORDS = [
    {"id": "007", "depth": 1.5, "seen": "2020-02-29", "signs": ["wet", "hot"], "story": "dull"},
    {"id": "8", "depth": "n/a", "seen": None, "signs": "n/a", "story": 'ö,\n"quoted"'},
    {"id": "9", "depth": -4, "seen": "2021-03-04 05:06", "signs": ["wet"], "story": None},
]
PLAN = {"id": "id", "findings": ["depth", "seen", "signs"], "text": ["story"]}


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".jsonl", ".parquet"])
def test_a_table_builds_the_same_cases_again(tmp_path, suffix):
    kb = creek.build(RECORDS, **PLAN)
    kb.export(tmp_path / f"cases{suffix}")
    again = creek.build(tmp_path / f"cases{suffix}", **PLAN, kinds={"signs": "set"})
    assert dict(again.cases) == dict(kb.cases)


def test_text_never_becomes_a_formula(tmp_path):
    kb = creek.build([{"=head": "=1+1"}, {"=head": "@SUM(A1)"}], text=["=head"])
    kb.export(tmp_path / "a.csv")
    kb.export(tmp_path / "a.xlsx")
    with (tmp_path / "a.csv").open() as file:
        assert [row[1] for row in csv.reader(file)] == ["'=head", "'=1+1", "'@SUM(A1)"]
    cells = openpyxl.load_workbook(tmp_path / "a.xlsx").active["B"]
    assert [(c.value, c.data_type) for c in cells] == [
        (text, "s") for text in ("=head", "=1+1", "@SUM(A1)")
    ]


@pytest.mark.parametrize(
    ("story", "name"), [("x " * 20_000, "a.xlsx"), ("bell \x07 rang", "a.rdf"), ("x", "a.pdf")]
)
def test_what_a_format_cannot_hold_is_refused_and_leaves_no_file(tmp_path, story, name):
    with pytest.raises(CreekError, match=r"\.ttl|\.csv"):
        creek.build([{"story": story}], text=["story"]).export(tmp_path / name)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["car.ttl", "car.csv"])
def test_a_file_is_replaced_only_when_told(tmp_path, run, name):
    (path := tmp_path / name).write_text("mine")
    assert run("export", "car", path).code == 2
    assert path.read_text() == "mine"
    assert run("export", "car", path, "--overwrite", "--json").json == {"path": str(path)}
    assert "engine" in path.read_text()
