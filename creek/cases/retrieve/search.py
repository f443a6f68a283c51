"""Several queries against every case, at once. A single query is a search of one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from creek.arrays import Floats, Mask
from creek.cases.retrieve.diagnose import VOTERS, Voters
from creek.cases.retrieve.focus import Focus
from creek.cases.retrieve.matching import Matcher
from creek.cases.retrieve.narrative import Narrative
from creek.cases.retrieve.query import Finding, Query, holding
from creek.cases.retrieve.recognise import named_by_events, recognise
from creek.cases.retrieve.rules import Fired
from creek.cases.retrieve.statements import Statements
from creek.cases.snapshot import Snapshot
from creek.lazy import cached_property

if TYPE_CHECKING:
    from creek.cases.retrieve.scoring import Retriever


@dataclass(frozen=True, eq=False)
class Search:
    """Each step is taken when it is first needed. Lists, dicts and first axes are by query."""

    retriever: Retriever
    queries: Sequence[Query]

    def __len__(self) -> int:
        return len(self.queries)

    @property
    def snapshot(self) -> Snapshot:
        """What is searched."""
        return self.retriever.snapshot

    @cached_property
    def stated(self) -> Statements:
        """The findings as they were given."""
        return Statements.of([query.findings for query in self.queries])

    @cached_property
    def unseen(self) -> Floats:
        """How many of those have a value that was never met."""
        return self.stated.totals([finding.is_unseen for finding in self.stated.findings])

    @cached_property
    def _narratives(self) -> dict[int, Narrative]:
        """Where there are words. Queries that differ only in their findings share one."""
        shared: dict[object, Narrative] = {}
        narratives = {}
        for i, query in enumerate(self.queries if self.snapshot.settings.uses("text") else ()):
            if query.text:
                own = Narrative(self.retriever.diagnoser, query.text, self.searched.get(i))
                narratives[i] = shared.setdefault((query.text, query.where, query.leave_out), own)
        return narratives

    @cached_property
    def recognised(self) -> dict[int, list[Finding]]:
        """The findings that the words name, where they name any."""
        found = (
            (i, recognise(self.snapshot, self.queries[i], narrative.concepts))
            for i, narrative in self._narratives.items()
            if narrative.concepts
        )
        return {i: findings for i, findings in found if findings}

    @cached_property
    def by_findings(self) -> Matcher:
        """Matches cases on the stated findings."""
        return self._matcher(self.stated)

    @cached_property
    def by_recognised(self) -> Matcher:
        """Likewise, on the findings in the text."""
        return self._matcher(Statements.of([self.recognised.get(i, ()) for i in range(len(self))]))

    def _matcher(self, stated: Statements) -> Matcher:
        return Matcher(self.retriever.matrix, self.retriever.term_maker.terms(stated))

    @cached_property
    def focus(self) -> Focus:
        """Finds the best cases."""
        return Focus(self.by_findings, self.searched, self.retriever.diagnoser.of_cases)

    @cached_property
    def searched(self) -> dict[int, Mask]:
        """Which cases the limits let through, where there are limits."""
        within, searched = lru_cache(None)(self._within), {}
        for i, query in enumerate(self.queries):
            if query.leave_out is not None:
                searched[i] = within(query.where).copy()
                searched[i][query.leave_out] = False
            elif query.where:
                searched[i] = within(query.where)
        return searched

    def _within(self, where: tuple[tuple[Finding, ...], ...]) -> Mask:
        within = np.ones(len(self.snapshot.cases), np.bool_)
        for group in where:
            within &= np.logical_or.reduce([self._cases_holding(limit) for limit in group])
        return within

    def _cases_holding(self, finding: Finding) -> Mask:
        if finding.attribute:
            codes = self.snapshot.cases.columns[finding.attribute].codes
            return holding(self.snapshot, finding).take(codes)
        affirmed = Statements.of([[Finding("", finding.name, "", finding.concept)]])
        return self._matcher(affirmed).everywhere(0)[1] != finding.negated

    @cached_property
    def texts(self) -> dict[int, Floats]:
        """Each case's match on the words, from 0 to 1, where there are words."""
        return {i: n.matches for i, n in self._narratives.items() if n.matches is not None}

    @cached_property
    def _observed(self) -> list[tuple[Finding, ...]]:
        if not self.snapshot.schema.with_role("events"):
            return [query.findings for query in self.queries]
        return [(*q.findings, *named_by_events(self.snapshot, q)) for q in self.queries]

    def _statements(self, groups: list[tuple[Finding, ...]]) -> Statements:
        """Most queries say no more than their findings, which are laid out already."""
        same = sum(map(len, groups)) == len(self.stated.picks)
        return self.stated if same else Statements.of(groups)

    @cached_property
    def _held(self) -> list[tuple[Finding, ...]]:
        held = self._observed.copy()
        for i, recognised in self.recognised.items():
            held[i] += tuple(recognised)
        return held

    @cached_property
    def evidence(self) -> Floats:
        """All that the queries say, as likelihoods for the networks."""
        said = self._held.copy()
        for i in self.searched:
            said[i] += tuple(group[0] for group in self.queries[i].where if len(group) == 1)
        return self.retriever.models.evidence(self._statements(said))

    @cached_property
    def fired(self) -> dict[int, tuple[Fired, ...]]:
        """The rules that are satisfied, the strongest first, where there are rules."""
        rulebook = self.retriever.rulebook
        return dict(enumerate(map(rulebook.fired, self._held))) if rulebook.rules else {}

    @cached_property
    def marginals(self) -> Floats:
        """The domain network's belief in every state as a flat row, with what rules infer."""
        beliefs = self.retriever.models.domain.infer(self.evidence)[0]
        for i, fired in self.fired.items():
            beliefs[i] = self.retriever.rulebook.informed(beliefs[i], fired)
        return beliefs

    @cached_property
    def opinions(self) -> Floats:
        """What each source of knowledge says of the diagnosis."""
        models, settings = self.retriever.models, self.snapshot.settings
        diagnoser, posteriors = self.retriever.diagnoser, {}
        if models.root is not None and settings.uses("network") and settings.level != "high":
            span = models.span(models.root)
            diagnostic = models.diagnostic.marginal(models.root, self.evidence)
            posteriors["diagnostic network"] = diagnostic / models.diagnostic.tables[-1]
            posteriors["domain network"] = self.marginals[:, span] / models.prior[span]
        observed = self._statements(self._observed)
        opinions = diagnoser.opinions(observed, posteriors, self._voters(diagnoser.voting))
        for i, fired in self.fired.items():
            diagnoser.hear_rules(opinions[i], fired)
        for i, recognised in self.recognised.items():
            diagnoser.hear_names(opinions[i], recognised)
        for i, narrative in self._narratives.items():
            opinions[i] += narrative.opinions
        return opinions

    def _voters(self, among: Mask | None) -> Voters:
        if not len(self.by_findings.terms.picks):
            return Voters(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0))
        pairs, matches = self.focus.best(
            VOTERS, lambda pairs: pairs.stated, lambda match: match[:, None], among
        )
        voting = matches > 0
        return Voters(pairs.queries[voting], pairs.rows[voting], matches[voting])

    @cached_property
    def blend(self) -> Floats:
        """What kind of query each is, to the pool."""
        return self.retriever.diagnoser.blend(self.stated, list(self.texts))

    @cached_property
    def probabilities(self) -> Floats:
        """The probability of each of the diagnoser's labels."""
        diagnoser = self.retriever.diagnoser
        if not diagnoser.labels:
            return np.zeros((len(self), 0))
        return diagnoser.pool(self.opinions, self.blend)
