import pandas as pd
import pytest

import creek
from tests.cases.pump_repairs import ATTRIBUTES, CASES, NET, pumps

LIKE_THE_OIL_CASE = ["hot-casing", "noise", "pressure=5"]


@pytest.fixture(scope="module")
def kb(tmp_path_factory):
    return pumps(tmp_path_factory.mktemp("pumps"))


def steps(solution):
    return [step.step for step in solution]


def test_a_repair_that_fits_is_kept_whole(kb):
    solution = kb.ask([*LIKE_THE_OIL_CASE, "low-oil"]).solution
    assert steps(solution) == ["stop-pump", "add-oil", "restart"]
    assert {(step.kind, step.case) for step in solution} == {("kept", "oil")}
    assert "oil-starvation" in solution[1].reason


def test_a_step_for_an_absent_cause_gives_way_to_one_for_the_cause_at_work(kb):
    solution = kb.ask(["hot-casing", "weak-airflow", "full-oil"], where=["noise"]).solution
    assert solution.case == "oil"
    assert set(steps(solution)) == {"stop-pump", "clean-fan", "restart"}
    assert [step.step for step in solution.dropped] == ["add-oil"]
    assert [step.kind for step in solution if step.step == "clean-fan"] == ["substituted"]


def test_an_added_step_takes_the_place_that_cases_show(kb):
    solution = kb.ask([*LIKE_THE_OIL_CASE, "low-oil", "weak-airflow"]).solution
    assert steps(solution) == ["stop-pump", "add-oil", "clean-fan", "restart"]
    assert (solution[2].kind, solution[2].case) == ("added", "fan")


def test_a_failed_case_warns_and_never_supplies_a_step(kb):
    solution = kb.ask(["hot-casing", "low-oil"]).solution
    assert "hose-down" not in steps(solution)
    assert [(step.step, step.case) for step in solution.warnings] == [("hose-down", "hosed")]


def test_an_open_case_neither_supplies_nor_warns(tmp_path):
    kb = pumps(tmp_path, cases=CASES.replace("status: failed", "status: open"))
    solution = kb.ask(["hot-casing", "low-oil"]).solution
    assert "hose-down" not in steps(solution)
    assert not solution.warnings


def test_an_outcome_of_failure_counts_as_failed(tmp_path):
    attributes = ATTRIBUTES + "result: {role: outcome}\n"
    kb = pumps(tmp_path, NET, attributes, CASES.replace("status: failed", "result: Failure"))
    assert steps(kb.ask(["hot-casing", "low-oil"]).solution.warnings) == ["hose-down"]


def test_a_step_that_aggravates_the_diagnosis_is_dropped():
    kb = creek.init(source="drilling")
    query = ["decreasing-loss-when-pump-off", "complete-initial-loss", "few-cuttings"]
    assert "pumped-high-viscosity-sweep" not in steps(kb.ask(query).solution)
    kb.edit.unlink("pumped-high-viscosity-sweep", "aggravates", "induced-fracture-lc")
    assert "pumped-high-viscosity-sweep" in steps(kb.ask(query).solution)


def test_a_diagnosis_that_follows_from_the_leading_one_is_treated_too(tmp_path):
    kb = pumps(
        tmp_path, NET.replace("{hot-casing: 0.95}", "{hot-casing: 0.95, cracked-shaft: 0.9}")
    )
    solution = kb.ask([*LIKE_THE_OIL_CASE, "low-oil"]).solution
    assert solution.diagnosis == "overheating"
    assert "replace-shaft" in steps(solution)


def test_without_cases_the_net_alone_proposes_steps(tmp_path):
    answer = pumps(tmp_path, cases="").ask(["wobble"])
    assert set(steps(answer.solution)) == {"stop-pump", "replace-shaft"}
    assert {step.case for step in answer.solution} == {None}
    assert answer.questions


def test_without_solutions_it_is_empty():
    kb = creek.build(pd.DataFrame({"a": list("xyxy"), "d": list("pqpq")}), diagnosis="d")
    solution = kb.ask({"a": "x"}).solution
    assert (len(solution), list(solution), solution.to_frame().empty) == (0, [], True)


def test_actions_in_words_are_grouped_with_their_support():
    records = [
        ("gasket leaking on cylinder 1", "removed and replaced gasket"),
        ("gasket leaking on cylinder 2", "Removed and replaced #2 gaskets."),
        ("gasket leaking on cylinder 3", "removed and replaced the gasket"),
        ("gasket leaking on cylinder 4", "tightened cover screws"),
        *((f"magneto {n} is dead", f"removed and replaced magneto {n}") for n in range(8)),
    ]
    frame = pd.DataFrame(records, columns=["problem", "action"])
    kb = creek.build(frame, text=["problem"], solution=["action"], kinds={"action": "text"})
    solution = kb.ask(text="gasket leaking").solution
    assert [step.support for step in solution] == [3, 1]
    assert solution[1].step == "tightened cover screws"
    assert kb.cases[solution[0].case]["action"] == solution[0].step


def test_what_came_next_has_its_support_and_median_delay(kb):
    sequels = kb.ask({"log": ["noise", "hot-casing"]}).sequels
    found = [(s.event, s.support, s.next, s.among, s.delay) for s in sequels]
    assert found == [("trip", 2, 2, 2, 8), ("smoke", 1, 0, 2, 14)]


def test_nothing_comes_next_without_events_or_after_unknown_ones(kb):
    assert kb.ask(["noise"]).sequels == kb.ask({"log": ["flood"]}).sequels == ()


def test_a_misspelt_event_is_named(kb):
    assert 'Did you mean "smoke"' in kb.ask({"log": ["noise", "smoek"]}).notes[0]


def test_what_came_next_keeps_to_the_limits(kb):
    sequels = kb.ask({"log": ["noise", "hot-casing"]}, where=["low-oil"]).sequels
    assert [(s.event, s.delay, s.cases) for s in sequels] == [("trip", 6, ("oil",))]


def test_a_grave_diagnosis_comes_with_the_check_that_rules_it_out(kb):
    (risk,) = kb.ask(["hot-casing"]).risks
    assert (risk.diagnosis, risk.severity) == ("cracked-shaft", 1)
    after = kb.ask(["hot-casing", risk.finding]).diagnoses["cracked-shaft"]
    assert risk.share_after == pytest.approx(after)
    assert after < risk.share / 2


def test_neither_the_leading_diagnosis_nor_a_mild_one_is_a_risk(kb):
    assert kb.ask(["wobble"]).risks == ()


@pytest.mark.parametrize("more", ["", "; test-{n}"], ids=["one step", "two steps"])
def test_repairs_that_share_no_step_are_alternatives(more):
    repairs = [f"fix-{n}{more.format(n=n)}" for n in range(6)] * 5
    kb = creek.build(
        pd.DataFrame({"sign": "leak", "fix": repairs}), findings=["sign"], solution="fix"
    )
    solution = kb.ask(["leak"]).solution
    assert {step.step for step in solution.alternatives} == set(repairs)
    assert not solution.dropped


def test_a_harmful_action_is_no_alternative():
    records = [{"fault": "fire", "sign": "smoke", "fix": fix} for fix in ["water", "foam"] * 3]
    kb = creek.build(records, findings=["sign"], diagnosis="fault", solution="fix")
    kb.edit.link("water", "aggravates", "fire")
    assert steps(kb.ask(["smoke"]).solution) == ["foam"]
