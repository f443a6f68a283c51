"""What a reader pays for sharing a simulated base: python -m benchmarks.sharing [ROWS]"""

import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import creek
from benchmarks.speed import simulated
from benchmarks.timing import best_time, print_table

LOOKS = 1000


def measured(rows: int, path: Path) -> Iterator[tuple[str, float]]:
    records = simulated(rows)
    writer, query = (
        creek.build(records, diagnosis="cause", path=path),
        records.iloc[0, :8].to_dict(),
    )
    reader = creek.open(path)
    reader.ask(query)

    def after_a_retain(work: Callable[[], object]) -> float:
        times = []
        for _ in range(3):
            reader.ask(query)
            writer.edit.add_case(records.iloc[1].to_dict(), id=f"new {writer.revision}")
            start = time.perf_counter()
            work()
            times.append(time.perf_counter() - start)
        return min(times)

    idle = best_time(lambda: [reader.snapshot for _ in range(LOOKS)]) / LOOKS
    yield "`kb.snapshot`, nothing changed", idle
    yield "`kb.snapshot`, after another's new case", after_a_retain(lambda: reader.snapshot)
    yield "`kb.ask`, after another's new case", after_a_retain(lambda: reader.ask(query))
    yield "`creek.open`, with its checks", best_time(lambda: creek.open(path), 2)
    yield "`creek.open` and `kb.ask`", best_time(lambda: creek.open(path).ask(query), 2)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        times = measured(int(sys.argv[1]) if sys.argv[1:] else 1_000_000, Path(folder, "kb.creek"))
        print_table(["", "ms"], ((what, f"{seconds * 1000:,.3f}") for what, seconds in times))
