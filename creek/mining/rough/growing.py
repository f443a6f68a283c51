"""Candidate rules from objects' own reducts, over tests that may be ranges or exclusions.

For one object, tests that it passes are added until no rival does. Dropping them again, one by
one, leads from that definite rule through ever wider default rules.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, lru_cache, reduce
from operator import and_

import numpy as np

from creek.core import progress
from creek.core.arrays import Floats, Ints
from creek.mining.guha.conjunctions import Targets, count, singles
from creek.mining.literals import Literal, Strings
from creek.mining.rules import Rule
from creek.mining.tables import MiningTable
from creek.warehouse import bits
from creek.warehouse.coded import FEW_VALUES
from creek.warehouse.column import ORDERED

Test = tuple[int, tuple[int, ...]]
Tests = frozenset[int]

_OBJECTS = 400
"""The most objects that rules are grown from."""
_LONGEST = 10
"""The most tests in a rule."""
_COMMONEST = 200
"""Only this many of a symbol's commonest values become tests."""
_REMEMBERED = 256
"""The gains that are cached, since objects of one class start with the same tests."""
_ENOUGH = 4
"""An object is passed over once so many of the rules found hold it."""


def grown_rules(table: MiningTable, order: Ints, plain: bool) -> list[Rule]:
    """Grow rules from the first objects in `order` that need one.

    A `plain` literal has one state.
    """
    strings, rows = Strings(table.codes), len(table)
    tests = list(_tests(table, plain))
    passing = [strings[test] for test in tests]
    matrix, each = bits.words(passing, rows), singles(np.arange(len(tests)))
    (every,) = bits.words([strings.every], rows)
    classes = [strings[table.coding.conditions, (state,)] for state in range(len(table.classes))]

    def matched(chosen: Tests) -> int:
        return reduce(and_, [passing[test] for test in chosen], strings.every)

    @lru_cache(_REMEMBERED)
    def gains(chosen: Tests, state: int) -> Floats:
        """Return `_gains` of each test, among the rows that pass the chosen ones."""
        inside = matched(chosen)
        sides = Targets.of([inside & classes[state], inside & ~classes[state]], rows)
        after = count(matrix, each, every, sides).T
        return _gains(bits.ones(sides.words), after)

    @cache
    def strength(chosen: Tests, state: int) -> float:
        inside = matched(chosen)
        return ((inside & classes[state]).bit_count() + 1) / (inside.bit_count() + 2)

    found: dict[tuple[Tests, int], None] = {}
    held, budget = np.zeros(rows, np.int64), _OBJECTS
    for row in progress.track("growing rules", order.tolist()):
        if not (budget and tests):
            break
        if held[row] >= _ENOUGH:
            continue
        state, chosen, path = table.decisions.item(row), Tests(), []
        passed = np.where(matrix[:, row // 64] >> np.uint64(row % 64) & np.uint64(1), 0, -np.inf)
        while len(chosen) < _LONGEST:
            if (offers := gains(chosen, state)[budget % 2] + passed).max() == -np.inf:
                break
            path.append(chosen := chosen | {int(offers.argmax())})
        while len(chosen) > 1:
            shorter = [chosen - {test} for test in sorted(chosen, reverse=True)]
            path.append(chosen := max(shorter, key=lambda less: strength(less, state)))
        found |= dict.fromkeys((one, state) for one in path)
        best = max(path, key=lambda one: strength(one, state), default=Tests())
        held += bits.mask(matched(best) & classes[state], rows)
        budget -= 1
    literal = cache(lambda test: Literal.of(table.coding, *test))
    antecedents = dict.fromkeys((_joined([tests[t] for t in one]), state) for one, state in found)
    return [
        Rule.counted(tuple(map(literal, joined)), literal((table.coding.conditions, (s,))), strings)
        for joined, s in antecedents
    ]


def _gains(before: Ints, after: Ints) -> Floats:
    """Return two measures of each test, from its counts of own rows and rivals.

    Objects use the two in turn.

    FOIL's gain wants purer rows. Information also takes a test that makes them less pure, which
    leads to exceptions. A test that shuts no rival out has neither.
    """
    shares = (after + 0.5) / (after.sum(axis=0) + 1)
    terms = after * np.log(shares / ((before + 0.5) / (before.sum() + 1))[:, None])
    return np.where(after[1] < before[1], [terms[0], terms.sum(axis=0)], -np.inf)


def _tests(table: MiningTable, plain: bool) -> Iterator[Test]:
    """Yield every test, the simplest first so that it wins ties: values, cuts, exclusions."""
    cuts, exclusions = [], []
    for position, variable in enumerate(table.variables[:-1]):
        states = range(len(variable.states))
        counts = table.frequencies(position)
        fewest = 1 if len(states) <= FEW_VALUES else 2
        commonest = np.argsort(-counts, kind="stable")[:_COMMONEST].tolist()
        common = [state for state in commonest if counts[state] >= fewest]
        if variable.cuts is not None and not plain:
            common = [state for state in common if state == variable.not_applicable]
        yield from ((position, (state,)) for state in sorted(common))
        if plain or len(states) < 2:
            continue
        if table.coding.kind(position) in ORDERED:
            numbers = tuple(state for state in states if state != variable.not_applicable)
            for cut in range(1, len(numbers)):
                cuts += [(position, numbers[:cut]), (position, numbers[cut:])]
        if variable.cuts is None and len(states) > 2:
            for state in common[:FEW_VALUES]:
                exclusions.append((position, tuple(other for other in states if other != state)))
    yield from cuts + exclusions


def _joined(tests: list[Test]) -> tuple[Test, ...]:
    """Join the tests on each variable into one."""
    states: dict[int, set[int]] = {}
    for position, codes in tests:
        states[position] = states.get(position, set(codes)).intersection(codes)
    return tuple((position, tuple(sorted(codes))) for position, codes in sorted(states.items()))
