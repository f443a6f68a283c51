"""Which columns are left out, on simulated tables and on real ones."""

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import StratifiedKFold, cross_val_score

from creek.warehouse.reader import read
from creek.warehouse.screening import blanks_that_do_not_apply, choose_findings, screen
from tests.data import shared

ROWS = 600


def left_out(table, diagnosis="fault"):
    table = read(pd.DataFrame(table)) if isinstance(table, dict) else table
    return choose_findings(table, [name for name in table.columns if name != diagnosis], diagnosis)


def words(prefix, numbers, filled=None):
    series = pd.Series([f"{prefix}{number}" for number in numbers])
    return series if filled is None else series.where(filled)


@pytest.fixture(params=range(3))
def rng(request):
    return np.random.default_rng(request.param)


def test_ids_constants_copies_and_text_go_but_measurements_stay(rng):
    colour = words("c", rng.integers(4, size=ROWS))
    reasons = left_out(
        {
            "fault": words("f", rng.integers(3, size=ROWS)),
            "row": rng.permutation(ROWS),
            "report": rng.choice(3 * ROWS, ROWS, replace=False),
            "tag": words("t", range(ROWS)),
            "plant": "A",
            "rare": words("r", range(ROWS), np.arange(ROWS) < 3),
            "story": [f"the pump tripped {n} times in a day" for n in range(ROWS)],
            "colour": colour,
            "color": colour,
            "pressure": rng.normal(size=ROWS),
            "miles": rng.integers(300_000, size=ROWS),
            "hours": rng.integers(3 * ROWS, size=ROWS),
            "ticked": words("yes", [""] * ROWS, rng.random(ROWS) < 0.2),
        }
    )
    assert list(reasons) == ["row", "report", "tag", "plant", "rare", "story", "color"]
    assert "free text" in reasons["story"]


@pytest.mark.parametrize("faults", [2, 6])
@pytest.mark.parametrize("noise", [0, 0.04])
def test_the_diagnosis_under_other_labels_goes(rng, faults, noise):
    fault = rng.integers(faults, size=ROWS)
    copy = np.where(rng.random(ROWS) < noise, rng.integers(faults, size=ROWS), fault)
    finer = 100 * copy + rng.integers(4, size=ROWS)
    copies = {
        "root cause": words("x", copy),
        "fault detail": words("x", finer),
        "FaultCode": copy * 1.5,
        "SUBCAUSE": finer,
        "why it happened": words("y", copy, rng.random(ROWS) < 0.5),
    }
    honest = {
        "hint": words(
            "h", np.where(rng.random(ROWS) < 0.7, fault, rng.integers(faults, size=ROWS))
        ),
        "one flag": fault + 2 * (rng.random(ROWS) < 0.4) == 0,
        "size": np.round(10 * fault + rng.normal(size=ROWS), 1),
    }
    assert list(left_out({"fault": words("f", fault), **copies, **honest})) == list(copies)


@pytest.mark.parametrize(("share", "slips"), [(0.5, 0.07), (0.1, 0.02)])
def test_a_good_test_of_a_yes_or_no_diagnosis_stays_and_a_copy_goes(rng, share, slips):
    fault = rng.random(ROWS) < share
    flags = {"fault": fault, "alarm": fault ^ (rng.random(ROWS) < slips), "copy": fault}
    assert list(left_out({n: np.where(f, "yes", "no") for n, f in flags.items()})) == ["copy"]


def test_two_rare_flags_are_no_copies_for_mostly_saying_no(rng):
    flags = {name: np.where(rng.random(ROWS) < 0.03, "yes", "no") for name in ("fault", "fire")}
    assert left_out(flags) == {}


def test_a_copy_of_a_nearly_unique_diagnosis_goes_though_some_are_blank(rng):
    fault = words("f", [*range(45), *range(45, 60), *range(45, 60), *[0] * 25], np.arange(100) < 75)
    table = {
        "fault": fault,
        "again": fault.str.upper(),
        "site": words("s", rng.integers(3, size=100)),
    }
    assert left_out(table)["again"].endswith("it repeats it in 75 of 75 rows")


def test_a_strong_symptom_stays_however_well_it_predicts(rng):
    fault = rng.integers(6, size=ROWS)
    symptoms = {
        "noise": words("n", fault),
        "fault alarm": words("a", 10 * fault + rng.integers(2, size=ROWS)),
        "system": words("s", fault // 2 + fault // 5),
        "vibration": pd.Series(rng.normal(size=ROWS)).where(fault == 1),
        **{f"sign {n}": words("yes", [""] * ROWS, fault == n) for n in range(4)},
    }
    table = read(pd.DataFrame({"fault": words("f", fault), **symptoms}))
    screening = screen(table, list(symptoms), "fault")
    assert screening.left_out == {}
    assert set(screening.telling) == set(symptoms)


def test_a_column_that_spells_out_or_details_a_diagnosis_goes_whatever_its_header(rng):
    fault = rng.choice(["wear", "corrosion", "fatigue", "overload"], ROWS)
    table = {
        "noise": words("n", rng.integers(3, size=ROWS)),
        "level 2": pd.Series(fault) + words(", kind ", rng.integers(3, size=ROWS)),
        "corrosion depth": pd.Series(rng.random(ROWS)).where(fault == "corrosion"),
        "fault": fault,
    }
    assert list(left_out(table)) == ["level 2", "corrosion depth"]


def test_a_grouping_of_the_diagnoses_goes(rng):
    fault = rng.integers(12, size=ROWS)
    assert left_out({"fault": words("f", fault), "fault family": words("g", fault // 3)})


def test_sections_of_a_form_go_but_what_an_item_explains_stays(rng):
    fault, answer = rng.integers(5, size=ROWS), rng.integers(3, size=ROWS)
    pipe = (fault > 0) & (rng.random(ROWS) < 0.6)
    asked = (fault < 3) & (rng.random(ROWS) < 0.4)
    reasons = left_out(
        {
            "fault": words("f", fault),
            "item": np.where(pipe, "pipe", "valve"),
            "seam": words("s", answer, pipe),
            "one": words("a", answer, fault == 1),
            "three": words("b", answer, asked),
            "follow-up": words("c", answer, asked & (asked.cumsum() <= 12)),
            "for pipes of two faults": words("d", answer, pipe & (fault > 2)),
            "patchy": words("e", answer, rng.random(ROWS) < 0.1),
        }
    )
    assert list(reasons) == ["one", "three", "follow-up", "for pipes of two faults"]
    count = (fault == 1).sum()
    assert reasons["one"].endswith(f"by being filled: {count} of {count} filled rows are f1")


@pytest.mark.parametrize("faults", [2, 7, 40])
def test_random_blanks_mean_nothing(rng, faults):
    columns = {
        f"x{i}": words("v", rng.integers(2 + i % 9, size=ROWS), rng.random(ROWS) < share)
        for i, share in enumerate(np.linspace(0.04, 0.99, 60))
    }
    table = read(pd.DataFrame({"fault": words("f", rng.integers(faults, size=ROWS)), **columns}))
    assert left_out(table) == blanks_that_do_not_apply(table, list(columns)) == {}


def test_blanks_that_only_go_together_stay_unknown(rng):
    seen = rng.random(ROWS) < 0.5
    table = read(pd.DataFrame({n: words(n, rng.integers(3, size=ROWS), seen) for n in "ab"}))
    assert blanks_that_do_not_apply(table, ["a", "b"]) == {}


@pytest.mark.parametrize("rows", [1, 10, 24, 40])
def test_a_short_table_keeps_the_finding_that_predicts(rows):
    fault = np.arange(rows) % 3
    assert left_out({"fault": words("f", fault), "noise": words("n", fault)}) == {}


@pytest.mark.parametrize(
    ("name", "diagnosis", "expected"),
    [
        ("mushroom", "class", ["veil-type"]),
        ("zoo", "type", ["animal"]),
        ("iris", "class", []),
        ("audiology", "class", []),
    ],
)
def test_honest_strong_predictors_stay(name, diagnosis, expected):
    assert list(left_out(read(shared(f"uci/{name}.arff")), diagnosis)) == expected


def test_odor_stays_in_a_sample_of_the_mushrooms(rng):
    table = read(shared("uci/mushroom.arff"))
    assert "odor" not in left_out(table.take(rng.permutation(len(table))[:500]), "class")


def test_details_of_several_causes_go():
    table = read(shared("cer-pipeline-incidents/pipeline-incidents-comprehensive-data.csv"))
    reasons = left_out(table, "What happened category")
    assert "by its value" in reasons["Detailed what happened"]
    assert not {"Incident Types", "Province", "Substance"} & set(reasons)


@pytest.fixture(scope="module")
def phmsa():
    return read(shared("phmsa-gas-transmission/incidents.xlsx"), needs=["MAP_CAUSE"])


@pytest.fixture(scope="module")
def findings():
    return shared("phmsa-gas-transmission/findings.txt").read_text().split()


def test_a_real_form_loses_its_cause_sections_and_keeps_its_findings(phmsa, findings):
    reasons = left_out(phmsa, "MAP_CAUSE")
    assert set(list(phmsa.columns)[257:]) - set(reasons) == {"MAP_CAUSE"}
    assert not set(findings) & set(reasons)


def test_what_is_kept_no_longer_gives_the_cause_to_a_forest(phmsa):
    def accuracy(names):
        rows = np.array([phmsa.columns[name].codes for name in names if name != "MAP_CAUSE"]).T
        forest = RandomForestClassifier(40, random_state=0)
        folds = StratifiedKFold(3, shuffle=True, random_state=0)
        return cross_val_score(forest, rows, phmsa.columns["MAP_CAUSE"].codes, cv=folds).mean()

    reasons = left_out(phmsa, "MAP_CAUSE")
    before, after = accuracy(phmsa.columns), accuracy(n for n in phmsa.columns if n not in reasons)
    print(f"{len(phmsa.columns) - len(reasons) - 1} kept; accuracy {before:.3f} -> {after:.3f}")
    assert before > 0.97
    assert after < 0.8


def test_real_blanks_that_do_not_apply(phmsa, findings):
    reasons = blanks_that_do_not_apply(phmsa, findings)
    assert reasons["PIPE_SEAM_TYPE"] == "blank unless ITEM_INVOLVED is PIPE or WELD/FUSION"
    assert "INSTALLATION_YEAR" not in reasons


def test_the_order_of_rows_changes_no_reason(phmsa, findings):
    shuffled = phmsa.take(np.random.default_rng(0).permutation(len(phmsa)))
    assert left_out(shuffled, "MAP_CAUSE") == left_out(phmsa, "MAP_CAUSE")
    assert blanks_that_do_not_apply(shuffled, findings) == blanks_that_do_not_apply(phmsa, findings)
