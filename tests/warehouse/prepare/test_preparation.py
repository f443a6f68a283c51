import numpy as np
import pandas as pd
import pytest

import creek
from creek import CreekError


@pytest.fixture(scope="module")
def pumps():
    """Simulated: deep pumps leak. Every fifth depth is blank, and so is every sixth colour."""
    n = np.arange(60)
    return pd.DataFrame(
        {
            "tag": [f"p{i}" for i in n],
            "depth": np.where(n % 5 == 0, np.nan, n // 2),
            "colour": np.array(["red", "red", "pink", "blue", "n/a", None])[n % 6],
            "fault": np.where(n >= 40, "leak", "wear"),
        }
    )


@pytest.fixture(scope="module")
def data(pumps):
    return creek.prepare(pumps, decision="Fault", id="tag", not_applicable=[])


@pytest.fixture(scope="module")
def recipe(data):
    steps = data.sample(0.9).missing("mean").discretise().group("colour", {"warm": ["RED", "pink"]})
    return steps.balance("up").recipe


def counts(frame, column):
    return frame[column].value_counts().to_dict()


def test_profile_and_frequencies_keep_unknown_and_not_applicable_apart(data):
    _, depth, colour, _ = data.profile().items
    assert (depth.unknown, depth.summary) == (12, "0 to 29, median 14")
    assert (colour.distinct, colour.unknown, colour.not_applicable) == (3, 10, 10)
    found = {row.value: row for row in data.frequencies("colour").items}
    assert found["red"].decisions == {"wear": 14, "leak": 6}
    assert found[None].count == found["n/a"].count == 10


@pytest.mark.parametrize(
    ("method", "more"),
    [("remove", {}), ("value", {"missing": 10}), ("mean", {"red": 30}), ("majority", {"red": 30})],
)
def test_not_applicable_is_never_missing(data, method, more):
    frame = data.missing(method, "colour").to_frame()
    assert counts(frame, "colour") == {"red": 20, "pink": 10, "blue": 10, "n/a": 10} | more
    assert frame.colour.notna().all()


def test_proportional_filling_keeps_the_shares(data):
    filled = counts(data.missing("proportional").to_frame(), "colour")
    assert (filled["red"], {filled["pink"], filled["blue"]}) == (25, {12, 13})


def test_proportional_filling_of_many_numbers_keeps_the_recipe_small():
    depth = [*np.arange(1000) / 7, *[np.nan] * 200]
    filled = creek.prepare(pd.DataFrame({"depth": depth})).missing("proportional")
    assert len(filled.recipe.steps[0].values) == 100
    assert filled.to_frame().depth[1000:].mean() == pytest.approx(np.nanmean(depth), abs=0.2)


def test_blanks_that_another_finding_explains_are_not_filled():
    rows = [{"item": "pipe", "seam": "welded"}, {"item": "valve"}] * 10
    assert counts(creek.prepare(rows).missing("majority").to_frame(), "seam")["n/a"] == 10
    told = creek.prepare(rows, not_applicable=[]).missing("majority")
    assert counts(told.to_frame(), "seam") == {"welded": 20}


def test_fuzzy_degrees_add_up_and_cross_at_the_cut():
    rows = [{"x": x} for x in (0, 4.5, 5, 6.25, 10, "n/a", None)]
    fuzzy = creek.prepare(rows).discretise("width", bins=2, fuzzy=True)
    frame = fuzzy.to_frame()
    assert frame["x below 5"].tolist()[:6] == [1, 0.7, 0.5, 0, 0, "n/a"]
    assert (frame[:5].sum(axis=1) == 1).all()
    assert frame.iloc[6].isna().all()
    assert fuzzy.recipe.query(["x=5.5"]) == ["x below 5=0.3", "x from 5=0.7"]


def test_dates_are_filled_and_cut_like_numbers():
    rows = [{"on": day} for day in ("2020-01-01", "2020-01-02", "2020-01-09", None)]
    binned = creek.prepare(rows).missing("mean").discretise("width", bins=2)
    assert counts(binned.to_frame(), "on") == {"<2020-01-05": 3, ">=2020-01-05": 1}
    assert binned.recipe.query({"on": "5 Jan 2020"}) == {"on": ">=2020-01-05"}


def test_values_are_grouped_by_rarity_in_sets_too_and_by_decision():
    marks = creek.prepare([{"m": ["dent", "rust"]}] * 3 + [{"m": ["dent", "pit", "gouge"]}])
    assert marks.group_rare(2).to_frame().m[3] == ("dent", "other")
    faults = zip("aabbccddeeff" * 10, "xxxxyyyyxyxy" * 10, strict=True)
    grouped = creek.prepare(pd.DataFrame(faults, columns=["v", "d"]), decision="d")
    assert grouped.group_by_decision().recipe.steps[0].groups == {
        "favours x": ("a", "b"),
        "favours y": ("c", "d"),
        "neutral": ("e", "f"),
    }


def test_a_stratified_sample_and_its_rest_part_the_rows(data, pumps):
    sample = data.sample(0.75, stratified=True).missing("mean")
    kept, rest = sample.to_frame(), sample.held_out()
    assert counts(kept, "fault") == {"wear": 30, "leak": 15}
    assert sorted([*kept.tag, *rest.tag]) == sorted(pumps.tag)
    blank = rest.tag.isin(pumps.tag[pumps.depth.isna()])
    [filled] = set(rest.depth[blank])
    assert filled == pytest.approx(pumps.depth[pumps.tag.isin(kept.tag)].mean(), abs=1e-4)


@pytest.mark.parametrize(("method", "size"), [("down", 20), ("up", 40)])
def test_balancing_evens_the_classes_and_keeps_ids_unique(data, method, size):
    frame = data.balance(method).to_frame()
    assert counts(frame, "fault") == {"wear": size, "leak": size}
    assert frame.tag.is_unique


def test_a_saved_recipe_makes_the_same_table_again(data, pumps, tmp_path):
    made = data.sample(50, seed=3).missing("proportional").discretise(fuzzy=True).select(2)
    made = made.balance("up")
    made.recipe.save(tmp_path / "r.json")
    read = creek.Recipe.read(tmp_path / "r.json")
    assert read == made.recipe
    pd.testing.assert_frame_equal(read.apply(pumps, "training"), made.to_frame())


def test_new_rows_are_filled_but_not_dropped_and_unseen_values_stay(recipe):
    rows = [{"DEPTH": 900, "colour": "Pink"}, {"depth": None, "colour": "teal"}]
    assert recipe.apply(rows).to_numpy().tolist() == [[">=19.5", "warm"], ["<19.5", "teal"]]
    assert recipe.apply(rows, "queries").depth.isna().tolist() == [False, True]


def test_a_query_keeps_its_unknowns_its_doubts_and_its_other_keys(recipe, data):
    stated = {"Depth": None, "colour": "n/a", "colur": 1}
    assert recipe.query(stated) == {"depth": None, "colour": "n/a", "colur": 1}
    assert recipe.query(["depth=3@0.7", "colour!=blue", "noisy"]) == [
        "depth=<19.5@0.7",
        "colour=not blue",
        "noisy",
    ]
    assert data.select(["depth"]).recipe.query({"colour": "red", "depth": 3}) == {"depth": 3}


@pytest.mark.parametrize("item", ["depth>=3", "depth=3..30", "not depth=3", "colour!=red"])
def test_a_query_that_the_steps_would_bend_is_refused(recipe, item):
    with pytest.raises(CreekError, match="the recipe (bins|groups)"):
        recipe.query([item])


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ('"discretise", "column": "x", "cuts": [2, 1]', "r.json, steps, 0.*must rise"),
        ('"discretise", "column": "X", "cuts": [1]', 'r.json.*no column "X"'),
        ('"fill", "column": "x", "values": [["deep", 1]]', "x holds numbers"),
        ('"group", "column": "x", "groups": {}', "takes symbols or sets"),
        ('"guess"', "r.json, steps, 0"),
        ("", "Invalid JSON"),
    ],
)
def test_a_faulty_recipe_is_refused_when_it_is_read(tmp_path, step, message):
    (tmp_path / "r.json").write_text(
        '{"findings": {"x": "number"}, "steps": [{"step": ' + step + "}]}"
    )
    with pytest.raises(CreekError, match=message):
        creek.Recipe.read(tmp_path / "r.json")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda data: data.missing("majority", "fault"), "never made up"),
        (lambda data: data.missing("value"), "Discretise it first"),
        (lambda data: data.discretise("entropy", "colour"), "holds symbols"),
        (lambda data: data.group("colour", {"warm": ["redd"]}), 'Did you mean "red"'),
        (lambda data: data.group("colour", {"a": ["red"], "b": ["red"]}), "two groups"),
        (lambda data: data.sample(-1), "sample, size"),
        (lambda data: data.search(3), "cannot choose 3"),
        (lambda data: data.recipe.apply([{"depth": 1}]), 'no column "colour"'),
    ],
)
def test_bad_requests_say_what_is_wrong(data, call, message):
    with pytest.raises(CreekError, match=message):
        call(data)


def test_columns_may_be_named_by_numbers():
    data = creek.prepare(pd.DataFrame({0: [*"aabb"], 1: [*"xxyy"], 2: [*"pqpq"]}), decision=0)
    assert (data.recipe.decision, data.select(np.int64(1)).findings) == ("0", ["1"])
    assert len(data.frequencies(1).items) == 2


def test_booleans_stay_booleans():
    frame = pd.DataFrame({"depth": range(12), "leak": [False] * 6 + [True] * 6})
    prepared = creek.prepare(frame, decision="leak", findings="depth").discretise().to_frame()
    assert prepared["leak"].tolist() == frame["leak"].tolist()
    assert creek.mining.kex(prepared, "leak").predict(prepared).tolist() == frame["leak"].tolist()


def test_a_csv_file_tells_booleans_from_numbers(tmp_path):
    creek.prepare([{"mm": 0, "leak": False}, {"mm": 1, "leak": True}]).save(tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text().split() == ["mm,leak", "0,False", "1,True"]
