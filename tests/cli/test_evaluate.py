import pytest

QUICK = ("evaluate", "drilling", "--methods", "matching")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_papers_experiment_is_one_command(run):
    out = run("evaluate", "drilling", "--case", "case-16").out
    assert "Finding case-16 from 8 findings" in out
    assert ["score", "matching", "net-alone", "network-alone", "creek"] in map(
        str.split, out.splitlines()
    )
    assert "█" in out
    assert "1.00 case-16" in out


def test_options_overrule_the_file(run, tmp_path):
    (tmp_path / "a.yaml").write_text("findings: 3\nseed: 5\nleave_one_out: true\n")
    experiment = run(*QUICK, "--experiment", "a.yaml", "--seed", 0, "--json").json["experiment"]
    assert (experiment["findings"], experiment["seed"], experiment["leave_one_out"]) == (3, 0, True)


def test_files_are_written_and_then_refused_before_the_work(run, tmp_path):
    files = ("--report", "a.html", "-o", "a.csv", "-o", "a.tex", "--trec", "trec")
    assert "P@5 by the cases learned from" in run(*QUICK, *files, "--curve", "5,20").out
    written = {path.name for path in tmp_path.rglob("*.*")}
    assert written == {"a.html", "a.csv", "a.tex", "qrels.txt", "queries.csv", "matching.run"}
    again = run(*QUICK, *files)
    assert (again.code, again.out) == (2, "")
    assert run(*QUICK, *files, "--overwrite").code == 0


def test_a_users_function_joins_the_table(run, tmp_path):
    code = "def blind(training):\n    return lambda cases, findings, text: [0] * len(cases)\n"
    (tmp_path / "mine.py").write_text(code)
    row = run(*QUICK, "--function", "mine.py:blind").out.splitlines()[4].split()
    assert row[0] == "mine.py:blind"
    assert row[1].endswith("▼")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--function", "blind"), "FILE.py:NAME"),
        (("--function", "absent.py:blind"), "cannot load absent.py"),
        (("--function", "json:blind"), 'no function "blind"'),
        (("-o", "a.docx"), "End it in .csv"),
        (("--words", "5"), "has no text"),
        (("--experiment", "absent.yaml"), "absent.yaml"),
        (("--judgements", "absent.txt"), "cannot read absent.txt"),
    ],
)
def test_bad_input_exits_with_2(run, arguments, message):
    ran = run(*QUICK, *arguments)
    assert ran.code == 2
    assert message in ran.err
