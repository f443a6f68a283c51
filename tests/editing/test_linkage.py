"""Rows without ids are known by their content and its count."""

import random
from collections import Counter

import pandas as pd
import pytest

import creek
from creek import CreekError

COLUMNS = ["item", "sign", "crew", "cause"]
ROWS = [
    ("pump", "leak", "Day", "seal"),
    ("pump", "leak", "Day", "seal"),
    ("pump", "noise", "Night", "bearing"),
    ("valve", "leak", "Day", "packing"),
    ("valve", "stuck", "Night", None),
    ("fan", "noise", "Day", "bearing"),
]
NEW = ("fan", "smoke", "Day", "winding")

either_way = pytest.mark.parametrize("bring", ["retain", "sync"])


def table(rows):
    return pd.DataFrame(list(rows), columns=COLUMNS)


def built(rows=ROWS):
    return creek.build(table(rows), diagnosis="cause", findings=["item", "sign"])


def stored(kb):
    return Counter(tuple(case.get(name) for name in COLUMNS) for case in kb.cases.values())


@either_way
@pytest.mark.parametrize("seed", range(3))
def test_after_any_exports_each_row_is_stored_as_often_as_one_of_them_had_it(bring, seed):
    chance, kb, expected = random.Random(seed), built(), Counter(ROWS)
    for _ in range(5):
        export = chance.choices([*ROWS, NEW], k=chance.randint(1, 15))
        getattr(kb, bring)(table(export))
        expected |= Counter(export)
        assert stored(kb) == expected


@either_way
def test_a_detail_tells_two_failures_apart_but_its_letter_case_does_not(bring):
    kb = built()
    getattr(kb, bring)(
        table([("fan", "noise", "DAY", "bearing"), ("valve", "leak", "x", "packing")])
    )
    assert stored(kb) == Counter([*ROWS, ("valve", "leak", "x", "packing")])


def test_a_single_record_is_always_stored_and_a_file_when_told():
    kb, record = built(), dict(zip(COLUMNS, ROWS[0], strict=True))
    assert [kb.retain(single).case.id for single in (record, [record])] == ["7", "8"]
    assert "repeats=True" in str(kb.retain(table(ROWS)))
    assert len(kb.retain(table(ROWS), repeats=True).cases) == len(ROWS)


@either_way
def test_a_corrected_or_renamed_case_is_still_known(bring):
    kb = built()
    kb.edit.correct_case("3", {"sign": "leak", "crew": "Day", "cause": "seal"})
    kb.edit.correct_case("1", {"cause": "gasket"})
    kb.edit.rename("noise", "hum")
    before = stored(kb)
    getattr(kb, bring)(table([NEW, *reversed(ROWS)]))
    assert stored(kb) == before + Counter([NEW])


def test_sync_keeps_a_removed_case_out():
    kb = built()
    kb.edit.remove_cases("4")
    synced = kb.sync(table(reversed(ROWS)))
    assert (synced.added, synced.removed, synced.missing) == ((), ("4",), ())


def test_a_row_whose_diagnosis_was_filled_in_is_the_open_case():
    kb, export = built(), table(ROWS).fillna("stem")
    with pytest.raises(CreekError, match='row 5: .* case "5".*stem.*replace=True.*repeats=True'):
        kb.retain(export)
    assert kb.retain(export, replace=True, dry_run=True).replaced == ("5",)
    synced = kb.sync(export)
    assert (synced.added, list(synced.changed), kb.cases["5"]["cause"]) == ((), ["5"], "stem")


@either_way
def test_a_few_new_open_cases_are_not_taken_for_diagnosed_ones(bring):
    kb = built()
    getattr(kb, bring)(table(ROWS[:2]).assign(cause=None))
    assert stored(kb) == Counter([*ROWS, *[("pump", "leak", "Day", None)] * 2])


def test_an_export_with_a_blank_diagnosis_is_neither_stored_again_nor_wipes():
    kb = built()
    with pytest.raises(CreekError, match="would erase cause in 5 of 5 cases"):
        kb.sync(table(ROWS).assign(cause=None))
    with pytest.raises(CreekError, match="looks like case"):
        kb.retain(table(ROWS).assign(cause=None))
    assert kb.revision == 0


def test_the_commands_take_a_reordered_file(run, tmp_path):
    built().save(path := tmp_path / "kb.creek")
    table([NEW, *reversed(ROWS)]).to_csv(export := tmp_path / "export.csv", index=False)
    assert len(run("retain", path, export, "--dry-run", "--json").json["cases"]) == 1
    assert run("sync", path, export, "--json").json["added"] == ["7"]
    assert len(run("retain", path, export, "--repeats", "--json").json["cases"]) == 7


def test_a_case_that_was_corrected_and_then_completed_by_a_sync_is_still_known():
    kb, export = built(), table(ROWS).fillna("stem")
    kb.edit.correct_case("5", {"crew": "Day"})
    for _ in range(2):
        assert kb.sync(export).kept == {"5": ("crew Day → Night",)}
        assert kb.retain(export).cases == ()
    assert (len(kb.cases), kb.cases["5"]["cause"]) == (len(ROWS), "stem")


def clauses(path, *codes):
    path.write_text("ref,sign,fault\n" + "".join(f"{code},drip,seal\n" for code in codes))
    return path


def test_a_new_code_is_not_taken_for_a_stored_one_of_the_same_number(tmp_path):
    source = clauses(tmp_path / "a.csv", "1.1", "1.2", "1.3", "1.4")
    kb = creek.build(source, diagnosis="fault", findings=["ref"], kinds={"ref": "symbol"})
    kb.sync(clauses(source, "1.2", "1.3", "1.4", "1.10"))
    assert (kb.cases["1"]["ref"], kb.cases["5"]["ref"]) == ("1.1", "1.10")


def test_a_code_that_was_stored_as_a_number_gets_its_digits_back(tmp_path):
    source = clauses(tmp_path / "a.csv", "1.2", "1.3", "1.4", "3.10")
    kb = creek.build(source, diagnosis="fault", findings=["ref"], kinds={"ref": "number"})
    kb.edit.set("ref", kind="symbol")
    kb.sync(source, replace=True)
    assert (len(kb.cases), kb.cases["4"]["ref"]) == (4, "3.10")
