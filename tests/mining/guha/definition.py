"""4ft-Miner by its definition: every rule, row by row, in fractions."""

import itertools
from fractions import Fraction
from functools import cache
from math import comb, erfc, sqrt

import numpy as np
import pandas as pd

PARAMETERS = {
    "implication": {"confidence": 0.6},
    "double-implication": {"confidence": 0.3},
    "equivalence": {"confidence": 0.65},
    "above-average": {"margin": 0.25},
    "below-average": {"margin": 0.05},
    "critical-implication": {"confidence": 0.3, "alpha": 0.05},
    "fisher": {"alpha": 0.1},
    "chi-square": {"alpha": 0.1},
}


def simulated(rows=70, blanks=0.0, seed=0):
    random = np.random.default_rng(seed)
    hidden = random.integers(0, 12, rows)

    def column(values):
        noisy = np.where(random.random(rows) < 0.4, random.integers(0, 12, rows), hidden)
        cells = pd.Series(np.array(values)[noisy * len(values) // 12])
        return cells.mask(random.random(rows) < blanks)

    values = {"site": [*"nsew"], "age": [1, 2, 3, 4], "seal": [*"ab"], "fault": [*"xyz"]}
    return pd.DataFrame({name: column(own) for name, own in values.items()})


@cache
def merit(quantifier, a, b, c, d):
    """More is better. A test's is minus its p-value."""
    n = a + b + c + d
    lift = Fraction(a * n, (a + b) * (a + c))
    match quantifier:
        case "implication":
            return Fraction(a, a + b)
        case "double-implication":
            return Fraction(a, a + b + c)
        case "equivalence":
            return Fraction(a + d, n)
        case "above-average":
            return lift
        case "below-average":
            return -lift
        case "critical-implication":
            ways = sum(comb(a + b, i) * 3**i * 7 ** (a + b - i) for i in range(a, a + b + 1))
            return -Fraction(ways, 10 ** (a + b))
        case _ if a * d <= b * c:
            return -1
        case "fisher":
            ways = sum(comb(a + c, i) * comb(b + d, a + b - i) for i in range(a, a + b + 1))
            return -Fraction(ways, comb(n, a + b))
    statistic = n * (a * d - b * c) ** 2 / ((a + b) * (a + c) * (b + d) * (c + d))
    return -erfc(sqrt(statistic / 2))


def threshold(quantifier):
    given = {key: Fraction(str(value)) for key, value in PARAMETERS[quantifier].items()}
    if "margin" in given:
        return given["margin"] + (1 if quantifier == "above-average" else -1)
    return -given["alpha"] if "alpha" in given else given["confidence"]


def truth(side, row):
    """Kleene's conjunction: None is unknown."""
    values = [None if row[name] is None else row[name] in held for name, held in side]
    return False if False in values else None if None in values else True


def completions(pairs):
    """Every four-fold table that some choice for the unknown truths gives."""
    cells = [(True, True), (True, False), (False, True), (False, False)]
    tables = {tuple(pairs.count(cell) for cell in cells)}
    for x, y in (pair for pair in pairs if None in pair):
        fits = [i for i, cell in enumerate(cells) if x in (None, cell[0]) and y in (None, cell[1])]
        tables = {(*t[:i], t[i] + 1, *t[i + 1 :]) for t in tables for i in fits}
    return tables


def sides(literals, names, longest):
    for length in range(1, longest + 1):
        for chosen in itertools.combinations(names, length):
            yield from itertools.product(
                *([(n, frozenset(s)) for s in literals[n]] for n in chosen)
            )


def rules(frame, antecedents, succedents, conditions, quantifier, mode, base):
    """{(antecedent, succedent, condition): (measure, the tables that have it)}."""
    spelt = frame.map(lambda cell: str(cell).removesuffix(".0")).to_numpy(object)
    rows = [dict(zip(frame, row, strict=True)) for row in np.where(frame.isna(), None, spelt)]
    found = {}
    for rule in itertools.product(antecedents, succedents, conditions):
        names = [name for side in rule for name, _ in side]
        if len(set(names)) < len(names):
            continue
        counted = [row for row in rows if truth(rule[2], row)]
        if mode == "delete":
            counted = [row for row in counted if all(row[name] is not None for name in names)]
        pairs = [(truth(rule[0], row), truth(rule[1], row)) for row in counted]
        if pairs.count((True, True)) >= base:
            merits = {table: merit(quantifier, *table) for table in completions(pairs)}
            chosen = (max if mode == "optimistic" else min)(merits.values())
            if chosen >= threshold(quantifier):
                tables = [table for table, own in merits.items() if own == chosen]
                found[tuple(map(frozenset, rule))] = abs(float(chosen)), tables
    return found
