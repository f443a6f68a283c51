"""Columns of words: symbols, sets and sequences of them, and free text."""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from creek.core.arrays import Mask
from creek.warehouse import cells
from creek.warehouse.column import FIRST_CODE, Column, Kind
from creek.warehouse.kinds.spellings import usual_spellings
from creek.warehouse.kinds.traits import KINDS
from creek.warehouse.raw import RawColumn, Site, mask

_MAX_MEMBER_WORDS = 15
_SAMPLE = 5_000
"""So many distinct values show whether a column holds sets."""


def worded_column(
    raw: RawColumn, kind: Kind | None, site: Site, known: Collection[str] = ()
) -> Column:
    """The column as a `kind` that is not ordered; by default, the one that its cells suggest."""
    if kind is not None and KINDS[kind].is_free_text:
        return text_column(raw)
    if kind is not None and KINDS[kind].is_many_valued:
        return _groups(raw, kind, _stated_separator(raw, kind, known), site, known)
    if kind is None and ((separator := _separator(raw)) or raw.lists):
        return _groups(raw, "set", separator, site, known)
    texts = raw.chosen(raw.filled)
    if kind is None and _is_prose(raw):
        return _sorted(raw, "text", texts, raw.filled)
    if not _surely_distinct(texts):
        tidy = [cells.symbol(text) for text in texts.to_pylist()]
        usual = usual_spellings(raw, [(text,) for text in tidy], site, known)
        texts = pa.array([usual[text] for text in tidy], pa.string())
    return _sorted(raw, "symbol", texts, raw.filled)


def text_column(raw: RawColumn) -> Column:
    """The cells just as they are written."""
    return _sorted(raw, "text", raw.chosen(held := ~raw.blank & (raw.counts > 0)), held)


def _sorted(raw: RawColumn, kind: Kind, texts: pa.Array, held: Mask) -> Column:
    """The column whose `held` cells are these `texts`."""
    positions = pc.rank(texts, tiebreaker="dense").to_numpy().astype(np.int64) - 1
    first = np.zeros(positions.max(initial=-1) + 1, np.int64)
    first[positions] = np.arange(len(positions))
    return raw.column(kind, texts.take(first).to_numpy(zero_copy_only=False), positions, held)


def _surely_distinct(texts: pa.Array) -> bool:
    """Whether many texts are tidy and differ in their letters or digits, which spares folding."""
    if len(texts) < _SAMPLE or pc.any(pc.match_substring_regex(texts, "[^ -~]|  ")).as_py():
        return False
    keys = pc.ascii_lower(texts)
    for joiner in " _-.":
        keys = pc.replace_substring(keys, joiner, "")
    return len(keys.unique()) == len(texts)


def _is_prose(raw: RawColumn) -> bool:
    """Long labels repeat, and sentences hardly do."""
    counts = raw.counts[raw.filled]
    if len(counts) <= 0.2 * counts.sum() and len(counts) < 1_000:
        return False
    texts = raw.chosen(raw.filled)
    words = 1 + pc.count_substring(texts, " ").to_numpy().mean() if len(counts) else 0
    if words < 4:
        return False
    share = len(pc.utf8_lower(texts).unique()) / counts.sum()
    return bool(words >= 15 or len(counts) >= 500 or (words >= 5 and share > 0.7))


def _separator(raw: RawColumn) -> str | None:
    """The mark between the members of a column of sets; `None` for any other column."""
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
    """Whether the parts of these cells are values in their own right.

    They are if they come back in other cells. Commas also join a town to its province, so there
    the parts must `strictly` stand alone, or stand both first and later.
    """
    parts = [part for group in groups if len(group) > 1 for part in group]
    if 50 * len(parts) < len(groups):
        return False
    if strictly:
        alone = {group[0] for group in groups if len(group) == 1}
        free = alone | ({group[0] for group in groups} & {p for g in groups for p in g[1:]})
    else:
        uses = Counter(part for group in groups for part in set(group))
        free = {part for part, count in uses.items() if count > 1}
    # A short list shows few members twice, but two words between semicolons are no sentence.
    terse = not strictly and all(part.count(" ") <= 1 for part in parts)
    return sum(part in free for part in parts) > (0.2 if terse else 0.7) * len(parts)


def _stated_separator(raw: RawColumn, kind: Kind, members: Collection[str]) -> str | None:
    """The user says that these cells are lists. A comma in a step or a known member is a comma."""
    marks = KINDS[kind].separators
    known = pc.utf8_lower(pa.array(members, pa.string()))
    written = raw.filled & ~mask(pc.is_in(pc.utf8_lower(raw.texts), known))
    written[list(raw.lists)] = False
    return next((mark for mark in marks if (written & raw.matching(f"[{mark}]")).any()), None)


def _groups(
    raw: RawColumn, kind: Kind, separator: str | None, site: Site, known: Collection[str]
) -> Column:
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
