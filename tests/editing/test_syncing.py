import traceback

import pytest
import sqlalchemy as sa

import creek
from creek import CreekError
from tests.databases import empty, execute

ROLES = {"diagnosis": "cause", "findings": ["sign", "hours"]}


def filled(url):
    rows = (
        f"({n}, '{['leak', 'noise'][n % 2]}', {n}, '{['rust', 'wear'][n % 2]}')"
        for n in range(1, 7)
    )
    execute(
        url,
        "CREATE TABLE fault (n int PRIMARY KEY, sign text, hours int, cause text)",
        "CREATE TABLE other (n int)",
        f"INSERT INTO fault VALUES {', '.join(rows)}",
    )
    return url


@pytest.fixture
def url(tmp_path):
    with empty("sqlite", tmp_path) as url:
        yield filled(url)


@pytest.fixture
def kb(url):
    return creek.build(url, table="fault", **ROLES)


def cell(kb, id_, name):
    return kb.snapshot.cases.get(id_).cells.get(kb.snapshot.attribute(name).id)


def test_new_and_changed_rows_are_one_change_that_undo_takes_back(url, kb):
    assert not kb.sync().receipt.cases
    assert kb.revision == 0
    execute(
        url,
        "INSERT INTO fault VALUES (7, 'smoke', 1, 'wear'), (8, NULL, NULL, 'wear')",
        "UPDATE fault SET hours = NULL WHERE n = 2",
        "DELETE FROM fault WHERE n = 3",
    )
    assert kb.sync(dry_run=True).added == ("7",)
    synced = kb.sync()
    assert (synced.added, synced.changed) == (("7",), {"2": ("hours 2 → ?",)})
    assert synced.missing == ("3",)
    assert "with no findings: 8" in str(synced)
    assert (kb.revision, len(kb.cases), cell(kb, "2", "hours")) == (1, 7, None)
    kb.undo()
    assert (len(kb.cases), cell(kb, "2", "hours")) == (6, 2)


def test_a_correction_stays_while_the_rest_of_its_case_follows_the_source(url, kb):
    kb.edit.correct_case("1", {"cause": "rust"})
    kb.edit.remove_cases("4")
    for hours in (50, 60):
        execute(url, f"UPDATE fault SET hours = {hours} WHERE n = 1")
        synced = kb.sync()
        assert (cell(kb, "1", "hours"), cell(kb, "1", "cause")) == (hours, "rust")
        assert (synced.kept, synced.removed) == ({"1": ("cause rust → wear",)}, ("4",))
    assert kb.sync(replace=True).added == ("4",)
    assert cell(kb, "1", "cause") == "wear"
    execute(url, "UPDATE fault SET cause = 'dirt' WHERE n = 1")
    assert not kb.sync().kept
    assert cell(kb, "1", "cause") == "dirt"


def test_an_undone_correction_protects_nothing(url, kb):
    kb.edit.correct_case("1", {"hours": 9})
    kb.undo()
    execute(url, "UPDATE fault SET hours = 5 WHERE n = 1")
    assert kb.sync().changed == {"1": ("hours 1 → 5",)}


def test_a_copy_remembers_the_source_and_keeps_its_corrections(kb, tmp_path):
    kb.edit.correct_case("1", {"hours": 9})
    kb.export(tmp_path / "text")
    copy = creek.init(source=tmp_path / "text")
    assert copy.sync().kept == {"1": ("hours 9 → 1",)}


def test_columns_may_come_and_go(url, kb):
    execute(
        url, "ALTER TABLE fault RENAME hours TO crew", "UPDATE fault SET sign = 'x' WHERE n = 1"
    )
    synced = kb.sync()
    assert synced.changed == {"1": ("sign noise → x",)}
    assert "no attributes: crew" in str(synced)


def test_a_file_is_remembered_once_it_is_synced(tmp_path):
    path = tmp_path / "faults.csv"
    path.write_text("n;sign;hours;cause\n1;leak;1,500;rust\n2;noise;2,500;wear\n")
    kb = creek.build(path, id="n", decimal=",", **ROLES)
    with pytest.raises(CreekError, match="remembers no source"):
        kb.sync()
    kb.sync(path, decimal=",")
    path.write_text(path.read_text() + "3;leak;3,500;rust\n")
    assert kb.sync().added == ("3",)
    assert cell(kb, "3", "hours") == 3.5
    path.write_text("sign;cause\nleak;rust\n")
    with pytest.raises(CreekError, match='no column "n"'):
        kb.sync()


def test_retain_and_batch_take_a_query(url, kb, run, tmp_path):
    kb.save(path := tmp_path / "kb.creek")
    query = "SELECT n + 10 AS n, sign, cause FROM fault WHERE n < 3"
    assert len(run("retain", path, url, "--query", query, "--json").json["cases"]) == 2
    assert len(run("ask", path, "--batch", url, "--table", "fault", "--json").json) == 6
    assert run("sync", path, "--json").json["missing"] == ["11", "12"]


@pytest.mark.parametrize(
    "written", ["{user}:{password}@{place}", "{user}@{place}?password={password}"]
)
def test_a_password_is_never_stored_or_printed(written, run, tmp_path, monkeypatch):
    monkeypatch.delenv("CREEK_PASSWORD", raising=False)
    with empty("postgresql", tmp_path) as server:
        parts, path = sa.make_url(filled(server)), tmp_path / "kb.creek"
        password, place = parts.password, server.split("@")[1]
        url = "postgresql://" + written.format(user=parts.username, password=password, place=place)
        build = ["build", url, "-o", path, "--diagnosis", "cause", "--findings", "sign"]
        execute(server, "INSERT INTO other VALUES (1)")
        refused = [
            run(*build),
            run(*build, "--query", "SELECT nonsense"),
            run("build", url.replace(password, password + "x"), "-o", path),
            run("mine", "kex", url, "--table", "fault"),
            run("info", url),
        ]
        done = [run(*build, "--table", "fault")]
        execute(server, "INSERT INTO fault VALUES (7, 'smoke', 1, 'wear')")
        refused.append(run("sync", path))
        assert "CREEK_PASSWORD" in refused[-1].err
        done += [run("sync", path, url, "--json"), run("history", path), run("info", path)]
        monkeypatch.setenv("CREEK_PASSWORD", password)
        done += [run("sync", path), run("export", path, tmp_path / "text")]
    assert [ran.code for ran in refused + done] == [2] * len(refused) + [0] * len(done)
    assert done[1].json["added"] == ["7"]
    assert not [ran for ran in refused + done if password in ran.out + ran.err]
    files = [file for file in tmp_path.rglob("*") if file.is_file()]
    assert not [file for file in files if password.encode() in file.read_bytes()]


def test_a_terminal_is_asked_for_the_password(run, tmp_path, monkeypatch):
    monkeypatch.delenv("CREEK_PASSWORD", raising=False)
    with empty("postgresql", tmp_path) as url:
        creek.build(filled(url), table="fault", path=tmp_path / "kb.creek", **ROLES).close()
        monkeypatch.setattr("sys.stdin.isatty", lambda: True)
        monkeypatch.setattr("getpass.getpass", lambda _: sa.make_url(url).password)
        assert "0 new cases" in run("sync", tmp_path / "kb.creek").out


@pytest.mark.parametrize("rest", ["ann:{0}@{0}@host/db", "ann:{0}@host/db", "ann:{0}/db"])
def test_a_bad_url_is_not_repeated(rest):
    secret = "s3cret"
    with pytest.raises(CreekError) as raised:
        creek.build("nosuchdialect://" + rest.format(secret))
    assert secret not in "".join(traceback.format_exception(raised.value))


def plant(folder, hours):
    """Twelve pumps, each with a few visits that took `hours` times its number."""
    pumps = [f"p{i},{['oil', 'gas'][i % 2]},{['wear', 'dirt'][i % 3 > 0]}" for i in range(12)]
    visits = [f"p{i},{hours * i}" for i in range(12) for _ in range(1 + i % 4)]
    (folder / "pumps.csv").write_text("\n".join(["pump,fluid,cause", *pumps]))
    (folder / "visits.csv").write_text("\n".join(["pump,hours", *visits]))
    return folder


def test_virtual_attributes_follow_their_detail_rows(tmp_path):
    virtual = creek.mining.virtual_attributes(plant(tmp_path, 1), main="pumps", key="pump")
    creek.build(tmp_path, id="pump", diagnosis="cause", virtual=virtual, path=tmp_path / "k.creek")
    kb, total = creek.open(tmp_path / "k.creek"), "sum of visits.hours"
    assert (kb.sync().changed, cell(kb, "p3", total)) == ({}, 12)
    plant(tmp_path, 10)
    assert len(kb.sync().changed) == 11
    assert cell(kb, "p3", total) == 120
    with pytest.raises(CreekError, match="one table.*out of date"):
        kb.sync(tmp_path / "pumps.csv")
    kb.export(tmp_path / "text")
    assert creek.open(tmp_path / "text").snapshot.settings == kb.snapshot.settings


@pytest.mark.parametrize(("edit", "new"), [("rename", "hum"), ("merge", "leak")])
def test_a_value_under_another_name_still_follows_the_source(url, kb, edit, new):
    kb.edit.correct_case("2", {"sign": "noise"})
    getattr(kb.edit, edit)("noise", new)
    execute(url, "UPDATE fault SET sign = 'smoke' WHERE n < 3")
    synced = kb.sync()
    assert (list(synced.changed), list(synced.kept)) == (["1"], ["2"])
