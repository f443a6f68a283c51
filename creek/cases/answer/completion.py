"""Completing what an engineer has begun to type, into findings that `ask` takes as they are."""

from __future__ import annotations

import contextlib
import functools
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from creek.cases.answer.inquiry import Item, read_item
from creek.cases.answer.vocabulary import (
    Name,
    Vocabulary,
    has_prefixes,
    likelier_meanings,
    nearest_spellings,
    prefix_matches,
)
from creek.cases.model.attributes import Attribute
from creek.cases.model.snapshot import Snapshot
from creek.cases.query.findings import Finding, holding
from creek.cases.query.parsing import without_negation
from creek.core import names
from creek.core.errors import CreekError
from creek.core.finding_syntax import first_comparison, split_unfinished_certainty
from creek.core.results import Result
from creek.core.wording import counted
from creek.text.tokens import split_words
from creek.warehouse.cells import amount_and_unit
from creek.warehouse.column import FIRST_CODE, NOT_APPLICABLE, spell
from creek.warehouse.units.conversion import is_usual_unit

_QUANTITY = re.compile(r"(?:(.*?)\s)??([<>]=?|)\s*(-?[0-9].*)", re.DOTALL)
"""A number as people jot it: perhaps after the start of a name, and perhaps after `<` or `>`."""

_LEADING = 2
"""So many attributes come before the values."""

_AMBIGUOUS = 3
"""Where the start of a name fits several attributes, the values of so many are offered."""

_LONGEST = 300
"""Anything longer is no finding, and is not searched for."""


@dataclass(frozen=True)
class Completion(Result):
    """A finding, or the start of one. One that is offered in place of a slip is not `sure`."""

    item: str
    """As `ask` takes it. The start of a finding ends in its operator."""
    attribute: str
    value: str
    hint: str
    kind: Literal["finding", "start"] = "finding"
    sure: bool = True


@dataclass(frozen=True)
class Completions(Result):
    """The options, the likeliest first. `problem` says why what was typed is no finding."""

    rows = "options"
    options: tuple[Completion, ...]
    problem: str = ""
    is_prose: bool = False
    """Whether it is more likely meant as words to search for than as any of the options."""


def complete(snapshot: Snapshot, typed: str, *, limits: bool = False, most: int = 8) -> Completions:
    """Return the findings that `typed` may begin; with `limits`, those that `where` takes.

    >>> import creek
    >>> drilling = creek.open("drilling").snapshot
    >>> complete(drilling, "not high pump pres").options[0].item
    'pump-pressure!=high-pump-pressure'
    >>> complete(drilling, "mud dens 12.9 ppg").options[0].value
    '1.545761 kg/l'
    """
    if len(typed) > _LONGEST:
        return Completions((), is_prose=True)
    return _Completer(snapshot, limits, most).complete(typed.strip())


def spellings(snapshot: Snapshot, attribute: Attribute, typed: str, most: int = 50) -> list[str]:
    """Return known values for a case's cell. Of several members, the last is completed.

    >>> import creek
    >>> car = creek.open("car").snapshot
    >>> spellings(car, car.attribute("lights"), "dim")
    ['dim-lights']
    """
    if attribute.traits.is_free_text:
        return []
    cut = typed.rfind(";") + 1 if attribute.traits.is_many_valued else 0
    known, begun = Vocabulary(snapshot).values(attribute), typed[cut:].strip()
    # A cell that holds a whole value is being changed, so all the others are offered.
    is_whole = not cut and snapshot.label(attribute, begun)
    found = prefix_matches(known, "" if is_whole else begun)[:most]
    return [f"{typed[:cut]} {name.spelling}".strip() for name in found]


def _number_before_unit(amount: str) -> str | None:
    """Return the "24" of "24 in", or `None` if what follows the number is no unit."""
    measure = amount_and_unit(amount)
    return measure[0] if measure and is_usual_unit(measure[1]) else None


@dataclass(frozen=True)
class _Completer:
    """The search for completions. `bare` is what was typed, without "not" and the certainty."""

    snapshot: Snapshot
    limits: bool
    most: int

    def complete(self, typed: str) -> Completions:
        bare, negated = without_negation(self.snapshot, typed)
        doubt = ""
        if not self.snapshot.is_name(bare):
            bare, doubt = split_unfinished_certainty(bare)
        lead = "not " if negated else ""

        def offered(items: Iterable[str]) -> list[Completion]:
            return self.findings(f"{lead}{item}{doubt}" for item in items)

        exact, problem = self.as_typed(typed, bare)
        options = offered(name.item for name in likelier_meanings(self.known, bare))
        if exact and self.is_known(exact.finding):
            options.append(self.offer(exact))
        named = [] if self.comparison(bare) else self.attributes_called(bare)
        starts = [self.start(attribute, lead) for attribute in named[: self.most]]
        leading = min(_LEADING, sum(attribute.role != "detail" for attribute in named))
        if self.snapshot.get_attribute(bare):
            leading = 1
        options += [*starts[:leading], *offered(self.candidates(bare)), *starts[leading:]]
        if not options:
            problem = problem or self.refusal_of_unit(bare)
            options = [replace(option, sure=False) for option in offered(self.guesses(bare))]
            if exact and exact.attribute:
                options.append(replace(self.offer(exact), hint="never seen", sure=False))
        distinct = tuple({option.item: option for option in options}.values())[: self.most]
        if self.limits and typed in self.snapshot.cases.rows:
            return Completions(distinct, is_prose=True)
        if any(option.sure for option in options):
            return Completions(distinct)
        is_prose = not problem and (not options or self.is_in_narratives(typed))
        return Completions(distinct, problem, is_prose)

    def is_in_narratives(self, typed: str) -> bool:
        """Return whether the narratives have all these words, which are then no slips."""
        if self.comparison(typed) or not self.snapshot.schema.texts:
            return False
        return all(map(self.snapshot.corpus.has, split_words(typed)))

    def as_typed(self, typed: str, bare: str) -> tuple[Item | None, str]:
        """Read what was typed as a finding, or say why it is none. Plain words are no mistake."""
        compared = self.snapshot.comparison(bare)
        if self.snapshot.get_attribute(bare):
            return None, ""
        if self.snapshot.is_name(bare) or (compared[2].strip() if compared else "=" in bare):
            try:
                return read_item(self.snapshot, typed, limit=self.limits), ""
            except CreekError as error:
                return None, error.note
        return None, ""

    def is_known(self, finding: Finding) -> bool:
        """Return whether a finding states only what the knowledge base has met."""
        if not finding.attribute:
            # The name of a diagnosis or a repair is no finding, though a limit may ask for it.
            return self.limits or finding.concept not in self.snapshot.schema.bindings
        if finding.steps:
            steps = Vocabulary(self.snapshot).values(self.snapshot.schema[finding.attribute])
            return {name.spelling for name in steps}.issuperset(finding.steps)
        return not finding.is_unseen

    def candidates(self, bare: str) -> Iterator[str]:
        """Yield the items that what was typed may be the start of, the likeliest first."""
        if compared := self.comparison(bare):
            attributes, operator, value = compared
            for attribute in attributes:
                yield from self.values(attribute, operator, value.strip())
        elif bare:
            yield from (name.item for name in prefix_matches(self.known, bare))
            yield from self.quantities(bare)

    def comparison(self, bare: str) -> tuple[Sequence[Attribute], str, str] | None:
        """Return the attributes that may be meant, the operator, and the start of a value."""
        if compared := self.snapshot.comparison(bare):
            return [compared[0]] if compared[0] in self.attributes else [], *compared[1:]
        begun = first_comparison(bare)
        if begun and (attributes := self.attributes_called(begun.name)):
            return attributes[:_AMBIGUOUS], begun.operator, begun.value
        return None

    def values(self, attribute: Attribute, operator: str, begun: str) -> Iterator[str]:
        """Yield the items that finish a comparison whose value is begun."""
        head = attribute.name + operator
        if attribute.kind == "sequence":
            earlier, _, begun = begun.rpartition(";")
            if earlier:
                head += f"{earlier}; "
        if attribute.traits.is_ordered and _QUANTITY.fullmatch(begun):
            yield self.quantity(attribute, operator, begun)
            return
        values = prefix_matches(Vocabulary(self.snapshot).values(attribute), begun)
        if begun.casefold() not in ("n/", "n/a"):
            yield from (head + name.spelling for name in values)
        if attribute.traits.is_ordered and not begun:
            yield from (head + example for example in self.examples(attribute, operator))
        if operator in ("=", "!=") and str(NOT_APPLICABLE).startswith(begun.casefold()):
            yield head + str(NOT_APPLICABLE)

    def examples(self, attribute: Attribute, operator: str) -> list[str]:
        """Return the median, and each way to write a range, shown on the quartiles."""
        column = self.snapshot.column(attribute)
        below = np.cumsum(column.frequencies * np.isfinite(column.numbers))
        if not len(below) or not below[-1]:
            return []
        quartiles = column.numbers[np.searchsorted(below, below[-1] * np.array([0.25, 0.5, 0.75]))]
        low, middle, high = (spell(attribute.kind, number) for number in quartiles.tolist())
        return [middle, f"{low}..{high}", f"<{low}", f">{high}"] if operator == "=" else [middle]

    def quantities(self, bare: str) -> Iterator[str]:
        """Yield items for `depth 3000`, or for `12.9 ppg` alone wherever that is a usual value."""
        if not (quantity := _QUANTITY.fullmatch(bare)):
            return
        named, operator, amount = quantity[1] or "", quantity[2] or "=", quantity[3]
        for attribute in self.attributes_called(named) if named else self.snapshot.schema.matched:
            item = f"{attribute.name}{operator}{amount}"
            if attribute.traits.is_ordered and named:
                yield self.quantity(attribute, operator, amount)
            elif attribute.traits.is_ordered and self.is_recorded(attribute, item):
                yield item

    def quantity(self, attribute: Attribute, operator: str, amount: str) -> str:
        """Return the item for an amount of a named attribute.

        One that records no unit takes the number alone, if that lies among its recorded ones.
        """
        head = attribute.name + operator
        number = None if attribute.unit else _number_before_unit(amount)
        if number and self.is_recorded(attribute, f"{attribute.name}={number}"):
            return head + number
        return head + amount

    def refusal_of_unit(self, bare: str) -> str:
        """Return why a name with a measurement, such as `depth 3 kg`, is no finding."""
        quantity = _QUANTITY.fullmatch(bare)
        if not (quantity and quantity[1] and _number_before_unit(quantity[3])):
            return ""
        return next((self.as_typed(item, item)[1] for item in self.quantities(bare)), "")

    def is_recorded(self, attribute: Attribute, item: str) -> bool:
        """Return whether an item's range meets that of the recorded numbers."""
        numbers = self.snapshot.column(attribute).numbers
        with contextlib.suppress(CreekError, ValueError):
            low, high = read_item(self.snapshot, item).finding.bounds
            return bool((numbers <= high).any() and (numbers >= low).any())
        return False

    def guesses(self, bare: str) -> Iterator[str]:
        """Yield the items whose spelling is nearest to what was typed."""
        if compared := self.comparison(bare):
            attributes, operator, value = compared
            for attribute in attributes:
                near = nearest_spellings(Vocabulary(self.snapshot).values(attribute), value)
                yield from (attribute.name + operator + name.spelling for name in near)
        elif begun := first_comparison(bare):
            for name in names.nearest(begun.name, (a.name for a in self.attributes)):
                yield from self.values(
                    self.snapshot.attribute(name), begun.operator, begun.value.strip()
                )
        else:
            yield from (name.item for name in nearest_spellings(self.known, bare))

    @property
    def known(self) -> list[Name]:
        every = Vocabulary(self.snapshot)
        return every.limits if self.limits else every.findings

    @functools.cached_property
    def attributes(self) -> Sequence[Attribute]:
        schema = self.snapshot.schema
        usable = (
            a for a in schema.ordered if not a.traits.is_free_text and (self.limits or a.is_matched)
        )
        return list(usable)

    def attributes_called(self, begun: str) -> list[Attribute]:
        """Return the attributes whose names begin so: a whole name first, and details last."""
        whole = self.snapshot.get_attribute(begun)
        if begun and not whole and not split_words(begun):
            return []
        found = (a for a in self.attributes if a is whole or has_prefixes(a.name, begun))
        key = names.fold(begun)
        return sorted(
            found,
            key=lambda a: (
                a is not whole,
                a.role == "detail",
                not names.fold(a.name).startswith(key),
            ),
        )

    def findings(self, items: Iterable[str]) -> list[Completion]:
        """Offer the first few of these items that parse as findings."""
        found: dict[str, Completion] = {}
        for item in items:
            with contextlib.suppress(CreekError):
                read = read_item(self.snapshot, item, limit=self.limits)
                found.setdefault(read.item, self.offer(read))
            if len(found) == self.most:
                break
        return list(found.values())

    def offer(self, read: Item) -> Completion:
        return Completion(read.item, read.attribute, read.value, self.support(read.finding))

    def support(self, finding: Finding) -> str:
        """Return the hint beside a finding, which is mostly how many cases hold it."""
        if not finding.attribute:
            return "in the net"
        if not finding.applicable:
            return "does not apply"
        column = self.snapshot.cases.columns[finding.attribute]
        held = holding(self.snapshot, finding)
        cases = int(column.frequencies[held[FIRST_CODE:]].sum())
        return counted(cases, "case") if cases else ""

    def start(self, attribute: Attribute, lead: str) -> Completion:
        """Offer an attribute, with its range or the number of its values as the hint."""
        column = self.snapshot.column(attribute)
        hint = counted(len(Vocabulary(self.snapshot).values(attribute)), "value")
        if attribute.traits.is_ordered:
            numbers = column.numbers[np.isfinite(column.numbers)].tolist()
            ends = (spell(attribute.kind, end) for end in numbers[:1] + numbers[-1:])
            hint = f"{' to '.join(ends)} {attribute.unit}".strip()
        return Completion(f"{lead}{attribute.name}=", attribute.name, "", hint, "start")
