"""The manual's examples print what it shows, its links work, and it names every command."""

import re
import shlex
from pathlib import Path

import pytest
from typer.main import get_command

from creek.cli import app

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(
    r"^```(console|python)\n(.*?)^```(?:\s*^```text\n(.*?)^```)?", re.MULTILINE | re.DOTALL
)
"""An example, and the `text` block of its output if one follows with no words between."""
COMMAND = re.compile(r"^\$ creek (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
"""A command, and the lines of output under it."""


def missing(shown, printed):
    """Return the first line of `shown` that was not printed in its turn, if there is one.

    Spacing is ignored, since it depends on the terminal's width. `...` stands for anything.
    """
    rest = " ".join(printed.split())
    for line in shown.splitlines():
        for piece in line.split("..."):
            if piece := " ".join(piece.split()):
                found = re.search(rf"(?<!\w){re.escape(piece)}(?!\w)", rest)
                if not found:
                    return line
                rest = rest[found.end() :]
    return None


def test_shown_output_must_be_printed_in_its_order():
    printed = "worn    12 cases\nloose    3 cases\n"
    assert missing("worn 12 cases\n...\nloose ... cases", printed) is None
    assert missing("worn 1", printed) == "worn 1"
    assert missing("loose\nworn", printed) == "worn"


@pytest.mark.parametrize(
    "page",
    [PAGES[0], *(pytest.param(page, marks=pytest.mark.slow) for page in PAGES[1:])],
    ids=lambda page: page.name,
)
def test_the_examples_print_what_the_page_shows(page, run, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    variables = {"__name__": "example"}
    for language, code, output in BLOCK.findall(page.read_text(encoding="utf-8")):
        if language == "python":
            exec(compile(code, page.name, "exec"), variables)
        printed = capsys.readouterr().out
        for line, shown in COMMAND.findall(code.replace("\\\n", "")):
            ran = run(*shlex.split(line))
            assert ran.code == 0, f"creek {line}\n{ran.err}"
            assert not missing(shown, ran.out + ran.err), f"creek {line}\n{ran.out}{ran.err}"
            printed += ran.out + ran.err
        assert not missing(output, printed), printed


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_to_files_and_headings(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    for name, anchor in links:
        target = page.parent / (name or page.name)
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def commands(command, words=()):
    if not hasattr(command, "commands"):
        yield " ".join(words), command
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, (*words, name))


def test_the_options_named_exist():
    parameters = [p for _, command in commands(get_command(app)) for p in command.params]
    options = {option for p in parameters for option in (*p.opts, *p.secondary_opts)}
    options.add("--slow")  # That of the tests themselves.
    for benchmark in (ROOT / "benchmarks").glob("*.py"):
        options |= {*re.findall(r'add_argument\(\s*"(--[\w-]+)', benchmark.read_text("utf-8"))}
    for page in PAGES:
        named = re.findall(r"`(--[a-z][\w-]*)", page.read_text(encoding="utf-8"))
        assert not {*named} - options, page.name


def test_every_command_and_page_is_listed():
    listed = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    assert not [name for name, _ in commands(get_command(app)) if f"`{name}`" not in listed]
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert not [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme]
