"""Words and findings on one scale, exact matches, and numbers across a gap."""

import numpy as np
import pandas as pd
import pytest

import creek
from tests.data import shared

JOBS = {
    "seal": ["seal weeping at the shaft", "oil drips from the seal", "seal face scored"],
    "belt": ["belt squeals under load", "belt frayed at the edge"],
    "fan": ["motor overheating by noon", "overheating with fan blocked"],
}


def work_orders():
    """Press 1 mostly leaks, and has never overheated."""
    random, rows = np.random.default_rng(0), []
    for machine, causes in [("P1", ["seal"] * 9 + ["belt"]), ("P2", [*JOBS]), ("P3", [*JOBS])]:
        for cause in random.choice(causes, 60):
            rows.append({"machine": machine, "story": random.choice(JOBS[cause]), "cause": cause})
    return pd.DataFrame(rows)


@pytest.fixture
def kb():
    return creek.build(work_orders(), diagnosis="cause", findings=["machine"], text=["story"])


def test_words_outweigh_the_machine_and_its_usual_trouble(kb):
    answer = kb.ask({"machine": "P1"}, text="overheating")
    assert {match.diagnosis for match in answer.matches} == {"fan"}
    assert answer.diagnoses["fan"] > 0.5
    assert answer.counts == {}


def test_among_equal_words_the_stated_machine_leads(kb):
    matches = kb.ask({"machine": "P3"}, text="belt squeals", k=3).matches
    assert [kb.cases[match.id]["machine"] for match in matches] == ["P3"] * 3


def test_words_that_match_nothing_are_named_and_lower_the_score(kb):
    nonsense = kb.ask({"machine": "P1"}, text="wedding trifle")
    assert nonsense.matches[0].score < 0.25
    assert 'No case has the words "wedding", "trifle".' in nonsense.notes
    assert [note.kind for note in nonsense.notes] == ["unknown words", "poor match"]
    texts = "belt squeals", "belt squeals trifle", "belt squeals wedding trifle"
    scores = [kb.ask(text=text).matches[0].score for text in texts]
    assert 0.9 < scores[0] > scores[1] > scores[2] > nonsense.matches[0].score


def test_counts_are_of_the_cases_that_have_the_words_too(kb):
    frame = work_orders()
    fitting = frame[(frame.machine == "P2") & frame.story.str.contains(r"\bthe\b")]
    assert kb.ask({"machine": "P2"}, text="The").counts == fitting.cause.value_counts().to_dict()


def test_a_likely_diagnosis_brings_in_no_case_about_something_else():
    frame = work_orders()
    frame.loc[frame.story == "seal face scored", "cause"] = None
    frame.loc[len(frame)] = "P2", "face scored by grit", "belt"
    kb = creek.build(frame, diagnosis="cause", findings=["machine"], text=["story"])
    assert all("scored" in match.text for match in kb.ask({"machine": "P1"}, "scored").matches)


@pytest.mark.parametrize("diagnosis", [None, "FM"])
def test_a_real_job_is_found_by_its_words_beside_another_machine(diagnosis):
    path = shared("excavators/excavators-cleaned.csv")
    kb = creek.build(path, findings=["Asset"], text=["OriginalShorttext"], diagnosis=diagnosis)
    jobs = pd.read_csv(path)
    # A wording that many jobs share cannot put them all among the first ten.
    jobs = jobs[~jobs.OriginalShorttext.str.lower().duplicated(keep=False)].sample(
        200, random_state=0
    )
    queries = jobs[["OriginalShorttext"]].assign(
        Asset=jobs.Asset.map(dict(zip("ABCDE", "BCDEA", strict=True)))
    )
    answers = zip(jobs.index, kb.ask_many(queries), strict=True)
    assert sum(str(row + 1) in [m.id for m in answer.matches] for row, answer in answers) >= 190


def forms():
    random = np.random.default_rng(2)
    frame = pd.DataFrame({name: random.choice(["lo", "hi"], 400) for name in "abcde"})
    return frame.assign(cause=np.where(frame.a == "hi", "wear", "rust"))


def test_a_retained_case_leads_its_own_query_and_the_newest_comes_first():
    kb, query = creek.build(forms(), diagnosis="cause"), dict.fromkeys("abc", "hi")
    for id_ in ("older", "newer"):
        kb.retain({**query, "id": id_, "cause": "rust"})
    kb.retain({**query, "id": "open"})
    matches = kb.ask(query).matches
    assert [(match.id, match.score) for match in matches[:2]] == [("newer", 1), ("older", 1)]
    assert matches[2].diagnosis == "wear"
    assert matches[0].parts[-1].kind == "exact"
    assert sum(part.contribution for part in matches[0].parts) == pytest.approx(1)


def test_a_retained_story_leads_its_own_words(kb):
    kb.retain({"id": "new", "story": "Belt squeals under load.", "cause": "fan"})
    assert kb.ask(text="belt squeals under load").matches[0].id == "new"
    assert kb.ask(text="belt squeals").matches[0].id != "new"


def test_a_nearly_blank_case_never_leads_a_broad_query():
    kb = creek.build(forms(), diagnosis="cause")
    kb.retain({"id": "blank", "a": "hi", "b": "hi", "cause": "wear"})
    assert "blank" not in [match.id for match in kb.ask({"a": "hi", "b": "hi"}).matches]


@pytest.fixture(scope="module")
def gapped():
    random = np.random.default_rng(0)
    levels = np.concatenate([random.uniform(2, 4, 150), random.uniform(4, 6, 150), range(90, 100)])
    causes = ["sound"] * 150 + ["worn"] * 150 + ["broken"] * 10
    return creek.build(pd.DataFrame({"level": levels.round(2), "cause": causes}), diagnosis="cause")


def test_a_number_is_not_near_one_across_a_wide_gap(gapped):
    answer = gapped.ask({"level": 6.05}, k=400)
    assert next(iter(answer.diagnoses)) == "worn"
    assert all(m.parts[0].kind == "similar" and m.diagnosis == "worn" for m in answer.matches[:20])
    assert {m.parts[0].contribution for m in answer.matches if m.diagnosis == "broken"} == {0}
    assert not answer.notes


def test_a_number_far_from_all_others_is_said_to_be(gapped):
    note = gapped.ask({"level": 30}).notes[0]
    assert note.kind == "far number"
    assert note.endswith("and 90.")


def test_a_weak_likeness_is_called_different(gapped):
    parts = [match.parts[0] for match in gapped.ask({"level": 4.001}, k=400).matches]
    weak = [part for part in parts if 0 < part.contribution < 0.1]
    assert weak
    assert {part.kind for part in weak} == {"different"}
