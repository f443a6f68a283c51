"""Whether a repair lasted. The logs are simulated."""

import numpy as np
import pandas as pd
import pytest

import creek
from creek.cases.model.timeline import timeline_of

START, DAYS = pd.Timestamp("2020-01-01"), 1_500
TIGHTEN, REPACK = "tightened gland", "repacked gland"
SEEDS = range(10)


def simulated(seed, mean_life, share_tightened=lambda pump: 0.65, pumps=12):
    """Return a log in which each leak follows the last repair after an exponential time."""
    rng, rows = np.random.default_rng(seed), []
    for pump in range(pumps):
        day = rng.integers(100)
        while day < DAYS:
            action = TIGHTEN if rng.random() < share_tightened(pump) else REPACK
            rows.append((f"P{pump}", day, action))
            day += 1 + int(rng.exponential(mean_life(pump, action)))
    return log_of(rows)


def log_of(rows):
    frame = pd.DataFrame(rows, columns=["pump", "day", "action"])
    return frame.assign(day=START + pd.to_timedelta(frame.day, "D"), sign="drip", fault="leak")


def build(frame, **more):
    roles = {"diagnosis": "fault", "findings": "sign", "solution": "action"}
    return creek.build(frame, **roles, asset="pump", date="day", **more)


def solution(frame, **more):
    return build(frame, **more).ask({"sign": "drip"}).solution


def verdicts(frame):
    return {step.step: step.lasting.verdict for step in solution(frame)}


def planted(_, action):
    return 80 if action == TIGHTEN else 240


@pytest.mark.slow
def test_a_planted_short_lived_repair_is_found_and_ranked_below_a_rarer_one():
    found = [[*verdicts(simulated(seed, planted)).items()] for seed in SEEDS]
    assert found.count([(REPACK, "longer"), (TIGHTEN, "shorter")]) >= 9


def test_no_repair_is_flagged_in_steady_logs():
    flagged = [any(verdicts(simulated(seed, lambda *_: 130)).values()) for seed in SEEDS]
    assert sum(flagged) <= 1


def test_a_bad_asset_does_not_blacken_the_repair_that_it_gets():
    def life(pump, _):
        return 15 if pump == 0 else 200

    logs = (simulated(seed, life, lambda pump: 0.95 if pump == 0 else 0.3) for seed in SEEDS)
    assert sum(any(verdicts(log).values()) for log in logs) <= 1


def test_a_difference_is_found_where_each_of_many_assets_has_its_own_repair():
    log = simulated(0, planted, lambda pump: pump % 2, pumps=24)
    assert verdicts(log) == {REPACK: "longer", TIGHTEN: "shorter"}


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:::lifelines")
def test_the_figures_equal_those_of_pandas_and_lifelines():
    from lifelines import KaplanMeierFitter

    log = simulated(3, planted)
    log["usd"] = np.arange(len(log)) + 1.0
    following = log.groupby("pump").day.shift(-1)
    days = (following.fillna(log.day.max()) - log.day).dt.days
    steps = solution(log, cost="usd")
    assert len(steps) == 2
    for step in steps:
        own, lasting = log.action == step.step, step.lasting
        curve = KaplanMeierFitter().fit(days[own], following[own].notna())
        assert (lasting.cases, lasting.median) == (own.sum(), curve.median_survival_time_)
        assert lasting.share == pytest.approx(1 - curve.predict(lasting.horizon))
        assert step.cost == log.usd[own].median()


def test_a_recent_repair_is_no_success():
    old = [(f"P{n}", day, TIGHTEN) for n in range(3) for day in range(120, 300, 30)]
    recent = [(f"Q{n}", 268, REPACK) for n in range(8)]
    [repacked] = (step for step in solution(log_of(old + recent)) if step.step == REPACK)
    assert (repacked.lasting.too_recent, repacked.lasting.verdict) == (8, None)
    assert str(repacked.lasting) == "too recent to judge"


def test_a_trouble_that_comes_at_random_returns_as_often_as_it_would_anyway():
    [step] = solution(simulated(0, lambda *_: 40, lambda _: 1))
    assert step.lasting.share == pytest.approx(step.lasting.anyway, abs=0.06)


def test_another_trouble_or_another_asset_is_no_recurrence():
    log = log_of([("P1", 0, TIGHTEN), ("P2", 3, TIGHTEN), ("P1", 5, "new fan"), ("P1", 9, REPACK)])
    log.loc[2, "fault"] = "noise"
    timeline = timeline_of(build(log).snapshot)
    assert timeline.following.tolist() == [3, -1, -1, -1]
    assert timeline.durations.tolist() == [9, 6, 4, 0]


def test_an_asset_that_left_service_is_watched_no_longer():
    log = log_of([*(("P1", day, TIGHTEN) for day in range(0, 100, 10)), ("P2", 900, REPACK)])
    assert timeline_of(build(log).snapshot).durations[9] == 0


def test_a_short_lived_step_is_warned_of_and_not_suggested():
    log = simulated(0, planted)
    found = solution(log.assign(action="isolate; " + log.action))
    assert [step.step for step in found.in_order] == ["isolate", REPACK]
    assert [(step.step, step.lasting.verdict) for step in found.warnings] == [(TIGHTEN, "shorter")]
    assert found.lasting.cases == (log.action == REPACK).sum()


def test_wordings_of_one_repair_are_one_line_and_a_check_out_is_none():
    actions = ["REPLACED GASKET", "REMOVED & REPLACED #4 INTAKE GASKET", "OPS & LEAK CK GOOD"]
    records = [{"problem": "intake leaking", "action": action} for action in actions * 4]
    found = creek.build(records, text="problem", solution="action").ask(text="leak").solution
    assert ([step.support for step in found], found.check_outs) == ([8], 4)
    assert found[0].lasting is None


def test_a_work_order_is_its_own_record_of_the_repair():
    jobs = ["L/H fan belt noisy", "Replace LH fan belt", "door jammed", "left fan belt is noisy"]
    records = [{"unit": "A", "hours": 100 * n, "job": job} for n, job in enumerate(jobs)]
    kb = creek.build(records, text="job", asset="unit", date="hours")
    [step] = kb.ask(text="fan belt noisy").solution
    assert (step.step, step.lasting.median) == ("Replace LH fan belt", 200)
