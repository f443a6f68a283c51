"""Rules for the source as a whole: no import circles, and messages that any interface can word."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import grimp
import networkx as nx
from typer.main import get_command

from creek.cli import app
from creek.cli.dialect import COMMAND_LINE
from creek.core.messages import Operation, Option
from creek.web.dialect import PLACES
from tests.test_docs import commands

ROOT = Path(__file__).resolve().parents[1]
LIBRARY = [
    path
    for path in sorted((ROOT / "creek").rglob("*.py"))
    if path.relative_to(ROOT).parts[1] not in ("cli", "web")
]
FLAG_OR_COMMAND = re.compile(r"(?<![\w(-])--[a-z]|`creek [a-z]")


def test_no_modules_import_each_other_in_a_circle():
    """Imports in functions and for types count too, but for the layers' listed exceptions."""
    imports = grimp.build_graph("creek", cache_dir=None)
    graph = nx.DiGraph(
        (module, imported)
        for module in imports.modules
        for imported in imports.find_modules_directly_imported_by(module)
    )
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    for contract in settings["tool"]["importlinter"]["contracts"]:
        graph.remove_edges_from(line.split(" -> ") for line in contract.get("ignored_imports", ()))
    circles = [sorted(knot) for knot in nx.strongly_connected_components(graph) if len(knot) > 1]
    assert not circles, circles


def test_every_import_is_declared():
    """A package that only comes with another one may be gone after that one's next release."""

    def name_of(requirement):
        return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]
    for_users = [*project["dependencies"], *extras["cluster"], *extras["postgres"]]
    declared = {*map(name_of, for_users), "distributed"}  # It is asked for as dask[distributed].
    imports = grimp.build_graph("creek", include_external_packages=True, cache_dir=None)
    imported = {name.partition(".")[0] for name in imports.modules} - {"creek"}
    providers = packages_distributions()
    undeclared = [
        name
        for name in sorted(imported - sys.stdlib_module_names)
        if declared.isdisjoint(map(name_of, providers.get(name, [name])))
    ]
    assert "numpy" in imported
    assert not undeclared, undeclared


def library_nodes():
    """Yield each node of the library's syntax with its place, leaving out docstrings."""
    for path in LIBRARY:
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        docstrings = {
            node.value for node in nodes if isinstance(node, ast.Expr) and is_text(node.value)
        }
        for node in nodes:
            if isinstance(node, ast.expr) and node not in docstrings:
                yield f"{path.relative_to(ROOT)}:{node.lineno}", node


def is_text(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def calls_of(kind):
    """Yield the place and the arguments of each `kind("name", ...)` that the library writes."""
    for place, node in library_nodes():
        is_call = isinstance(node, ast.Call) and getattr(node.func, "id", "") == kind.__name__
        if is_call and node.args and is_text(node.args[0]):
            yield place, node.args


def test_the_library_names_no_flag_or_command():
    texts = ((place, node.value) for place, node in library_nodes() if is_text(node))
    places = [place for place, text in texts if FLAG_OR_COMMAND.search(text)]
    assert not places, places


def test_every_option_that_the_library_names_is_a_flag():
    parameters = [p for _, command in commands(get_command(app)) for p in command.params]
    flags = {flag for p in parameters for flag in (*p.opts, *p.secondary_opts)}
    named = {}
    for place, (name, *values) in calls_of(Option):
        value = values[0].value if values and isinstance(values[0], ast.Constant) else None
        # `None` says that the command line has no such control, so the remedy is left out.
        if words := COMMAND_LINE.option(Option(name.value, value)):
            named[f"{place} {words}"] = words.split()[0]
    assert named
    unknown = [place for place, flag in named.items() if flag.startswith("-") and flag not in flags]
    assert not unknown, unknown


def test_every_operation_that_the_library_or_a_page_names_is_a_command():
    known = tuple(f"creek {name} " for name, _ in commands(get_command(app)))
    paths = {arguments[0].value for _, arguments in calls_of(Operation)}
    assert paths
    worded = filter(None, (COMMAND_LINE.operation(Operation(path)) for path in paths | {*PLACES}))
    unknown = [words for words in worded if not f"{words.strip('`')} ".startswith(known)]
    assert not unknown, unknown
