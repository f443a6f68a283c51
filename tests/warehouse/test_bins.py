import math
from collections import Counter

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.preprocessing import KBinsDiscretizer

from creek.warehouse import bins
from creek.warehouse.column import NOT_APPLICABLE, Column


def numbers(values):
    return Column.of("number", map(float, values))


def cuts_by_definition(rows):
    def entropy(part):
        counts = Counter(decision for _, decision in part).values()
        return -sum(n / len(part) * math.log2(n / len(part)) for n in counts)

    def spread(part):
        return len({decision for _, decision in part})

    def remaining(at):
        return (at * entropy(rows[:at]) + (n - at) * entropy(rows[at:])) / n

    n = len(rows)
    places = [at for at in range(1, n) if rows[at - 1][0] < rows[at][0]]
    if not places:
        return []
    at = min(places, key=lambda at: round(remaining(at), 9))
    low, high = rows[:at], rows[at:]
    delta = math.log2(3 ** spread(rows) - 2) - spread(rows) * entropy(rows)
    delta += spread(low) * entropy(low) + spread(high) * entropy(high)
    if entropy(rows) - remaining(at) <= (math.log2(n - 1) + delta) / n:
        return []
    return [*cuts_by_definition(low), (low[-1][0] + high[0][0]) / 2, *cuts_by_definition(high)]


def test_entropy_gives_the_known_cuts_of_iris():
    data, species = load_iris(return_X_y=True)
    found = [bins.entropy(numbers(values), species) for values in data.T]
    assert found == [(5.55, 6.15), (2.95, 3.35), (2.45, 4.75), (0.8, 1.75)]


@pytest.mark.parametrize("seed", range(20))
def test_entropy_follows_its_definition(seed):
    random = np.random.default_rng(seed)
    values = random.integers(0, 20, 80)
    decisions = (values + random.integers(0, 4, 80)) // 6 % 3
    expected = cuts_by_definition(sorted(zip(values, decisions, strict=True)))
    assert list(bins.entropy(numbers(values), decisions)) == expected


def test_entropy_passes_over_rows_with_no_number_or_no_decision():
    column = Column.of("number", [1.0, 2.0, 3.5, 4.0, 5.0, None, NOT_APPLICABLE])
    assert bins.entropy(column, np.array([0, 0, -1, 1, 1, 0, 1])) == (3.0,)
    assert bins.entropy(column, np.full(7, -1)) == ()


def test_equal_width_agrees_with_scikit_learn():
    data = load_iris().data
    fitted = KBinsDiscretizer(7, strategy="uniform").fit(data)
    for values, edges in zip(data.T, fitted.bin_edges_, strict=True):
        assert bins.equal_width(numbers(values), 7) == pytest.approx(edges[1:-1], abs=1e-4)
    assert bins.equal_width(numbers([3, 3]), 7) == ()
