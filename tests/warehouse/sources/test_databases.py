import datetime as dt

import pytest

from creek import CreekError
from creek.core import progress
from creek.warehouse.options import ReadOptions
from creek.warehouse.reader import read
from creek.warehouse.relational import read_tables
from creek.warehouse.sources import database
from creek.warehouse.sources.simulated import simulate_oreda
from tests.databases import execute

BY_HAND = """
SELECT e.owner_id || '/' || e.inst_id || '/' || e.f_id, s.climate, c.name, v.maker,
       CAST(p.inv_spec_char AS integer), f.inv_spec_char, e.f_year - v.start_year
FROM failure_event e
JOIN installation s USING (owner_id, inst_id)
JOIN inventory v USING (owner_id, inst_id, i_id)
JOIN equipment_class c USING (ec_code)
LEFT JOIN inv_spec p ON (p.owner_id, p.inst_id, p.i_id, p.attr_field)
                      = (e.owner_id, e.inst_id, e.i_id, 'POWER')
LEFT JOIN inv_spec f ON (f.owner_id, f.inst_id, f.i_id, f.attr_field)
                      = (e.owner_id, e.inst_id, e.i_id, 'FUEL')
ORDER BY e.owner_id, e.inst_id, e.f_id
"""
PIVOT = "pivot: {spec: {attribute: name, value: value}}\n"


def cells(source, **options):
    table = read(source, ReadOptions(**options))
    return {name: column.cells() for name, column in table.columns.items()}


def test_a_mapping_gives_what_the_joins_by_hand_give(oreda, mapping):
    text = """table: failure_event
pivot: {inv_spec: {attribute: attr_field, value: inv_spec_char}}
columns: {age: f_year - inventory.start_year}
drop: f_date"""
    found = cells(mapping(oreda, text))
    columns = "failure_event.id installation.climate equipment_class.name inventory.maker"
    columns += " inv_spec.POWER inv_spec.FUEL age"
    rows = list(zip(*(found[name] for name in columns.split()), strict=True))
    assert len(rows) == 120
    assert rows == [tuple(row) for row in execute(oreda, BY_HAND)]
    assert [name for name in found if "climate" in name or name == "f_date"] == [
        "installation.climate"
    ]


def test_where_and_lookups_narrow_a_mapping(oreda, mapping):
    text = "table: failure_event\nlookups: inventory\nwhere: equipment_class.name LIKE 'gas%'"
    found = cells(mapping(oreda, text))
    assert found["inventory.ec_code"] == ["GT"] * sum(
        row[2] == "gas turbine" for row in execute(oreda, BY_HAND)
    )
    assert "failure_mode.name" not in found


def test_reading_is_chunked_and_reports_progress(oreda, monkeypatch):
    query = "SELECT f_id, detection FROM failure_event ORDER BY 1, 2;"
    whole, heard = cells(oreda, query=query), []
    monkeypatch.setattr(database, "CHUNK_ROWS", 50)
    with progress.listening(lambda *step: heard.append(step)):
        assert cells(oreda, query=query) == whole
    assert [done for task, done, _ in heard if task == "reading the query"] == [0, 50, 100, 120]


def test_several_tables_come_with_their_composite_keys(oreda):
    tables = read_tables(oreda, main="failure_event")
    [key] = [key for key in tables.keys if key.table == "failure_item"]
    assert key.columns == ("owner_id", "inst_id", "f_id")
    assert len(tables.tables) == 8
    assert set(tables.parent_rows(key)) == set(range(120))


@pytest.mark.parametrize(
    "query",
    [
        "DELETE FROM failure_item",
        "SELECT 1; COMMIT; DELETE FROM failure_item",
        "WITH x AS (SELECT 1) DELETE FROM failure_item RETURNING part",
        "WITH gone AS (DELETE FROM failure_item RETURNING part) SELECT * FROM gone",
        "SELECT * INTO copied FROM failure_item",
        "/* SELECT */ DROP TABLE failure_item",
    ],
)
def test_a_query_that_writes_is_refused(oreda, query):
    before = execute(oreda, "SELECT count(*) FROM failure_item")
    with pytest.raises(CreekError, match="only read"):
        cells(oreda, query=query)
    assert execute(oreda, "SELECT count(*) FROM failure_item") == before


def test_a_function_cannot_write_either(url):
    if url.startswith("sqlite"):
        pytest.skip("SQLite has no functions that write")
    execute(url, "CREATE SEQUENCE numbers")
    with pytest.raises(CreekError, match="read-only transaction"):
        cells(url, query="SELECT nextval('numbers')")


def test_a_query_keeps_its_marks(oreda):
    query = "-- a; note\nSELECT 'a;b' AS x, ':c 5%' AS y"
    assert read(oreda, ReadOptions(query=query), kinds={"x": "text"}).columns["x"][0] == "a;b"
    assert cells(oreda, query=query)["y"] == [":c 5%"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "say which table .* failure_event"),
        ("table: failure_evnt", 'Did you mean "failure_event"'),
        ("tabel: failure_event", 'Did you mean "table"'),
        ("table: failure_event\npivot: {inv_spec: {value: x}}", "at pivot: inv_spec: attribute"),
        ("table: failure_event\nlookups: equipment_class", "no key leads"),
        ("table: failure_event\ncolumns: {x: nonsense}", "cannot read .*nonsense"),
        ("table: failure_event\ncolumns: {x: count(*)}", "one value a row|GROUP BY"),
        ("table: failure_event\ncolumns:\n  age:", "at columns: age"),
        ("table:\xa0failure_event\n\n\nid: f_id", "line 2: a no-break space"),
        ("table: failure_event\nquery: SELECT 1", 'cannot go with "table"'),
        ("table: failure_event\nkeys: failure_event(f_id) -> failure_item", "would multiply rows"),
    ],
)
def test_a_bad_mapping_is_refused(oreda, mapping, text, message):
    with pytest.raises(CreekError, match=message):
        cells(mapping(oreda, text))


def test_odd_names_are_quoted_and_cells_keep_their_types(url, mapping):
    execute(
        url,
        'CREATE TABLE "Order ""x"" 5%" ("select" int PRIMARY KEY, "a:b %s" text)',
        'CREATE TABLE "group" (nothing_ int REFERENCES "Order ""x"" 5%", "returning" numeric(5,2),'
        " seen timestamp, code text)",
        """INSERT INTO "Order ""x"" 5%" VALUES (1, 'one')""",
        """INSERT INTO "group" VALUES (1, 1.234, '1970-01-02 12:00:00', '007')""",
    )
    found = cells(mapping(url, "table: group\ncolumns: {odd: nothing_ % 2}"))
    assert found['Order "x" 5%.a:b %s'] == ["one"]
    assert found["returning"] == [pytest.approx(1.23, abs=0.005)]
    assert (found["seen"], found["code"], found["odd"]) == ([1.5], ["007"], [1])


def test_postgresql_arrays_intervals_and_zones(url):
    if url.startswith("sqlite"):
        pytest.skip("SQLite has no such types")
    query = """SELECT ARRAY['rust', 'dent'] AS signs, interval '36 hours' AS down, '{"a":1}'::json,
               timestamptz '1970-01-02 13:00+01' AS seen"""
    found = cells(url, query=query)
    assert (found["signs"], found["down"], found["seen"]) == ([("dent", "rust")], [1.5], [1.5])


def test_rows_without_a_parent_stay_and_are_noted(url, mapping):
    execute(
        url,
        "CREATE TABLE unit (code text, maker text)",
        "CREATE TABLE fault (n int PRIMARY KEY, unit text)",
        "CREATE TABLE spec (unit text, name text, value text)",
        "INSERT INTO unit VALUES ('aB', 'Alder'), ('Ab', 'Birch')",
        "INSERT INTO fault VALUES (1, 'Ab'), (2, 'lost'), (3, NULL), (4, 'aB')",
        "INSERT INTO spec VALUES ('Ab', 'power', '5'), ('Ab', 'Power', '5'), ('gone', 'x', '1')",
    )
    keys = "keys:\n- fault(unit) -> unit(code)\n- spec(unit) -> unit(code)\n"
    path = mapping(url, f"table: fault\n{keys}{PIVOT}")
    table = read(path)
    assert table.columns["unit.maker"].cells() == ["Birch", None, None, "Alder"]
    assert table.columns[table.name("spec.power")].cells() == [5, None, None, None]
    assert len(table.columns) == 4
    assert any(note.startswith("fault, row 2: unit has no such code") for note in table.notes)

    execute(url, "INSERT INTO spec VALUES ('Ab', 'power', '6')")
    with pytest.raises(CreekError, match='spec, rows . and 4: .* two values of "power"'):
        read(path)


def test_two_keys_to_one_table_are_told_apart_and_a_cycle_ends(url):
    execute(
        url,
        "CREATE TABLE site (id int PRIMARY KEY, name text, within int REFERENCES site)",
        "CREATE TABLE pipe (start int REFERENCES site, finish int REFERENCES site)",
        "INSERT INTO site VALUES (1, 'north', 1), (2, 'south', 1)",
        "INSERT INTO pipe VALUES (1, 2)",
    )
    found = cells(url, table="pipe")
    assert (found["start.name"], found["finish.name"]) == (["north"], ["south"])


def test_an_empty_table_has_its_columns(url):
    simulate_oreda(url, failures=0)
    assert cells(url, table="failure_event")["installation.climate"] == []
    with pytest.raises(CreekError, match="already"):
        simulate_oreda(url)


def test_a_missing_sqlite_file_is_not_made(tmp_path):
    for source in (tmp_path / "gone.db", f"sqlite:///{tmp_path}/gone"):
        with pytest.raises(CreekError, match="there is no file"):
            cells(source)
    assert not [*tmp_path.iterdir()]


def test_a_mapping_finds_its_source_beside_itself(tmp_path, mapping):
    simulate_oreda(tmp_path / "my data.db", failures=3)
    for source in ("my data.db", "sqlite:///my data.db"):
        days = cells(mapping(source, "table: failure_event"))["f_date"]
        assert min(days) >= (dt.date(1992, 1, 1) - dt.date(1970, 1, 1)).days


def test_a_number_that_refers_to_a_lookup_is_a_symbol(oreda):
    table = read(oreda, ReadOptions(table="failure_event"))
    assert table.columns["f_year"].kind == "number"
    assert table.columns["fcause_no"].kind == table.columns["i_id"].kind == "symbol"
    stored = execute(oreda, "SELECT DISTINCT i_id FROM failure_event")
    assert set(table.columns["i_id"].values) == {str(number) for (number,) in stored}
