"""Columns of words: symbols, sets and sequences of them, and free text."""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from creek.core.arrays import Mask
from creek.warehouse import cells
from creek.warehouse.column import FIRST_CODE, Column, Kind
from creek.warehouse.kinds.hints import names_a_narrative
from creek.warehouse.kinds.spellings import usual_spellings
from creek.warehouse.kinds.traits import KINDS
from creek.warehouse.raw import RawColumn, Site, mask

_MAX_MEMBER_WORDS = 15
"""Parts that are longer than this on average are clauses, and no members of a set."""
_SAMPLE = 5_000
"""So many distinct values show whether a column holds sets."""

_CELLS_PER_PART = 50
"""With fewer parts than one in so many cells, a separator is incidental."""
_RECURRING_SHARE = 0.7
"""In a column of sets, more than this share of the parts come back in other cells."""
_RECURRING_SHARE_IF_TERSE = 0.2
"""A short list shows few members twice, but two words between semicolons are no sentence."""

# Labels repeat and are short; sentences are long, or else all different.
_LABEL_DISTINCT_SHARE = 0.2
_MOST_LABELS = 1_000
_FEWEST_PROSE_WORDS = 4
_SENTENCE_WORDS = 5
_PARAGRAPH_WORDS = 15
_MANY_TEXTS = 500
_PROSE_DISTINCT_SHARE = 0.7

# A work order's one line is terse and often repeated, so its header has to vouch for it.
_FEWEST_SHORTHAND_WORDS = 2.5
_SHORTHAND_DISTINCT_SHARE = 0.4
_FEWEST_SHORTHAND_TEXTS = 20


def worded_column(
    raw: RawColumn, kind: Kind | None, site: Site, known: Collection[str] = ()
) -> Column:
    """Return the column as an unordered `kind`; by default, the one that its cells suggest."""
    if kind is not None and KINDS[kind].is_free_text:
        return text_column(raw)
    if kind is not None and KINDS[kind].is_many_valued:
        return _groups(raw, kind, _stated_separator(raw, kind, known), site, known)
    if kind is None and ((separator := _separator(raw)) or raw.lists):
        return _groups(raw, "set", separator, site, known)
    texts = raw.chosen(raw.filled)
    if kind is None and (_is_prose(raw) or _is_shorthand(raw, site.name)):
        return _sorted(raw, "text", texts, raw.filled)
    if not _surely_distinct(texts):
        tidy = [cells.symbol(text) for text in texts.to_pylist()]
        usual = usual_spellings(raw, [(text,) for text in tidy], site, known)
        texts = pa.array([usual[text] for text in tidy], pa.string())
    return _sorted(raw, kind or "symbol", texts, raw.filled)


def text_column(raw: RawColumn) -> Column:
    """Return the cells just as they are written."""
    return _sorted(raw, "text", raw.chosen(held := ~raw.blank & (raw.counts > 0)), held)


def _sorted(raw: RawColumn, kind: Kind, texts: pa.Array, held: Mask) -> Column:
    """Return the column whose `held` cells are these `texts`."""
    positions = pc.rank(texts, tiebreaker="dense").to_numpy().astype(np.int64) - 1
    first = np.zeros(positions.max(initial=-1) + 1, np.int64)
    first[positions] = np.arange(len(positions))
    return raw.column(kind, texts.take(first).to_numpy(zero_copy_only=False), positions, held)


def _surely_distinct(texts: pa.Array) -> bool:
    """Return whether many texts are tidy and differ in letters or digits, and need no folding."""
    if len(texts) < _SAMPLE or pc.any(pc.match_substring_regex(texts, "[^ -~]|  ")).as_py():
        return False
    keys = pc.ascii_lower(texts)
    for joiner in " _-.":
        keys = pc.replace_substring(keys, joiner, "")
    return len(keys.unique()) == len(texts)


def _is_prose(raw: RawColumn) -> bool:
    """Return whether a column is free text. Long labels repeat, and sentences hardly do."""
    counts = raw.counts[raw.filled]
    if len(counts) <= _LABEL_DISTINCT_SHARE * counts.sum() and len(counts) < _MOST_LABELS:
        return False
    texts = raw.chosen(raw.filled)
    words = 1 + pc.count_substring(texts, " ").to_numpy().mean() if len(counts) else 0
    if words < _FEWEST_PROSE_WORDS:
        return False
    share = len(pc.utf8_lower(texts).unique()) / counts.sum()
    are_sentences = words >= _SENTENCE_WORDS and share > _PROSE_DISTINCT_SHARE
    return bool(words >= _PARAGRAPH_WORDS or len(counts) >= _MANY_TEXTS or are_sentences)


def _is_shorthand(raw: RawColumn, header: str) -> bool:
    """Return whether a column that is headed as a narrative holds varied phrases, not labels."""
    counts = raw.counts[raw.filled]
    varied = max(_FEWEST_SHORTHAND_TEXTS, _SHORTHAND_DISTINCT_SHARE * counts.sum())
    if len(counts) < varied or not names_a_narrative(header):
        return False
    words = 1 + pc.count_substring(raw.chosen(raw.filled), " ").to_numpy().mean()
    return bool(words >= _FEWEST_SHORTHAND_WORDS)


def _separator(raw: RawColumn) -> str | None:
    """Return the mark between the members of a column of sets; `None` for any other column."""
    texts = raw.chosen(raw.filled)
    if len(texts) > _SAMPLE:
        if not pc.any(pc.match_substring_regex(texts, "[;|,\n]")).as_py():
            return None
        texts = texts.take(pc.sort_indices(texts)[:: 1 + len(texts) // _SAMPLE])
    sample = texts.to_pylist()
    for mark in KINDS["set"].separators:
        marked = "\0".join(text for text in sample if mark in text)
        words_a_part = marked.count(" ") / (1 + marked.count(mark) + marked.count("\0"))
        if marked and words_a_part <= _MAX_MEMBER_WORDS:
            groups = {tuple(cells.split_members(text.casefold(), mark)) for text in sample}
            if _recombine([group for group in groups if group], strictly=mark in ",\n"):
                return mark
    return None


def _recombine(groups: Sequence[tuple[str, ...]], strictly: bool) -> bool:
    """Return whether the parts of these cells are values in their own right.

    They are if they come back in other cells. Commas also join a town to its province, so there
    the parts must `strictly` stand alone, or stand both first and later.
    """
    parts = [part for group in groups if len(group) > 1 for part in group]
    if _CELLS_PER_PART * len(parts) < len(groups):
        return False
    if strictly:
        alone = {group[0] for group in groups if len(group) == 1}
        free = alone | ({group[0] for group in groups} & {p for g in groups for p in g[1:]})
    else:
        uses = Counter(part for group in groups for part in set(group))
        free = {part for part, count in uses.items() if count > 1}
    terse = not strictly and all(part.count(" ") <= 1 for part in parts)
    least = _RECURRING_SHARE_IF_TERSE if terse else _RECURRING_SHARE
    return sum(part in free for part in parts) > least * len(parts)


def _stated_separator(raw: RawColumn, kind: Kind, members: Collection[str]) -> str | None:
    """Return the separator in a column that is said to hold lists. A known member is whole."""
    marks = KINDS[kind].separators
    known = pc.utf8_lower(pa.array(members, pa.string()))
    written = raw.filled & ~mask(pc.is_in(pc.utf8_lower(raw.texts), known))
    written[list(raw.lists)] = False
    return next((mark for mark in marks if (written & raw.matching(f"[{mark}]")).any()), None)


def _groups(
    raw: RawColumn, kind: Kind, separator: str | None, site: Site, known: Collection[str]
) -> Column:
    """Return a many-valued column, with one spelling for each member."""
    indices = np.flatnonzero(raw.filled).tolist()
    groups = [
        raw.lists.get(index) or cells.split_members(text, separator)
        for index, text in zip(indices, raw.chosen(raw.filled).to_pylist(), strict=True)
    ]
    usual = usual_spellings(raw, groups, site, known)
    spelt = ([usual[member] for member in group] for group in groups)
    distinct = Column.of(kind, (KINDS[kind].pack(group) or None for group in spelt))
    positions = distinct.codes.astype(np.int64) - FIRST_CODE
    return raw.column(kind, distinct.values, positions, raw.filled)
