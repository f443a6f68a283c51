"""Proposals from the narratives: spellings, parts and symptoms, and the diagnoses they point to."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import stats

from creek.bn_bridge.validation import LEVEL
from creek.cases.fitting.holdout import teaching_rows
from creek.cases.model.snapshot import Snapshot
from creek.cases.networks.models import SAMPLE, Models
from creek.core import names, progress
from creek.core.arrays import Floats, Ints
from creek.core.errors import CreekError
from creek.core.messages import Option, Phrase
from creek.core.wording import counted, some
from creek.discovery.proposing import EXAMPLES, attested, check_most, strength_of
from creek.discovery.worth import ranked
from creek.semnet.model import Concept
from creek.semnet.proposals import Proposal
from creek.text.terminology import FEWEST_CASES, Spelling, Term, Terminology
from creek.warehouse.coded import UNKNOWN

_LEAST_CONFIDENCE = 0.5
"""A term indicates a diagnosis only if most of its cases have it."""

_LEAST_SURPRISE = 2.0
"""In standard deviations: how far a term's cases must exceed what the network expects of them."""

_FEWEST_USES = 3
"""A word's other spellings are worth an expert's time if together they occur this often."""

_MOST_SPELLINGS = 5
"""A concept gets this many of its other spellings as synonyms."""


class _Link(NamedTuple):
    """A term, the diagnosed cases that have it, and their commonest diagnosis."""

    term: Term
    rows: Ints
    diagnosis: int
    right: int
    nats: float


def vocabulary(snapshot: Snapshot, most: int) -> list[Proposal]:
    """Return up to `most` proposals, ranked by their worth. Links get half of the places."""
    check_most(most)
    if not snapshot.schema.texts:
        raise CreekError(
            f"{snapshot.name} has no narratives to take words from.",
            Phrase("Name their column with {} when you build it.", Option("text")),
        )
    progress.report("reading the narratives")
    reader = _Reader(_sample(snapshot))
    # Links come first, since a term is proposed once and its link brings its spellings along.
    links = reader.links()
    others = itertools.chain.from_iterable(
        itertools.zip_longest(reader.spellings(), reader.recurring())
    )
    found = itertools.chain(itertools.islice(links, most - most // 2), filter(None, others), links)
    return ranked(snapshot, itertools.islice(found, most))


def _sample(snapshot: Snapshot) -> Snapshot:
    """Return the cases to read. Those that await a diagnosis have words too."""
    if len(snapshot.cases) <= SAMPLE:
        return snapshot
    others = np.flatnonzero(~snapshot.cases.teaching)
    return snapshot.take(np.append(teaching_rows(snapshot), others)[:SAMPLE])


@dataclass(frozen=True, eq=False)
class _Reader:
    """Makes the proposals, and gives no name to two of them, so that all can be accepted."""

    snapshot: Snapshot
    _used: set[str] = field(default_factory=set, init=False)

    def links(self) -> Iterator[Proposal]:
        """Propose the terms that tell more of a diagnosis than the network does from findings.

        This is forward selection: each term that is taken updates the network's expectations, so
        one that says the same as an earlier one is passed over.
        """
        models = self._models
        if models.root is None:
            return
        expected, candidates = self._expectations(models.root), self._candidates()
        taken = defaultdict[int, list[Term]](list)
        for link in sorted(candidates, key=lambda link: -link.nats):
            if any(link.term.rows <= earlier.rows for earlier in taken[link.diagnosis]):
                continue
            shares = expected[link.rows, link.diagnosis]
            # One case more of variance keeps the normal approximation safe for rare diagnoses.
            surprise = (link.right - shares.sum()) / np.sqrt(shares @ (1 - shares) + 1)
            if surprise >= _LEAST_SURPRISE:
                _raise_to(expected, link)
                taken[link.diagnosis].append(link.term)
                if proposal := self._indication(link, shares.sum()):
                    yield proposal

    def spellings(self) -> Iterator[Proposal]:
        """Propose each word's short forms and slips as its synonyms, the most used first."""
        by_word = defaultdict[str, list[Spelling]](list)
        for spelling in sorted(self._terminology.spellings.values(), key=lambda s: -s.uses):
            if self._is_free(spelling.written):
                by_word[spelling.word].append(spelling)
        corpus, net = self.snapshot.corpus, self.snapshot.net
        for word, others in by_word.items():
            present = net.get(word)
            if sum(s.uses for s in others) < _FEWEST_USES or not (present or self._is_free(word)):
                continue
            written = [spelling.written for spelling in others[:_MOST_SPELLINGS]]
            uses = some([f'"{s.written}" {counted(s.uses, "time")}' for s in others])
            self._used.update(map(names.fold, [word, *written]))
            yield Proposal(
                summary=f'read {names.quoted(written)} as "{word}"',
                evidence=f'{uses}, and "{word}" {corpus.frequency(word):,}; they stand beside '
                f'the same words, such as "{others[0].beside}"',
                add_concepts=() if present else (self._new_concept(word, written),),
                add_synonyms=tuple((present.id, one) for one in written) if present else (),
                cases=self._ids(corpus.rows[corpus.positions(written[:1])].tolist()),
            )

    def recurring(self) -> Iterator[Proposal]:
        """Propose the parts and symptoms that the net lacks, the commonest first."""
        terms = self._terminology.terms
        found = [("part", "repair or replace", t, t.repaired) for t in terms if t.is_part]
        found += [("symptom", "report", t, t.reported) for t in terms if t.is_symptom]
        for kind, verb, term, rows in sorted(found, key=lambda item: -len(item[-1])):
            name = self._terminology.name(term)
            if self._is_free(name) and not self._present(term):
                yield Proposal(
                    summary=f'add the {kind} "{name}"',
                    evidence=f"{len(term.rows):,} cases name it, and {len(rows):,} {verb} it",
                    add_concepts=(self._concept_for(term),),
                    cases=self._ids(rows),
                )

    def _candidates(self) -> Iterator[_Link]:
        """Yield the terms whose tie to a diagnosis passes a G-test, by Bonferroni's rule."""
        taught = self._models.taught
        least = stats.chi2.isf(LEVEL / max(len(self._terminology.terms), 1), 1) / 2
        prior = np.bincount(taught[taught != UNKNOWN]) / np.count_nonzero(taught != UNKNOWN)
        for term in self._terminology.terms:
            rows = np.array(sorted(term.rows))
            rows = rows[taught[rows] != UNKNOWN]
            counts = np.bincount(taught[rows], minlength=len(prior))
            best, right = int(counts.argmax()), int(counts.max())
            if right >= max(FEWEST_CASES, _LEAST_CONFIDENCE * len(rows)):
                shares, before = [right, len(rows) - right], [prior[best], 1 - prior[best]]
                if (nats := len(rows) * stats.entropy(shares, before)) >= least:
                    yield _Link(term, rows, best, right, nats)

    def _expectations(self, root: int) -> Floats:
        """Return by case the domain network's posterior, given the case's findings alone."""
        network, codes = self._models.domain, self._models.table.codes.copy()
        codes[root] = UNKNOWN
        expected = np.zeros((len(self.snapshot.cases), network.sizes[root]))
        expected[self.snapshot.cases.teaching] = network.marginal(root, network.likelihoods(codes))
        return expected

    def _indication(self, link: _Link, expected: float) -> Proposal | None:
        """Return the link as a proposal, unless the net has it or the term's name is taken."""
        net, label = self.snapshot.net, self._models.diagnoses[link.diagnosis]
        diagnosis, present = self.snapshot.causes.concept(label), self._present(link.term)
        if present is None and not self._is_free(self._terminology.name(link.term)):
            return None
        if present and not self._may_link(present.id, diagnosis):
            return None
        concept = present or self._concept_for(link.term)
        evidence = (
            f"{link.right:,} of the {len(link.rows):,} diagnosed cases that say it; from their "
            f"findings and the stronger terms, the network expects {expected:,.0f}"
        )
        strength = strength_of(link.right, len(link.rows))
        relation = net.relation(concept.id, "indicates", diagnosis, strength)
        return Proposal(
            summary=f'"{concept.name}" indicates {label}',
            evidence=evidence,
            add_concepts=() if present else (concept,),
            set_relations=(attested(relation, "network", evidence),),
            cases=self._ids(link.rows[self._models.taught[link.rows] == link.diagnosis].tolist()),
        )

    def _may_link(self, concept: str, diagnosis: str) -> bool:
        """A recorded value is counted by the networks, and a link that exists is the expert's."""
        net, schema = self.snapshot.net, self.snapshot.schema
        joined = {*(link.other for link in net.links(concept)), *net.ancestors(concept)}
        return not (
            concept in schema.bindings or concept in schema.attributes or diagnosis in joined
        )

    def _present(self, term: Term) -> Concept | None:
        spellings = [self._terminology.name(term), *map(" ".join, term.spellings)]
        return next(filter(None, map(self.snapshot.net.get, spellings)), None)

    def _concept_for(self, term: Term) -> Concept:
        name = self._terminology.name(term)
        self._used.add(names.fold(name))
        written = (" ".join(phrase) for phrase, uses in term.spellings.most_common() if uses > 1)
        synonyms = list(filter(self._is_free, written))[:_MOST_SPELLINGS]
        self._used.update(map(names.fold, synonyms))
        return self._new_concept(name, synonyms)

    def _new_concept(self, name: str, synonyms: list[str]) -> Concept:
        return self.snapshot.net.new_concept(name).model_copy(update={"synonyms": tuple(synonyms)})

    def _is_free(self, name: str) -> bool:
        is_taken = self.snapshot.is_name(name) or self.snapshot.schema.get(name)
        return not is_taken and names.fold(name) not in self._used

    def _ids(self, rows: Iterable[int]) -> tuple[str, ...]:
        return tuple(self.snapshot.cases.ids[row] for row in sorted(set(rows))[:EXAMPLES])

    @cached_property
    def _terminology(self) -> Terminology:
        return Terminology(self.snapshot.corpus)

    @cached_property
    def _models(self) -> Models:
        return Models(self.snapshot)


def _raise_to(expected: Floats, link: _Link) -> None:
    """Update the expectations of a term's cases by the odds ratio that the term has shown."""
    due, cases = expected[link.rows, link.diagnosis].sum(), len(link.rows)
    seen, before = (link.right + 1) / (cases + 2), (due + 1) / (cases + 2)
    expected[link.rows, link.diagnosis] *= seen * (1 - before) / (before * (1 - seen))
    expected[link.rows] /= expected[link.rows].sum(axis=1, keepdims=True)
