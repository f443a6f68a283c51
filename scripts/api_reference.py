"""Write the library's reference, docs/python.md, from signatures and docstrings.

Run `python scripts/api_reference.py` after changing either. A test checks that the page is current.
"""

from __future__ import annotations

import ast
import inspect
import re
import sys
import textwrap
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, cast, is_typeddict

import creek
from creek.discovery.mining import Mining
from creek.discovery.networks import Networks
from creek.editing.editor import Editor
from creek.editing.proposals import Proposals

PAGE = Path(__file__).resolve().parents[1] / "docs" / "python.md"

FACADES = {
    "kb": creek.KnowledgeBase,
    "kb.edit": Editor,
    "kb.proposals": Proposals,
    "kb.networks": Networks,
    "kb.mining": Mining,
}
"""The classes whose methods are listed in full, under the names by which a program reaches them."""

INTRODUCTION = """\
# The library's reference

`python scripts/api_reference.py` writes this page from the code, and `help()` shows the same words.
Bad input raises `creek.CreekError`, and so does a misspelt keyword or a wrongly typed argument.
A parameter after `*` is passed by name.
"""

_ARGUMENTS = re.compile(r"^Args:\n((?: {4}.*\n?)+)", re.MULTILINE)
_ARGUMENT = re.compile(r"^ {4}\*{0,2}(\w+): (.*(?:\n {8}.*)*)", re.MULTILINE)
_UNPACKED = re.compile(r"Unpack\[(\w+)\]")


def public_callables() -> Iterator[tuple[str, Callable[..., Any]]]:
    """Yield each exported function, and each public method of a facade or an exported class."""
    yield from _functions()
    for prefix, cls in (FACADES | _exported_classes()).items():
        yield from ((f"{prefix}.{n}", m) for n, m in _members(cls) if inspect.isfunction(m))


def page() -> str:
    """Return the whole page as Markdown."""
    blocks = [INTRODUCTION.strip(), "## Functions"]
    for name, function in _functions():
        blocks += _callable(name, function)
    for prefix, cls in FACADES.items():
        blocks += [f"## `{prefix}`", _prose(cls)]
        members = _members(cls)
        properties = [(n, m) for n, m in members if isinstance(m, property)]
        if properties:
            blocks.append(_table(["Property", "Type", "Meaning"], [_row(*p) for p in properties]))
        for name, member in members:
            if inspect.isfunction(member):
                blocks += _callable(f"{prefix}.{name}", member)
    blocks.append("## Shared keywords")
    for name, group in sorted(_keyword_groups().items()):
        blocks += [f"### `{name}`", _prose(group)]
        blocks.append(_table(["Keyword", "Type", "Meaning"], _fields(group)))
    blocks.append("## Results and other classes")
    for name, cls in _exported_classes().items():
        rows = _fields(cls) + [_row(*member) for member in _members(cls)]
        blocks += [f"### `{name}`", _prose(cls), _table(["Member", "Type", "Meaning"], rows)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _exports() -> dict[str, Any]:
    return {f"creek.{name}": getattr(creek, name) for name in creek.__all__}


def _functions() -> list[tuple[str, Callable[..., Any]]]:
    return [(name, export) for name, export in _exports().items() if inspect.isfunction(export)]


def _exported_classes() -> dict[str, type]:
    classes = {name: export for name, export in _exports().items() if inspect.isclass(export)}
    return {name: cls for name, cls in classes.items() if cls not in FACADES.values()}


def _members(cls: type) -> list[tuple[str, Any]]:
    """Return a class's own public methods and properties, in the order of its source."""
    members = []
    for name, member in vars(cls).items():
        if name.startswith("_"):
            continue
        # Class methods and cached properties wrap the function that has the signature.
        if isinstance(member, classmethod | staticmethod):
            member = member.__func__
        elif inspect.isfunction(getattr(member, "func", None)):
            member = property(member.func)
        if inspect.isfunction(member) or isinstance(member, property):
            members.append((name, member))
    return members


def _keyword_groups() -> dict[str, type]:
    """Return the `TypedDict`s that public callables unpack as keywords."""
    groups = {}
    for _, function in public_callables():
        for name in _UNPACKED.findall(ast.unparse(_definition(function).args)):
            groups[name] = getattr(sys.modules[function.__module__], name)
    return groups


def _definition(thing: Any) -> Any:
    """Return the syntax tree of a function or a class, which has its types as they are written."""
    return ast.parse(textwrap.dedent(inspect.getsource(thing))).body[0]


def _callable(name: str, function: Callable[..., Any]) -> list[str]:
    definition = _definition(function)
    section = _ARGUMENTS.search(inspect.getdoc(function) or "")
    described = dict(_ARGUMENT.findall(section[1])) if section else {}
    rows = [
        [f"`{written}`", _type(annotation), described.get(parameter, "")]
        for parameter, written, annotation in _parameters(definition.args)
    ]
    returns = f"Returns {_type(definition.returns)}."
    table = _table(["Parameter", "Type", "Meaning"], rows)
    return [f"### `{name}`", _prose(function), table, returns]


def _parameters(arguments: ast.arguments) -> Iterator[tuple[str, str, ast.expr | None]]:
    """Yield each parameter's name, its name with its stars or its default, and its annotation."""
    positional = [*arguments.posonlyargs, *arguments.args]
    required = [None] * (len(positional) - len(arguments.defaults))

    def with_defaults(parameters: list[ast.arg], defaults: list[Any]) -> Iterator[Any]:
        for parameter, default in zip(parameters, defaults, strict=True):
            if parameter.arg not in ("self", "cls"):
                suffix = "" if default is None else f"={ast.unparse(default)}"
                yield parameter.arg, parameter.arg + suffix, parameter.annotation

    yield from with_defaults(positional, [*required, *arguments.defaults])
    if arguments.vararg:
        yield arguments.vararg.arg, f"*{arguments.vararg.arg}", arguments.vararg.annotation
    elif arguments.kwonlyargs:
        yield "", "*", None
    yield from with_defaults(arguments.kwonlyargs, arguments.kw_defaults)
    if arguments.kwarg:
        yield arguments.kwarg.arg, f"**{arguments.kwarg.arg}", arguments.kwarg.annotation


def _fields(cls: type) -> list[list[str]]:
    """Return a row for each public field. Its meaning is in `Annotated`, or the string below it."""
    rows = []
    definition = _definition(cls)
    # A TypedDict forgets its bases, so they are looked up by their names in its source.
    for written in definition.bases:
        base = getattr(sys.modules[cls.__module__], ast.unparse(written), None)
        if is_typeddict(base):
            rows += _fields(cast(type, base))
    for statement, following in pairwise([*definition.body, None]):
        if isinstance(statement, ast.AnnAssign):
            name = ast.unparse(statement.target)
            meaning = ast.literal_eval(following.value) if isinstance(following, ast.Expr) else ""
            annotation = statement.annotation
            match annotation:
                case ast.Subscript(ast.Name("Annotated"), ast.Tuple([inner, ast.Constant(text)])):
                    annotation, meaning = inner, text
            if not name.startswith("_"):
                rows.append([f"`{name}`", _type(annotation), str(meaning)])
    return rows


def _row(name: str, member: Any) -> list[str]:
    """Return the row of a property or a method: its name, its type and its summary."""
    function = member.fget if isinstance(member, property) else member
    definition = _definition(function)
    if function is member:
        name += f"({', '.join(written for _, written, _ in _parameters(definition.args))})"
    summary, _, _ = (inspect.getdoc(function) or "").partition("\n\n")
    return [f"`{name}`", _type(definition.returns), summary]


def _type(annotation: ast.expr | None) -> str:
    if annotation is None:
        return ""
    written = ast.unparse(annotation)
    if group := _UNPACKED.fullmatch(written):
        return f"[`{group[1]}`](#{group[1].lower()})"
    return f"`{written}`"


def _prose(thing: Any) -> str:
    """Return a docstring without its `Args:`, and with its examples fenced."""
    docstring = _ARGUMENTS.sub("", inspect.cleandoc(thing.__doc__ or ""))
    paragraphs = filter(None, (paragraph.strip() for paragraph in docstring.split("\n\n")))
    return "\n\n".join(f"```pycon\n{p}\n```" if p.startswith(">>>") else p for p in paragraphs)


def _table(headers: list[str], rows: list[list[str]]) -> str:
    if not rows:
        return ""
    cells = [[" ".join(cell.split()).replace("|", r"\|") for cell in row] for row in rows]
    lines = [headers, ["---"] * len(headers), *cells]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
