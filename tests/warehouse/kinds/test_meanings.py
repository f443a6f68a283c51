"""What a cell means is kept, through every door: its case, its unit, and a "?"."""

import pandas as pd
import pytest

import creek
from creek import bn_bridge, mining
from creek.core.errors import CreekError
from creek.mining.tables import mining_table
from creek.warehouse.coded import UNKNOWN
from creek.warehouse.column import NOT_APPLICABLE
from creek.warehouse.prepare.steps import Group
from creek.warehouse.reader import read


def table_of(values, **keywords):
    return read([{"x": value} for value in values], **keywords)


def records(values, faults="ab"):
    return [{"x": value, "fault": faults[n % len(faults)]} for n, value in enumerate(values)]


def built(values):
    return creek.build(records(values), diagnosis="fault", findings=["x"])


@pytest.mark.parametrize("kind", ["symbol", "set"])
def test_spellings_that_are_merged_are_named(kind):
    table = table_of(["Pipe", "Pipe ", "PIPE ", "Pipe.", "NO", "No", "No"], kinds={"x": kind})
    assert table.columns["x"].members.symbols == ("No", "Pipe")
    assert '"NO" as "No", "PIPE" as "Pipe", "Pipe." as "Pipe"' in table.notes[0]


def test_stray_spaces_need_no_note():
    assert table_of(["a b", " a  b "]).notes == ()


TWINS = [["AA", "Aa", "aa"], ["MW", "mW"], ["AaBb", "aabb"], ["MPa range", "mPa range"]]


@pytest.mark.parametrize("twins", TWINS)
def test_learners_keep_apart_values_whose_case_carries_the_meaning(twins):
    faults = "abc"[: len(twins)]
    rows = records(twins * 6, faults)
    rules = mining.rough_rules(rows, "fault")
    assert "as different values" in rules.notes[0]
    assert rules.predict(rows).tolist() == [*faults] * 6
    assert rules.predict([{"x": twins[0]}, {"x": twins[-1]}]).tolist() == ["a", faults[-1]]
    assert bn_bridge.learn(rows).posteriors({"x": twins[1]})["fault"]["b"] > 0.8
    grouped = Group(column="x", groups={"rare": (twins[1],)}).apply(read(rows))
    assert grouped.columns["x"].cells()[:2] == [twins[0], "rare"]


@pytest.mark.parametrize("twins", TWINS)
def test_a_knowledge_base_keeps_them_apart_as_findings_and_as_details(twins):
    assert sorted(built(twins * 2).snapshot.attribute("x").values) == sorted(twins)
    rows = [row | {"y": "yes"} for row in records(twins * 2)]
    kb = creek.build(rows, diagnosis="fault", findings=["y"])
    assert [m.id for m in kb.ask({"y": "yes"}, where={"x": twins[0]}).matches] == [
        "1",
        str(1 + len(twins)),
    ]


@pytest.mark.parametrize("record", [{"x": "mW"}, ["x=mW"], pd.DataFrame({"x": ["mW"]})])
def test_milli_is_not_retained_as_mega(record):
    with pytest.raises(CreekError, match='"MW" and "mW"'):
        built(["MW", "kW"]).retain(record)


@pytest.mark.parametrize(
    ("values", "unit", "expected"),
    [
        (["4 bar", "4.5 bar", "?", "n/a", "-"], "bar", [4, 4.5, None, NOT_APPLICABLE, None]),
        (["4,5bar", "1 200 BAR", "2 bar", "250 kPa"], "bar", [4.5, 1200, 2, 2.5]),
        (["-3 °C", "20°C", "212 °F", "7"], "°C", [-3, 20, 100, 7]),
        (["5 mW", "3 mW", "1 MW"], "mW", [5, 3, 1e9]),
        (["1.5A", "2A"], "A", [1.5, 2]),
        (["12 lb/100ft2", "20 lb/100 sq ft", "8 lb/100ft2"], "lb/100ft2", [12, 20, 8]),
    ],
)
def test_numbers_with_a_unit_are_numbers(values, unit, expected):
    table = table_of(values)
    assert (table.columns["x"].cells(), table.units) == (expected, {"x": unit})
    assert f"numbers in {unit}" in table.notes[0]


@pytest.mark.parametrize(
    "values",
    [
        ["1A", "2A", "3A"],
        ["4th", "5th"],
        ["2 pm", "9 am"],
        ["1 Main St", "2 Main St"],
        ["4 bar", "3 m", "2 kg"],
        ["<1 mm", "1-5 mm", "5 mm"],
    ],
)
def test_other_words_after_a_number_are_symbols(values):
    table = table_of(values)
    assert (table.columns["x"].cells(), table.units) == (values, {})


def test_a_unit_that_was_read_holds_for_what_comes_later():
    values = [f"{n} bar" for n in (1, 8, 2, 9, 1.5, 8.5)]
    kb, later = built(values), pd.DataFrame({"x": ["850 kPa", "150 kPa"], "id": ["a", "b"]})
    assert [answer.matches[0].id for answer in kb.ask_many(later)] == ["6", "5"]
    assert kb.ask({"x": "850 kPa"}).matches[0].id == "6"
    kb.retain(later)
    assert [kb.cases[id_]["x"] for id_ in "ab"] == [8.5, 1.5]
    assert mining.tree_rules(records(values), "fault").predict(later).tolist() == ["b", "a"]
    recipe = creek.prepare(records(values), decision="fault").discretise().recipe
    assert recipe.apply(later)["x"].tolist() == [">=5", "<5"]
    assert recipe.query({"x": "150 kPa"}) == {"x": "<5"}


@pytest.mark.parametrize("values", [["1 bar", "2 bar"], [1, 2]])
def test_a_unit_that_does_not_convert_is_refused(values):
    with pytest.raises(CreekError, match='row 1: x is "3 kg"'):
        built(values).retain(pd.DataFrame({"x": ["3 kg"]}))


@pytest.mark.parametrize(
    "stated", ["20 lb/100ft2", "20 lbf/100 ft²", "20 lbs/100 sq ft", "9.576 Pa"]
)
def test_a_pound_on_a_gauge_is_a_force(stated):
    kb = creek.init(source="drilling")
    kb.retain([f"yield-point={stated}"], id="new")
    assert kb.cases["new"]["yield-point"] == pytest.approx(20, rel=1e-4)


def test_numbers_that_may_be_a_spreadsheets_dates_get_a_note():
    assert 'kinds={"x": "date"}' in table_of(range(44_000, 44_900, 100)).notes[0]
    assert table_of(range(4_000, 44_900, 100)).notes == ()


@pytest.mark.parametrize(
    ("record", "remedy"),
    [
        (["x=pipe@0.7"], 'Write "pipe"'),
        (["x=tank @70%"], 'Write "tank"'),
        ({"x": "pipe@.5"}, 'Write "pipe"'),
        (["x=not pipe"], 'write "not-pipe"'),
        (["x!=pipe"], "takes x=VALUE"),
    ],
)
def test_what_only_a_query_can_say_is_not_retained_as_a_value(record, remedy):
    with pytest.raises(CreekError, match=remedy):
        built(["pipe", "weld"]).retain(record)


@pytest.mark.parametrize("value", ["not-pipe", "not known", "tee@3", "ops@site"])
def test_a_value_that_only_looks_like_a_query_is_retained(value):
    kb = built(["pipe", "weld"])
    kb.retain([f"x={value}"], id="new")
    assert kb.cases["new"]["x"] == value


SEAMS = [
    {"item": item, "seam": seam, "fault": item}
    for item, seam in [("pipe", "?"), *[("valve", ""), ("pipe", "welded")] * 30]
]


def test_a_question_mark_stays_unknown_where_blanks_do_not_apply():
    table = mining_table(SEAMS, "fault", blank="n/a")
    expected = [UNKNOWN, table.variables[1].not_applicable]
    assert table.codes[1, :2].tolist() == table.coding.encode(SEAMS)[1, :2].tolist() == expected


def test_a_question_mark_stays_unknown_in_preparing():
    prepared = creek.prepare(SEAMS, decision="fault", not_applicable=["seam"])
    kb = creek.build(SEAMS, diagnosis="fault", findings=["item", "seam"])
    for frame in prepared.to_frame(), prepared.recipe.apply(SEAMS), creek.prepare(kb).to_frame():
        assert pd.isna(frame["seam"][0])
        assert frame["seam"][1] == "n/a"
