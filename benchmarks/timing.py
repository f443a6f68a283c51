"""Timing, and the table that every benchmark prints."""

import time
from collections.abc import Callable, Iterable, Sequence


def best_time(work: Callable[[], object], repeats: int = 5) -> float:
    """The least wall time of several runs, in seconds, after one run to warm up."""
    work()
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, a row as soon as it is ready."""
    print(f"| {' | '.join(headers)} |\n|{'---|' * len(headers)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()
