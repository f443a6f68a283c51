"""The next occurrence of a trouble, against a search of every pair of rows."""

import numpy as np
import pytest

from creek.warehouse.recurrence import NONE, next_occurrences


@pytest.mark.parametrize("size", [0, 1, 2, 40])
@pytest.mark.parametrize("seed", range(4))
def test_it_is_the_soonest_later_row_of_the_asset_that_shares_a_trouble(seed, size):
    rng = np.random.default_rng(seed)
    assets, times = rng.integers(NONE, 3, size), rng.choice([*range(12), np.nan], size)
    has = rng.random((size, 3)) < 0.4

    def following(row):
        later = (assets == assets[row]) & (times > times[row]) & (has & has[row]).any(axis=1)
        later &= assets != NONE
        return min(np.flatnonzero(later), key=times.__getitem__, default=NONE)

    found = next_occurrences(assets, times, *np.nonzero(has))
    assert found.tolist() == [following(row) for row in range(size)]
