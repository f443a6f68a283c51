import csv
import uuid

import pandas as pd
import pytest

import creek
from creek.warehouse.reader import read


@pytest.mark.parametrize("odd", [object(), len, bytearray(b"x"), range(3), pd.Series([1, 2])])
@pytest.mark.parametrize("as_source", [list, pd.DataFrame])
def test_an_object_with_no_text_is_refused_by_its_place(odd, as_source):
    with pytest.raises(creek.CreekError, match="row 2, column part: a .*cannot"):
        read(as_source([{"part": "seal"}, {"part": odd}]))


def test_binary_and_nested_data_in_a_table_are_never_stored_as_a_repr():
    key = uuid.UUID(int=7)
    table = read([{"blob": b"x", "parts": [{"name": "seal"}, b"y"], "key": key}])
    assert [column[0] for column in table.columns.values()] == [
        "x",
        ("y", '{"name": "seal"}'),
        str(key),
    ]


@pytest.mark.parametrize("kind", ["symbol", "number", "date", "text", "set", "sequence"])
@pytest.mark.parametrize("odd", [b"x", object()])
def test_a_case_with_an_odd_value_is_refused(kind, odd):
    value = "2024-03-31" if kind == "date" else "1"
    rows = [{"noise": "hum", "extra": value}]
    kb = creek.build(rows, findings=["noise", "extra"], kinds={"extra": kind})
    with pytest.raises(creek.CreekError, match="extra: a .*cannot"):
        kb.edit.add_case({"noise": "hum", "extra": odd})
    assert len(kb.cases) == 1


def test_a_long_cell_is_read_and_the_limit_of_the_process_is_left_alone(tmp_path):
    limit = csv.field_size_limit()
    story = "word\n" + "x" * 200_000
    (tmp_path / "long.csv").write_text(f'id,story\n1,"{story}"\n')
    assert read(tmp_path / "long.csv", kinds={"story": "text"}).columns["story"][0] == story
    assert csv.field_size_limit() == limit
