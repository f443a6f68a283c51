"""The manual's examples run, its links lead somewhere, and it names every command."""

import re
import shlex
from pathlib import Path

import pytest
from typer.main import get_command

from creek.cli import app

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(console|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    variables = {"__name__": "example"}
    for language, code in BLOCK.findall(page.read_text(encoding="utf-8")):
        if language == "python":
            exec(compile(code, page.name, "exec"), variables)
        for line in re.findall(r"^\$ creek (.*)", code.replace("\\\n", ""), re.MULTILINE):
            ran = run(*shlex.split(line))
            assert ran.code == 0, f"creek {line}\n{ran.err}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert not [target for target in targets if not (page.parent / target).exists()]


def commands(command, words=()):
    if not hasattr(command, "commands"):
        yield " ".join(words)
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, (*words, name))


def test_every_command_and_page_is_listed():
    listed = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    assert not [name for name in commands(get_command(app)) if f"`{name}`" not in listed]
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert not [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme]
