"""Levels of cause, and several causes in one cell."""

import pandas as pd
import pytest

import creek
from creek.cases.fitting.holdout import split
from creek.cases.model.causes import split_joined
from creek.cases.query.parsing import parse_query
from creek.cases.retrieve.retriever import Retriever
from creek.core.errors import CreekError
from creek.experiments import evaluate
from creek.views.answer_view import answer_view

LEVELS = ["CAUSE", "SUB"]


def table(*kinds):
    """Return records from (how many, sign, cause, and perhaps a sub-cause and a repair)."""
    rows = [row for times, *row in kinds for _ in range(times)]
    return pd.DataFrame(rows, columns=["sign", *LEVELS, "fix"][: len(rows[0])])


RECORDS = table(
    (8, "rust", "Corrosion", "Pitting", "reline"),
    (4, "rust", "Corrosion", "Other", "paint"),
    (4, "rust", "Corrosion", None, "inspect"),
    (6, "dent", "Impact", "Digger", "cut out"),
    (2, "dent", "Impact", "Other", "fence"),
)


@pytest.fixture
def levels():
    return creek.build(RECORDS, diagnosis=LEVELS, findings="sign", solution="fix")


@pytest.fixture
def joined():
    records = table(
        (6, "drip", "Leak", None, "reseal"),
        (6, "drip", "Leak_Crack", None, "weld"),
        (2, "drip", "Leak_Unspecified", None, "reseal"),
        (4, "noise", "Crack", None, "weld"),
        (2, "noise", "Cut, torn or bent", None, "replace"),
    )
    return creek.build(records, diagnosis="CAUSE", findings="sign", solution="fix")


def test_a_sub_cause_under_two_causes_is_two_things(levels):
    answer = levels.ask({"sign": "rust"})
    assert [*answer.diagnoses] == ["Pitting", "Corrosion: Other", "Digger", "Impact: Other"]
    assert answer.rivals["Impact: Other"].solution == ("fence",)


def test_a_class_has_the_shares_of_its_sub_causes(levels):
    answer = levels.ask({"sign": "rust"})
    assert [*answer.groups] == ["Corrosion", "Impact"]
    assert sum(answer.diagnoses.values()) == pytest.approx(1)
    within = answer.diagnoses["Pitting"] + answer.diagnoses["Corrosion: Other"]
    assert answer.groups["Corrosion"] == pytest.approx(within)
    assert "By class" in [section.title for section in answer_view(answer).sections]


def test_a_case_with_only_the_broad_cause_counts_for_it(levels):
    before = levels.ask({"sign": "dent"}).groups["Corrosion"]
    levels.retain([{"sign": "dent", "CAUSE": "Corrosion", "fix": f"try {n}"} for n in range(5)])
    answer = levels.ask({"sign": "dent"})
    assert answer.groups["Corrosion"] > before + 0.2
    assert answer.counts == {"Digger": 6, "Corrosion": 5, "Impact: Other": 2}
    assert "Corrosion" not in answer.diagnoses


def test_a_sub_cause_with_a_blank_cause_goes_under_its_known_one(levels):
    levels.edit.add_case({"sign": "hole", "SUB": "Pitting"}, id="new")
    causes = levels.snapshot.causes
    assert causes.classes(causes.column[levels.snapshot.row("new")]) == ("Corrosion",)


def test_a_sub_cause_may_have_the_name_of_its_class():
    records = table((3, "a", "Wear", "Wear"), (3, "b", "Wear", "Galling"), (3, "c", "Fire", None))
    answer = creek.build(records, diagnosis=LEVELS, findings="sign").ask({"sign": "a"})
    assert {*answer.diagnoses} == {"Wear", "Galling", "Fire"}


def test_three_levels_give_shares_at_both_upper_ones():
    rows = [
        ("a", "Mech", "Seal", "Worn"),
        ("b", "Mech", "Shaft", "Worn"),
        ("c", "El", "Fuse", "Old"),
    ]
    records = pd.DataFrame(rows * 2, columns=["sign", "A", "B", "C"])
    answer = creek.build(records, diagnosis=["A", "B", "C"], findings="sign").ask({"sign": "a"})
    assert next(iter(answer.diagnoses)) == "Mech: Seal: Worn"
    assert answer.groups["Mech"] == pytest.approx(answer.groups["Seal"] + answer.groups["Shaft"])


def test_a_fold_names_causes_as_the_whole_base_does(levels):
    snapshot = levels.snapshot
    corroded = snapshot.take(snapshot.causes.having("Corrosion: Other").nonzero()[0])
    assert [*corroded.causes.column.values] == ["Corrosion: Other"]
    assert all(len(fold.test) for fold in split(snapshot, 2))


def test_cells_stay_as_typed_through_files_corrections_and_undo(levels, tmp_path):
    def cells(kb):
        return kb.cases.to_frame()[LEVELS].astype(object).fillna("").to_numpy().tolist()

    typed = RECORDS[LEVELS].fillna("").to_numpy().tolist()
    levels.edit.correct_case("1", {"SUB": "Impact: Other"})
    assert cells(levels) == [["Impact", "Other"], *typed[1:]]
    levels.undo()
    levels.export(tmp_path / "text")
    copy = creek.init(tmp_path / "copy.creek", source=tmp_path / "text")
    reopened = creek.open(tmp_path / "copy.creek")
    assert cells(levels) == cells(copy) == typed
    assert reopened.ask(["rust"]).groups == pytest.approx(levels.ask(["rust"]).groups)


def test_adding_the_sub_cause_is_no_correction(levels):
    levels.edit.correct_case("13", {"SUB": "Pitting"})
    levels.edit.correct_case("14", {"CAUSE": "Impact"})
    statuses = [levels.snapshot.cases.standing(row).status for row in (12, 13)]
    assert statuses == ["confirmed", "corrected"]


def test_a_taxonomy_in_the_net_gives_classes(joined):
    joined.edit.add("damage")
    for cause in "Crack", "Cut, torn or bent":
        joined.edit.link(cause, "subclass-of", "damage")
    answer = joined.ask({"sign": "noise"})
    damage = answer.diagnoses["Crack"] + answer.diagnoses["Cut, torn or bent"]
    assert answer.groups == pytest.approx({"damage": damage})


def test_a_joined_cell_is_its_causes(joined):
    answer = joined.ask({"sign": "drip"})
    assert [*answer.diagnoses] == ["Leak", "Crack", "Cut, torn or bent"]
    assert answer.counts == {"Leak": 14, "Crack": 6}
    assert answer.tally == "14 of 14 such cases were Leak."
    assert sum(answer.diagnoses.values()) > 1.3
    assert {step.step for step in answer.solution.steps} == {"reseal", "weld"}
    assert joined.info().diagnoses == {"Leak": 14, "Crack": 10, "Cut, torn or bent": 2}


def test_a_new_combination_is_kept_as_typed_and_is_no_new_cause(joined):
    joined.edit.add_case({"sign": "bang", "CAUSE": "Cut, torn or bent; leak"})
    answer = joined.ask({"sign": "bang"})
    assert answer.matches[0].diagnosis == "Cut, torn or bent; leak"
    assert answer.counts == {"Leak": 1, "Cut, torn or bent": 1}


def test_questions_and_risks_speak_of_single_causes(joined):
    joined.edit.set("Crack", severity=0.9)
    answer = joined.ask([])
    (risk,) = answer.risks
    assert (risk.diagnosis, risk.share) == ("Crack", pytest.approx(answer.diagnoses["Crack"]))
    for reply in answer.questions[0].replies:
        leader = next(iter(joined.ask({"sign": reply.reply}).diagnoses.items()))
        assert (reply.diagnosis, pytest.approx(reply.share)) == leader


def test_evaluation_counts_any_cause_of_the_case_as_right():
    records = table((9, "a", "Leak"), (9, "a", "Leak, Crack"), (9, "b", "Crack"))
    kb = creek.build(records, diagnosis="CAUSE", findings="sign")
    evaluation = evaluate(kb, methods=["creek"], folds=3, findings=1)
    assert evaluation.figure("creek", "accuracy").value == 1


def test_a_limit_on_a_cause_takes_in_the_cells_that_join_it(joined):
    assert joined.ask([], where={"CAUSE": "Crack"}).counts == {"Crack": 10, "Leak": 6}


def test_a_rare_sub_cause_borrows_from_its_class():
    records = table(
        (20, "rust", "Corrosion", "Pitting"),
        (1, "hiss", "Corrosion", "Crevice"),
        (20, "dent", "Impact", "Digger"),
        (1, "hiss", "Impact", "Plough"),
    )
    snapshot = creek.build(records, diagnosis=LEVELS, findings="sign").snapshot
    retriever = Retriever(snapshot)
    evidence = retriever.search([parse_query(snapshot, ["rust"])]).pool.evidence["kin"]
    borrowed = dict(zip(retriever.diagnoses.labels, evidence[0], strict=True))
    assert borrowed["Crevice"] > borrowed["Pitting"] > 0 > borrowed["Digger"] > borrowed["Plough"]


@pytest.mark.parametrize("cell", ["a, x", "a,", "x_y", "a b"])
def test_a_cell_stays_whole_unless_every_part_is_a_value(cell):
    assert split_joined(cell, {"a": "a", "b": "b"}.get) == (cell,)


def test_a_level_may_not_be_named_twice():
    with pytest.raises(CreekError, match="names a column twice"):
        creek.build(RECORDS, diagnosis=["CAUSE", "cause"])
