import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import mutual_info_score

import creek
from tests.cases.pump_repairs import pumps


@pytest.fixture(scope="module")
def frame():
    """Simulated: three signs of one fault, noise with many values, and a seam that valves lack."""
    random, size = np.random.default_rng(0), 600
    fault = random.integers(2, size=size)

    def sign(error):
        return np.where((random.random(size) < error) ^ (fault == 1), "high", "low")

    item = random.choice(["pipe", "valve"], size)
    return pd.DataFrame(
        {
            "Good Sign": sign(0.1),
            "weak": sign(0.3),
            "seldom-known": np.where(random.random(size) < 0.04, sign(0), None),
            "county": [f"county {n}" for n in random.integers(90, size=size)],
            "item": item,
            "seam": np.where(item == "pipe", sign(0.2), "n/a"),
            "moves": np.where(item == "valve", "high", sign(0.25)),
            "size": random.normal(fault * 1.0).round(2),
            "fault": np.where(fault, "rust", "dent"),
        }
    )


@pytest.fixture(scope="module")
def kb(frame):
    return creek.build(frame, diagnosis="fault", findings=list(frame.columns[:-1]))


@pytest.fixture(scope="module")
def pump(tmp_path_factory):
    return pumps(tmp_path_factory.mktemp("pumps"))


def asked(kb, *query, **more):
    return [question.subject for question in kb.questions(*query, n=50, **more)]


def test_information_is_the_mutual_information_in_bits(kb, frame):
    best = kb.questions()[0]
    expected = mutual_info_score(frame["Good Sign"], frame["fault"]) / np.log(2)
    assert (best.attribute, best.information) == ("Good Sign", pytest.approx(expected, abs=0.02))


def test_many_values_or_a_seldom_known_one_do_not_beat_a_weak_sign(kb):
    order = asked(kb)
    assert order.index("weak") < min(order.index("county"), order.index("seldom-known"))


def test_a_dear_check_comes_later(frame):
    kb = creek.build(frame[["Good Sign", "weak", "fault"]], diagnosis="fault")
    kb.edit.set("Good Sign", cost=20)
    assert asked(kb) == ["weak", "Good Sign"]


def test_what_is_stated_declined_or_limited_is_not_asked(kb):
    order = asked(kb, {"good sign": "high", "weak": None}, where={"item": "pipe"})
    assert {"Good Sign", "weak", "item"}.isdisjoint(order)
    assert "seam" in order


def test_what_cannot_apply_or_is_settled_is_not_asked(kb):
    assert {"seam", "moves"} <= set(asked(kb, {"item": "pipe"}))
    assert {"seam", "moves"}.isdisjoint(asked(kb, {"item": "valve"}))


def test_each_reply_tells_what_asking_with_it_says(kb):
    for question in kb.questions({"weak": "high"}):
        for reply in question.replies:
            diagnoses = kb.ask({"weak": "high", question.attribute: reply.reply}).diagnoses
            assert next(iter(diagnoses.items())) == (reply.diagnosis, pytest.approx(reply.share))


def test_without_a_diagnosis_the_best_cases_are_split(frame):
    kb = creek.build(frame[["county", "item", "moves"]], findings=["county", "item", "moves"])
    assert asked(kb)[0] == "item"
    assert asked(kb, {"item": "valve"}) == ["county"]


def test_the_net_names_the_test_even_by_inheritance(pump):
    tests = {q.subject: (q.attribute, q.test) for q in pump.questions()}
    assert tests["oil-level"] == ("oil-level", "read-gauge")
    assert tests["wobble"] == ("signs", "dial-test")


def test_members_are_asked_one_by_one_unless_their_set_is_given(pump):
    assert "wobble" in asked(pump, ["noise"])
    assert "wobble" not in asked(pump, ["not wobble"]) + asked(pump, {"signs": ["noise"]})
    assert "wobble" not in asked(pump, text="there is a wobble")


def test_a_bad_count_is_refused(kb):
    with pytest.raises(creek.CreekError, match="n must be"):
        kb.questions(n=0)


def test_a_valve_is_not_asked_for_its_seam(gas):
    assert "PIPE_SEAM_TYPE" in asked(gas, {"ITEM_INVOLVED": "PIPE"})
    assert "PIPE_SEAM_TYPE" not in asked(gas, {"ITEM_INVOLVED": "VALVE"})


def test_a_dialogue_ends_and_never_repeats_itself(pump):
    dialogue, subjects = pump.dialogue(), []
    while dialogue.question:
        subjects.append(dialogue.question.subject)
        reply = dialogue.question.replies[0].reply
        dialogue = dialogue.skip() if len(subjects) % 2 else dialogue.reply(reply)
    assert len(subjects) == len(set(subjects)) > 3
    assert len(dialogue.answer.findings) == len(subjects) // 2


def test_a_dialogue_takes_other_findings_and_refuses_slips(kb):
    dialogue = kb.dialogue().reply("size>=1").reply("weak=low").reply("HIGH")
    assert dialogue.answer == kb.ask(["size>=1", "weak=low", "Good Sign=high"])
    assert dialogue.back().question.attribute == "Good Sign"
    with pytest.raises(creek.CreekError, match='Did you mean "high"'):
        kb.dialogue().reply("hgh")
    with pytest.raises(creek.CreekError, match="cannot both"):
        dialogue.state("weak=high")


def test_completion_offers_replies_first_and_then_other_findings(kb):
    dialogue = kb.dialogue()
    assert dialogue.completions("h") == ["high"]
    assert dialogue.completions("it") == ["item="]
    assert dialogue.completions("item=v") == ["item=valve"]


def test_without_a_diagnosis_a_question_splits_all_the_full_matches():
    records = [
        {"item": item, "site": site}
        for item, sites in [("pump", ["north"] * 3 + ["south"]), ("valve", ["south"] * 4)]
        for site in sites * 20
    ]
    (question,) = creek.build(records, findings=["item", "site"]).questions(["pump"])
    assert [(r.reply, round(r.probability, 2)) for r in question.replies] == [
        ("north", 0.75),
        ("south", 0.25),
    ]


@pytest.mark.parametrize(
    "query",
    [
        {"findings": {"tight-spot": True, "overpull": None, "torque": None, "mud-density": 1.31}},
        {"findings": ["not pit-gain@0.8", "has-events=tight-spot; overpull"], "text": "it drags"},
        {"where": {"has-depth-of-occurrence": (2000, 3500), "lithology": ["shale", "rock-salt"]}},
    ],
)
def test_a_dialogue_opens_with_the_answer_that_ask_gives(query):
    drilling = creek.open("drilling")
    opening, asked = drilling.dialogue(**query).answer, drilling.ask(**query)
    assert (opening, opening.questions) == (asked, asked.questions)
