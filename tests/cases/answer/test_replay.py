from html.parser import HTMLParser

import pandas as pd
import pytest

import creek
from tests.cases.pump_repairs import pumps


@pytest.fixture
def kb(tmp_path):
    return pumps(tmp_path)


@pytest.fixture
def report(tmp_path):
    return tmp_path / "answer.html"


@pytest.mark.parametrize(
    "query",
    [
        {"findings": ["not wobble", "low-oil@0.7", "pressure=60 psi"], "k": 2},
        {"findings": ["pressure>=3", "airflow=n/a", "blocked-fan", "oil-level=milky"]},
        {"findings": {"log": ["noise", "hot-casing"], "airflow": None, "pressure": (2, 4)}},
        {"text": "no wobble, but noise", "where": ["pressure<5", "fault=overheating"]},
        {"where": {"oil-level": ["low-oil", "full-oil"], "fault": "not cracked-shaft"}},
    ],
)
def test_unchanged_knowledge_gives_the_same_answer(kb, report, query):
    answer = kb.ask(**query)
    answer.save(report)
    replay = kb.replay(report)
    assert replay.changes == ()
    assert replay.answer.to_dict() == answer.to_dict()


def test_a_replay_says_what_changed(kb, report):
    kb.ask(["noise", "low-oil"]).save(report)
    kb.edit.remove_cases("oil")
    replay = kb.replay(report)
    changes = {(change.kind, change.name): change for change in replay.changes}
    assert (replay.revision, replay.answer.revision) == (0, 1)
    assert changes["case", "oil"].before.startswith("rank 1")
    assert changes["case", "oil"].after is None


def test_a_query_outlasts_a_rename(kb, report):
    kb.ask(["low-oil", "noise"]).save(report)
    kb.edit.rename("low-oil", "dry-sump")
    kb.edit.rename("oil-level", "sump")
    replay = kb.replay(report)
    assert (replay.answer.findings[0], replay.changes) == ("sump=dry-sump", ())


def test_a_finding_that_is_gone_is_named(kb, report):
    kb.ask(["blocked-fan", "noise"]).save(report)
    kb.edit.remove("blocked-fan", cascade=True)
    lost = kb.replay(report).changes[0]
    assert (lost.kind, lost.name) == ("query", "blocked-fan")


def test_users_text_stays_text(report):
    odd = '</script><img src="x">&'
    frame = pd.DataFrame({"<b>": [odd, "y"] * 3, "d": [odd, "q"] * 3, "fix": [odd, "z"] * 3})
    kb = creek.build(frame, diagnosis="d", solution=["fix"])
    kb.ask({"<b>": odd}, text=odd).save(report)
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.append(tag)
    parser.feed(report.read_text())
    assert (tags.count("script"), tags.count("img")) == (1, 0)
    assert kb.replay(report).answer.findings == (f"<b>={odd}",)


def test_a_report_holds_the_source_rows_and_replaces_nothing(kb, report):
    kb.ask(["wobble"]).save(report)
    assert "0: wobble; 1: snap" in report.read_text()
    with pytest.raises(creek.CreekError, match="exists"):
        kb.ask(["noise"]).save(report)


def test_other_files_are_refused(kb, report):
    with pytest.raises(creek.CreekError, match="cannot read"):
        kb.replay(report)
    report.write_bytes(b"\xff<html>")
    with pytest.raises(creek.CreekError, match="holds no query"):
        kb.replay(report)
    creek.open("car").ask(["dim-lights"]).save(report, overwrite=True)
    with pytest.raises(creek.CreekError, match="is from car"):
        kb.replay(report)
