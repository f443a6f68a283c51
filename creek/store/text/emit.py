"""Plain data as YAML that diffs well: one thing a line, and no line wrapped."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import yaml

from creek.warehouse.column import spell
from creek.warehouse.formats.yaml_nodes import EXACT

_INLINE_CHARACTERS = 60
"""A list or a map up to this long is written on one line, which still reads and diffs well."""

_STRING = "tag:yaml.org,2002:str"
_RESOLVER: Any = yaml.resolver.Resolver()


@dataclass(frozen=True)
class Exact:
    """A value that must be read just as it is written."""

    value: str | tuple[str, ...]


def dump_yaml(data: Any) -> str:
    """Return dicts, lists and scalars as YAML. Text that other readers would mistake is quoted.

    >>> print(dump_yaml({"NO": [1.0, None], "note": Exact("n/a")}), end="")
    'NO': [1, null]
    note: !exact n/a
    """
    events: list[Any] = [yaml.StreamStartEvent(), yaml.DocumentStartEvent()]
    _add(events, data, None)
    events += [yaml.DocumentEndEvent(), yaml.StreamEndEvent()]
    return yaml.emit(events, Dumper=yaml.CDumper, allow_unicode=True, width=-1)


def _add(events: list[Any], data: Any, tag: str | None) -> None:
    if isinstance(data, Exact):
        _add(events, data.value, EXACT)
    elif isinstance(data, dict):
        events.append(yaml.MappingStartEvent(None, None, True, flow_style=False))
        for key, value in data.items():
            events.append(_scalar(key, None))
            if value is None:
                events.append(yaml.ScalarEvent(None, None, (True, False), ""))
            else:
                _add(events, value, None)
        events.append(yaml.MappingEndEvent())
    elif isinstance(data, list | tuple):
        short = sum(len(str(item)) + 2 for item in data) <= _INLINE_CHARACTERS
        events.append(yaml.SequenceStartEvent(None, tag, not tag, flow_style=short))
        for item in data:
            _add(events, item, None)
        events.append(yaml.SequenceEndEvent())
    else:
        events.append(_scalar(data, tag))


def _scalar(value: str | float | None, tag: str | None) -> yaml.ScalarEvent:
    if not isinstance(value, str):
        text = "null" if value is None else spell("number", value).lower()
        return yaml.ScalarEvent(None, None, (True, False), text)
    # Only double quotes keep every character; a block shows a narrative line by line.
    style = '"' if not value.replace("\n", "").isprintable() else "|" if "\n" in value else None
    bare = not tag and _RESOLVER.resolve(yaml.ScalarNode, value, (True, False)) == _STRING
    return yaml.ScalarEvent(None, tag, (bare, not tag), value, style=style)
