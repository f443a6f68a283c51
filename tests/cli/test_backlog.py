import io

import pytest

import creek
from tests.work_orders import TRUTH, work_orders


@pytest.fixture
def shop(tmp_path):
    work_orders().save(path := tmp_path / "shop.creek")
    return path


def test_suggestions_are_listed_confirmed_and_exported(run, shop, tmp_path):
    case, _ = run("cases", "backlog", shop, "--limit", 2, "--json").json["cases"]
    assert case["text"] in run("cases", "backlog", shop).out
    assert "diagnosed w9 as crack" in run("cases", "diagnose", shop, "crack", "w9").out
    run("export", shop, tmp_path / "coded.csv", "--suggestions")
    assert "cause (suggested)" in (tmp_path / "coded.csv").read_text()
    assert "No group" in run("cases", "new-codes", shop).out


def test_keys_confirm_skip_undo_and_add_a_diagnosis(run, shop, monkeypatch):
    keys = ["u", "1", "s", "2", "u", "o", "rust", "y", "o", "cra", "q", "1"]
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(keys)))
    ran = run("cases", "backlog", shop, "--interactive", "--json")
    assert "nothing to undo" in ran.err
    assert "Spot check" in ran.err
    history = creek.open(shop).history()[1:]
    assert [entry.action for entry in history] == ["change", "change", "undo", "change", "change"]
    assert "as rust (new)" in history[3].summary
    assert history[4].summary.endswith("as crack")
    assert ran.json["undiagnosed"] <= len(TRUTH) - 4 - 3
