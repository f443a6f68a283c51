import pytest

import creek
from creek.cases.answer.confirming import draft, repair_for
from creek.cases.answer.inquiry import Inquiry, examples, item_of, of_case, subject_of
from creek.views.explanation_graphs import bridges, grounds


@pytest.fixture(scope="module")
def kb():
    return creek.open("drilling")


def stating(kb, *items):
    inquiry = Inquiry()
    for item in items:
        inquiry = inquiry.stating(kb.snapshot, item)
    return inquiry


def test_a_finding_replaces_only_what_it_contradicts(kb):
    inquiry = stating(
        kb, "tight-spot", "high-torque", "overpull", "normal-torque", "not tight-spot"
    )
    assert inquiry.findings == (
        "has-observable-parameter=overpull",
        "torque=normal-torque",
        "has-observable-parameter!=tight-spot",
    )


def test_events_add_up_in_order(kb):
    inquiry = stating(kb, "has-events=pit-loss", "has-events=overpull")
    assert inquiry.findings == ("has-events=pit-loss; overpull",)


def test_each_reply_gives_the_share_that_it_promised(kb):
    inquiry = stating(kb, "string-immobile")
    for question in kb.questions(inquiry.findings, n=40):
        for reply in question.replies:
            replied = inquiry.stating(kb.snapshot, item_of(question, reply.reply))
            shares = replied.answer(kb.retriever).diagnoses
            assert shares[reply.diagnosis] == pytest.approx(reply.share)


def test_a_question_passed_over_never_comes_again(kb):
    inquiry, asked = stating(kb, "string-immobile"), []
    while questions := inquiry.answer(kb.retriever).questions:
        assert subject_of(questions[0]) not in asked
        asked.append(subject_of(questions[0]))
        inquiry = inquiry.passing(asked[-1])
    assert any("=" in subject for subject in asked)


def test_a_case_as_a_query_finds_itself_and_drafts_its_own_findings(kb):
    for id_ in list(kb.cases)[::15]:
        answer = of_case(kb.snapshot, id_).answer(kb.retriever)
        assert answer.matches[0].id == id_
        copy = creek.init(source="drilling")
        copy.retain(draft(answer).record, id="new")
        stored = copy.cases["new"]
        same = stored.keys() - {"id", "status", "has-events"}
        assert len(same) > 15
        assert all(stored[name] == kb.cases[id_][name] for name in same)


def test_each_example_is_held_by_a_case(kb):
    offered = list(examples(kb.snapshot))
    assert len(set(offered)) == 3
    assert all(inquiry.answer(kb.retriever).matches[0].complete for inquiry in offered)
    assert list(examples(creek.init().snapshot)) == []


def test_a_draft_names_what_a_case_cannot_hold(kb):
    vague = ["abnormal-torque", "not pit-gain", "overpull@0.7", "inclination=10..20"]
    drafted = draft(kb.ask([*vague, "low-mud-density", "lithology=n/a"], text="it drags"))
    assert drafted.record == {"mud-density": "low-mud-density", "lithology": "n/a"}
    assert (len(drafted.left_out), drafted.text) == (len(vague), "it drags")


def test_the_repair_follows_the_diagnosis(kb):
    answer = kb.ask(["tight-spot", "high-pump-pressure"])
    (steps,) = repair_for(answer, answer.solution.diagnosis).values()
    assert steps == tuple(map(str, answer.solution))
    assert repair_for(answer, "key-seating") not in ({}, {"has-repair-activity": steps})
    assert repair_for(answer, "never heard of") == {}


def test_each_ground_runs_from_its_finding_to_the_diagnosis_by_the_net(kb):
    answer = kb.ask(["tight-spot", "high-pump-pressure"])
    chains, leader = grounds(answer), next(iter(answer.diagnoses))
    assert chains.keys() == {"tight-spot", "high-pump-pressure"}
    for finding, edges in chains.items():
        steps = kb.explain(finding, leader).paths[0].steps
        assert [edge[:3] for edge in edges] == [(s.subject, s.object, s.relation) for s in steps]


def test_without_a_net_the_grounds_count_cases_and_leave_out_what_speaks_against():
    rows = [("wet", "old", "rust")] * 8 + [("dry", "new", "rust")] + [("wet", "new", "dent")] * 2
    rows += [("dry", "new", "dent")] * 4
    records = [dict(zip(("air", "age", "cause"), row, strict=True)) for row in rows]
    kb = creek.build(records, diagnosis="cause", findings=["air", "age"])
    ((edge,),) = grounds(kb.ask({"air": "wet"})).values()
    assert edge[:3] == ("air=wet", "rust", "80% of 10 cases")
    assert grounds(kb.ask({"air": "dry", "age": "old"})).keys() < {"air=dry", "age=old"}


def test_a_bridge_joins_a_stated_finding_to_the_one_that_the_case_has(kb):
    matches = kb.ask(["tight-spot", "high-pump-pressure"], k=40).matches
    match, part = next((m, part) for m in matches for part in m.parts if part.kind == "path")
    edges = bridges(match)[part.stated]
    assert (edges[0].source, edges[-1].target) == (part.stated, part.stored)


def test_an_example_does_not_say_the_same_thing_twice():
    rows = [
        dict.fromkeys(["a", "b", "c"], "xy"[n % 2]) | {"d": "xy"[n % 3 > 0], "fault": f"f{n % 6}"}
        for n in range(36)
    ]
    snapshot = creek.build(rows, diagnosis="fault", findings=[*"abcd"]).snapshot
    assert all("d=" in " ".join(inquiry.findings) for inquiry in examples(snapshot))
