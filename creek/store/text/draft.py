"""A folder as it is being read: its concepts so far, its faults, and where each thing stands."""

from __future__ import annotations

import functools
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar, get_args, get_origin

from pydantic import ValidationError

from creek.core import names
from creek.core.errors import CreekError
from creek.core.faults import Fault, FaultKind, Subject
from creek.semnet.check import MAX_HINTS
from creek.semnet.model import Concept, Frozen
from creek.semnet.net import numbered
from creek.warehouse.formats.yaml_nodes import YamlNode, repeated

M = TypeVar("M", bound=Frozen)
Entry = tuple[str, YamlNode, YamlNode]
"""A key's text, the key and its value."""


@dataclass
class FolderDraft:
    """The state of a folder being read. Readers note faults and go on, so one run finds all."""

    faults: list[Fault] = field(default_factory=list)
    places: dict[Subject, YamlNode] = field(default_factory=dict)
    concepts: dict[str, Concept] = field(default_factory=dict)
    ids: dict[str, str] = field(default_factory=dict)
    """By folded name or synonym."""
    base: str = ""
    """What net.yaml says that the folder was exported from."""
    fold: Callable[[str], str] = field(default_factory=lambda: functools.cache(names.fold))

    def fault(self, node: YamlNode, kind: FaultKind, message: str) -> None:
        """Note a fault at a node."""
        self.faults.append(Fault(kind, message, file=node.file, line=node.line))

    @contextmanager
    def noting(self, node: YamlNode, kind: FaultKind) -> Iterator[None]:
        """Note an error as a fault at a node, and go on after the block."""
        try:
            yield
        except CreekError as error:
            self.fault(node, kind, error.note)

    def unknown(self, what: str, name: str, known: Iterable[str]) -> str:
        """Return the message for an unknown name. Hints are slow, so a flood of faults has none."""
        return str(names.unknown_name(what, name, known if len(self.faults) < MAX_HINTS else ()))

    def entries(self, node: YamlNode, what: str, *, folded: bool = True) -> Iterator[Entry]:
        """Return the entries of a map. By default, keys that fold alike are a fault."""
        if not isinstance(node.value, dict):
            if node.value:
                self.fault(node, "form", f'expected {what}. Write each as "key: value".')
            return
        seen: dict[str, YamlNode] = {}
        for text, (key, value) in node.value.items():
            if not self.fold(text):
                self.fault(key, "form", "a key is empty. Give it a name.")
            elif folded and (first := seen.setdefault(self.fold(text), key)) is not key:
                self.faults.append(repeated(key, first))
            else:
                yield text, key, value

    def names(self, node: YamlNode) -> Iterator[tuple[str, YamlNode]]:
        """Return the names in a node, which holds one name or a list of them."""
        for item in node.value if isinstance(node.value, list) else [node] if node.value else []:
            if isinstance(item.value, str) and self.fold(item.value):
                yield item.value, item
            else:
                self.fault(item, "form", 'expected a name. Quote one that holds ": ".')

    def fields(self, node: YamlNode, known: Collection[str]) -> dict[str, YamlNode]:
        """Return the fields of a map, under their `known` spellings."""
        found = {}
        for text, key, value in self.entries(node, f"fields such as {next(iter(known))}"):
            if self.fold(text) in known:
                found[self.fold(text)] = value
            else:
                self.fault(key, "unknown-field", self.unknown("field", text, known))
        return found

    def record(self, model: type[M], fields: Mapping[str, YamlNode], **given: Any) -> M:
        """Build a model from the `given` values, which must be valid, and the valid `fields`."""
        written = {}
        for name, node in fields.items():
            if node.value != "":
                name = name.replace("-", "_")
                try:
                    written[name] = _typed(name, model.model_fields[name].annotation, node.plain())
                except CreekError as error:
                    self.fault(node, "form", error.note)
        try:
            return model(**given | written)
        except ValidationError as error:
            for problem in error.errors():
                name, *path = map(str, problem["loc"])
                node = _descend(fields[name.replace("_", "-")], path)
                found = f', not "{node.value}"' if isinstance(node.value, str) else ""
                self.fault(node, "form", f"{name} {_complaint(problem)}{found}.")
                written.pop(name, None)
        return model(**given | written)

    def concept(self, name: str) -> str | None:
        """Return the id of the concept with this name or synonym."""
        return self.ids.get(self.fold(name))

    def free_id(self, name: str, taken: Collection[str] = ()) -> str:
        """Return an unused id for a new concept that states none."""
        ids = numbered(self.fold(name))
        return next(id_ for id_ in ids if id_ not in self.concepts and id_ not in taken)

    def add(self, concept: Concept, node: YamlNode) -> str:
        """Add a concept, and return its id."""
        self.concepts[concept.id] = concept
        self.places["concept", concept.id] = node
        self.ids[self.fold(concept.name)] = concept.id
        for synonym in concept.synonyms:
            self.ids.setdefault(self.fold(synonym), concept.id)
        return concept.id

    def declare(self, name: str, node: YamlNode) -> str:
        """Return the id of the concept of this name, and add the concept if there is none."""
        return self.concept(name) or self.add(Concept(id=self.free_id(name), name=name), node)


def _typed(name: str, annotation: Any, written: Any) -> Any:
    """Convert a node for a field. One item may stand for a list, and choices ignore letter case."""
    if get_origin(annotation) is tuple and not isinstance(written, dict):
        items = written if isinstance(written, list) else [written]
        return [_typed(name, get_args(annotation)[0], item) for item in items]
    if get_origin(annotation) is Literal:
        return names.find(name, str(written), get_args(annotation))
    return written


def _descend(node: YamlNode, path: list[str]) -> YamlNode:
    for step in path:
        if isinstance(node.value, dict) and step in node.value:
            node = node.value[step][1]
        elif isinstance(node.value, list) and int(step) < len(node.value):
            node = node.value[int(step)]
    return node


def _complaint(problem: Any) -> str:
    plainer = {
        "string_type": 'should be text; quote it if it holds ": " or starts with [ or {',
        "float_parsing": "should be a number such as 0.5",
        "float_type": "should be a number such as 0.5",
        "int_parsing": "should be a whole number",
        "bool_parsing": "should be yes or no",
        "dict_type": 'should be a map of "key: value"',
        "tuple_type": "should be a list",
        "missing": "lacks an item",
    }
    return plainer.get(problem["type"]) or problem["msg"].partition(" ")[2]
