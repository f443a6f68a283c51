"""The speed targets: `python -m benchmarks.speed [--cbrkit PYTHON] [PART]...`.

Every row is measured in a process of its own, whose peak memory is read before the yardstick runs.
"""

import argparse
import os
import resource
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

import creek
from benchmarks.data import build as build_public
from benchmarks.timing import best_time, print_table

COLUMNS, QUERIES, MILLION = 27, 50, 1_000_000

CBRKIT = """
import sys, time, cbrkit, pandas as pd
cases, queries = (pd.read_csv(path).iloc[:, :27] for path in sys.argv[1:3])
equal = {name: cbrkit.sim.generic.equality() for name in cases}
measure = cbrkit.sim.attribute_value(equal, aggregator=cbrkit.sim.aggregator("mean"))
retriever = cbrkit.retrieval.dropout(cbrkit.retrieval.build(measure), limit=10)
casebase, times = cases.to_dict("index"), []
for query in queries[:3].to_dict("records"):
    start = time.perf_counter()
    assert len(cbrkit.retrieval.apply_query(casebase, query, retriever).ranking) == 10
    times.append(time.perf_counter() - start)
print(min(times))
"""


class Figure(NamedTuple):
    seconds: float
    megabytes: float
    yardstick: float


def simulated(rows: int) -> pd.DataFrame:
    """Symbols of 2 to 12 values, each of which depends on one of 7 causes."""
    random = np.random.default_rng(0)
    causes, columns = random.integers(0, 7, rows), {}
    for column in range(COLUMNS):
        below = random.dirichlet(np.ones(2 + column % 11), 7).cumsum(axis=1)[:, :-1]
        codes = (random.random(rows)[:, None] > below[causes]).sum(axis=1)
        columns[f"a{column}"] = pd.Categorical.from_codes(codes, [f"v{i}" for i in range(12)])
    return pd.DataFrame(columns | {"cause": np.array(list("ABCDEFG"))[causes]})


def with_numbers(frame: pd.DataFrame) -> pd.DataFrame:
    """Every third column as a measurement, with nearly as many values as rows."""
    noise = np.random.default_rng(1).normal
    names = frame.columns[:COLUMNS:3]
    return frame.assign(**{name: noise(frame[name].cat.codes, 1).round(6) for name in names})


def stored(folder: Path, rows: int, numbers: bool = False) -> Path:
    """A knowledge base, beside its records and 10,000 queries that are not among them."""
    path = folder / f"{rows}-{numbers}.creek"
    if not path.exists():
        frame = simulated(rows + 10_000)
        frame = with_numbers(frame) if numbers else frame
        frame[:rows].to_csv(path.with_suffix(".csv"), index=False)
        frame[rows:].to_csv(path.with_suffix(".queries"), index=False)
        command("build", path.with_suffix(".csv"), "-o", path, "--diagnosis", "cause")
    return path


def python(*arguments: object, **environment: str) -> tuple[float, float]:
    """The seconds and the peak megabytes of a whole process."""
    start, words = time.perf_counter(), [sys.executable, *map(str, arguments)]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(words, env=os.environ | environment, **quiet) as child:
        _, status, usage = os.wait4(child.pid, 0)
    assert status == 0, words
    return time.perf_counter() - start, usage.ru_maxrss / 1024


command = partial(python, "-m", "creek")


def peak() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def byte_codes(path: Path, stated: int) -> tuple[np.ndarray, np.ndarray]:
    """The cases and the queries by column. A number's code is its place among 256 quantiles."""
    cases, queries = (pd.read_csv(path.with_suffix(end)) for end in (".csv", ".queries"))
    both = pd.concat([cases, queries]).iloc[:, :stated]
    columns = (pd.qcut(c, 256) if c.dtype == float else c for _, c in both.items())
    codes = np.array([pd.factorize(column)[0] for column in columns], np.uint8)
    return codes[:, : len(cases)].copy(), codes[:, len(cases) :].copy()


def asking(path: Path, stated: int) -> float:
    """The time of one whole answer with its reasons. No query is asked twice."""
    kb, frame = creek.open(path), pd.read_csv(path.with_suffix(".queries"), nrows=6 * QUERIES)
    queries = iter(frame.iloc[:, :stated].to_dict("records"))

    def ask() -> None:
        for _ in range(QUERIES):
            assert all(match.parts for match in kb.ask(next(queries)).matches)

    return best_time(ask) / QUERIES


def against_scan(path: Path, stated: int) -> Figure:
    ours = asking(path, stated), peak()
    cases, queries = byte_codes(path, stated)

    def scan() -> None:
        for query in queries.T[:QUERIES]:
            np.argpartition((cases == query[:, None]).sum(axis=0, dtype=np.uint8), -10)

    return Figure(*ours, best_time(scan) / QUERIES)


def against_cbrkit(path: Path, peer: str) -> Figure:
    ours = asking(path, COLUMNS), peak()
    files = path.with_suffix(".csv"), path.with_suffix(".queries")
    return Figure(*ours, float(subprocess.check_output([peer, "-c", CBRKIT, *files])))


def against_neighbours(path: Path, stated: int) -> Figure:
    from sklearn.neighbors import NearestNeighbors

    kb, frame = creek.open(path), pd.read_csv(path.with_suffix(".queries")).iloc[:, :stated]
    ours = best_time(lambda: kb.ask_many(frame), 3), peak()
    cases, queries = byte_codes(path, stated)
    neighbours = NearestNeighbors(n_neighbors=10, algorithm="brute", metric="hamming").fit(cases.T)
    return Figure(*ours, best_time(lambda: neighbours.kneighbors(queries.T), 3))


def against_import(*arguments: object) -> Figure:
    runs = [(command(*arguments), python("-c", "import pandas")[0]) for _ in range(5)]
    return Figure(*min(ours for ours, _ in runs), min(theirs for _, theirs in runs))


def against_to_sql(path: Path) -> Figure:
    source = path.with_suffix(".csv")
    ours = command("build", source, "-o", path.with_stem("again"), "--diagnosis", "cause")
    start = time.perf_counter()
    with closing(sqlite3.connect(path.with_suffix(".db"))) as connection:
        pd.read_csv(source).to_sql("records", connection)
    return Figure(*ours, time.perf_counter() - start)


def leave_one_out(folder: Path) -> Figure:
    build_public("gas", path=folder / "gas.creek").close()
    return Figure(*command("evaluate", folder / "gas.creek", "--leave-one-out"), 10)


def first_run(folder: Path, *arguments: object) -> Figure:
    """What compiling adds: a run with no compiled code, less the same run after it."""
    runs = [command(*arguments, NUMBA_CACHE_DIR=str(folder / "kernels")) for _ in range(2)]
    shutil.rmtree(folder / "kernels")
    return Figure(runs[0][0] - runs[1][0], runs[0][1], 10)


def plan(
    part: str, folder: Path, cbrkit: str | None
) -> Iterator[tuple[str, str, float | None, Callable[[], Figure]]]:
    """What is timed, its yardstick, the most that their ratio should be, and how."""

    def base(rows: int, numbers: bool = False) -> Path:
        return apart(partial(stored, folder, rows, numbers))

    findings, scan, pandas = ("a1=v0", "a5=v2", "a8=v1"), "a bare NumPy scan", "`import pandas`"
    if part == "ask":
        for stated, numbers, most in (27, False, 0.5), (8, False, 1), (27, True, None):
            what = f"`kb.ask`, 1,000,000 cases, {stated} stated" + ", 9 of them numbers" * numbers
            yield what, scan, most, partial(against_scan, base(MILLION, numbers), stated)
        for rows, most in ((100_000, 1 / 500), (1_000, 1 / 10)) if cbrkit else ():
            what = f"`kb.ask`, {rows:,} cases, 27 stated"
            yield what, "CBRkit", most, partial(against_cbrkit, base(rows), cbrkit)
    if part == "many":
        for stated, most in (27, 0.5), (8, None):
            what = f"`ask_many`, 10,000 on 10,000, {stated} stated"
            yield what, "scikit-learn", most, partial(against_neighbours, base(10_000), stated)
    if part == "commands":
        for rows, most in (1_500, 3), (MILLION, 6):
            work = partial(against_import, "ask", base(rows), *findings)
            yield f"`creek ask`, {rows:,} cases", pandas, most, work
        yield "`creek --help`", pandas, 1, partial(against_import, "--help")
        work = partial(against_to_sql, base(MILLION))
        yield "`creek build`, 1,000,000 rows", "`read_csv`, `to_sql`", 3, work
    if part == "waits":
        yield "Leave-one-out on the gas table", "the limit", 1, partial(leave_one_out, folder)
        work = partial(first_run, folder, "ask", base(1_500), *findings)
        yield "Compiling, first `creek ask`", "the limit", 1, work
        options = "-o", folder / "first.creek", "--diagnosis", "cause", "--overwrite"
        work = partial(first_run, folder, "build", base(1_500).with_suffix(".csv"), *options)
        yield "Compiling, first `creek build`", "the limit", 1, work


def apart(work: Callable[[], object]) -> object:
    with ProcessPoolExecutor(1) as process:
        return process.submit(work).result()


def spelt(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def rows_of(parts: list[str], folder: Path, cbrkit: str | None) -> Iterator[tuple[str, ...]]:
    for what, yardstick, most, work in (row for p in parts for row in plan(p, folder, cbrkit)):
        seconds, megabytes, theirs = apart(work)
        ratio = seconds / theirs
        target = "none" if most is None else f"{most:g}" + ", **missed**" * (ratio > most)
        against = f"{yardstick}: {spelt(theirs)}"
        yield what, spelt(seconds), f"{megabytes:,.0f} MB", against, f"{ratio:.2g}", target


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["ask", "many", "commands", "waits"])
    parser.add_argument("--cbrkit", help="a Python that has CBRkit 1.7 and pandas")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        rows = rows_of(arguments.parts, Path(folder), arguments.cbrkit)
        print_table(["What", "creek", "Peak memory", "Yardstick", "Ratio", "Target"], rows)


if __name__ == "__main__":
    main()
