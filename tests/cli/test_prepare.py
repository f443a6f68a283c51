from pathlib import Path

import pytest

import creek


@pytest.fixture(autouse=True)
def records(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = (
        f"p{n},{n // 2},{['=red', 'pink', 'blue'][n % 3]},{'leak' if n > 19 else 'wear'}"
        for n in range(30)
    )
    Path("pumps.csv").write_text("\n".join(["tag,depth,colour,fault", *rows]))


ROLES = ("pumps.csv", "--decision", "fault", "--id", "tag")


def test_each_view_prints_and_goes_to_json(run):
    assert "0 to 14, median 7" in run("prepare", "profile", *ROLES).out
    assert "wear 7, leak 3" in run("prepare", "frequencies", *ROLES, "colour").out
    assert run("prepare", "noise", *ROLES, "--json").json["best_accuracy"] == 1
    assert run("prepare", "rank", *ROLES, "--json").json["items"][0]["column"] == "depth"
    assert run("prepare", "related", *ROLES).out == "nothing\n"
    assert run("prepare", "search", *ROLES, 1).out.startswith("depth\n")


def test_a_prepared_table_builds_a_base_that_takes_prepared_queries(run):
    steps = ("--discretise", "entropy", "--group", "colour:cool=pink;blue", "--balance", "up")
    fitted = run("prepare", "fit", *ROLES, *steps, "-o", "out.csv", "--recipe", "r.json", "--json")
    assert fitted.json["rows"] == 40
    base = creek.build("out.csv", diagnosis="fault", id="tag", findings=["depth", "colour"])
    query = creek.Recipe.read("r.json").query(["depth=12", "colour=pink"])
    assert query == ["depth=>=9.5", "colour=cool"]
    best = base.ask(query).matches[0]
    assert (best.diagnosis, best.score) == ("leak", pytest.approx(1))
    assert creek.prepare(base).rank().items[0].column == "depth"
    assert (
        run("prepare", "apply", "r.json", "pumps.csv", "-o", "new.csv", "--json").json["rows"] == 30
    )


def test_written_tables_hold_no_formula_and_replace_nothing(run):
    assert run("prepare", "fit", *ROLES, "-o", "out.csv").code == 0
    assert "p0,0,'=red,wear" in Path("out.csv").read_text()
    refused = run("prepare", "fit", *ROLES, "--recipe", "r.json", "-o", "out.csv")
    assert (refused.code, Path("r.json").exists()) == (2, False)
    assert "--overwrite" in refused.err


def test_an_option_that_would_do_nothing_is_refused(run):
    assert "--fuzzy needs --discretise" in run("prepare", "fit", *ROLES, "--fuzzy").err
