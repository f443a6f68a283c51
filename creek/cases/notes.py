"""What an engineer should know beside an answer: an odd finding, a poor match, a tie."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from creek import names
from creek.cases.events import steps_of
from creek.cases.retrieve.query import Finding
from creek.cases.retrieve.ranking import Ranking
from creek.cases.retrieve.search import Search
from creek.cases.snapshot import Snapshot
from creek.warehouse.column import spell

GOOD_MATCH = 0.5
"""With no case that matches this share of the findings, the answer says so."""


def notes(search: Search, rankings: Sequence[Ranking]) -> list[tuple[str, ...]]:
    """Those of each query."""
    odd = [list(_finding_notes(search.snapshot, finding)) for finding in search.stated.findings]
    texts, noted = [text for some in odd for text in some], [list[str]() for _ in rankings]
    if texts:
        for query, item in zip(*search.stated.spread(list(map(len, odd))), strict=True):
            noted[query].append(texts[item])
    return [
        (*noted[i], *filter(None, [_text_note(search, i), _match_note(search, i, ranking)]))
        for i, ranking in enumerate(rankings)
    ]


def _finding_notes(snapshot: Snapshot, finding: Finding) -> Iterator[str]:
    if not finding.attribute:
        return
    if finding.is_unseen:
        yield _unseen(finding.value, finding.name, snapshot.schema[finding.attribute].values)
    elif finding.steps:
        yield from _step_notes(snapshot, finding)
    elif finding.bounds and not finding.labels:
        column, (low, high) = snapshot.cases.columns[finding.attribute], finding.bounds
        numbers = column.values
        if column.is_numeric and len(numbers) and (low > numbers[-1] or high < numbers[0]):
            ends = " to ".join(spell(column.kind, numbers.item(i)) for i in (0, -1))
            yield f"{finding} lies outside all recorded values, {ends}."


def _step_notes(snapshot: Snapshot, finding: Finding) -> Iterator[str]:
    recorded = set(steps_of(snapshot.cases.columns[finding.attribute].members.symbols))
    for step in finding.steps:
        if step not in recorded and not snapshot.net.get(step):
            yield _unseen(step, finding.name, recorded)


def _unseen(value: str, attribute: str, known: Iterable[str]) -> str:
    near = names.nearest(value, known)
    hint = f" Did you mean {names.quoted(near, 'or')}?" if near else ""
    return f'"{value}" has never been seen for {attribute}; the rest still counts.{hint}'


def _text_note(search: Search, i: int) -> str:
    if i in search.recognised:
        named = (str(finding).rpartition("@")[0] for finding in search.recognised[i])
        return f"Recognised in your words: {', '.join(named)}."
    if search.queries[i].text and not search.snapshot.schema.texts:
        return "Your words name no finding, and the cases have no text to match them against."
    return ""


def _match_note(search: Search, i: int, ranking: Ranking) -> str:
    if not len(ranking.rows):
        if len(search.snapshot.cases):
            return "No case lies within your limits."
        return "There are no cases yet. The diagnoses come from the expert's net alone."
    text, many = search.texts.get(i), max(len(ranking.rows), 4)
    if terms := search.by_findings.terms.counts.item(i):
        best = max(ranking.stated.tolist()) * terms / (terms + search.unseen.item(i))
        if best < GOOD_MATCH:
            return f"No case is a good match: the best agrees with {best:.0%} of your findings."
        if (complete := search.focus.complete.item(i)) > many and text is None:
            return f"{complete:,} cases tie: each has all your findings. Add one to narrow it."
        if ranking.tied > many:
            return f"{ranking.tied:,} cases tie for first place. Add a finding to tell them apart."
    elif text is not None:
        if text.max() < GOOD_MATCH:
            return "No case is a good match: none has many of your words."
        if ranking.tied > many:
            return f"{ranking.tied:,} cases tie for first place. Add words to tell them apart."
    elif not (i in search.recognised and search.by_recognised.terms.counts[i]):
        return "No case is a good match, for no finding could be matched. These are typical cases."
    return ""
