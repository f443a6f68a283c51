import pytest

from creek import CreekError


def status(kb, id_):
    return kb.cases[id_].get("status", "confirmed")


def test_an_added_case_is_found_at_once_and_its_new_values_are_named(kb):
    entry = kb.edit.add_case({"fluid": "tar", "signs": "RATTLE", "cause": "cavitation"}, id="new")
    assert entry.summary == "added case new (new: fluid=tar)"
    assert kb.cases["new"]["signs"] == ("rattle",)
    assert kb.ask({"fluid": "tar"}).matches[0].id == "new"


def test_a_case_is_open_then_confirmed_then_corrected(kb):
    kb.edit.add_case({"heat": 50})
    assert status(kb, "31") == "open"
    kb.edit.correct_case("31", {"cause": "cavitation"})
    assert status(kb, "31") == "confirmed"
    kb.edit.correct_case("31", {"heat": 55})
    assert status(kb, "31") == "confirmed"
    entry = kb.edit.correct_case("31", {"cause": "seal leak"})
    assert status(kb, "31") == "corrected"
    assert "cause cavitation → seal leak" in entry.summary
    kb.edit.correct_case("31", {"cause": "cavitation"}, status="failed")
    assert status(kb, "31") == "failed"


def test_a_correction_keeps_what_it_does_not_name(kb):
    before = kb.cases["p4"]
    kb.edit.correct_case("P4", {"heat": "?"})
    assert kb.cases["p4"] == {key: value for key, value in before.items() if key != "heat"}
    assert kb.edit.correct_case("p4", {"cause": before["cause"].upper()}).action == "none"


def test_a_case_can_be_given_another_id(kb):
    before = kb.cases["p4"]
    kb.edit.correct_case("p4", {"tag": "q4"})
    assert "p4" not in kb.cases
    assert kb.cases["q4"] == before | {"tag": "q4"}


def test_removed_cases_are_no_longer_found(kb):
    kb.edit.remove_cases("p1", "p2")
    assert {match.id for match in kb.ask(["rattle"], k=99).matches}.isdisjoint({"p1", "p2"})
    assert len(kb.cases) == 28


@pytest.mark.parametrize(
    ("edit", "arguments", "message"),
    [
        ("add_case", [{"tag": "p1", "heat": 1}], "already"),
        ("add_case", [{}], "records nothing"),
        ("add_case", [["ratle"]], 'Did you mean "rattle"'),
        ("add_case", [{"heet": 1}], 'Did you mean "heat"'),
        ("add_case", [{"heat": "boiling"}], "is a number"),
        ("correct_case", ["p1"], "nothing is given"),
        ("correct_case", ["p1", {"tag": "p2"}], "already"),
        ("correct_case", ["p1", {"status": "done"}], 'no status "done"'),
        ("remove_cases", ["p1", "p99"], 'no case "p99"'),
    ],
)
def test_a_bad_case_changes_nothing(kb, edit, arguments, message):
    with pytest.raises(CreekError, match=message):
        getattr(kb.edit, edit)(*arguments)
    assert kb.revision == 0


def test_a_listing_is_limited_by_values_status_and_length(kb):
    north = [id_ for id_, case in kb.cases.items() if case["site"] == "north"]
    listed = kb.browser.listing({"site": "north"}, limit=3)
    assert [case.id for case in listed.cases] == sorted(north, key=lambda id_: int(id_[1:]))[:3]
    assert listed.total == len(north)
    assert [case.id for case in kb.browser.listing(status="failed").cases] == ["p5"]
