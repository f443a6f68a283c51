"""No command replaces a file unless told to, and none ever replaces what it reads."""

import shlex
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import typer

import creek
from creek.cli import app
from tests import simulated

OUTPUTS = [
    "ask IN pipe --report OUT",
    "ask kb --batch IN --report OUT",
    "ask kb --replay IN --report OUT",
    "build IN -o OUT",
    "build a.csv --domain IN -o OUT",
    "build a.csv --using IN -o OUT",
    "init OUT --from IN",
    "episodes IN --unit a --time b --event c --failure d -o OUT",
    "export IN OUT",
    "overview IN --report OUT",
    "overview kb --inventory IN --report OUT",
    "evaluate IN --report OUT",
    "evaluate kb --experiment IN -o OUT",
    "evaluate kb --run IN --trec OUT",
    "net show IN pipe --draw OUT",
    "bn learn IN -o OUT",
    "bn show IN --draw OUT",
    "bn export IN OUT",
    "mine rules IN -o OUT",
    "mine rules a.csv --test IN --plot OUT",
    "mine associations IN -o OUT",
    "mine associations IN --draw OUT",
    "mine itemsets IN -o OUT",
    "mine kex IN -o OUT",
    "mine tree IN -o OUT",
    "mine virtual IN -o OUT",
    "mine virtual plant --using IN --save OUT",
    "mine clauses IN --decision d -o OUT",
    "prepare fit IN -o OUT",
    "prepare fit IN --held-out OUT",
    "prepare fit a.csv --after IN --recipe OUT",
    "prepare apply IN a.csv -o OUT",
    "prepare apply recipe.json IN -o OUT",
]


@pytest.fixture(scope="module")
def content(tmp_path_factory):
    path = tmp_path_factory.mktemp("kb") / "kb.creek"
    simulated.build(simulated.records(30), path=path)
    return path.read_bytes()


@pytest.fixture(autouse=True)
def _folder(content, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("kb.creek").write_bytes(content)


def commands(command, *path):
    if hasattr(command, "commands"):
        for name, inner in command.commands.items():
            yield from commands(inner, *path, name)
    elif any(parameter.name == "overwrite" for parameter in command.params):
        yield " ".join(path)


def test_every_command_with_an_output_is_listed():
    for name in commands(typer.main.get_command(app)):
        assert any(line.startswith(f"{name} ") for line in OUTPUTS), name


@pytest.mark.parametrize("line", OUTPUTS)
def test_an_output_is_not_replaced_unless_told(line, run):
    Path("mine.csv").write_text("mine")
    ran = run(*shlex.split(line.replace("IN", "kb").replace("OUT", "mine.csv")))
    assert "mine.csv exists" in ran.err
    assert (ran.code, Path("mine.csv").read_text()) == (2, "mine")


@pytest.mark.parametrize("line", OUTPUTS)
def test_an_input_is_never_replaced(line, run, content):
    Path("link.creek").symlink_to("kb.creek")
    ran = run(*shlex.split(line.replace("IN", "kb.creek").replace("OUT", "link.creek")), "--force")
    assert "link.creek is read to make this result" in ran.err
    assert (ran.code, Path("kb.creek").read_bytes()) == (2, content)


def test_an_input_is_known_however_it_is_named(run):
    creek.open("kb").export("text")
    Path("plant").mkdir()
    for name in "plant/pumps.csv", "plant/qrels.txt":
        Path(name).write_text("a,b\n1,2\n")
    with closing(sqlite3.connect("plant.db")) as connection:
        connection.execute("CREATE TABLE pumps (a)")
    Path("map.yaml").write_text("source: plant.db")
    for line in [
        "init kb.creek --from kb",
        "export text text",
        "net show text pipe --draw text/net.yaml",
        "mine virtual plant -o plant/pumps.csv",
        "evaluate kb --judgements plant/qrels.txt --trec plant",
        "build sqlite:///plant.db -o plant.db",
        "build map.yaml -o plant.db",
    ]:
        assert "is read to make this result" in run(*line.split(), "--overwrite").err, line


def test_the_library_keeps_its_inputs_too():
    simulated.records(30).to_csv("a.csv")
    with pytest.raises(creek.CreekError, match="never replaced"):
        simulated.build("a.csv", path="a.csv", overwrite=True)
    with pytest.raises(creek.CreekError, match="never replaced"):
        creek.open("kb").save("kb.creek", overwrite=True)


def test_two_results_do_not_share_a_file(run):
    assert "one file" in run("mine", "rules", "kb", "-o", "a.txt", "--plot", "./a.txt").err
