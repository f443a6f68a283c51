"""Which values of a variable are different codes for one thing.

The cases of two such codes look the same on every other variable. A Dirichlet-multinomial Bayes
factor weighs that for each pair of values, and the pairs then compete for each value. Where a
whole site has codes of its own, the other variables are recoded too, and are translated in rounds.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from creek.bn_bridge.code_books import SHARED, CodeBooks, find_code_books
from creek.core.arrays import Floats, Ints, Mask
from creek.core.compiled import kernel
from creek.warehouse.coded import UNKNOWN, CodedTable
from creek.warehouse.counts import count

_CONCENTRATION = 30.0
"""A value's cases are expected to differ from all cases as much as a sample of this size would."""

_TEMPERING = 0.7
"""Variables repeat each other, so their evidence counts for this much of its sum."""

_EXCUSE = 4.0
"""The cost in nats of excusing one variable that parts two codes, as a site or a date may."""

_PRIOR_SHARE = 0.02
"""Before the cases are seen, this share of the values is expected to have a second code."""

_PRIOR_VALUES = 2.0
"""That expectation weighs as much as this many values. So does the table's, for one variable."""

_FIRMNESS = 10.0
"""Two codes are expected to share their cases evenly, as firmly as this many cases would show."""

_SITE_FIRMNESS = 60.0
"""Two sites' codes are expected to share their cases as the sites do, and more firmly."""

_LIKELY = 0.6
"""A pair this probable is used to translate."""

_SURE = 0.9
"""A pair is established only if it is this probable."""

_DECISIVE = math.log(100)
"""It also takes this log Bayes factor, which two values that tell nothing never have."""

_TESTABLE = 15
"""It also takes this many cases of each. With fewer, tests miss many real differences."""

_POWER_CASES = 30.0
"""The chance that tests miss a real difference falls by a factor of e with this many cases."""

_MOST_CONTEXTS = 64
"""Values are compared on at most this many variables, so that wide tables take linear time."""

_SAME = 0.95
"""The likeness of sure synonyms. The very code that was asked for still matches better."""

_SIMILAR = 0.15
"""The likeness of partners that are known to differ."""

_SITE_PRIOR_SHARE = 0.5
"""Where groups of rows share no codes, this share of the values is expected to have a synonym."""

_LEAST_COVER = 0.2
"""Two code books describe the same things if likely synonyms cover this share of their cells."""

_NEGLIGIBLE = 0.05
"""A pair with less probability or likeness than this is dropped."""

_SIGNIFICANCE = 0.02
"""The chance that two true synonyms are found to differ on some variable."""

_LEAST_DIFFERENCE = 0.1
"""However many cases there are, distributions differ only if this share would have to move."""

_SEPARATION = 0.75
"""A variable parts two codes, and not merely differs, if this share would have to move."""

_SITE_DIFFERENCES = 0.15
"""Sites have their own plant and habits, so synonyms may differ on this share of the variables."""

_ROUNDS = 4
"""Each round of translation builds on the pairs of the one before. Later ones add few."""

_STEPS = 15
"""Fixed-point iterations take this many steps, which settles the first two digits."""

_LARGEST_LOG = 200.0
"""Odds are cut off here, so that their products do not overflow."""


class Synonym(NamedTuple):
    """Two states of a variable that may be codes for one thing."""

    variable: int
    first: int
    second: int
    likeness: float
    """How much of a match one is for the other, below 1."""
    is_established: bool
    """Whether the cases show it well enough to propose a merge."""


class _Pair(NamedTuple):
    """Two states that behave alike."""

    variable: int
    first: int
    second: int
    probability: float
    """That they are each other's partner."""
    evidence: float
    """The log Bayes factor from the other variables, which is near 0 if neither tells anything."""
    cases: float
    """Those of the rarer one."""
    is_distinct: bool
    """Whether a test finds that their cases differ, so that they are merely similar."""

    def as_synonym(self, sameness: float) -> Synonym:
        """Conclude, given the probability that partners are the same and not merely similar."""
        # Doubts count less: a missed synonym loses a case, while a false one only blurs a match.
        partners = 1 - (1 - self.probability) ** 2
        likeness = round(partners * (_SAME * sameness + _SIMILAR * (1 - sameness)), 3)
        is_sure = self.probability * sameness >= _SURE and not self.is_distinct
        is_shown = self.evidence >= _DECISIVE and self.cases >= _TESTABLE
        return Synonym(self.variable, self.first, self.second, likeness, is_sure and is_shown)


class _Evidence(NamedTuple):
    """What the other variables say of one variable's states."""

    same: Floats
    """For each two states, the log Bayes factor that their cases share one distribution."""
    telling: Floats
    """For each state, the probability that its cases differ from the rest at all."""


def find_synonyms(
    table: CodedTable, variables: Sequence[int], decision: int | None = None
) -> list[Synonym]:
    """Return the possible synonyms among the states of `variables`, judged on the whole table.

    A difference in `decision`, such as the diagnosis, is never excused.
    """
    order = sorted(range(len(table.variables)), key=lambda v: (v != decision, -_variety(table, v)))
    varied = [v for v in variables if np.count_nonzero(_cases(table, v)) > 1]
    places = sorted(map(order.index, varied))
    found = _search(table.select(order), places, None if decision is None else 0)
    return sorted(
        synonym._replace(variable=order[synonym.variable])
        for synonym in found
        if synonym.likeness >= _NEGLIGIBLE
    )


def _variety(table: CodedTable, variable: int) -> float:
    """Count the ordered pairs of rows that a variable tells apart."""
    cases = count(table, [variable])
    return float(cases.sum() ** 2 - cases @ cases)


def _search(table: CodedTable, variables: Sequence[int], decision: int | None) -> list[Synonym]:
    """Return the synonyms in a table whose most useful variables come first."""
    across: list[Synonym] = []
    if books := find_code_books(table, variables):
        across = _across_code_books(table, books, decision)
    # To the plain method all codes of one site look alike, since they all foretell that site.
    recoded = books.owners if books and across else {}
    return across + _within_code_book(table, [v for v in variables if v not in recoded], decision)


def _within_code_book(
    table: CodedTable, variables: Sequence[int], decision: int | None
) -> list[Synonym]:
    """Return the synonyms where any case may use either code."""
    evidence = {v: _evidence(table, v, decision) for v in variables}
    priors = {}
    for variable in variables:
        cases = _cases(table, variable)
        candidates = np.outer(cases, cases).astype(bool) & ~np.eye(len(cases), dtype=bool)
        odds = candidates * _split_odds(cases, 0.5, _FIRMNESS)
        # Even counts choose among a value's rivals. They do not show that it has a synonym.
        priors[variable] = _shared_among(odds, odds.sum(axis=1))
    pairs = [
        pair
        for v, probability in _pair_up(evidence, priors, _PRIOR_SHARE).items()
        for pair in _tested(table, v, probability, evidence[v], decision, tolerance=0)
    ]
    return [pair.as_synonym(same) for pair, same in zip(pairs, _sameness(pairs), strict=True)]


def _sameness(pairs: Sequence[_Pair]) -> list[float]:
    """Return the probability that each pair is the same thing, and not merely similar.

    A pair with few cases passes every test, so it is judged by how the well-tested pairs fared.
    """
    power = 1 - np.exp(-np.array([pair.cases for pair in pairs]) / _POWER_CASES)
    passed = np.array([not pair.is_distinct for pair in pairs], np.bool_)
    votes = power**2 * [pair.probability for pair in pairs]
    prior = (votes @ passed + 0.5) / (votes.sum() + 1)
    return (passed * prior / (prior + (1 - prior) * (1 - power))).tolist()


def _across_code_books(table: CodedTable, books: CodeBooks, decision: int | None) -> list[Synonym]:
    """Return the synonyms between each two code books; none if they are of different things."""
    found: list[Synonym] = []
    for first, second in itertools.combinations(range(books.size), 2):
        found += _align(table, books, first, second, decision)
    return found


def _align(
    table: CodedTable, books: CodeBooks, first: int, second: int, decision: int | None
) -> list[Synonym]:
    """Pair two code books' values, at first by their counts and the variables that both share."""
    rows = np.flatnonzero(np.isin(books.of_row, [first, second]))
    table, share = table.take(rows), float(np.mean(books.of_row[rows] == first))
    priors = {}
    for variable, owners in books.owners.items():
        cases = _cases(table, variable)
        candidates = np.outer(cases * (owners == first), cases * (owners == second)) > 0
        odds = candidates * _split_odds(cases, share, _SITE_FIRMNESS)
        priors[variable] = _shared_among(odds + odds.T, (candidates | candidates.T).sum(axis=1))
    pairs = {variable: np.zeros_like(prior) for variable, prior in priors.items()}
    for _ in range(_ROUNDS):
        evidence = {v: _evidence(seen, v, decision) for v, seen in _translated(table, books, pairs)}
        pairs = _pair_up(evidence, priors, _SITE_PRIOR_SHARE)
    found = [
        pair
        for v, seen in _translated(table, books, pairs)
        for pair in _tested(seen, v, pairs[v], evidence[v], decision, _SITE_DIFFERENCES)
    ]
    if not _is_translation(table, list(books.owners), found):
        return []
    return [pair.as_synonym(sameness=1) for pair in found]


def _translated(
    table: CodedTable, books: CodeBooks, pairs: Mapping[int, Floats]
) -> Iterator[tuple[int, CodedTable]]:
    """Yield each recoded variable with a table in which all the others are in common codes.

    A code with no likely synonym is unknown there. Each table is valid until the next is yielded.
    """
    codes = table.codes.copy()
    for variable, owners in books.owners.items():
        states = np.arange(len(owners))
        common = np.minimum(states, pairs[variable].argmax(axis=1))
        common[pairs[variable].max(axis=1) < _LIKELY] = UNKNOWN
        translation = np.append(np.where(owners == SHARED, states, common), UNKNOWN)
        codes[variable] = translation[codes[variable]]
    for variable in books.owners:
        common_codes = codes[variable].copy()
        codes[variable] = table.codes[variable]
        yield variable, replace(table, codes=codes)
        codes[variable] = common_codes


def _is_translation(table: CodedTable, variables: Sequence[int], pairs: Sequence[_Pair]) -> bool:
    """Return whether synonyms cover a fair part of the cells. Pumps' and motors' codes have few."""
    cases = {variable: _cases(table, variable) for variable in variables}
    likely = (pair for pair in pairs if pair.probability >= _LIKELY and not pair.is_distinct)
    covered = sum(cases[pair.variable][[pair.first, pair.second]].sum() for pair in likely)
    return bool(covered > _LEAST_COVER * sum(some.sum() for some in cases.values()))


def _cases(table: CodedTable, variable: int) -> Floats:
    """Count each state's cases. "Not applicable" is no code, and has none."""
    cases = count(table, [variable])
    if (not_applicable := table.variables[variable].not_applicable) != UNKNOWN:
        cases[not_applicable] = 0
    return cases


def _contexts(table: CodedTable, variable: int) -> Iterator[tuple[int, Floats]]:
    """Yield each other variable, with the cases by this one's codes and that one's states."""
    is_code = _cases(table, variable)[:, None] > 0
    for other in range(min(len(table.variables), _MOST_CONTEXTS)):
        if other != variable:
            yield other, count(table, [variable, other]) * is_code


def _may_be_excused(table: CodedTable, other: int, decision: int | None) -> bool:
    """Return whether a variable could be a site or a date, which apply to every case."""
    return other != decision and table.variables[other].not_applicable == UNKNOWN


def _evidence(table: CodedTable, variable: int, decision: int | None) -> _Evidence:
    """Weigh "one distribution" against "two" for each pair of states.

    Under both, a distribution is as likely to be that of all cases as to be one of its own. So two
    values that tell nothing have a Bayes factor of 1, however many cases they have.
    """
    size = table.sizes[variable]
    own, pooling, worst = np.zeros(size), np.zeros((size, size)), np.zeros((size, size))
    for other, counts in _contexts(table, variable):
        against_all, against_apart = _log_bayes_factors(counts, _CONCENTRATION)
        own += _TEMPERING * against_all
        pooling += _TEMPERING * against_apart
        if _may_be_excused(table, other, decision):
            worst = np.minimum(worst, _TEMPERING * against_apart)
    pooling = np.logaddexp(pooling, pooling - worst - _EXCUSE)
    alone = np.logaddexp(0, own)
    together = np.logaddexp(0, own[:, None] + own + pooling)
    return _Evidence(together - alone[:, None] - alone, np.exp(own - alone))


@kernel
def _log_bayes_factors(counts: Floats, concentration: float) -> tuple[Floats, Floats]:
    """Compare Dirichlet-multinomial models of the rows of a contingency table.

    Return the log Bayes factors that a row has its own distribution and not the overall one, and
    that two rows have one distribution and not one each. Empty cells cancel, and are skipped.
    """
    size, totals = len(counts), counts.sum(axis=1)
    shares = counts.sum(axis=0) / max(totals.sum(), 1.0)
    own, pooling = np.zeros(size), np.zeros((size, size))
    for a in range(size):
        own[a] = -_log_rising(concentration, totals[a])
        for b in range(a):
            pooling[a, b] = -_log_rising(concentration + totals[a], totals[b]) - own[b]
    alone = np.zeros(size)
    for state in range(len(shares)):
        prior = concentration * shares[state]
        for a in range(size):
            cases = counts[a, state]
            if cases > 0:
                alone[a] = _log_rising(prior, cases)
                own[a] += alone[a] - cases * math.log(shares[state])
                for b in range(a):
                    if counts[b, state] > 0:
                        pooling[a, b] += _log_rising(prior + cases, counts[b, state]) - alone[b]
    return own, pooling + pooling.T


@kernel
def _log_rising(start: float, steps: float) -> float:
    """Return the logarithm of a rising factorial."""
    return math.lgamma(start + steps) - math.lgamma(start)


def _split_odds(cases: Floats, share: float, firmness: float) -> Floats:
    """Return the Bayes factor that each two counts split about as `share`, and not anyhow."""
    from scipy.special import betaln

    def log_marginal(first: float, second: float) -> Floats:
        logs: Floats = betaln(first + cases[:, None], second + cases) - betaln(first, second)
        return logs

    expected = log_marginal(firmness * share, firmness * (1 - share))
    return np.exp(expected - log_marginal(0.5, 0.5))


def _shared_among(odds: Floats, rivals: Floats) -> Floats:
    """Divide each pair's odds by the geometric mean of its two values' numbers of rivals."""
    root = np.sqrt(np.maximum(rivals, 1))
    return odds / np.outer(root, root)


def _pair_up(
    evidence: Mapping[int, _Evidence], priors: Mapping[int, Floats], expected: float
) -> dict[int, Floats]:
    """Return the probability of each pair, with the share of values that have a synonym learned.

    This is empirical Bayes. The values that tell something show how common second codes are, in
    the table and in each variable, and that decides for the values that tell nothing.
    """
    odds = {v: priors[v] * np.exp(np.minimum(e.same, _LARGEST_LOG)) for v, e in evidence.items()}
    votes = {v: e.telling**2 * priors[v].any(axis=1) for v, e in evidence.items()}
    shares, pairs = dict.fromkeys(odds, 0.5), dict[int, Floats]()
    for _ in range(_STEPS):
        # With no evidence, this factor gives a synonym to just that share of the values.
        pairs = {v: _matching(odds[v] * share / (1 - share) ** 2) for v, share in shares.items()}
        paired = {v: float(votes[v] @ pairs[v].sum(axis=1).clip(0, 1)) for v in pairs}
        overall = _smoothed(sum(paired.values()), sum(map(np.sum, votes.values())), expected)
        shares = {v: _smoothed(paired[v], votes[v].sum(), overall) for v in pairs}
    return pairs


def _smoothed(paired: float, values: float, expected: float) -> float:
    return (paired + _PRIOR_VALUES * expected) / (values + _PRIOR_VALUES)


def _matching(odds: Floats) -> Floats:
    """Scale the odds so that each value has one partner or none (symmetric Sinkhorn scaling)."""
    single = np.ones(len(odds))
    for _ in range(_STEPS):
        single = np.sqrt(single / (1 + odds @ single))
    return np.minimum(odds * np.outer(single, single), 1)


def _tested(
    table: CodedTable,
    variable: int,
    probability: Floats,
    evidence: _Evidence,
    decision: int | None,
    tolerance: float,
) -> list[_Pair]:
    """List one variable's pairs. Those that differ on over `tolerance` of the rest are distinct."""
    pairs = np.argwhere(np.triu(probability) >= _NEGLIGIBLE)
    if not len(pairs):
        return []
    distinct = _are_distinct(table, variable, pairs, decision, tolerance)
    fewer = _cases(table, variable)[pairs].min(axis=1)
    return [
        _Pair(variable, a, b, probability.item(a, b), evidence.same.item(a, b), cases, differs)
        for (a, b), cases, differs in zip(
            pairs.tolist(), fewer.tolist(), distinct.tolist(), strict=True
        )
    ]


def _are_distinct(
    table: CodedTable, variable: int, pairs: Ints, decision: int | None, tolerance: float
) -> Mask:
    """Test each pair's cases for differences. One variable that parts them wholly is excused."""
    differences, excused = np.zeros(len(pairs)), np.zeros(len(pairs), np.bool_)
    others = max(min(len(table.variables), _MOST_CONTEXTS) - 1, 1)
    for other, counts in _contexts(table, variable):
        p_values, distances = _homogeneity(counts[pairs[:, 0]], counts[pairs[:, 1]])
        differs = (p_values < _SIGNIFICANCE / others) & (distances > _LEAST_DIFFERENCE)
        differences += differs
        if _may_be_excused(table, other, decision):
            excused |= differs & (distances > _SEPARATION)
    return differences - excused > tolerance * others


def _homogeneity(first: Floats, second: Floats) -> tuple[Floats, Floats]:
    """Return Pearson's p-value and the total variation distance between each two rows of counts.

    The states in which the smaller row expects under two cases are pooled.
    """
    from scipy.special import chdtrc

    counts = np.stack([first, second])
    totals = counts.sum(axis=2, keepdims=True)
    weights = totals / np.maximum(totals.sum(axis=0), 1)
    rare = counts.sum(axis=0) * weights.min(axis=0) < 2
    counts = np.concatenate([counts * ~rare, (counts * rare).sum(axis=2, keepdims=True)], axis=2)
    expected = counts.sum(axis=0) * weights
    statistic = ((counts - expected) ** 2 / np.maximum(expected, 1)).sum(axis=(0, 2))
    freedom = np.maximum(np.count_nonzero(counts.sum(axis=0), axis=1) - 1, 1)
    shares = counts / np.maximum(totals, 1)
    return chdtrc(freedom, statistic), np.abs(shares[0] - shares[1]).sum(axis=1) / 2
