"""Parsing what an engineer types into a `Query`. A misspelt name is an error, never ignored."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from creek.cases.model.attributes import Attribute
from creek.cases.model.snapshot import Snapshot
from creek.cases.model.values import members_of, read_cell, without_thousands
from creek.cases.query.findings import Finding, Query, class_finding, finding_of, findings_of
from creek.cases.query.ranges import extent, read_range, spell_range
from creek.core import names
from creek.core.errors import CreekError, LimitError
from creek.core.finding_syntax import after_not, before_certainty, certainty_of, first_comparison
from creek.core.messages import Operation, Option, Phrase
from creek.warehouse import cells
from creek.warehouse.column import NOT_APPLICABLE

Stated = Mapping[str, object] | Iterable[str] | str | None
"""Values by attribute, or items such as `tight-spot`, `not kick@0.8` and `depth>=3000`."""

_Statement = tuple[Attribute | None, object]
"""An attribute and what was written for it; or else a `Finding`, or the id of an unknown."""

MAX_STATED_CHARACTERS = 1_000
"""The longest finding that is neither free text nor a known value."""

_QUOTED = 40
"""An error quotes so many characters of a finding that is too long."""


def parse_query(
    snapshot: Snapshot, stated: Stated = None, text: str | None = None, where: Stated = None
) -> Query:
    """Return the query that these findings, words and limits make, whatever their order."""
    findings, declined = set[Finding](), set[str]()
    texts = [] if cells.is_blank(text) else [str(text)]
    for attribute, written in _items(snapshot, stated):
        if isinstance(written, Finding):
            findings.add(written)
        elif attribute in snapshot.schema.texts:
            if not cells.is_blank(written):
                texts.append(str(written))
        elif attribute:
            _require_finding(attribute)
            parsed = _parse_value(snapshot, attribute, written)
            findings.update(parsed)
            if isinstance(stated, Mapping) or not parsed:
                declined.add(attribute.id)
        elif isinstance(written, str):
            declined.add(written)
    ordered = tuple(sorted(map(_likelier_side, findings)))
    _refuse_contradictions(snapshot, ordered)
    return Query(ordered, "\n".join(texts), _parse_where(snapshot, where), tuple(sorted(declined)))


def concept_finding(snapshot: Snapshot, concept: str) -> Finding:
    """Return the finding that a concept holds. A class of one attribute's values states it."""
    schema, name = snapshot.schema, snapshot.net.name(concept)
    if (own := schema.bindings.get(concept)) and own.attribute.is_matched:
        return class_finding(snapshot, own.attribute, concept, own.label)
    below = filter(None, map(schema.bindings.get, snapshot.net.descendants(concept)))
    attributes = {binding.attribute.id for binding in below}
    if len(attributes) == 1 and (attribute := schema[attributes.pop()]).is_matched:
        return class_finding(snapshot, attribute, concept, name)
    return Finding("", own.label if own else name, "", concept)


def without_negation(snapshot: Snapshot, item: str) -> tuple[str, bool]:
    """Return an item without its leading "not", and whether it had one. A name may start so."""
    denied = after_not(item)
    if denied and not (snapshot.is_name(item) or snapshot.comparison(item)):
        return denied, True
    return item, False


def _likelier_side(finding: Finding) -> Finding:
    """Restate a finding that is 20% sure as its absence, 80% sure."""
    if finding.certainty >= 0.5 or finding.steps:
        return finding
    return replace(finding, negated=not finding.negated, certainty=round(1 - finding.certainty, 9))


def _items(snapshot: Snapshot, stated: Stated) -> list[_Statement]:
    """Read each statement of a mapping, a list or a single string."""
    if stated is None:
        return []
    if hasattr(stated, "items"):
        return [_keyed(snapshot, str(key), written) for key, written in stated.items()]
    if isinstance(stated, str):
        stated = [stated]
    if not isinstance(stated, Iterable):
        raise CreekError(f"findings are a dict or a list of names, not {stated!r}.")
    return [_parse_item(snapshot, str(item)) for item in stated]


def _keyed(snapshot: Snapshot, key: str, written: object) -> _Statement:
    """Read one entry of a mapping, whose key is an attribute, or a concept that holds or not."""
    if snapshot.get_attribute(key) is None and (concept := snapshot.net.get(key)):
        if cells.is_blank(written):
            owner, _ = snapshot.schema.bindings.get(concept.id, (None, ""))
            return None, owner.id if owner and owner.kind != "set" else concept.id
        if isinstance(written, bool | np.bool_):
            return None, replace(concept_finding(snapshot, concept.id), negated=not written)
    if names.fold(key) == names.fold(snapshot.settings.id_column) and not snapshot.schema.get(key):
        raise CreekError(f"{key} names a case, and is no finding. Leave it out.")
    return snapshot.attribute(key), written


def _parse_item(snapshot: Snapshot, item: str) -> _Statement:
    """Read one item of a list. A known name is taken whole, whatever marks it holds."""
    if len(item) > MAX_STATED_CHARACTERS:
        if (compared := snapshot.comparison(item)) and compared[1] == "=":
            return compared[0], compared[2]
        _refuse_long(item)
    certainty = 1.0
    if (doubted := before_certainty(item)) and not _ends_in_a_name(snapshot, item):
        item, certainty = doubted, certainty_of(item)
    item, negated = without_negation(snapshot, item)
    compared = snapshot.comparison(item)
    if compared and (compared[1] == "=" or not snapshot.is_name(item)):
        value = _compared_value(snapshot, *compared, negated=negated)
        return compared[0], f"{value}@{certainty:.9f}".rstrip("0") if certainty < 1 else value
    misspelt = first_comparison(item)
    if misspelt and misspelt.operator in ("=", "!=") and not snapshot.is_name(item):
        if misspelt.operator == "=" and misspelt.value.strip() in ("", "?"):
            return _keyed(snapshot, misspelt.name.rstrip(), None)
        snapshot.attribute(misspelt.name.rstrip())  # It raises, with the nearest names.
    if (attribute := snapshot.get_attribute(item)) and attribute.role != "detail":
        example = next(iter(sorted(attribute.values)), "VALUE")
        raise CreekError(
            f'"{item}" is an attribute. Give it a value: "{attribute.name}={example}".'
        )
    finding = concept_finding(snapshot, snapshot.concept(item, "finding"))
    return None, replace(finding, negated=negated, certainty=certainty)


def _refuse_long(written: str) -> None:
    if len(written) > MAX_STATED_CHARACTERS:
        raise LimitError(
            f'"{written[:_QUOTED]}..." has {len(written):,} characters, and the limit for a '
            f"finding is {MAX_STATED_CHARACTERS:,}.",
            Phrase("Give long text with {}.", Option("text")),
        )


def _ends_in_a_name(snapshot: Snapshot, item: str) -> bool:
    """Return whether an item ends in a known name, so that any `@` in it is no certainty."""
    compared, denied = snapshot.comparison(item), after_not(item)
    if snapshot.is_name(item) or (compared and snapshot.label(compared[0], compared[2])):
        return True
    return denied is not None and _ends_in_a_name(snapshot, denied)


def _compared_value(
    snapshot: Snapshot, attribute: Attribute, operator: str, value: str, *, negated: bool
) -> str:
    """Return a comparison as the value of its attribute: `>=3000`, or `not kick`."""
    if operator not in ("=", "!="):
        value = operator + value
        if not attribute.traits.is_ordered and not snapshot.label(attribute, value):
            raise CreekError(
                f'{attribute.name} is a {attribute.kind}, so "{operator}" does not apply.',
                "Give a value, or make it a number.",
                Phrase(
                    "{} takes {} and {}.",
                    Operation("edit.set"),
                    Option("kind"),
                    Option("unit"),
                ),
            )
    if negated == (operator == "!="):
        return value
    if attribute in snapshot.schema.texts:
        raise CreekError(f"{attribute.name} is text. Give the words to look for, without negation.")
    return f"not {value}"


def _parse_value(snapshot: Snapshot, attribute: Attribute, written: object) -> list[Finding]:
    """Return the findings that a value states: none for a blank, and several for a set."""
    if isinstance(written, str) and not snapshot.label(attribute, written):
        _refuse_long(written)
        denied = after_not(written)
        doubted = before_certainty(written)
        if doubted and not (denied and snapshot.label(attribute, denied)):
            parsed = _parse_value(snapshot, attribute, doubted)
            return [replace(finding, certainty=certainty_of(written)) for finding in parsed]
        if denied and not cells.means_not_applicable(written):
            if attribute.kind == "sequence":
                raise CreekError(
                    f'{attribute.name} takes the steps that did happen, without "not".'
                )
            parsed = _parse_value(snapshot, attribute, denied)
            return [replace(finding, negated=True) for finding in parsed]
        if concept := snapshot.net.get(written):
            finding = class_finding(snapshot, attribute, concept.id, concept.name)
            if finding.labels or _is_kin(snapshot, attribute, concept.id):
                return [finding]
    written = without_thousands(snapshot, attribute, written)
    if attribute.traits.is_ordered and (bounds := read_range(snapshot, attribute, written)):
        shown = written if isinstance(written, str) else spell_range(attribute, bounds)
        return [Finding(attribute.id, attribute.name, shown.strip(), bounds=bounds)]
    if attribute.traits.has_independent_members and not cells.is_blank(written):
        members = members_of(snapshot, attribute, written)
        if members != [written] and not cells.means_not_applicable(written):
            return [f for member in members for f in _parse_value(snapshot, attribute, member)]
    return findings_of(snapshot, attribute, read_cell(snapshot, attribute, written))


def _is_kin(snapshot: Snapshot, attribute: Attribute, concept: str) -> bool:
    """Return whether the taxonomy places a concept that no case has among an attribute's values."""
    net, values = snapshot.net, set(attribute.values.values())
    kin = (c for above in net.ancestors(concept) for c in (above, *net.descendants(above)))
    return concept not in snapshot.schema.bindings and not values.isdisjoint(kin)


def _parse_where(snapshot: Snapshot, where: Stated) -> tuple[tuple[Finding, ...], ...]:
    """Group the limits. Values of one attribute are alternatives; a bound or a "not" is firm."""
    groups: dict[object, list[Finding]] = {}
    for attribute, written in _items(snapshot, where):
        if attribute is None:
            limits = [written] if isinstance(written, Finding) else []
        else:
            is_range = attribute.traits.is_ordered and isinstance(written, tuple)
            several = isinstance(written, list | set | tuple) and not is_range
            values: Any = written if several else [written]
            limits = [_limit(snapshot, attribute, value) for value in values]
        for limit in limits:
            strict = limit.negated or (any(map(math.isinf, limit.bounds)) and not limit.labels)
            groups.setdefault(limit if strict else limit.attribute or limit, []).append(limit)
    return tuple(sorted(tuple(sorted(group)) for group in groups.values()))


def _limit(snapshot: Snapshot, attribute: Attribute, written: object) -> Finding:
    """Return the limit that one value, class or range puts on an attribute."""
    if cells.is_blank(written):
        raise CreekError(f"where: {attribute.name} has no value. Give one, or leave it out.")
    if cells.means_not_applicable(written):
        return finding_of(snapshot, attribute, NOT_APPLICABLE)
    if attribute.traits.is_ordered:
        for finding in _parse_value(snapshot, attribute, written):
            exact = attribute.kind == "date" and len(set(finding.bounds)) == 1
            return replace(finding, bounds=extent(attribute, finding.value)) if exact else finding
        raise CreekError(f'where: {attribute.name} cannot be "{written}". Give a value or a range.')

    spelling, symbols = cells.symbol(written), snapshot.column(attribute).members.symbols
    wanted, net = {snapshot.label(attribute, spelling) or spelling}, snapshot.net
    if concept := attribute.values.get(min(wanted)) or getattr(net.get(spelling), "id", ""):
        wanted |= {*class_finding(snapshot, attribute, concept, spelling).labels}
        if not attribute.values:
            wanted.update(map(net.name, net.descendants(concept)))
    if attribute.role == "diagnosis":
        level, split = snapshot.schema.diagnosis_levels.index(attribute), snapshot.causes.split
        wanted |= {value for value in attribute.values if wanted.intersection(split(value, level))}
    keys = set(map(names.fold, wanted))
    known = sorted({*symbols, *attribute.values})
    labels = tuple(label for label in known if names.fold(label) in keys)
    if spelling in labels:
        labels = tuple(label for label in labels if not cells.case_may_matter(label, spelling))
    if labels:
        return Finding(attribute.id, attribute.name, spelling, concept, labels)
    _refuse_long(spelling)
    if denied := after_not(spelling):
        return replace(_limit(snapshot, attribute, denied), negated=True)
    raise names.unknown_name("value", spelling, known, attribute.name)


def _require_finding(attribute: Attribute) -> None:
    if attribute.is_matched:
        return
    if attribute.role == "detail":
        why = f" ({attribute.note})" if attribute.note else ""
        cause = f"was left out of the findings{why}"
    else:
        cause = f"is the cases' {attribute.role}, not a finding"
    raise CreekError(
        f"{attribute.name} {cause}.", Phrase("Leave it out, or use it with {}.", Option("where"))
    )


def _refuse_contradictions(snapshot: Snapshot, findings: tuple[Finding, ...]) -> None:
    for _, group in itertools.groupby(findings, lambda finding: (finding.attribute, finding.name)):
        for first, second in itertools.permutations(group, 2):
            if not first.negated and rules_out(snapshot, first, second):
                raise CreekError(f'"{first}" and "{second}" cannot both be stated. Keep one.')


def rules_out(snapshot: Snapshot, stated: Finding, other: Finding) -> bool:
    """Return whether two findings of one attribute, or of one concept, cannot both be so."""
    if stated.value == other.value:
        return True
    if not other.negated:
        return snapshot.schema[stated.attribute].kind != "set"
    if stated.bounds and other.bounds:
        return other.bounds[0] <= stated.bounds[0] and stated.bounds[1] <= other.bounds[1]
    return bool(stated.labels) and set(stated.labels) <= set(other.labels)
