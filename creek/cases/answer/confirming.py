"""Drafting a new case from a query, once its diagnosis is known."""

from __future__ import annotations

from dataclasses import dataclass, field

from creek.cases.answer.answer import Answer
from creek.cases.model.attributes import Attribute
from creek.cases.query.findings import Finding
from creek.cases.reuse.adaptation import solution
from creek.core.results import Result


@dataclass(frozen=True)
class CaseDraft(Result):
    """A record for `retain`, and what the query said that a case cannot hold."""

    record: dict[str, str | tuple[str, ...]]
    left_out: tuple[str, ...]
    recognised: tuple[str, ...] = field(default=(), repr=False)
    """The findings in the record that were read from the words."""
    text: str = field(default="", repr=False)
    """The words. If no attribute holds narratives, the record lacks them: give them as `text`."""


def draft(answer: Answer) -> CaseDraft:
    """Draft a case from an answer's query. It can hold no range, class, absence or doubt.

    The findings that were read from the words are drafted too, so call this only once the user has
    seen them, and could remove them.

    >>> import creek
    >>> draft(creek.open("drilling").ask(["tight-spot", "mud-density>1.4"]))
    CaseDraft(record={'has-observable-parameter': ('tight-spot',)}, left_out=('mud-density=>1.4',))
    """
    schema, query = answer._retriever.snapshot.schema, answer._query
    record: dict[str, str | tuple[str, ...]] = {}
    left_out = []
    # What a case cannot hold of these is not missed, since the words are kept.
    read = (finding.as_certain for finding in answer._scoring.recognised)
    recognised = [f for f in read if f.attribute and _is_plain(schema[f.attribute], f)]
    for finding in (*query.findings, *recognised):
        attribute = schema.attributes.get(finding.attribute)
        if attribute is None or not _is_plain(attribute, finding):
            left_out.append(str(finding))
        elif attribute.traits.is_many_valued and finding.applicable:
            members = finding.steps or (finding.value,)
            record[attribute.name] = (*record.get(attribute.name, ()), *members)
        else:
            record[attribute.name] = finding.value
    if query.text and schema.texts:
        record[schema.texts[0].name] = query.text
    return CaseDraft(record, tuple(left_out), tuple(map(str, recognised)), query.text)


def _is_plain(attribute: Attribute, finding: Finding) -> bool:
    if finding.negated or finding.certainty < 1:
        return False
    if finding.labels:
        return finding.concept in attribute.values.values()
    return len(set(finding.bounds)) <= 1


def repair_for(answer: Answer, diagnosis: str | None) -> dict[str, tuple[str, ...]]:
    """Return the steps adapted to a diagnosis, under the attribute that would record them."""
    schema = answer._retriever.snapshot.schema
    in_steps = [a for a in schema.with_role("solution") if a.traits.is_many_valued]
    if len(in_steps) != 1 or (schema.diagnosis and diagnosis not in answer.diagnoses):
        return {}
    steps = solution(answer._scoring, diagnosis).in_order
    return {in_steps[0].name: tuple(step.step for step in steps)}
