"""Only a repair that worked is offered as one."""

import pytest

import creek
from creek.cases.model.attributes import Attribute
from creek.cases.model.outcomes import verdict
from creek.core.errors import CreekError
from tests.data import shared

READINGS = {
    "worked": [
        "Fixed", "REPAIRED", "success", "OK", "Tested OK", "Returned to service", "No recurrence",
        "Closed - resolved", "replaced, working", "did not fail",
    ],
    "failed": [
        "Not fixed", "not_resolved", "Unsuccessful", "Failure", "didn't work", "No change", "NOK",
        "could not be repaired", "Recurred", "still leaking", "failed to fix", "End of life",
        "not OK", "no longer working", "Not yet fixed",
    ],
    "unclear": [
        "Closed", "Completed", "Partially fixed", "Temporary fix", "Fixed?", "Unknown", "B", "yes",
        "Repairable", "fixed, then failed", "not sure if fixed", "replaced bad seal",
        "No failure found", "to be repaired",
    ],
}  # fmt: skip


def read(outcome, header="result"):
    return verdict(Attribute(id="outcome", name=header, role="outcome"), outcome)


def build(*groups, **options):
    rows = [(fix, result) for fix, result, times in groups for _ in range(times)]
    records = [{"sign": "leak", "cause": "seal", "fix": f, "result": r} for f, r in rows]
    roles = {"diagnosis": "cause", "solution": ["fix"], "outcome": "result", "findings": ["sign"]}
    return creek.build(records, **roles, **options)


def advice(kb):
    solution = kb.ask({"sign": "leak"}).solution
    return [(step.step, step.kind) for step in (*solution.steps, *solution.warnings)]


@pytest.mark.parametrize("expected", READINGS)
def test_the_usual_words_are_understood(expected):
    assert [words for words in READINGS[expected] if read(words) != expected] == []


def test_yes_and_no_answer_the_header():
    assert [read(word, "Fixed?") for word in ("Y", "no")] == ["worked", "failed"]
    assert [read(word, "RepeatFailure") for word in ("1", "0")] == ["failed", "worked"]
    assert [read(word, "not_fixed") for word in ("True", "False")] == ["failed", "worked"]


def test_a_repair_that_never_worked_is_a_warning():
    kb = build(("tighten gland", "Not fixed", 30), ("replace seal", "Fixed", 4))
    assert advice(kb) == [("replace seal", "alternative"), ("tighten gland", "failed")]


@pytest.mark.parametrize("at_times", ["Fixed", None])
def test_a_repair_that_mostly_failed_does_not_head_the_list(at_times):
    glands = [("tighten gland", "Not fixed", 20), ("tighten gland", at_times, 9)]
    steps = advice(build(*glands, ("replace seal", "Fixed", 4)))
    assert steps[0] == ("replace seal", "alternative")
    assert ("tighten gland", "failed") in steps


def test_a_common_repair_that_seldom_fails_is_no_warning():
    kb = build(*[("replace seal", "Fixed", 5), ("replace seal", "Not fixed", 1)] * 40)
    assert advice(kb) == [("replace seal", "alternative")]


def test_an_outcome_that_is_not_understood_gives_way_to_one_that_worked():
    kb = build(("tighten gland", "No joy", 30), ("replace seal", "Fixed", 4))
    assert advice(kb) == [("replace seal", "alternative")]


def test_with_nothing_better_it_is_shown_as_not_known_to_have_worked():
    solution = build(("isolate; tighten gland", "Closed", 9)).ask({"sign": "leak"}).solution
    assert solution.is_unclear
    assert not solution.in_order
    assert solution[0].reason == "done in 9 of 9 similar cases; not known to have worked"


def test_failed_settles_an_outcome_with_two_values():
    kb = build(("tighten gland", "B", 30), ("replace seal", "A", 4), failed=["b"])
    assert advice(kb) == [("replace seal", "alternative"), ("tighten gland", "failed")]


@pytest.mark.parametrize("other", ["Unknown", "Awaiting parts"])
def test_failed_does_not_make_a_success_of_an_open_outcome(other):
    kb = build(("tighten gland", "B", 3), ("replace seal", other, 4), failed=["B"])
    assert advice(kb) == [("replace seal", "unclear"), ("tighten gland", "failed")]


def test_what_the_base_was_told_holds_for_later_cases(tmp_path):
    build(("replace seal", "Closed", 4), worked=["Closed"], failed=["No joy"], path=tmp_path / "a")
    kb = creek.open(tmp_path / "a")
    kb.retain({"sign": "leak", "cause": "seal", "fix": "tighten gland", "result": "NO JOY"})
    assert advice(kb) == [("replace seal", "alternative"), ("tighten gland", "failed")]


def test_an_expert_settles_an_outcome_later():
    kb = build(("tighten gland", "No joy", 30), ("replace seal", "Fixed", 4))
    kb.edit.set("result", failed=["no joy"])
    assert advice(kb) == [("replace seal", "alternative"), ("tighten gland", "failed")]
    kb.edit.set("result", worked=["No joy"])
    assert advice(kb)[0] == ("tighten gland", "alternative")


def test_contradictions_are_refused():
    with pytest.raises(CreekError, match='"A" is given as worked and as failed'):
        build(("wipe", "A", 3), worked=["A"], failed=["a"])
    with pytest.raises(CreekError, match="Name it with `outcome`"):
        creek.build([{"sign": "leak"}], failed=["A"])


def test_the_build_says_how_it_read_each_outcome(run, tmp_path):
    rows = ["leak,wipe,Not fixed"] * 3 + ["drip,reseal,Fixed"] * 2 + ["leak,wipe,Parked"]
    (source := tmp_path / "jobs.csv").write_text("\n".join(["sign,fix,result", *rows]))
    roles = "--solution", "fix", "--outcome", "result", "--failed", "No, came back"
    out = " ".join(run("build", source, "-o", tmp_path / "kb.creek", *roles).out.split())
    assert "3 Not fixed failed 2 Fixed worked 1 Parked not understood 0 No, came back failed" in out
    assert "--worked OUTCOME or --failed OUTCOME" in out


def test_real_outcomes():
    kb = creek.build(shared("open-repair/printcat.csv"), outcome="repair_status")
    assert {summary.outcome: summary.verdict for summary in kb.info().outcomes} == {
        "Fixed": "worked",
        "End of life": "failed",
        "Repairable": "unclear",
        "Unknown": "unclear",
    }
