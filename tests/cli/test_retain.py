import pytest

import creek
from tests.cases.plant import built, failures


@pytest.fixture(scope="module")
def stored():
    return built(failures(200))


@pytest.fixture
def base(stored, tmp_path):
    stored.save(tmp_path / "pumps.creek")
    return tmp_path / "pumps.creek"


def test_a_case_is_given_by_names_and_pairs(run, base):
    ran = run("retain", base, "noise-1", "site=[bold]west", "fault=seal", "--id", "n1", "-m", "why")
    assert ran.out.startswith("revision 1: retained case n1 as confirmed")
    assert "site=[bold]west" in ran.out
    assert run("ask", base, "site=[bold]west", "--json").json["matches"][0]["id"] == "n1"
    assert creek.open(base).history()[-1].reason == "why"


def test_open_marks_a_diagnosed_case_open(run, base):
    (case,) = run("retain", base, "noise-1", "fault=seal", "--open", "--json").json["cases"]
    assert case["status"] == "open"


@pytest.mark.parametrize("option", [[], ["--file"]])
def test_a_file_takes_the_readers_options(run, base, tmp_path, option):
    failures(30, 1, first=200).to_csv(tmp_path / "a=b.csv", sep=";", decimal=",", index=False)
    ran = run("retain", base, *option, tmp_path / "a=b.csv", "--decimal", ",")
    assert ran.out.startswith("revision 1: retained 30 cases")
    assert "the latest" in run("cases", "drift", base).out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "give a case"),
        (["missing.csv"], "there is no file"),
        (["noise-1", "--id", "c1"], "--replace"),
        (["noise-1", "id=a", "--id", "b"], "one record that has none"),
        (["noise-1", "--open", "--status", "failed"], "one of them"),
    ],
)
def test_bad_input_exits_with_2(run, base, arguments, message):
    ran = run("retain", base, *arguments)
    assert (ran.code, ran.out) == (2, "")
    assert message in ran.err


def test_audit_shows_the_first_of_each_list(run, base):
    assert ", the first 2 shown" in run("cases", "audit", base, "--limit", 2).out
    assert run("cases", "audit", base, "--sample", 10, "--json").json["audited"] == 10
