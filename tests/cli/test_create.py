import subprocess
import sys

import pytest

import creek
from tests import simulated


@pytest.fixture
def records(tmp_path):
    path = tmp_path / "records.csv"
    simulated.records(60).assign(plant="[bold]A\x1b[2J").to_csv(path, index=False)
    return path


def test_build_says_what_it_left_out_and_ask_gives_the_library_json(run, records, tmp_path):
    kb = tmp_path / "kb.creek"
    built = run("build", records, "-o", kb, "--diagnosis", "cause", "--id", "ref")
    assert built.code == 0
    assert "60 cases" in built.out
    assert "plant" in built.out.partition("Left out")[2]
    asked = run("ask", kb, "pipe", "age=30", "--where", "site=east", "-k", "3", "--json").json
    assert asked == creek.open(kb).ask(["pipe", "age=30"], k=3, where={"site": "east"}).to_dict()


def test_users_text_is_neither_markup_nor_terminal_codes(run, records, tmp_path):
    run("build", records, "-o", tmp_path / "kb.creek", "--findings", "item, plant")
    shown = run("info", tmp_path / "kb.creek").out
    assert "[bold]A" in shown
    assert "\x1b" not in shown


def test_init_copies_a_domain(run, tmp_path):
    assert run("init", tmp_path / "my.creek", "--from", "car", "--json").json["cases"] == 10


def test_bad_input_exits_with_2_and_one_message(run):
    ran = run("ask", "drilling", "pump-presure=high")
    assert (ran.code, ran.out) == (2, "")
    assert 'error: no attribute "pump-presure" in drilling. Did you mean "pump-pressure"' in ran.err


def loaded_by(*arguments):
    script = (
        "import sys, creek.cli\ntry: creek.cli.main(sys.argv[1:])\nfinally: print(*sys.modules)"
    )
    ran = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    return set(ran.stdout.split())


def test_help_and_ask_load_no_heavy_library():
    creek.open("drilling")
    assert not {"numpy", "pydantic", "numba"} & loaded_by("--help")
    heavy = {"pandas", "pgmpy", "networkx", "sklearn", "rdflib", "scipy.optimize"}
    assert not heavy & loaded_by("ask", "drilling", "tight-spot")


def test_build_counts_the_cases_without_a_diagnosis(run, tmp_path):
    (tmp_path / "few.csv").write_text("sign,cause\nleak,rust\nleak,\ndent,hit\ndent,\nleak,\n")
    built = run("build", tmp_path / "few.csv", "-o", tmp_path / "kb.creek", "--diagnosis", "cause")
    assert "No diagnosis in 3 of 5 cases" in built.out


def test_a_narrative_that_shares_no_word_is_not_called_inapplicable(run, tmp_path):
    records = [{"sign": "leak", "story": story} for story in ["wet", "wet", "wet", "dry"]]
    creek.build(records, findings=["sign"], text=["story"], path=tmp_path / "kb.creek")
    shown = run("ask", tmp_path / "kb.creek", "leak", "--text", "wet", "--all").out
    assert "shares no word" in shown
    assert "does not apply" not in shown


def test_a_repeated_diagnosis_gives_levels_of_cause(run, tmp_path):
    source, kb = tmp_path / "levels.csv", tmp_path / "levels.creek"
    source.write_text("sign,cause,sub\n" + "rust,wear,pitting\ndent,impact,digger\n" * 2)
    levels = ["--diagnosis", "cause", "--diagnosis", "sub"]
    assert run("build", source, "-o", kb, *levels, "--findings", "sign").code == 0
    assert [*run("ask", kb, "dent", "--json").json["groups"]] == ["impact", "wear"]
