"""Rules from reducts: each object's values of a reduct's attributes are an antecedent."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

import numpy as np

from creek.core import progress
from creek.mining.literals import Literal, Strings
from creek.mining.rough.discernibility import Pairs, table_pairs
from creek.mining.rough.reduct_search import Attributes, without_each
from creek.mining.rough.reducts import ReductSearch
from creek.mining.rules import Rule
from creek.warehouse.coded import UNKNOWN

MAX_REDUCTS = 20
"""Only this many of a table's or an object's reducts make rules: the stablest and shortest."""

Pattern = tuple[tuple[int, int], ...]


def rules_from_reducts(search: ReductSearch, objects: bool, accuracy: float | None) -> list[Rule]:
    """Return a rule for each pattern and each decision that it has, if it reaches `accuracy`.

    Below an accuracy of 1, attributes are also dropped one by one, which gives default rules.
    """
    table, strings = search.table, Strings(search.table.codes)
    decision, classes = table.coding.conditions, table.classes.tolist()
    literal = cache(lambda position, code: Literal.of(table.coding, position, [code]))
    rules, rows = [], len(table)
    for pattern in sorted(_patterns(search, objects, accuracy is not None and accuracy < 1)):
        antecedent = tuple([literal(*cell) for cell in pattern])
        left = strings.matching(antecedent)
        matched = left.bit_count()
        while left:
            state = table.decisions.item(left.bit_length() - 1)
            right = left & strings[decision, (state,)]
            left, a = left ^ right, right.bit_count()
            if a / matched >= (accuracy or 0):
                counts = a, matched - a, classes[state] - a, rows - matched - classes[state] + a
                rules.append(Rule(antecedent, literal(decision, state), *counts))
    return rules


def _patterns(search: ReductSearch, objects: bool, dropping: bool) -> set[Pattern]:
    codes, whole = search.table.codes, table_pairs(search.table)
    patterns: set[Pattern] = set()
    for pairs, row, found in search.by_object(whole) if objects else [(whole, 0, search(whole))]:
        best = sorted(found, key=lambda key: (-(found[key] or 0), len(key), key))[:MAX_REDUCTS]
        shorter = [less for one in best for less in _dropped(pairs, one)] if dropping else []
        laid = list({*best, *shorter})
        for attributes in laid if objects else progress.track("laying reducts", laid):
            cells = codes[list(attributes), [row] if objects else slice(None)]
            for values in {*map(tuple, np.atleast_2d(cells.T).tolist())}:
                held = zip(attributes, values, strict=True)
                patterns.add(tuple([cell for cell in held if cell[1] != UNKNOWN]))
    return patterns - {()}


def _dropped(pairs: Pairs, attributes: Attributes) -> Iterator[Attributes]:
    """Yield ever shorter sets, each time without the attribute that is missed least."""
    while len(attributes) > 1:
        least = int(np.argmin([left.count for left in without_each(pairs, attributes)]))
        attributes = attributes[:least] + attributes[least + 1 :]
        yield attributes
