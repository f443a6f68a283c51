import os
import subprocess
import sys

import pytest
import typer

from creek.cli import app

URL = "postgresql://ann:s3cret@db.example/oreda"


@pytest.mark.parametrize("arguments", [[URL], ["info", "car", URL], ["net", URL]])
def test_a_usage_error_hides_a_password(arguments, run):
    ran = run(*arguments)
    assert (ran.code, "ann:***@db" in ran.err, "s3cret" in ran.err) == (2, True, False)


def creek(arguments, output):
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONUNBUFFERED"}
    command = [sys.executable, "-m", "creek", *arguments]
    return subprocess.run(command, stdout=output, stderr=subprocess.PIPE, env=environment)


@pytest.mark.parametrize("arguments", [["--version"], ["--help"], ["history", "car", "--json"]])
def test_a_closed_pipe_is_quiet(arguments, run):
    run(*arguments)
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing) as pipe:
        assert creek(arguments, pipe).stderr == b""


@pytest.mark.skipif(sys.platform != "linux", reason="writes to /dev/full")
def test_output_to_a_full_disk_is_an_error():
    with open("/dev/full", "w") as full:  # noqa: PTH123
        ran = creek(["--version"], full)
    assert (ran.returncode, ran.stderr[:20]) == (2, b"error: cannot write:")


def test_output_is_utf_8_whatever_the_code_page(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    ran = creek(["sparql", "car", 'SELECT ("5 \\u03a9" AS ?ohms) {}'], subprocess.PIPE)
    assert "5 \u03a9" in ran.stdout.decode()


def test_an_argument_that_is_not_text_is_refused(run):
    ran = run("ask", "car", "lights=tr\udcfcb")
    assert (ran.code, "argument 3 is not text" in ran.err) == (2, True)


@pytest.mark.parametrize("path", ["~$book.xlsx", "x" * 300, "x" * 300 + ".csv", "x" * 300 + ".db"])
def test_a_path_that_the_system_refuses_is_bad_input(path, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("init", "my.creek")
    commands = [
        ("info", path),
        ("net", "import", "my.creek", path),
        ("mine", "reducts", path),
        ("build", path, "-o", "new.creek"),
        ("build", "car", "-o", f"{path}/new.creek"),
        ("export", "my.creek", f"{path}/cases.csv"),
    ]
    assert [run(*command).code for command in commands] == [2] * len(commands)


def test_every_command_that_ends_takes_json():
    def commands(group):
        for command in group.commands.values():
            yield from commands(command) if hasattr(command, "commands") else [command]

    every = commands(typer.main.get_command(app))
    assert [c.name for c in every if all("--json" not in p.opts for p in c.params)] == ["serve"]
