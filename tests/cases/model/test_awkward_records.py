"""Names and cells that look like something else, as real logs have them."""

import pandas as pd
import pytest

import creek
from creek.cases.query.batch import read_queries
from creek.cases.query.parsing import parse_query
from creek.warehouse.options import ReadOptions

COLUMNS = {
    "state": ["running", "tripped"],
    "noise": ["not running", "a=b", "p@2"],
    "dp=hi": ["Y", "N"],
    "not ok": ["yes", "no"],
    "damage": ["dent; rust", "rust", "fire, large"],
    "pressure": ["4 bar", "250 kPa"],
    "heat": [60, 70, 80],
    "day": ["2021-03-14", "2021-04-20"],
    "remark": ["loud at start", "oil on the floor"],
}


@pytest.fixture
def kb():
    records = [{name: cells[n % len(cells)] for name, cells in COLUMNS.items()} for n in range(6)]
    kinds = {"damage": "set", "pressure": "symbol"}
    return creek.build(records, findings=[*COLUMNS], text="remark", kinds=kinds)


def stated(query):
    return [(f.name, f.value, f.negated, f.certainty) for f in query.findings]


@pytest.mark.parametrize(
    ("item", "expected"),
    [
        ("not running", [("noise", "not running", False, 1)]),
        ("not tripped", [("state", "tripped", True, 1)]),
        ("not not running@0.7", [("noise", "not running", True, 0.7)]),
        ("a=b", [("noise", "a=b", False, 1)]),
        ("p@2", [("noise", "p@2", False, 1)]),
        ("not p@2", [("noise", "p@2", True, 1)]),
        ("noise!=p@2", [("noise", "p@2", True, 1)]),
        ("dp=hi!=Y", [("dp=hi", "Y", True, 1)]),
        ("not ok!=yes", [("not ok", "yes", True, 1)]),
        ("damage=rust, dent", [("damage", "dent", False, 1), ("damage", "rust", False, 1)]),
        ("damage=fire, large", [("damage", "fire, large", False, 1)]),
    ],
)
def test_a_known_name_is_read_whole(kb, item, expected):
    assert stated(parse_query(kb.snapshot, [item])) == expected


@pytest.mark.parametrize(
    ("item", "message"),
    [
        ("pressure>3", "is a symbol.*`kind`"),
        ("not remark=loud", "without negation"),
        ("day=03/04/2021", "Write 2021-04-03 or 2021-03-04"),
    ],
)
def test_what_cannot_be_asked_is_not_read_as_something_else(kb, item, message):
    with pytest.raises(creek.CreekError, match=message):
        kb.ask([item])


def test_a_retained_item_is_read_as_in_a_query(kb):
    kb.retain(["dp=hi=Z", "a=b", "damage=rust, dent"], id="new")
    assert kb.cases["new"] == {
        "id": "new",
        "dp=hi": "Z",
        "noise": "a=b",
        "damage": ("dent", "rust"),
    }


def test_a_short_file_keeps_the_comma_in_a_known_member(kb):
    kb.retain(pd.DataFrame({"id": ["new"], "damage": ["Fire, large"]}))
    assert kb.cases["new"]["damage"] == ("fire, large",)


def test_symbols_with_units_become_numbers_in_one_edit(kb):
    kb.edit.set("pressure", kind="number", unit="bar")
    assert [kb.cases[id_]["pressure"] for id_ in "12"] == pytest.approx([4, 2.5])


@pytest.mark.parametrize(
    ("name", "plain", "other"),
    [("heat", "6{}", ">70"), ("heat", "6{},5", "60..65"), ("day", "2021-03-1{}", "2021-03")],
)
def test_a_batch_keeps_a_range_among_plain_cells(kb, name, plain, other):
    written = [*map(plain.format, range(10)), other, "?"]
    queries = read_queries(kb.snapshot, pd.DataFrame({name: [*written, "NA"]}), ReadOptions())
    alone = [parse_query(kb.snapshot, {name: cell}) for cell in [*written, None]]
    assert [query.findings for query in queries] == [query.findings for query in alone]


def test_a_batch_names_a_slip_among_numbers(kb):
    with pytest.raises(creek.CreekError, match='row 11: heat is a number, and "hot"'):
        kb.ask_many(pd.DataFrame({"heat": [*range(10), "hot"]}))


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".jsonl", ".parquet"])
def test_a_question_mark_stays_unknown_where_blanks_do_not_apply(suffix, tmp_path):
    pipes = [{"item": "pipe", "seam": "welded", "bore": n} for n in range(20)]
    doubtful = {"item": "pipe", "seam": "?", "bore": "UNKNOWN"}
    kb = creek.build([doubtful, *[{"item": "valve"}] * 20, *pipes], findings=[*doubtful])
    assert kb.cases["1"] == {"id": "1", "item": "pipe"}
    assert kb.cases["2"] == {"id": "2", "item": "valve", "seam": "n/a", "bore": "n/a"}
    kb.retain(pd.DataFrame([{"id": "new", "item": "pipe", "seam": "?", "bore": None}]))
    assert kb.cases["new"] == {"id": "new", "item": "pipe", "bore": "n/a"}
    kb.export(tmp_path / f"cases{suffix}")
    assert len(kb.retain(tmp_path / f"cases{suffix}").skipped) == 42


def test_a_case_is_added_and_corrected_by_the_items_that_retain_takes(kb):
    kb.edit.add_case(["damage=dent", "damage=rust", "not running"], id="new")
    kb.edit.correct_case("new", ["dp=hi=N", "noise=?"])
    assert kb.cases["new"] == {"id": "new", "damage": ("dent", "rust"), "dp=hi": "N"}


def test_a_link_to_a_number_says_how_to_name_an_interval(kb):
    with pytest.raises(creek.CreekError, match="intervals="):
        kb.edit.link("tripped", "causes", "heat=70")


def test_a_column_with_a_comma_can_be_named(run, tmp_path):
    (tmp_path / "log.csv").write_text('noise,"size, in",site\nhum,2,a\nwhine,4,b\n')
    run("build", tmp_path / "log.csv", "-o", tmp_path / "k.creek", "--findings", 'noise,"size, in"')
    matched = creek.open(tmp_path / "k.creek").snapshot.schema.matched
    assert [attribute.name for attribute in matched] == ["noise", "size, in"]


def test_a_case_is_not_added_under_one_of_two_ids(kb):
    with pytest.raises(creek.CreekError, match='two ids, "a" and "b"'):
        kb.edit.add_case({"id": "b", "heat": 60}, id="a")
