"""Simulated units and their events, with a planted concept of three classes."""

import numpy as np
import pandas as pd

KEYS = {"main": "units", "key": "unit", "decision": "state"}


def units(count, seed, noise=0.0):
    """30 has an event of kind p above 60; else 20 has no event on shift x; else 10."""
    random, size = np.random.default_rng(seed), 3 * count
    main = pd.DataFrame({"unit": np.arange(count) + 1, "age": random.normal(9, 3, count).round(1)})
    events = pd.DataFrame(
        {
            "event": np.arange(size) + 1,
            "unit": random.choice(main.unit, size),
            "kind": random.choice(["p", "q", "r", None], size, p=[0.3, 0.3, 0.3, 0.1]),
            "level": np.where(random.random(size) < 0.1, np.nan, random.integers(0, 100, size)),
            "shift": random.choice(["x", "y"], size),
        }
    )
    high = main.unit.isin(events.query("kind == 'p' and level > 60").unit)
    state = np.select([high, ~main.unit.isin(events.query("shift == 'x'").unit)], [30, 20], 10)
    main["state"] = np.where(random.random(count) < noise, random.choice(state, count), state)
    return {"units": main, "events": events}
