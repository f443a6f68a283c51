"""Simulated maintenance logs, with the faults of real ones, and perhaps something planted."""

import numpy as np
import pandas as pd

import creek

CAUSES = {"leak": 0.35, "wear": 0.25, "crack": 0.2, "fouling": 0.12, "short": 0.08}
START = pd.Timestamp("2018-02-17")
DAYS = 1_750
"""The log starts and ends in the middle of a quarter."""


def simulated_log(seed, *, assets=20, yearly=9, bad=1.0, rise=1.0, rough=True):
    """Return a log in which asset P0 fails `bad` times as often, and cracks grow `rise`-fold.

    In a rough log assets differ, a quarter of them join late, months are busy or calm for the
    whole fleet, and one failure may bring several orders. Some costs are blank or negative, and
    some causes are not coded.
    """
    rng, days, rows = np.random.default_rng(seed), np.arange(DAYS), []
    months = rng.gamma(16, 1 / 16, DAYS // 30 + 1)[days // 30] if rough else 1
    for asset in range(assets):
        own = bad if asset == 0 else rng.gamma(45, 1 / 45) if rough else 1
        joined = rng.integers(DAYS // 2) if rough and asset % 4 == 3 else 0
        for cause, share in CAUSES.items():
            growth = 1 + (rise - 1) * days / DAYS if cause == "crack" else 1
            rate = yearly / 365 * share * own * months * growth * (days >= joined)
            for day in np.repeat(days, rng.poisson(rate)):
                later = rng.integers(0, 6, rng.poisson(0.4 * rough))
                rows += [(f"P{asset}", min(day + lag, DAYS - 1), cause) for lag in (0, *later)]
    log = pd.DataFrame(rows, columns=["tag", "raised", "cause"])
    log["raised"] = START + pd.to_timedelta(log["raised"], "D")
    log["site"] = np.where(log["tag"].str[1:].astype(int) % 2, "North", "South")
    log["shift"] = rng.choice(["day", "night"], len(log))
    log["usd"] = rng.lognormal(6, 1.2, len(log)).round(2)
    if rough:
        log["usd"] *= rng.choice([1, -1, np.nan], len(log), p=[0.93, 0.02, 0.05])
        log["cause"] = log["cause"].mask(rng.random(len(log)) < 0.1)
    return log.assign(order=[f"W{row}" for row in range(len(log))])


def base_of(log, **roles):
    roles = {"diagnosis": "cause", "asset": "tag", "date": "raised", "cost": "usd"} | roles
    given = {role: column for role, column in roles.items() if column}
    return creek.build(log, id="order", findings=["shift"], **given)
