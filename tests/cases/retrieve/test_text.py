import creek
from tests import simulated

STORIES = {"corrosion": "rust under the wrap", "impact": "struck by a digger", "wear": "worn stem"}


def test_words_move_the_ranking_and_the_diagnosis_and_are_shown():
    frame = simulated.records().assign(story=lambda f: f["cause"].map(STORIES))
    kb = simulated.build(frame, text=["story"])
    plain, told = kb.ask({"site": "east"}), kb.ask({"site": "east"}, text="a DIGGER came by")
    assert told.diagnoses["impact"] > 0.8 > 0.5 > plain.diagnoses["impact"]
    (part,) = [part for part in told.matches[0].parts if part.kind == "text"]
    assert part.attribute == "story"
    assert "digger" in part.reason
    assert kb.ask({"site": "east", "story": "a DIGGER came by"}).matches == told.matches


def test_findings_are_recognised_by_name_and_synonym_and_may_be_denied():
    answer = creek.open("drilling").ask(text="Tight spot with high mud density. No kick so far")
    (note,) = [note for note in answer.notes if note.startswith("Recognised")]
    assert "=tight-spot" in note
    assert "mud-density=high-mud-density" in note
    assert "not kick" in note
    assert any(part.reason == "in your words, tight-spot" for part in answer.matches[0].parts)


def test_a_stated_finding_overrules_the_words():
    answer = creek.open("drilling").ask(["low-pump-pressure"], text="high pump pressure")
    assert not any(note.startswith("Recognised") for note in answer.notes)
