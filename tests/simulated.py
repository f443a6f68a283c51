"""Small simulated failure records."""

import numpy as np
import pandas as pd

import creek


def records(rows=240, seed=0):
    random = np.random.default_rng(seed)
    cause = random.choice(["corrosion", "impact", "wear"], rows, p=[0.5, 0.3, 0.2])

    def sign(usual, noise):
        values = list(usual.values())
        noisy = random.random(rows) < noise
        return np.where(noisy, random.choice(values, rows), [usual[c] for c in cause])

    item = sign({"corrosion": "pipe", "impact": "riser", "wear": "valve"}, 0.6)
    frame = pd.DataFrame(
        {
            "ref": [f"r{i}" for i in range(rows)],
            "item": item,
            "leak": sign({"corrosion": "pinhole", "impact": "dent", "wear": "seal"}, 0.5),
            "seam": np.where(item == "valve", None, random.choice(["welded", "seamless"], rows)),
            "site": random.choice(["north", "south", "east", "west"], rows),
            "age": (random.normal(20, 8, rows) + 15 * (cause == "corrosion")).round(),
            "seen": pd.Timestamp("2015") + pd.to_timedelta(random.integers(0, 2000, rows), "D"),
            "cause": cause,
            "fix": [
                {"corrosion": "clean; coat", "impact": "sleeve"}.get(c, "repack") for c in cause
            ],
        }
    )
    frame.loc[random.random(rows) < 0.1, "age"] = np.nan
    return frame


def build(frame=None, **options):
    plan = {"diagnosis": "cause", "id": "ref", "solution": ["fix"]}
    plan["findings"] = ["item", "leak", "seam", "site", "age"]
    return creek.build(records() if frame is None else frame, **plan | options)
