"""What an engineer should know beside an answer: an odd finding, a poor match, a tie."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from creek.cases.model.events import steps_of
from creek.cases.query.findings import Finding
from creek.cases.query.recognition import subject_of
from creek.cases.retrieve.evidence import Evidence
from creek.cases.retrieve.local_similarity import WEAK, LocalSimilarity
from creek.cases.retrieve.numeric_similarity import closeness
from creek.cases.retrieve.ranking import Ranking
from creek.core import names
from creek.core.messages import Note, Operation, Phrase
from creek.core.wording import some
from creek.text.tokens import split_words
from creek.warehouse.column import spell

GOOD_MATCH = 0.5
"""With no case that matches this share of the findings or words, the answer says so."""

_LIKE_THE_NET = 0.1
"""Words resemble a description if their kernel is this far above that of unrelated texts."""

_FEW_TIES = 4
"""A tie is worth a note only if it has more cases than this, and than are listed."""


def notes(evidence: Evidence, rankings: Sequence[Ranking]) -> list[tuple[Note, ...]]:
    """Return the notes for each query in the batch."""
    stated, local = evidence.stated, evidence.index.local
    by_finding = [list(_on_finding(local, finding)) for finding in stated.findings]
    all_notes = [note for own in by_finding for note in own]
    by_query: list[list[Note]] = [[] for _ in rankings]
    if all_notes:
        for query, item in zip(*stated.spread(list(map(len, by_finding))), strict=True):
            by_query[query].append(all_notes[item])
    fitting = np.bincount(evidence.fitting[0], minlength=len(rankings)).tolist()
    for i, ranking in enumerate(rankings):
        if evidence.queries[i].text:
            by_query[i] += _on_words(evidence, i)
        if note := _on_ranking(evidence, i, ranking, fitting[i]):
            by_query[i].append(note)
    return list(map(tuple, by_query))


def _on_finding(local: LocalSimilarity, finding: Finding) -> Iterator[Note]:
    """Yield a note for a value or an event never seen, or for a number far from all others."""
    snapshot = local.snapshot
    if not finding.attribute:
        return
    if finding.is_unseen:
        yield _unseen(finding.value, finding.name, snapshot.schema[finding.attribute].values)
    elif finding.steps:
        recorded = set(steps_of(snapshot.cases.columns[finding.attribute].members.symbols))
        for step in finding.steps:
            if step not in recorded and not snapshot.net.get(step):
                yield _unseen(step, finding.name, recorded)
    elif finding.bounds and not (finding.labels or finding.negated):
        yield from _on_number(local, finding)


def _on_number(local: LocalSimilarity, finding: Finding) -> Iterator[Note]:
    column, (low, high) = local.snapshot.cases.columns[finding.attribute], finding.bounds
    if not (column.is_numeric and len(column.values)):
        return
    least, most = column.values.item(0), column.values.item(-1)
    if low > most or high < least:
        ends = f"{spell(column.kind, least)} to {spell(column.kind, most)}"
        yield Note(f"{finding} lies outside all recorded values, {ends}.", kind="far number")
        return
    scale = local.scale(finding.attribute)
    nearest, peak = scale.neighbours(low, high), scale.peak(low, high)
    if closeness(scale.position(nearest), peak.low, peak.high).max() < WEAK:
        sides = " and ".join(spell(column.kind, number) for number in nearest.tolist())
        yield Note(
            f"{finding} is far from all recorded values: the nearest are {sides}.",
            kind="far number",
        )


def _unseen(value: str, attribute: str, known: Iterable[str]) -> Note:
    near = names.nearest(value, known)
    hint = f" Did you mean {names.quoted(near, 'or')}?" if near else ""
    sentence = f'"{value}" has never been seen for {attribute}; the rest still counts.{hint}'
    return Note(sentence, kind="unseen value")


def _on_words(evidence: Evidence, i: int) -> Iterator[Note]:
    """Yield what was recognised in the words of query `i`, and which of them no case has."""
    if i in evidence.recognised:
        named = "; ".join(str(finding.as_certain) for finding in evidence.recognised[i])
        subject = subject_of(evidence.snapshot, next(iter(evidence.recognised[i])))
        remedy = f'To drop one, state it as unknown: "{subject}=?".'
        yield Note(f"Recognised in your words: {named}.", remedy, kind="recognised")
    mentioned = {word for one in evidence.mentions.get(i, ()) for word in split_words(one.words)}
    if i in evidence.words:
        if (model := evidence.snapshot.settings.encoder) and not evidence.index.text_space.encoder:
            cause = f"Meaning is not matched, since this machine lacks the encoder {model}."
            yield Note(cause, Phrase("Fetch it with {}.", Operation("encode")), kind="no encoder")
        if unknown := [f'"{w}"' for w in evidence.words[i].unknown if w not in mentioned]:
            noun = "words" if len(unknown) > 1 else "word"
            yield Note(f"No case has the {noun} {some(unknown)}.", kind="unknown words")
    elif not (mentioned or evidence.snapshot.schema.texts or _is_like_the_net(evidence, i)):
        sentence = "Your words name no finding, and the cases have no text to match them against."
        if not len(evidence.snapshot.cases):
            sentence = "Your words are like nothing in the net, so they tell little."
        yield Note(sentence, kind="unknown words")


def _is_like_the_net(evidence: Evidence, i: int) -> bool:
    """Return whether the words of query `i` resemble something that the net says of a diagnosis."""
    if (text := evidence.texts.get(i)) is None:
        return False
    unrelated = evidence.index.text_space.unrelated
    return bool(text.to_descriptions.max(initial=0) >= unrelated + _LIKE_THE_NET)


def _on_ranking(evidence: Evidence, i: int, ranking: Ranking, fitting: int) -> Note | None:
    """Return a note if query `i` finds no case, no good match, or a tie."""
    if not len(ranking.rows):
        if len(evidence.snapshot.cases):
            return Note("No case lies within your limits.", kind="no cases")
        sentence = "There are no cases yet. The diagnoses come from the expert's net alone."
        return Note(sentence, kind="no cases")
    terms, words = evidence.findings.terms.counts.item(i), evidence.words.get(i)
    many = max(len(ranking.rows), _FEW_TIES)
    if words is not None:
        if words.scores.max() < GOOD_MATCH:
            return Note("No case is a good match: none has many of your words.", kind="poor match")
    elif terms:
        best = max(ranking.stated.tolist()) * terms / (terms + evidence.unseen.item(i))
        if best < GOOD_MATCH:
            sentence = f"No case is a good match: the best agrees with {best:.0%} of your findings."
            return Note(sentence, kind="poor match")
        if fitting > many:
            sentence = f"{fitting:,} cases tie: each has all your findings. Add one to narrow it."
            return Note(sentence, kind="tie")
    elif not (i in evidence.recognised and evidence.recognised_findings.terms.counts[i]):
        sentence = (
            "No case is a good match, for no finding could be matched. These are typical cases."
        )
        return Note(sentence, kind="poor match")
    if ranking.tied > many:
        more = "a finding" if terms else "words"
        return Note(
            f"{ranking.tied:,} cases tie for first place. Add {more} to tell them apart.",
            kind="tie",
        )
    return None
