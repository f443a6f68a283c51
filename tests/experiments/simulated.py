"""A small simulated table of leaks, in which the cause shows in some findings and words."""

import numpy as np
import pandas as pd

import creek

CAUSES = {"rust": "pitted wall", "digging": "struck backhoe", "weld": "cracked seam"}
FINDINGS = ["mark", "soil", "depth", "signs", "maker"]


def table(size=60, seed=0):
    random = np.random.default_rng(seed)
    cause = np.arange(size) % 3

    def hint(values):
        return np.array(values)[
            np.where(random.random(size) < 0.8, cause, random.choice(cause, size))
        ]

    filler = random.choice(["north", "crew", "night", "valve", "field", "road"], (size, 4))
    return pd.DataFrame(
        {
            "id": [f"leak {i}" for i in range(size)],
            "mark": hint(["pit", "dent", "crack"]),
            "soil": hint(["wet", "town", "rock"]),
            "depth": (cause + random.normal(5, 0.6, size)).round(3),
            "signs": [
                f"{a}; {b}"
                for a, b in zip(hint(["red", "torn", "split"]), filler[:, 3], strict=True)
            ],
            "maker": random.choice(["A", "B", "C", "D"], size),
            "story": [
                f"{a} {' '.join(b)}" for a, b in zip(hint([*CAUSES.values()]), filler, strict=True)
            ],
            "cause": np.array([*CAUSES])[cause],
            "day": pd.Timestamp("2020-01-01")
            + pd.to_timedelta(random.integers(20, size=size), "D"),
            "site": random.choice(list("abcdefg"), size),
        }
    )


def build(frame=None, **options):
    plan = {"diagnosis": "cause", "id": "id", "findings": FINDINGS, "text": ["story"]}
    return creek.build(
        table() if frame is None else frame, kinds={"signs": "set"}, **plan | options
    )


def same_mark(training):
    """A user's method."""
    return lambda cases, findings, text: cases["mark"] == findings.get("mark")
