"""Kaplan-Meier and the log-rank test, against lifelines."""

import numpy as np
import pandas as pd
import pytest
from lifelines import CoxPHFitter, KaplanMeierFitter
from lifelines.statistics import logrank_test

from creek.core.survival import kaplan_meier, log_rank

pytestmark = pytest.mark.filterwarnings("ignore:::lifelines")


def lifetimes(seed, size=60):
    """Simulate whole days, so that there are ties, with about a third censored."""
    rng = np.random.default_rng(seed)
    group = rng.random(size) < 0.4
    return np.ceil(rng.exponential(np.where(group, 8, 14))), rng.random(size) < 0.7, group


@pytest.mark.parametrize("seed", range(5))
def test_the_curve_and_its_median_equal_lifelines(seed):
    durations, ended, _ = lifetimes(seed)
    ours, theirs = kaplan_meier(durations, ended), KaplanMeierFitter().fit(durations, ended)
    times = [0, 1, 2.5, 7, 20, 500]
    assert [*map(ours.at, times)] == pytest.approx(theirs.survival_function_at_times(times).values)
    assert ours.median == theirs.median_survival_time_


def test_there_is_no_median_while_most_are_still_going():
    assert kaplan_meier(np.array([1.0, 5, 9]), np.array([True, False, False])).median is None


@pytest.mark.parametrize("seed", range(5))
def test_the_log_rank_test_equals_lifelines(seed):
    durations, ended, group = lifetimes(seed)
    theirs = logrank_test(durations[group], durations[~group], ended[group], ended[~group])
    assert log_rank(durations, ended, group).p_value == pytest.approx(theirs.p_value)


def test_strata_add_up():
    durations, ended, group = lifetimes(0)
    strata = np.arange(len(group)) % 3
    parts = [log_rank(*(a[strata == s] for a in (durations, ended, group))) for s in range(3)]
    whole = log_rank(durations, ended, group, strata)
    assert whole.excess == pytest.approx(sum(part.excess for part in parts))
    assert whole.variance == pytest.approx(sum(part.variance for part in parts))


def test_the_residuals_equal_those_of_a_cox_model_with_no_effect():
    durations, ended, group = lifetimes(1)
    durations += np.linspace(0, 0.5, len(group))  # lifelines breaks ties in another way.
    frame = pd.DataFrame({"days": durations, "ended": ended, "group": group})
    model = CoxPHFitter(penalizer=1e9).fit(frame, "days", "ended")
    theirs = model.compute_residuals(frame, "score")["group"].sort_index()
    assert log_rank(durations, ended, group).residuals == pytest.approx(theirs.values, abs=1e-6)
