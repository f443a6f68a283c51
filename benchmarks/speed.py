"""Building and asking, on simulated records: python -m benchmarks.speed [ROWS]..."""

import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import numpy as np
import pandas as pd

import creek
from benchmarks.timing import best_time, print_table

COLUMNS, QUERIES = 27, 10


def simulated(rows: int) -> pd.DataFrame:
    """Symbols of 2 to 12 values, each of which depends on one of 7 causes."""
    random = np.random.default_rng(0)
    causes, columns = random.integers(0, 7, rows), {}
    for column in range(COLUMNS):
        below = random.dirichlet(np.ones(2 + column % 11), 7).cumsum(axis=1)[:, :-1]
        codes = (random.random(rows)[:, None] > below[causes]).sum(axis=1)
        columns[f"a{column}"] = pd.Categorical.from_codes(codes, [f"v{i}" for i in range(12)])
    return pd.DataFrame(columns | {"cause": np.array(list("ABCDEFG"))[causes]})


def process(*arguments: object) -> None:
    subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True)


def row(what: str, ours: float, other: str, theirs: float) -> tuple[str, ...]:
    return what, f"{ours * 1000:,.1f}", other, f"{theirs * 1000:,.1f}", f"{ours / theirs:.2f}"


def measured(rows: int, folder: Path) -> Iterator[tuple[str, ...]]:
    frame, source, path = simulated(rows), folder / "records.csv", folder / f"{rows}.creek"
    frame.to_csv(source, index=False)
    start = time.perf_counter()
    kb = creek.build(source, diagnosis="cause", path=path)
    built = time.perf_counter()
    with closing(sqlite3.connect(folder / f"{rows}.db")) as connection:
        pd.read_csv(source).to_sql("records", connection)
    yield row(f"{rows:,}: build", built - start, "read_csv, to_sql", time.perf_counter() - built)

    codes = np.array([frame[name].cat.codes for name in frame.columns[:COLUMNS]], np.uint8)
    for stated in (8, COLUMNS):
        queries = frame.iloc[:QUERIES, :stated].to_dict("records")

        def ask(queries: list = queries) -> None:
            for query in queries:
                for match in kb.ask(query).matches:
                    assert match.parts

        def scan(stated: int = stated) -> None:
            for query in codes[:stated, :QUERIES].T:
                equal = (codes[:stated] == query[:, None]).sum(axis=0, dtype=np.uint8)
                np.argpartition(equal, -10)

        times = best_time(ask, 3) / QUERIES, best_time(scan, 3) / QUERIES
        yield row(f"{rows:,}: ask with reasons, {stated} stated", times[0], "NumPy scan", times[1])

    whole = best_time(lambda: process("-m", "creek", "ask", path, "a1=v0", "a5=v2", "a9=v1"), 2)
    pandas = best_time(lambda: process("-c", "import pandas"), 2)
    yield row(f"{rows:,}: `creek ask`", whole, "import pandas", pandas)


def main() -> None:
    creek.build(simulated(100), diagnosis="cause")  # Compiles, and loads the libraries.
    sizes = [int(size) for size in sys.argv[1:]] or [1_500, 100_000, 1_000_000]
    with tempfile.TemporaryDirectory() as folder:
        rows = (line for size in sizes for line in measured(size, Path(folder)))
        print_table(["Cases: what", "creek, ms", "Yardstick", "ms", "Ratio"], rows)


if __name__ == "__main__":
    main()
