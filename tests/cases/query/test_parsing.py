import datetime as dt
import functools

import numpy as np
import pandas as pd
import pytest

import creek
from tests import simulated


@functools.cache
def base():
    kb = simulated.build()
    kb.edit.add("tubular")
    for item in ("pipe", "riser"):
        kb.edit.link(item, "subclass-of", "tubular")
    return kb


def ranked(*arguments, **options):
    return [(match.id, match.score) for match in base().ask(*arguments, **options).matches]


@pytest.mark.parametrize(
    "findings",
    [
        {" ITEM ": "Pipe ", "Age": "30"},
        {"item": "pipe", "age": np.int64(30), "leak": None, "site": float("nan"), "seam": pd.NA},
        pd.Series({"item": "pipe", "age": 30.0}),
        ["pipe", "age=30"],
        ["age = 30.0", "Item=PIPE", "item=pipe"],
    ],
    ids=str,
)
def test_every_spelling_of_a_query_gives_one_answer(findings):
    assert ranked(findings) == ranked({"item": "pipe", "age": 30})


@pytest.mark.parametrize(
    ("findings", "message"),
    [
        ({"itme": "pipe"}, r'no attribute "itme".*Did you mean "item"'),
        ({"itme": None}, r'no attribute "itme"'),
        (["itme=pipe"], r'no attribute "itme".*Did you mean "item"'),
        (["pinhol"], r'no finding "pinhol".*Did you mean "pinhole"'),
        (["item"], r'is an attribute. Give it a value: "item=pipe"'),
        ({"age": "old"}, r'age is a number, and "old" is not one'),
        ({"age": "5,318"}, r'age: "5,318": a decimal comma or thousands'),
        ({"age": "40..30"}, r"Swap its ends"),
        ({"age": "3 furlongs"}, r"age has no unit"),
        ({"item": ["pipe", "valve"]}, r"item takes one value"),
        (["pipe", "valve"], r"cannot both be stated"),
        (["pipe", "not pipe"], r"cannot both be stated"),
        (["pipe", "not tubular"], r"cannot both be stated"),
        (["age=30", "age!=20..40"], r"cannot both be stated"),
        (["pipe@7"], r"must lie in \(0, 1\]"),
        ({"cause": "wear"}, r"diagnosis, not a finding"),
        ({"seen": "2016"}, r"left out of the findings \(not named as a finding\)"),
        (7, r"must be a dict or a list"),
    ],
    ids=str,
)
def test_a_bad_finding_is_an_error_with_the_way_on(findings, message):
    with pytest.raises(creek.CreekError, match=message):
        base().ask(findings)


@pytest.mark.parametrize("k", [0, -1, 2.5, "3"])
def test_k_must_be_a_count(k):
    with pytest.raises(creek.CreekError, match="k.* must be a whole number"):
        base().ask(["pipe"], k=k)


def test_a_value_never_seen_is_shown_and_the_rest_still_counts():
    answer = base().ask({"item": "pipe", "leak": "pinholes"})
    assert [match.id for match in answer.matches] == [id_ for id_, _ in ranked(["pipe"])]
    assert (
        'never been seen for leak; the rest still counts. Did you mean "pinhole"' in answer.notes[0]
    )
    assert [p.kind for p in answer.matches[0].parts if p.stated == "pinholes"] == ["unseen"]


def test_the_answer_says_when_many_tie_and_when_none_is_good():
    pipes = (simulated.records()["item"] == "pipe").sum()
    assert f"{pipes} cases tie" in base().ask(["pipe"]).notes[0]
    notes = base().ask({"age": 900, "item": "flange"}).notes
    assert any("outside all recorded values" in note for note in notes)
    assert any(note.startswith("No case is a good match") for note in notes)
    assert not base().ask({"item": "pipe", "age": 30, "site": "east"}).notes


@pytest.mark.parametrize(
    ("where", "expression"),
    [
        ({"Site": "EAST"}, "site == 'east'"),
        ({"site": ["east", "west"]}, "site in ['east', 'west']"),
        (["site=east", "site=west", "valve"], "site in ['east', 'west'] and item == 'valve'"),
        (["site!=east", "site!=west"], "site in ['north', 'south']"),
        ({"item": "tubular"}, "item != 'valve'"),
        (["tubular"], "item != 'valve'"),
        ({"seam": "n/a"}, "item == 'valve'"),
        ({"cause": "wear"}, "cause == 'wear'"),
        ({"age": (20, 30)}, "20 <= age <= 30"),
        ({"age": [20, 30]}, "age in [20, 30]"),
        ({"age": range(20, 30)}, "20 <= age < 30"),
        ({"age": "..20"}, "age <= 20"),
        (["age>20", "age<30"], "20 < age < 30"),
        ({"seen": 2016}, "seen.dt.year == 2016"),
        ({"seen": "2016-12..2018"}, "'2016-12-01' <= seen <= '2018-12-31'"),
        ({"seen": (dt.date(2017, 1, 1), None)}, "seen >= '2017-01-01'"),
        ({"seen": ">2017"}, "seen >= '2018-01-01'"),
    ],
    ids=str,
)
def test_where_selects_what_pandas_selects(where, expression):
    found = {id_ for id_, _ in ranked({"leak": "dent"}, k=10_000, where=where)}
    assert found == set(simulated.records().query(expression)["ref"])


def test_a_misspelt_limit_is_an_error_and_an_empty_one_is_said():
    with pytest.raises(creek.CreekError, match='no value "eest" in site. Did you mean'):
        base().ask(["pipe"], where={"site": "eest"})
    answer = base().ask(["pipe"], where={"age": ">500"})
    assert (answer.matches, answer.notes) == ((), ("No case lies within your limits.",))


def test_a_class_or_a_negation_matches_all_that_it_covers():
    tubulars = set(simulated.records().query("item != 'valve'")["ref"])
    for findings in (["tubular"], {"item": "tubular"}, ["not valve"], ["item!=valve"]):
        matches = base().ask(findings, k=10_000).matches
        assert {match.id for match in matches if match.complete} == tubulars


def test_a_doubted_finding_counts_as_its_absence():
    assert ranked(["pipe@20%"]) == ranked(["not pipe@0.8"])


def test_a_unit_holds_for_both_ends_of_a_range():
    kb = creek.open("drilling")
    in_grams, plain = kb.ask(["mud-density=1400..1600 g/l"]), kb.ask(["mud-density=1.4..1.6"])
    assert in_grams.matches == plain.matches


def test_events_count_as_findings_in_the_diagnosis():
    answer = creek.open("drilling").ask({"has-events": ["pit-gain", "increased-return-flow"]})
    assert sum(share for label, share in answer.diagnoses.items() if "kick" in label) > 0.5


def test_ask_many_equals_ask_row_by_row():
    frame = simulated.records(20, seed=9)
    frame.loc[3] = None
    stated = frame[["item", "leak", "seam", "site", "age"]].to_dict("records")
    assert [a.matches for a in base().ask_many(frame, k=4)] == [
        base().ask(query, k=4).matches for query in stated
    ]


def test_ask_many_names_the_row_of_a_bad_cell():
    with pytest.raises(creek.CreekError, match=r"row \d+: age is a number"):
        base().ask_many(pd.DataFrame({"age": ["3", "old", "x"]}))
