"""What each database does in its own way."""

from pathlib import Path

import duckdb
import pytest

from creek import CreekError
from creek.warehouse.cells import spell_date
from creek.warehouse.options import ReadOptions
from creek.warehouse.reader import read
from creek.warehouse.sources.address import address
from creek.warehouse.sources.simulated import simulate_oreda
from tests.databases import empty, execute


def cells(source, **options):
    table = read(source, ReadOptions(**options))
    return {name: column.cells() for name, column in table.columns.items()}


@pytest.fixture
def postgresql(tmp_path):
    with empty("postgresql", tmp_path) as url:
        yield url


@pytest.fixture
def mariadb(tmp_path):
    with empty("mariadb", tmp_path) as url:
        yield url


def test_a_materialized_view_is_a_table(postgresql):
    execute(postgresql, "CREATE MATERIALIZED VIEW faults AS SELECT 'leak' AS cause")
    assert cells(postgresql, table="faults") == {"cause": ["leak"]}


@pytest.mark.parametrize("type_name", ["date", "timestamp", "timestamptz"])
def test_infinite_dates_are_the_ends_of_the_calendar(postgresql, type_name):
    execute(
        postgresql,
        f"CREATE TABLE fault (n int PRIMARY KEY, closed {type_name})",
        "INSERT INTO fault VALUES (1, 'infinity'), (2, '2020-03-04 00:00+00'), (3, '-infinity')",
    )
    for options in ({"table": "fault"}, {"query": "SELECT * FROM fault ORDER BY n"}):
        closed = cells(postgresql, **options)["closed"]
        assert [*map(spell_date, closed)] == ["9999-12-31", "2020-03-04", "0001-01-01"]


@pytest.mark.parametrize("parent", ["UNIT", "UNIT(CODE)"])
def test_sqlite_references_ignore_letter_case(tmp_path, parent):
    execute(
        url := f"sqlite:///{tmp_path / 'plant.db'}",
        "CREATE TABLE Unit (Code text PRIMARY KEY, maker text)",
        f"CREATE TABLE fault (unit text REFERENCES {parent})",
        "INSERT INTO unit VALUES ('a', 'Alder'), ('b', 'Birch')",
        "INSERT INTO fault VALUES ('b')",
    )
    assert cells(url, table="fault")["Unit.maker"] == ["Birch"]


def test_duckdb_tables_come_with_their_keys(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with duckdb.connect("plant.duckdb") as database:
        database.execute("""
            CREATE TABLE unit (site int, code text, maker text, PRIMARY KEY (site, code));
            CREATE TABLE fault (n int PRIMARY KEY, s int, unit text,
                                FOREIGN KEY (s, unit) REFERENCES unit (site, code));
            INSERT INTO unit VALUES (1, 'a', 'Alder'), (2, 'a', 'Birch');
            INSERT INTO fault VALUES (2, 1, 'a'), (1, 2, 'a')""")
    before = Path("plant.duckdb").read_bytes()
    assert cells("duckdb:///plant.duckdb", table="fault")["unit.maker"] == ["Birch", "Alder"]
    assert Path("plant.duckdb").read_bytes() == before
    assert address("duckdb:///plant.duckdb") == f"duckdb:///{tmp_path / 'plant.duckdb'}"
    assert cells("duckdb:///:memory:", query="SELECT 'leak' AS cause") == {"cause": ["leak"]}


def test_a_missing_duckdb_file_is_not_made(tmp_path):
    with pytest.raises(CreekError, match="there is no file"):
        cells(f"duckdb:///{tmp_path}/gone.duckdb", table="fault")
    assert not [*tmp_path.iterdir()]


def test_mariadb_gives_what_sqlite_gives(mariadb, tmp_path, mapping):
    text = """table: failure_event
pivot: {inv_spec: {attribute: attr_field, value: inv_spec_char}}
columns: {age: f_year - inventory.start_year}
where: equipment_class.name LIKE '%u%'"""
    found = []
    for source in (mariadb, tmp_path / "oreda.db"):
        simulate_oreda(source, failures=60)
        found.append(cells(mapping(source, text)))
    assert found[0] == found[1]
    assert 0 < len(found[0]["age"]) < 60


def test_mariadb_cells_keep_their_meaning(mariadb):
    execute(
        mariadb,
        "SET sql_mode = ''",
        "CREATE TABLE `order 5%` (n int PRIMARY KEY, closed date, cost decimal(7,3), site text)",
        "INSERT INTO `order 5%` VALUES (1, '1970-01-03', 2.25, 'Łódź'), (2, '0000-00-00', 1, '泵')",
    )
    found = cells(mariadb)
    assert (found["closed"], found["cost"]) == ([2, None], [2.25, 1])
    assert found["site"] == ["Łódź", "泵"]


def test_mariadb_is_not_written_where_a_rollback_would_not_help(mariadb):
    execute(mariadb, "CREATE SEQUENCE numbers")
    with pytest.raises(CreekError, match="READ ONLY transaction"):
        cells(mariadb, query="SELECT nextval(numbers)")
    assert execute(mariadb, "SELECT nextval(numbers)") == [(1,)]
