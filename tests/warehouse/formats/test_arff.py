import pytest

from creek import CreekError
from creek.warehouse.column import spell
from creek.warehouse.reader import read


def table(tmp_path, pattern, rows):
    head = f"@relation r\n@attribute d date {pattern}\n@attribute n real\n@attribute s string\n"
    (path := tmp_path / "cases.arff").write_text(f"{head}@data\n{rows}")
    return read(path)


def spelt(table):
    return [[spell(c.kind, cell) for cell in c.cells()] for c in table.columns.values()]


def test_patterns_weights_and_spaces_are_read_as_weka_reads_them(tmp_path):
    rows = """20-03-04, 1, 'a {5}', {5}
        99-03-04 2 x {0.5} % a comment
        68-3-4,,3 "y,z"
        {0 21-01-02, 1 4, 2 q}, {3}
        {2 r}"""
    found = table(tmp_path, '"yy-MM-dd"', rows)
    assert spelt(found) == [
        ["2020-03-04", "1999-03-04", "1968-03-04", "2021-01-02", "1970-01-01"],
        ["1", "2", "3", "4", "0"],
        ["a {5}", "x", "y,z", "q", "r"],
    ]
    assert any("6, 7" in note and "weight" in note for note in map(str, found.notes))


@pytest.mark.parametrize(
    ("pattern", "cell", "expected"),
    [
        ("", "2020-03-04T05:06:07", "2020-03-04 05:06:07"),
        ("dd/MM/yyyy", "03/04/2020", "2020-04-03"),
        ("yyyyMMdd", "20200304", "2020-03-04"),
        ("'d MMM yyyy h:mm a'", "'4 Mar 2020 1:30 PM'", "2020-03-04 13:30:00"),
        ("\"yyyy-MM-dd'T'HH:mmZ\"", "2020-03-04T01:00+0200", "2020-03-03 23:00:00"),
    ],
)
def test_a_date_is_read_by_its_declared_pattern(tmp_path, pattern, cell, expected):
    assert spelt(table(tmp_path, pattern, f"{cell},1,x\n?,2,y"))[0][0] == expected


def test_a_date_in_another_pattern_names_its_place(tmp_path):
    with pytest.raises(CreekError, match=r"row 6, column d.*pattern dd/MM/yyyy"):
        table(tmp_path, "dd/MM/yyyy", "04/13/2020,1,x")
