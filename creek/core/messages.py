"""Messages as data: a cause and its remedies, which each interface words in its own controls.

The library names options and operations as Python knows them. The command line words them as
flags and commands, and a page as the labels of its controls.

>>> note = Note("5,318 is ambiguous.", Phrase("{Pass} {}.", Option("decimal", ",")))
>>> note
'5,318 is ambiguous. Pass decimal=",".'
"""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Self


class Option(NamedTuple):
    """A keyword argument of the call that a message is about, perhaps with a value to give it."""

    name: str
    value: object = None


class Operation(NamedTuple):
    """Another call, by its path from the knowledge base (`edit.link`) or the package (`init`)."""

    path: str
    arguments: tuple[str | Option, ...] = ()
    """If these are given, the call is written out whole, ready to paste."""


@dataclass(frozen=True)
class Dialect:
    """How one interface names things. It returns `None` for what it has no control for."""

    option: Callable[[Option], str | None]
    operation: Callable[[Operation], str | None]
    verb: str = "pass"
    """What a user does with an option."""


class Phrase:
    """A sentence with a `{}` for each of its parts, and `{Pass}` or `{pass}` for the verb.

    Users' text goes in as a part, since the template is a format string.
    """

    def __init__(self, template: str, *parts: object) -> None:
        self.template, self.parts = template, parts

    def worded(self, dialect: Dialect) -> str | None:
        """Return the sentence, or `None` if the interface lacks something that it names."""
        parts = [_worded(part, dialect) for part in self.parts]
        if None in parts:
            return None
        verbs = {"pass": dialect.verb, "Pass": dialect.verb.capitalize()}
        return self.template.format(*parts, **verbs)


class Note(str):
    """A message for the user. As a string, it is worded for Python.

    Code picks notes by their `kind`, and never by their words.
    """

    cause: str | Phrase
    remedies: tuple[str | Phrase, ...]
    kind: str

    def __new__(cls, cause: str | Phrase, *remedies: str | Phrase, kind: str = "") -> Self:
        note = super().__new__(cls, _joined(cause, remedies, PYTHON))
        note.cause, note.remedies, note.kind = cause, remedies, kind
        return note


def worded(message: str, dialect: Dialect) -> str:
    """Word a message for an interface. A remedy that it has no control for is left out."""
    if isinstance(message, Note):
        return _joined(message.cause, message.remedies, dialect)
    return message


def options_named(message: object) -> set[str]:
    """Return the names of the options that a note or a phrase mentions, at any depth."""
    match message:
        case Option():
            return {message.name}
        case Phrase():
            parts = message.parts
        case Note():
            parts = (message.cause, *message.remedies)
        case _:
            return set()
    return {name for part in parts for name in options_named(part)}


def _joined(cause: str | Phrase, remedies: tuple[str | Phrase, ...], dialect: Dialect) -> str:
    stated = _worded(cause, dialect) or _worded(cause, PYTHON)
    return " ".join(filter(None, [stated, *(_worded(remedy, dialect) for remedy in remedies)]))


def _worded(part: object, dialect: Dialect) -> str | None:
    match part:
        case Option():
            return dialect.option(part)
        case Operation():
            return dialect.operation(part)
        case Phrase():
            return part.worded(dialect)
        case str():
            return worded(part, dialect)
    return str(part)


def _keyword(option: Option) -> str:
    if option.value is None:
        return f"`{option.name}`"
    if isinstance(option.value, bool):
        return f"{option.name}={option.value}"
    return f"{option.name}={json.dumps(option.value, ensure_ascii=False)}"


def _call(operation: Operation) -> str:
    if not operation.arguments:
        return f"`{operation.path}`"
    arguments = (_keyword(a) if isinstance(a, Option) else f'"{a}"' for a in operation.arguments)
    return f"`{operation.path}({', '.join(arguments)})`"


PYTHON = Dialect(_keyword, _call)
