"""One immutable state of a knowledge base, which is all that reasoning reads."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from creek.cases.model.attributes import Attribute, Binding, Schema
from creek.cases.model.background import Background
from creek.cases.model.casebase import CaseBase, join_texts
from creek.cases.model.causes import Causes, Record
from creek.cases.model.events import split_event
from creek.cases.model.settings import Learned, Settings
from creek.core import finding_syntax, names
from creek.core.arrays import Ints
from creek.core.errors import UnknownNameError
from creek.core.messages import Operation, Option, Phrase
from creek.semnet.net import Net
from creek.semnet.proposals import Proposal
from creek.text.corpus import Corpus
from creek.text.vectors import Vectors
from creek.warehouse.column import FIRST_CODE, Column
from creek.warehouse.folds import checksums, scramble

_HASHED_CHARACTERS = 200
"""The start of a narrative is enough to settle a tie, and is quick to hash."""
_CHOICES_LISTED = 6
"""An error offers so many ways to say an ambiguous value, which fill a line."""


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A net, its attributes and cases, and what was learned, at one revision."""

    name: str
    net: Net = field(default_factory=Net)
    schema: Schema = field(default_factory=Schema)
    cases: CaseBase = field(default_factory=CaseBase)
    settings: Settings = field(default_factory=Settings)
    learned: Learned = field(default_factory=Learned)
    proposals: Mapping[int, Proposal] = field(default_factory=dict)
    revision: int = 0
    vectors: Vectors = field(default_factory=Vectors)
    """What the encoder in `settings` made of the narratives."""
    background: Background = field(default_factory=Background)
    recorded_elsewhere: frozenset[Record] = frozenset()
    """In a part of a base: the levels of cause that the whole records, so that names agree."""

    @cached_property
    def causes(self) -> Causes:
        """The cases' diagnoses, read as causes and classes."""
        return Causes(self.schema, self.net, self.cases, self.recorded_elsewhere)

    def column(self, attribute: Attribute) -> Column:
        """Return every case's cell for one attribute."""
        return self.cases.columns[attribute.id]

    def narrative(self, row: int) -> str:
        """Return a case's narratives as one text."""
        return join_texts(self.column(attribute)[row] for attribute in self.schema.texts)

    @property
    def corpus(self) -> Corpus:
        """Every case's narrative, analysed. The schema must have one."""
        return self.cases.corpus(tuple(attribute.id for attribute in self.schema.texts))

    def analyse_narratives(self) -> None:
        """Make `corpus` now, if there are narratives."""
        if self.schema.texts:
            _ = self.corpus

    def take(self, rows: Ints) -> Snapshot:
        """Return a snapshot of these cases, without their details."""
        kept = {a.id: a for a in self.schema.ordered if a.role != "detail"}
        columns = {attribute: self.cases.columns[attribute] for attribute in kept}
        self.analyse_narratives()  # Once, and not anew for each part that is taken.
        cases = replace(self.cases, columns=columns).take(rows)
        return replace(
            self, schema=Schema(kept), cases=cases, recorded_elsewhere=self.causes.records
        )

    def get_attribute(self, spelling: str) -> Attribute | None:
        """Return the attribute with this name, or whose concept has this name or synonym."""
        if attribute := self.schema.get(spelling):
            return attribute
        concept = self.net.get(spelling)
        return self.schema.attributes.get(concept.id) if concept else None

    def attribute(self, spelling: str) -> Attribute:
        """Return the attribute of this name, or raise an error with the nearest names."""
        if attribute := self.get_attribute(spelling):
            return attribute
        known = (attribute.name for attribute in self.schema.ordered)
        raise names.unknown_name("attribute", spelling, known, self.name)

    @cached_property
    def headers(self) -> dict[str, Attribute]:
        """Each attribute under every name that may head its column, such as one it used to have."""
        concepts = filter(None, map(self.net.concepts.get, self.schema.attributes))
        spellings = [a.name for a in self.schema.ordered]
        spellings += (name for concept in concepts for name in (concept.name, *concept.synonyms))
        return {spelling: a for spelling in spellings if (a := self.get_attribute(spelling))}

    def label(self, attribute: Attribute, spelling: str) -> str | None:
        """Return how the cases spell a value, which may be given by a concept's name or synonym."""
        if label := self.schema.label(attribute, spelling):
            return label
        for name in (f"{attribute.name}={spelling}", spelling):
            concept = self.net.get(name)
            binding = self.schema.bindings.get(concept.id) if concept else None
            if binding and binding.attribute.id == attribute.id:
                return binding.label
        return None

    def comparison(self, item: str) -> tuple[Attribute, str, str] | None:
        """Return the attribute, operator and value in `depth>=3000`.

        A name may hold an operator too.
        """
        for name, operator, value in finding_syntax.comparisons(item):
            if attribute := self.get_attribute(name):
                return attribute, operator, value
        return None

    def values_called(self, spelling: str) -> list[Binding]:
        """Return each attribute that has a value of this label."""
        labels = ((a, self.schema.label(a, spelling)) for a in self.schema.ordered if a.values)
        return [Binding(attribute, label) for attribute, label in labels if label]

    def is_name(self, spelling: str) -> bool:
        """Return whether this names a concept or a value as it stands, whatever marks it holds."""
        return bool(self.net.get(spelling) or self.values_called(spelling))

    def concept(self, spelling: str, what: str = "concept") -> str:
        """Return the id of a concept given by name, as `ATTRIBUTE=VALUE`, or as a value alone."""
        if concept := self.net.get(spelling):
            return concept.id
        if (compared := self.comparison(spelling)) and compared[1] == "=":
            attribute, _, value = compared
            if label := self.label(attribute, value):
                return attribute.values[label]
            if attribute.traits.is_ordered and not attribute.values:
                raise UnknownNameError(
                    f"{attribute.name} is a {attribute.kind}, and only its intervals are concepts.",
                    Phrase(
                        "Name one: {} takes {}.",
                        Operation("edit.set"),
                        Option("intervals", {"NAME": "LOW..HIGH"}),
                    ),
                )
            raise names.unknown_name("value", value, sorted(attribute.values), attribute.name)
        found = self.values_called(spelling)
        if len(found) == 1:
            [(attribute, label)] = found
            return attribute.values[label]
        if found:
            options = names.quoted(
                (f"{a.name}={label}" for a, label in found[:_CHOICES_LISTED]), "or"
            )
            raise UnknownNameError(f'"{spelling}" is a value of several attributes. Say {options}.')
        values = (binding.label for binding in self.schema.bindings.values())
        raise names.unknown_name(what, spelling, [*self.net.spellings(), *values], self.name)

    def identity(self, spelling: str) -> str:
        """Return the id of an attribute or else a concept, which outlasts its renaming."""
        attribute = self.get_attribute(spelling)
        return attribute.id if attribute else self.concept(spelling)

    def row(self, case_id: object) -> int:
        """Return the row of a case, or an error with the nearest ids."""
        rows, spelling = self.cases.rows, str(case_id)
        return rows[spelling if spelling in rows else names.find("case", spelling, rows, self.name)]

    def fingerprints(self, rows: Ints) -> NDArray[np.uint64]:
        """Return a hash of each case's contents, which settles ties whatever the rows' order."""
        keys = np.zeros(len(rows), np.uint64)
        for attribute, column, by_code in self._keys:
            codes = column.codes[rows]
            if not (held := by_code.take(codes)).all():
                new = np.flatnonzero(np.bincount(codes[held == 0]))
                by_code[new] = self._code_keys(attribute, new)
                held = by_code.take(codes)
            keys += held
        return keys

    @cached_property
    def _keys(self) -> list[tuple[Attribute, Column, NDArray[np.uint64]]]:
        """The hash of each code of each column. It is 0 until a tie first needs it."""
        used = filter(None, (*self.schema.matched, *self.schema.texts, self.schema.diagnosis))
        columns = ((attribute, self.column(attribute)) for attribute in used)
        return [(a, c, np.zeros(len(c.values) + FIRST_CODE, np.uint64)) for a, c in columns]

    def _code_keys(self, attribute: Attribute, codes: Ints) -> NDArray[np.uint64]:
        keys, known = codes.astype(np.uint64), codes >= FIRST_CODE
        values = self.column(attribute).values[codes[known] - FIRST_CODE]
        keys[known] = self._value_keys(attribute, values)
        return scramble(keys, int(checksums([attribute.id])[0]))

    def _value_keys(self, attribute: Attribute, values: NDArray[Any]) -> NDArray[np.uint64]:
        """Hash values. Symbols go by their concept's id, so that a rename changes no hash."""
        if self.column(attribute).is_numeric:
            return values.view(np.uint64)
        if attribute.traits.is_free_text:
            return checksums(text[:_HASHED_CHARACTERS] for text in values)

        def key(symbol: str | float) -> str:
            if attribute.role == "events":
                time, step = split_event(str(symbol))
                return f"{time} {getattr(self.net.get(step), 'id', step)}"
            return attribute.values.get(str(symbol), str(symbol))

        order = sorted if attribute.traits.has_independent_members else list
        groups = (value if isinstance(value, tuple) else (value,) for value in values)
        return checksums(" ".join(order(map(key, group))) for group in groups)
