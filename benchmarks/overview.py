"""How often the overview finds what is planted in simulated logs, and its time at 200,000 cases.

Run it from the repository's root: `python -m benchmarks.overview`.
"""

import time

from tests.simulated_logs import base_of, simulated_log

SEEDS = 50


def detection() -> None:
    """Print how many logs have each finding, when it is planted and when they are steady."""
    found = {"bad asset": [0, 0], "rising cause": [0, 0]}
    for seed in range(SEEDS):
        planted = base_of(simulated_log(seed, bad=3, rise=4)).overview()
        steady = base_of(simulated_log(SEEDS + seed)).overview()
        found["bad asset"][0] += any(a.is_worse and a.name == "P0" for a in planted.assets)
        found["bad asset"][1] += any(asset.is_worse for asset in steady.assets)
        rises = (change.name for change in planted.changes if change.after > change.before)
        found["rising cause"][0] += "crack" in rises
        found["rising cause"][1] += bool(steady.changes)
    for name, (hits, false_alarms) in found.items():
        print(f"{name}: found in {hits} of {SEEDS}; flagged in {false_alarms} of {SEEDS} steady")


def speed() -> None:
    """Print the seconds that the first overview of a large base takes, and then another."""
    kb = base_of(simulated_log(0, assets=2_000, yearly=16))
    for where in None, "site=North":
        start = time.process_time()
        overview = kb.overview(where)
        print(f"{overview.cases:,} cases: {time.process_time() - start:.2f} s of CPU")


if __name__ == "__main__":
    detection()
    speed()
