import pytest

from creek.warehouse.options import ReadOptions
from creek.warehouse.reader import read
from tests.databases import empty, execute


@pytest.fixture
def url(tmp_path):
    with empty("postgresql", tmp_path) as url:
        yield url


def test_a_key_to_a_partitioned_table_joins_it_once(url):
    execute(
        url,
        "CREATE TABLE unit (n int PRIMARY KEY, maker text) PARTITION BY RANGE (n)",
        "CREATE TABLE old_unit PARTITION OF unit FOR VALUES FROM (0) TO (10)",
        "CREATE TABLE new_unit PARTITION OF unit FOR VALUES FROM (10) TO (20)",
        'CREATE TABLE "Fault" (id int PRIMARY KEY, unit int REFERENCES unit)',
        "INSERT INTO unit VALUES (1, 'Alder'), (11, 'Birch')",
        'INSERT INTO "Fault" VALUES (1, 11), (2, 1)',
    )
    table = read(url, ReadOptions(table="Fault"))
    assert list(table.columns) == ["id", "unit", "unit.maker"]
    assert table.columns["unit.maker"].cells() == ["Birch", "Alder"]


def test_a_key_into_another_schema_is_noted_with_the_way_to_follow_it(url):
    execute(
        url,
        "CREATE SCHEMA plant",
        "CREATE TABLE plant.unit (n int PRIMARY KEY, maker text)",
        "CREATE TABLE fault (id int PRIMARY KEY, unit int REFERENCES plant.unit)",
        "INSERT INTO plant.unit VALUES (1, 'Alder')",
        "INSERT INTO fault VALUES (1, 1)",
    )
    option = "?options=-csearch_path=public,plant"
    notes = map(str, read(url, ReadOptions(table="fault")).notes)
    assert any("plant.unit" in note and option in note for note in notes)
    assert read(url + option, ReadOptions(table="fault")).columns["unit.maker"].cells() == ["Alder"]
