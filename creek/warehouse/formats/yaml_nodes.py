"""YAML as people type it: every scalar is a string, and every node knows its line."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from creek.core.errors import CreekError, LimitError, StoreError
from creek.core.faults import Fault
from creek.warehouse.formats.documents import MAX_DEPTH, TOO_DEEP, read_text

MAX_ALIASED = 1_000_000
"""How many nodes the aliases of one file may stand for."""

EXACT = "!exact"
"""The tag of a value that means just what it says: not unknown, a list or another spelling."""

_PASTED_KEY = re.compile(r"[^:#]+:\xa0")
"""With a no-break space, the key runs on as text, and the parser objects some lines later."""


class YamlNode(NamedTuple):
    """A string, a list of nodes, or a map from a key's text to the key and its value."""

    value: str | list[YamlNode] | dict[str, tuple[YamlNode, YamlNode]]
    file: str = ""
    line: int | None = None
    exact: bool = False

    def plain(self) -> Any:
        """Return the node as dicts, lists and strings."""
        if isinstance(self.value, dict):
            return {key: value.plain() for key, (_, value) in self.value.items()}
        if isinstance(self.value, list):
            return [item.plain() for item in self.value]
        return self.value


NOTHING = YamlNode("")
"""Stands for a file or a field that is not there."""


def load_yaml(path: Path) -> Any:
    """Return a YAML file as dicts, lists and strings. `NO` and `007` stay as they are written."""
    faults: list[Fault] = []
    root = load_nodes(path, faults.append)
    if faults or root is None:
        raise CreekError("\n".join(map(str, faults)))
    return root.plain()


def holds_list(path: Path) -> bool:
    """Return whether a file starts as a YAML list. Its faults are left to `load_yaml`."""
    try:
        events = yaml.parse(read_text(path), yaml.CBaseLoader)
        first = next((event for event in events if isinstance(event, yaml.NodeEvent)), None)
    except (CreekError, yaml.YAMLError):
        return False
    return isinstance(first, yaml.SequenceStartEvent)


def load_nodes(path: Path, report: Callable[[Fault], None]) -> YamlNode | None:
    """Return a file's top node, or `None` if it cannot be parsed. Past a limit it raises."""
    file, text = str(path), ""
    try:
        text = read_text(path)
        return _Composer(text, file, report).document()
    except StoreError as error:
        report(Fault("file", str(error).replace(file, "it"), file=file))
    except yaml.reader.ReaderError as error:
        line = text.encode()[: error.position].count(b"\n") + 1
        report(Fault("syntax", "there is a control character. Delete it.", file=file, line=line))
    except yaml.MarkedYAMLError as error:
        # libyaml looks ahead along a line, and so may meet its own limit before the composer's.
        if "nesting depth" in str(error.problem):
            raise LimitError(f"{file}: {TOO_DEEP}") from None
        report(_syntax_fault(error, text, file))
    return None


def _syntax_fault(error: Any, text: str, file: str) -> Fault:
    lines = text.split("\n")
    at = min(error.problem_mark.line, len(lines) - 1)
    context = error.context or ""
    if re.match(r" *\t", lines[at]):
        message = "the line is indented with a tab. Use spaces."
    elif lines[at].startswith("```"):
        message = "this ``` came with text that was copied from a page. Delete the line."
    elif pasted := [n for n in range(at + 1) if _PASTED_KEY.match(lines[n])]:
        at, message = pasted[0], 'a no-break space follows the ":". Retype the space.'
    elif "flow" in context:
        at = error.context_mark.line
        message = "a [ or { is not closed. Close it, and quote any name that holds : ? [ ] { or }."
    elif "quoted" in context:
        at = error.context_mark.line
        message = f"{error.problem}. Close the quotes; text with a \\ takes single ones."
    elif "simple key" in context:
        at = error.context_mark.line
        message = 'there is no ": " after the key. Write "key: value", with the space.'
    else:
        message = (
            f"{error.problem}. Indent the line like its neighbours, and quote any text that "
            'holds ": " or starts with a mark such as * or @.'
        )
    return Fault("syntax", message, file=file, line=at + 1)


class _Composer:
    """Builds nodes from libyaml's events. Its own composer has no limit on depth."""

    def __init__(self, text: str, file: str, report: Callable[[Fault], None]) -> None:
        self.next: Callable[[], Any] = yaml.CBaseLoader(text).get_event
        self.file, self.report = file, report
        self.anchors: dict[str, tuple[YamlNode, int]] = {}
        self.size = self.aliased = 0

    def document(self) -> YamlNode:
        self.next()
        if isinstance(self.next(), yaml.StreamEndEvent):
            return YamlNode("", self.file, 1)
        root = self.node(self.next(), 1)
        self.next()
        if not isinstance(event := self.next(), yaml.StreamEndEvent):
            self.fault(event.start_mark.line + 1, "a second document starts here. Delete the ---.")
        return root

    def node(self, event: Any, depth: int) -> YamlNode:
        kind, line, before = type(event), event.start_mark.line + 1, self.size
        if kind is yaml.AliasEvent:
            return self.alias(event.anchor, line)
        self.size += 1
        if kind is yaml.ScalarEvent:
            value = event.value
        elif depth > MAX_DEPTH:
            raise LimitError(f"{self.file}, line {line}: {TOO_DEEP}")
        elif kind is yaml.SequenceStartEvent:
            value = []
            while type(item := self.next()) is not yaml.SequenceEndEvent:
                value.append(self.node(item, depth + 1))
        else:
            value = self.mapping(depth + 1)
        if event.tag not in (None, EXACT):
            self.fault(line, f"YAML reads {event.tag} as a tag. Delete it, or quote the text.")
        node = YamlNode(value, self.file, line, event.tag == EXACT)
        if event.anchor:
            self.anchors[event.anchor] = node, self.size - before
        return node

    def mapping(self, depth: int) -> dict[str, tuple[YamlNode, YamlNode]]:
        entries: dict[str, tuple[YamlNode, YamlNode]] = {}
        while type(event := self.next()) is not yaml.MappingEndEvent:
            key, value = self.node(event, depth), self.node(self.next(), depth)
            if not isinstance(key.value, str):
                self.fault(key.line, "a key is a list or a map. Put it in quotes.")
            elif key.value in entries:
                self.report(repeated(key, entries[key.value][0]))
            else:
                entries[key.value] = key, value
        return entries

    def alias(self, anchor: str, line: int) -> YamlNode:
        if anchor not in self.anchors:
            self.fault(line, f"*{anchor} has no &{anchor} above it. Add one, or quote the text.")
            return YamlNode("", self.file, line)
        node, size = self.anchors[anchor]
        self.size += size
        self.aliased += size
        if self.aliased > MAX_ALIASED:
            raise LimitError(
                f"{self.file}, line {line}: the aliases stand for over {MAX_ALIASED:,} values, "
                "which is the limit. Use fewer."
            )
        return node

    def fault(self, line: int | None, message: str) -> None:
        self.report(Fault("syntax", message, file=self.file, line=line))


def repeated(key: YamlNode, first: YamlNode) -> Fault:
    """Return the fault of a key that was given before."""
    message = f'"{key.value}" is already on line {first.line}. Join the two, or rename one.'
    return Fault("repeated-name", message, file=key.file, line=key.line)
