"""4ft-Miner beside cleverminer, and Apriori beside mlxtend, on a simulated table.

python -m benchmarks.associations [4ft] [itemsets]

Each peer runs once, and only if it is installed. Times include reading the DataFrame, except that
mlxtend is handed its one-hot table for free. Both give their itemsets as a DataFrame.
"""

import contextlib
import importlib.util
import io
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.timing import print_table
from creek import mining

ROWS, COLUMNS, VALUES, CLASSES = 100_000, 25, 4, 3

Times = tuple[float, float]
Row = tuple[str, ...]


def simulated() -> pd.DataFrame:
    """A class, and 24 columns whose values are drawn by chances of the class's own."""
    random = np.random.default_rng(0)
    classes, columns = random.integers(0, CLASSES, ROWS), {}
    for number in range(COLUMNS - 1):
        chances = random.dirichlet([4] * VALUES, CLASSES).cumsum(axis=1)[classes]
        columns[f"x{number}"] = (random.random((ROWS, 1)) > chances[:, :-1]).sum(axis=1)
    return "v" + pd.DataFrame({**columns, "class": classes}).astype(str)


def four_ft(frame: pd.DataFrame) -> Row:
    """Rules for the class from up to 3 literals, compared with their four-fold tables."""
    from cleverminer import cleverminer

    def side(columns: list[str], longest: int) -> dict[str, Any]:
        attributes = [{"name": c, "type": "subset", "minlen": 1, "maxlen": 1} for c in columns]
        return {"attributes": attributes, "minlen": 1, "maxlen": longest, "type": "con"}

    sides = {"ante": side([*frame.columns[:-1]], 3), "succ": side(["class"], 1)}
    task = {"df": frame.copy(), "proc": "4ftMiner", "quantifiers": {"conf": 0.9, "Base": 50}}
    with contextlib.redirect_stdout(io.StringIO()):
        peer, peer_times = once(lambda: cleverminer(**task, **sides))
    expected = {
        frozenset(
            f"{name} = {values[0]}"
            for cedent in rule["cedents_struct"].values()
            for name, values in cedent.items()
        ): rule["params"]["fourfold"]
        for rule in peer.result["rules"]
    }
    rules, times = warm(
        lambda: mining.associations(frame, ["class"], max_length=3, confidence=0.9, base=50)
    )
    found = {frozenset(map(str, (*r.antecedent, r.succedent))): [r.a, r.b, r.c, r.d] for r in rules}
    return compared(found, expected, times, peer_times)


def apriori(frame: pd.DataFrame) -> Row:
    """Itemsets of up to 3 items at 1% support, compared with their counts."""
    from mlxtend import frequent_patterns

    ticks = pd.get_dummies(frame, prefix_sep=" = ")
    # Without low_memory it asks for tens of gigabytes.
    peer, peer_times = once(
        lambda: frequent_patterns.apriori(ticks, 0.01, True, max_len=3, low_memory=True)
    )
    counts = (peer["support"] * ROWS).round().astype(int)
    expected = dict(zip(peer["itemsets"], counts, strict=True))
    sets, times = warm(lambda: mining.itemsets(frame, 0.01, max_length=3).to_frame())
    found = dict(zip(map(frozenset, sets["items"]), sets["count"], strict=True))
    return compared(found, expected, times, peer_times)


def once(work: Callable[[], Any]) -> tuple[Any, Times]:
    """The result of one run, with its wall time and the CPU time of all threads."""
    wall, cpu = time.perf_counter(), time.process_time()
    return work(), (time.perf_counter() - wall, time.process_time() - cpu)


def warm(work: Callable[[], Any]) -> tuple[Any, Times]:
    """The quickest of five runs."""
    return min((once(work) for _ in range(5)), key=lambda run: run[1])


def compared(found: dict[Any, Any], expected: dict[Any, Any], own: Times, peer: Times) -> Row:
    """The cells of a row."""
    same = "yes" if found == expected else f"NO: the peer has {len(expected):,}"
    ratios = (f"{theirs / ours:.0f}x" for ours, theirs in zip(own, peer, strict=True))
    return f"{len(found):,}", same, f"{own[0]:.2f} s", f"{peer[0]:.1f} s", *ratios


def main() -> None:
    """Print the rows that were asked for, or both."""
    tasks = {"4ft": (four_ft, "cleverminer", "100x"), "itemsets": (apriori, "mlxtend", "15x")}
    frame, rows = simulated(), []
    for name in sys.argv[1:] or tasks:
        run, peer, target = tasks[name]
        if importlib.util.find_spec(peer):
            rows.append((name, peer, *run(frame), target))
        else:
            print(f"skipped {name}: {peer} is not installed")
    headers = ["found", "the same", "creek", "peer", "faster", "faster by CPU time", "target"]
    print_table(["task", "beside", *headers], rows)


if __name__ == "__main__":
    main()
