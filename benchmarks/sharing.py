"""What a reader pays for sharing a simulated base: python -m benchmarks.sharing [ROWS]"""

import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import creek
from benchmarks.speed import simulated
from benchmarks.timing import print_table

LOOKS = 1000


def measured(rows: int, path: Path) -> Iterator[tuple[str, float]]:
    records = simulated(rows)
    writer, query = (
        creek.build(records, diagnosis="cause", path=path),
        records.iloc[0, :8].to_dict(),
    )
    reader = creek.open(path)
    reader.ask(query)

    def add_a_case() -> None:
        reader.ask(query)
        writer.edit.add_case(records.iloc[1].to_dict(), id=f"new {writer.revision}")

    def cost(work: Callable[[], object], before: Callable[[], None] = add_a_case) -> float:
        times = []
        for _ in range(3):
            before()
            start = time.process_time()
            work()
            times.append(time.process_time() - start)
        return min(times)

    idle = cost(lambda: [reader.snapshot for _ in range(LOOKS)], lambda: None) / LOOKS
    yield "`kb.snapshot`, nothing changed", idle
    yield "`kb.snapshot`, after another's new case", cost(lambda: reader.snapshot)
    yield "`kb.ask`, after another's new case", cost(lambda: reader.ask(query))
    yield "`creek.open`, with its checks", cost(lambda: creek.open(path))
    yield "`creek.open` and `kb.ask`", cost(lambda: creek.open(path).ask(query))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        times = measured(int(sys.argv[1]) if sys.argv[1:] else 1_000_000, Path(folder, "kb.creek"))
        print_table(
            ["", "ms of CPU"], ((what, f"{seconds * 1000:,.3f}") for what, seconds in times)
        )
