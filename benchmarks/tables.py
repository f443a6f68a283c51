"""Tables of any length, each with the columns' roles. All but the last are simulated."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.data import public
from benchmarks.speed import simulated

Records = tuple[pd.DataFrame, dict[str, Any]]


def plain(rows: int) -> Records:
    """27 symbols and 7 diagnoses, with no id."""
    return simulated(rows), {"diagnosis": "cause"}


def mixed(rows: int) -> Records:
    """27 findings of every kind, with blanks, an id, a narrative and 200 diagnoses."""
    random, frame = np.random.default_rng(1), simulated(rows).drop(columns="a0").iloc[:, 11:]
    causes = frame.pop("cause").map("ABCDEFG".index).to_numpy(int) + 7 * random.zipf(1.3, rows)
    causes %= 200

    def drawn(stem: str, values: int) -> pd.Series:
        """A few values are common and most are rare, and the cause says which."""
        labels = np.array([f"{stem}{value}" for value in range(values)], object)
        return pd.Series(labels[(random.zipf(1.2, rows) + causes) % values], dtype="str")

    for column in range(6):
        numbers = random.lognormal(causes % (column + 2) / 3, 1).round(column)
        frame[f"n{column}"] = np.where(random.random(rows) < 0.1, np.nan, numbers)
    start = np.datetime64("2000-01-01T00:00:00")
    frame["seen"] = start + random.integers(0, 8 * 10**8, rows)
    frame["installed"] = start.astype("M8[D]") - random.integers(0, 15_000, rows)
    frame["maker"], frame["site"] = drawn("maker", 300), drawn("site", 3_000)
    frame["signs"] = drawn("sign", 30).str.cat([drawn("sign", 30), drawn("sign", 30)], sep="; ")
    frame["story"] = drawn("w", 20_000).str.cat([drawn("w", 20_000) for _ in range(19)], sep=" ")
    frame["report"] = [f"R-{number}" for number in random.permutation(rows)]
    frame["cause"] = [f"cause {cause}" for cause in causes]
    return frame, {"diagnosis": "cause", "id": "report", "text": ["story"]}


def wide(rows: int) -> Records:
    """500 symbols, all of which are findings."""
    frame, random = simulated(rows), np.random.default_rng(2)
    causes = frame.pop("cause")
    ranked, columns = np.argsort(causes, kind="stable"), {}
    for column in range(500):
        # Shuffled within each cause, a column tells as much and is no copy.
        codes = frame.iloc[:, column % frame.shape[1]]
        order = np.empty(rows, int)
        order[ranked] = np.lexsort([random.random(rows), causes.map(ord)])
        columns[f"a{column}"] = codes.array[order]
    return pd.DataFrame(columns | {"cause": causes}), {"diagnosis": "cause"}


def gas(rows: int) -> Records:
    """The real gas incidents, drawn with replacement: 28 findings and a long narrative."""
    findings = public("phmsa-gas-transmission/findings.txt").read_text().split()
    source = public("phmsa-gas-transmission/incidents.xlsx")
    real = pd.read_excel(source, 1, engine="calamine")[[*findings, "NARRATIVE", "MAP_CAUSE"]]
    frame = real.sample(rows, replace=True, random_state=0).assign(REPORT=range(rows))
    roles = {"diagnosis": "MAP_CAUSE", "id": "REPORT", "text": ["NARRATIVE"]}
    return frame, roles | {"findings": findings}


TABLES: dict[str, Callable[[int], Records]] = {t.__name__: t for t in (plain, mixed, wide, gas)}
