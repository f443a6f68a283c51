"""What a batch of queries says: findings, words and limits, and what follows from them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from creek.cases.model.snapshot import Snapshot
from creek.cases.networks.rules import Fired
from creek.cases.query.finding_batch import FindingBatch
from creek.cases.query.findings import Finding, Limits, Query, holding
from creek.cases.query.mentions import Mention
from creek.cases.query.query_text import QueryText
from creek.cases.query.recognition import named_by_events
from creek.cases.retrieve.index import CaseIndex
from creek.cases.retrieve.matching import Matcher
from creek.cases.retrieve.text_match import TextMatch
from creek.core.arrays import Floats, Ints, Mask
from creek.core.lazy import cached_property
from creek.text.negation import analyse
from creek.text.tokens import is_word


@dataclass(frozen=True, eq=False)
class Evidence:
    """Each part is worked out when it is first needed. Lists, dicts and first axes are by query."""

    index: CaseIndex
    queries: Sequence[Query]

    def __len__(self) -> int:
        return len(self.queries)

    @property
    def snapshot(self) -> Snapshot:
        """What is searched."""
        return self.index.snapshot

    @cached_property
    def stated(self) -> FindingBatch:
        """The findings as they were given."""
        return FindingBatch.of([query.findings for query in self.queries])

    @cached_property
    def findings(self) -> Matcher:
        """Matches cases with the stated findings."""
        return self._matcher(self.stated)

    @cached_property
    def mentions(self) -> dict[int, list[Mention]]:
        """What the words mention, where there are words."""
        found = {text: self.index.recogniser.mentions(text) for text in {*self._texts.values()}}
        return {i: found[text] for i, text in self._texts.items()}

    @cached_property
    def recognised(self) -> dict[int, dict[Finding, str]]:
        """The findings that the words add, each with its words, where they add any."""
        found = {
            i: self.index.recogniser.recognise(self.queries[i], mentioned)
            for i, mentioned in self.mentions.items()
        }
        return {i: findings for i, findings in found.items() if findings}

    @cached_property
    def recognised_findings(self) -> Matcher:
        """Matches cases with the findings that the words add."""
        return self._matcher(
            FindingBatch.of([[*self.recognised.get(i, ())] for i in range(len(self))])
        )

    @cached_property
    def texts(self) -> dict[int, QueryText]:
        """The texts that have a word, if there are narratives or descriptions to compare with."""
        if not (self._texts and (self.snapshot.schema.texts or self.index.descriptions)):
            return {}
        index, model, thesaurus = self.index.word_index, self.index.text_model, self.index.thesaurus
        terms = {text: tuple(analyse(text)) for text in self._texts.values()}
        if not (distinct := [text for text in terms if any(map(is_word, terms[text]))]):
            return {}
        stand_ins = [index.stand_ins(terms[text], thesaurus) for text in distinct]
        embedded = model.space.embed(distinct, stand_ins)
        to_cases = model.space.similarities(embedded) if self.snapshot.schema.texts else None
        to_descriptions = embedded.similarities(model.ridge.examples)
        places = {text: place for place, text in enumerate(distinct)}
        shared: dict[object, QueryText] = {}  # Queries often differ in their findings alone.
        texts = {}
        for i, text in self._texts.items():
            if (place := places.get(text)) is not None:
                similarities = None if to_cases is None else to_cases[place], to_descriptions[place]
                own = QueryText(index, thesaurus, terms[text], *similarities, self.searched.get(i))
                key = text, self.queries[i].where, self.queries[i].leave_out
                texts[i] = shared.setdefault(key, own)
        return texts

    @cached_property
    def words(self) -> dict[int, TextMatch]:
        """The words against the narratives, where both sides have some."""
        matches = {
            text: TextMatch(text, text.to_cases, self.index.text_space.unrelated)
            for text in self.texts.values()
            if text.to_cases is not None and text.words
        }
        return {i: matches[text] for i, text in self.texts.items() if text in matches}

    @cached_property
    def unseen(self) -> Floats:
        """How many values were never met. Words with nothing to match or name count as one."""
        unseen = self.stated.totals([finding.is_unseen for finding in self.stated.findings])
        unseen[[i for i in self._texts if not (i in self.words or self.mentions.get(i))]] += 1
        return unseen

    @cached_property
    def searched(self) -> dict[int, Mask]:
        """The cases that are searched, where that is not all of them."""
        within, searched = cache(self._within), {}
        for i, query in enumerate(self.queries):
            if query.leave_out is not None:
                searched[i] = within(query.where).copy()
                searched[i][query.leave_out] = False
            elif query.where:
                searched[i] = within(query.where)
        return searched

    def allowed(self, among: Mask | None = None) -> Mask | None:
        """Return by query and case whether it is searched, and `among` these; `None` if all are."""
        if not self.searched:
            return among
        allowed = np.ones((len(self), len(self.snapshot.cases)), np.bool_)
        for i, searched in self.searched.items():
            allowed[i] = searched
        return allowed if among is None else allowed & among

    @cached_property
    def fitting(self) -> tuple[Ints, Ints]:
        """The queries and rows of the searched cases that have every finding and word.

        No case fits a query that has an unseen value, and every case fits an empty one.
        """
        queries, rows = self.findings.full_matches()
        special = self.stated.totals([not finding.can_match for finding in self.stated.findings])
        special += self.unseen + (self.findings.terms.counts == 0)
        special[[*self.searched, *self.words, *self.recognised]] += 1
        if not special.any():
            return queries, rows
        by_query = np.split(rows, queries.searchsorted(np.arange(1, len(self))))
        for i in np.flatnonzero(special).tolist():
            by_query[i] = self._fitting(i, by_query[i])
        return np.arange(len(self)).repeat(list(map(len, by_query))), np.concatenate(by_query)

    def _fitting(self, i: int, full_matches: Ints) -> Ints:
        if self.unseen[i]:
            return full_matches[:0]
        rows = full_matches
        if not self.findings.terms.counts[i]:
            rows = (
                self.words[i].holding_all
                if i in self.words
                else np.arange(len(self.snapshot.cases))
            )
        elif i in self.words:
            rows = np.intersect1d(rows, self.words[i].holding_all, assume_unique=True)
        if i in self.searched:
            rows = rows[self.searched[i][rows]]
        further = [finding for finding in self.queries[i].findings if not finding.can_match]
        if i not in self.words:
            further += self.recognised.get(i, ())
        for finding in further:
            rows = rows[self._cases_holding(finding)[rows]]
        return rows

    @cached_property
    def observed(self) -> FindingBatch:
        """The stated findings, and those that the stated events are."""
        return self._statements(self._observed)

    @cached_property
    def held(self) -> FindingBatch:
        """All findings, stated or not."""
        return self._statements(self._held)

    @cached_property
    def likelihoods(self) -> Floats:
        """All findings as a flat row of likelihoods for the networks."""
        return self.index.models.evidence(self.held)

    @cached_property
    def fired(self) -> list[tuple[Fired, ...]]:
        """The rules that are satisfied, the strongest first."""
        rulebook = self.index.rulebook
        return list(map(rulebook.fired, self._held)) if rulebook.rules else [()] * len(self)

    @cached_property
    def marginals(self) -> Floats:
        """The domain network's belief in every state as a flat row, with what rules infer."""
        beliefs = self.index.models.domain.infer(self.likelihoods)[0]
        for i, fired in enumerate(self.fired):
            if fired:
                beliefs[i] = self.index.rulebook.informed(beliefs[i], fired)
        return beliefs

    @cached_property
    def _texts(self) -> dict[int, str]:
        if not self.snapshot.settings.uses("text"):
            return {}
        return {i: query.text for i, query in enumerate(self.queries) if query.text}

    @cached_property
    def _observed(self) -> list[tuple[Finding, ...]]:
        if not self.snapshot.schema.with_role("events"):
            return [query.findings for query in self.queries]
        return [(*q.findings, *named_by_events(self.snapshot, q)) for q in self.queries]

    @cached_property
    def _held(self) -> list[tuple[Finding, ...]]:
        held = self._observed.copy()
        for i, recognised in self.recognised.items():
            held[i] += tuple(recognised)
        return held

    def _statements(self, groups: list[tuple[Finding, ...]]) -> FindingBatch:
        """Most queries say no more than their findings, which are laid out already."""
        same = sum(map(len, groups)) == len(self.stated.picks)
        return self.stated if same else FindingBatch.of(groups)

    def _matcher(self, stated: FindingBatch) -> Matcher:
        return Matcher(self.index.matrix, self.index.term_maker.terms(stated))

    def _within(self, where: Limits) -> Mask:
        within = np.ones(len(self.snapshot.cases), np.bool_)
        for group in where:
            within &= np.logical_or.reduce([self._cases_holding(limit) for limit in group])
        return within

    def _cases_holding(self, finding: Finding) -> Mask:
        if finding.attribute:
            codes = self.snapshot.cases.columns[finding.attribute].codes
            return holding(self.snapshot, finding).take(codes)
        affirmed = FindingBatch.of([[Finding("", finding.name, "", finding.concept)]])
        held = np.zeros(len(self.snapshot.cases), np.bool_)
        held[self._matcher(affirmed).full_matches()[1]] = True
        return held != finding.negated
