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
        "% of, it": ["Undefined", 'a "b", c', None],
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
