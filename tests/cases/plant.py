"""Simulated pump failures: each fault has its usual signs, so that an odd case can be planted."""

import numpy as np
import pandas as pd

import creek

FAULTS = ("bearing", "seal", "impeller")
SIGNS = ("noise", "leak", "flow", "heat", "smell", "current")
FINDINGS = (*SIGNS, "site", "shift", "speed")


def typical(fault, **others):
    signs = {sign: f"{sign}-{FAULTS.index(fault)}" for sign in SIGNS}
    return {**signs, "site": "north", "shift": "day", "speed": 1500.0, "fault": fault, **others}


def failures(size, seed=0, first=0, shares=None, fidelity=0.97):
    random = np.random.default_rng(seed)
    faults = random.choice(3, size, p=shares)
    frame = pd.DataFrame({"id": [f"c{first + i}" for i in range(size)]})
    for sign in SIGNS:
        states = np.where(random.random(size) < fidelity, faults, random.integers(3, size=size))
        frame[sign] = [f"{sign}-{state}" for state in states]
    frame["site"] = random.choice(["north", "south", "east"], size)
    frame["shift"] = random.choice(["day", "night"], size)
    frame["speed"] = random.normal(1500, 100, size).round(1)
    frame["fault"] = np.array(FAULTS)[faults]
    return frame


def built(frame, **options):
    return creek.build(frame, diagnosis="fault", id="id", findings=FINDINGS, **options)
