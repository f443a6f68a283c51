import io
import os
import shutil
import sys

import pytest

import creek

LOSSES = "high-pump-pressure tight-spot complete-initial-loss decreasing-loss-when-pump-off"


@pytest.fixture
def talk(run, monkeypatch):
    def talk(typed, *arguments):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        return run("ask", "car", "--interactive", *arguments)

    return talk


@pytest.mark.parametrize(("columns", "most"), [(100, 40), (80, 45)])
def test_an_answer_fits_one_screen_with_its_whole_repair(run, monkeypatch, columns, most):
    monkeypatch.setattr(type(sys.stdout), "isatty", lambda _: True, raising=False)
    monkeypatch.setattr(shutil, "get_terminal_size", lambda: os.terminal_size((columns, 50)))
    monkeypatch.setenv("COLUMNS", str(columns))
    monkeypatch.setenv("TTY_COMPATIBLE", "0")
    out = run("ask", "drilling", *LOSSES.split()).out
    assert len(out.splitlines()) <= most
    assert max(map(len, out.splitlines())) <= columns
    answer = creek.open("drilling").ask(LOSSES.split())
    for name in [*map(str, answer.solution), *(match.id for match in answer.matches)]:
        assert name in out


def test_all_shows_every_risk_reason_and_reply(run):
    out = " ".join(run("ask", "drilling", "tight-spot", "--all").out.split())
    answer = creek.open("drilling").ask(["tight-spot"])
    reply = answer.questions[2].replies[1]
    told = f"{reply.reply} → {reply.outcome}"
    for said in [answer.risks[-1].check, answer.solution[0].reason, told]:
        assert said in out


def test_json_has_the_advice(run):
    result = run("ask", "car", "dim-lights", "--json").json
    assert "charge-battery" in [step["step"] for step in result["solution"]["steps"]]
    assert result["questions"][0]["replies"]


def test_a_piped_dialogue_goes_back_and_ends_with_its_input(talk):
    ran = talk("dim-lights\n?\nback\nback\nback\nnonsense\ncloudy-fuel\nshow\n", "--json")
    assert ran.json["findings"] == ["fuel-sample=cloudy-fuel"]
    assert "no reply to take back" in ran.err
    assert '"nonsense"' in ran.err


def test_done_ends_a_dialogue_and_the_report_holds_its_replies(talk, run, tmp_path):
    report = tmp_path / "r.html"
    assert talk("dim-lights\ndone\ncloudy-fuel\n", "--report", report).code == 0
    replay = run("ask", "car", "--replay", report, "--json").json
    assert (replay["answer"]["findings"], replay["changes"]) == (["lights=dim-lights"], [])
    assert "nothing has changed" in run("ask", "car", "--replay", report).out


def test_a_report_that_exists_is_refused_before_the_dialogue(talk, tmp_path):
    (tmp_path / "r.html").write_text("mine")
    ran = talk("dim-lights\n", "--report", tmp_path / "r.html")
    assert (ran.code, ran.out, (tmp_path / "r.html").read_text()) == (2, "", "mine")


@pytest.mark.parametrize(
    "arguments", [[], ["dim-lights", "--replay", "r.html"], ["--batch", "q.csv", "--interactive"]]
)
def test_options_that_make_no_query_are_refused(run, arguments):
    assert run("ask", "car", *arguments).code == 2
