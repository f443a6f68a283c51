import pandas as pd
import pytest

from creek import CreekError
from creek.warehouse.column import NOT_APPLICABLE
from creek.warehouse.reader import read
from creek.warehouse.writer import write_table


def cells(path):
    return {name: column.cells() for name, column in read(path).columns.items()}


def test_a_text_file_is_known_by_its_line_of_types(tmp_path):
    lines = [
        "% pumps",
        "code, mm starts",
        "String Float(1) Integer",
        "",
        "007 1.5 3",
        '"a b" Undefined 4',
    ]
    (path := tmp_path / "pumps.txt").write_text("\n".join(lines))
    assert cells(path) == {"code": ["007", "a b"], "mm": [1.5, None], "starts": [3, 4]}


def test_what_is_written_reads_back(tmp_path):
    given = {
        "% of, it": ["Undefined", "a b, c", None],
        "mm": [1e-7, None, 2.0],
        "starts": [1, 2, 3],
        "seam": ["%x", "n/a", "å"],
    }
    write_table(pd.DataFrame(given), path := tmp_path / "pumps.ros")
    assert path.read_text("utf-8").splitlines()[1].split() == [
        "String",
        "Float(7)",
        "Integer",
        "String",
    ]
    assert cells(path) == given | {"seam": ["%x", NOT_APPLICABLE, "å"]}


@pytest.mark.parametrize(
    ("text", "message"),
    [("a b\n1 2", "no ROSETTA table"), ("a b\nString String\nx y z", "row 3 has 3 cells")],
)
def test_a_faulty_file_names_the_place(tmp_path, text, message):
    (path := tmp_path / "pumps.ros").write_text(text)
    with pytest.raises(CreekError, match=message):
        read(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_line_of_dimensions_and_empty_cells_are_read(tmp_path, encoding):
    text = '3 3\nseal,mm,n\nString,Float(1),Integer\nlip,,1\n,2.5,2,\n"", 3.5,\n'
    (path := tmp_path / "pumps.txt").write_text(text, encoding)
    assert cells(path) == {"seal": ["lip", None, None], "mm": [None, 2.5, 3.5], "n": [1, 2, None]}


def test_what_is_written_fits_rosetta_s_integers_and_its_quotes(tmp_path):
    given = {"third": [1 / 3, 0.0], "cost": [123456.789012, 1.0], "cycles": [5e10, 1.0]}
    write_table(pd.DataFrame(given | {"pipe": ['6" main', "x"]}), path := tmp_path / "pumps.ros")
    _, types, first, _ = (line.split("\t") for line in path.read_text("utf-8").splitlines())
    for type_, cell in zip(types[:3], first, strict=False):
        assert 10**8 <= float(cell) * 10 ** int(type_.strip("Float()")) < 2**31
    assert first[3] == "\"6'' main\""
    assert cells(path).items() >= given.items()
