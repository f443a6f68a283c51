import pandas as pd
import pytest

from creek import CreekError
from creek.warehouse.options import ReadOptions
from creek.warehouse.reader import read
from creek.warehouse.relational import read_tables
from tests.data import shared


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "plant").mkdir()
    (folder / "faults.csv").write_text(
        "id;pump_id;hours;cause\n1;p2;1,5;wear\n2;p1;10;rust\n3;p9;2,25;wear\n4;p2;9;rust\n"
    )
    pumps = pd.DataFrame({"id": ["p1", "p2"], "power": [30, 400], "cause": ["age", "load"]})
    pumps.to_parquet(folder / "pumps.parquet")
    (folder / "README.txt").write_text("Exported on Monday.")
    return folder


def test_lookups_are_inferred_and_joined(folder):
    table = read(folder, ReadOptions(table="faults"))
    assert table.columns["pumps.power"].cells() == [400, 30, None, 400]
    assert any("faults.csv, row 4: pumps has no such id" in note for note in table.notes)


def test_sql_runs_over_files_with_their_numbers_as_numbers(folder, mapping):
    text = "table: faults\ncolumns: {energy: hours * pumps.power}\nwhere: hours > 2"
    table = read(mapping("plant", text))
    assert table.columns["energy"].cells() == [300, None, 3600]
    assert table.place(0) == "faults.csv, row 3"
    query = "SELECT cause, sum(hours) AS hours FROM faults GROUP BY 1 ORDER BY 1"
    assert read(folder, ReadOptions(query=query)).columns["hours"].cells() == [19, 3.75]


def test_a_folder_is_mined_from_the_command_line(folder, run):
    ran = run("mine", "reducts", folder, "--table", "faults", "--decision", "cause")
    assert ran.code == 0, ran.err


def test_a_table_is_not_asked_of_one_file(folder):
    with pytest.raises(CreekError, match="faults.csv is one table"):
        read(folder / "faults.csv", ReadOptions(table="faults"))


def test_keys_compare_as_they_are_written():
    parent = pd.DataFrame({"k": ["7", "007", "8.0"], "part": [1, 1, 2]})
    for child, key, rows in [
        ({"k": [7.0, None, 8, 9]}, "k", [0, -1, 2, -1]),
        ({"k": ["007", "07", 7]}, "k", [1, -1, 0]),
        ({"k": [7, 7, 8, 8], "part": ["1", "2", "2", None]}, ["k", "part"], [0, -1, 2, -1]),
    ]:
        tables = read_tables({"p": parent, "c": pd.DataFrame(child)}, main="p", key=key)
        assert [tables.parent_rows(key).tolist() for key in tables.keys] == [rows]


def test_the_keys_of_published_tables_are_inferred():
    bank = read_tables(shared("berka-pkdd99"), main="loan")
    assert {(key.table, key.parent) for key in bank.keys} == {
        *[(table, "account") for table in ("loan", "order", "disp")],
        *[("account", "district"), ("client", "district"), ("disp", "client"), ("card", "disp")],
    }
    molecules = read_tables(shared("mutagenesis"), main="molecules", key="molecule")
    assert {key.columns[0] for key in molecules.keys} == {"molecule", "atom1", "atom2"}
    assert all((molecules.parent_rows(key) >= 0).all() for key in molecules.keys)
