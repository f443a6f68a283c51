"""Which spellings in a column are one value. "Leak" and "leak" are; "Co" and "CO" may not be."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

import numpy as np

from creek.core import names
from creek.core.arrays import Mask
from creek.core.wording import some
from creek.warehouse import cells
from creek.warehouse.raw import RawColumn, Site, brief

_FEWEST_ROWS = 3
"""A spelling in fewer rows than this is taken for a slip."""
_LEAST_DISTANCE = 0.5
"""The total variation between two spellings' diagnoses. Two clerks' shares differ by less."""
_SIGNIFICANCE = 0.01


def usual_spellings(
    raw: RawColumn, members: Sequence[Sequence[str]], site: Site, known: Collection[str]
) -> dict[str, str]:
    """Return, for each spelling, the one that most rows use for the same value.

    `members` has the symbols in each filled text of `raw`. Those that are `known` stay as they are.
    """
    counts: Counter[str] = Counter()
    for symbols, rows in zip(members, raw.counts[raw.filled].tolist(), strict=True):
        for symbol in symbols:
            counts[symbol] += rows
    first: dict[str, str] = {}
    by_use = sorted(counts, key=lambda text: (-counts[text], text))
    usual = {text: first.setdefault(names.fold(text), text) for text in by_use}
    stopped = (text for text in usual if text.endswith("."))
    usual |= {text: first.get(names.fold(text[:-1]), usual[text]) for text in stopped}
    if len(set(usual.values())) == len(usual):
        return usual

    apart = [*cells.case_twins([*counts, *known]), *_told_apart(raw, members, counts, site)]
    for twins in apart:
        usual |= {text: text for text in twins}
        site.note(
            f"{site.name} is read with {names.quoted(map(brief, twins))} as different values. "
            "If they are one, write them alike"
        )
    usual |= {text: text for text in known if text in usual}
    if merged := [f'"{brief(text)}" as "{brief(to)}"' for text, to in usual.items() if text != to]:
        site.note(
            f"{site.name} is read with {some(merged)}. If they are different values, rename them"
        )
    return usual


def _told_apart(
    raw: RawColumn, members: Sequence[Sequence[str]], counts: Mapping[str, int], site: Site
) -> Iterator[list[str]]:
    """Yield the spellings of one name that are each common, and go with other diagnoses."""
    if site.decision is None:
        return
    common = defaultdict(list)
    for text, rows in counts.items():
        if rows >= _FEWEST_ROWS:
            common[names.fold(text)].append(text)
    filled = np.flatnonzero(raw.filled)
    for spellings in common.values():
        twins = set[str]()
        for pair in itertools.combinations(spellings, 2):
            if not cells.case_may_matter(*pair):
                continue
            holding = (filled[[text in symbols for symbols in members]] for text in pair)
            one, other = (_diagnoses(site.decision, np.isin(raw.codes, h)) for h in holding)
            if _differ(one, other):
                twins.update(pair)
        if twins:
            yield sorted(twins)


def _diagnoses(decision: RawColumn, rows: Mask) -> Counter[str]:
    """Count the diagnoses of these rows. Whoever wrote "OIL" may have written "WEAR" too."""
    counts: Counter[str] = Counter()
    held = np.bincount(decision.codes[rows], minlength=len(decision.texts))
    for index in np.flatnonzero(decision.filled & (held > 0)).tolist():
        counts[names.fold(decision.texts[index].as_py())] += int(held[index])
    return counts


def _differ(one: Counter[str], other: Counter[str]) -> bool:
    """Return whether two samples of diagnoses differ widely, and by Pearson's chi-squared test."""
    from scipy.stats import chi2_contingency

    if min(one.total(), other.total()) < _FEWEST_ROWS:
        return False
    table = np.array([[sample[label] for label in one | other] for sample in (one, other)])
    shares = table / table.sum(axis=1, keepdims=True)
    if np.abs(shares[0] - shares[1]).sum() / 2 < _LEAST_DISTANCE:
        return False
    return bool(chi2_contingency(table, correction=False).pvalue < _SIGNIFICANCE)
