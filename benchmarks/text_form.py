"""Writing, reading and checking the text form of a large generated net and of many cases."""

import random
import string
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.timing import best_time, print_table
from creek.cases.model.building import from_records
from creek.cases.model.plan import Plan
from creek.cases.model.snapshot import Snapshot
from creek.semnet.net import Net
from creek.store.text import check_folder, read_folder, write_folder
from creek.warehouse.options import ReadOptions


def large_net(size: int = 12_000) -> Snapshot:
    """Each concept has a class and one more relation; for every tenth, that is a second class."""
    rng = random.Random(0)
    words = ["".join(rng.choices(string.ascii_lowercase, k=8)) for _ in range(800)]
    names = ["-".join(rng.sample(words, 3)) for _ in range(size)]
    statements = []
    for i, name in enumerate(names[1:], 1):
        statements.append((name, "subclass-of", names[(i - 1) // 8], 0.9))
        if i % 10:
            statements.append((name, "causes", rng.choice(names), rng.choice([0.5, 0.9])))
        else:
            statements.append((name, "subclass-of", names[rng.randrange(i // 8)], 0.9))
    return Snapshot("net", Net.of(statements))


def many_cases(size: int = 100_000) -> Snapshot:
    """Simulated records of 20 symbols and 10 numbers."""
    rng = np.random.default_rng(0)
    columns = {f"symbol {i}": rng.choice(list("abcdefghijkl"), size) for i in range(20)}
    columns |= {f"number {i}": rng.normal(size=size).round(3) for i in range(10)}
    return from_records("cases", pd.DataFrame(columns), Plan(findings=[*columns]), ReadOptions())[0]


def row(name: str, snapshot: Snapshot, folder: Path) -> list[str]:
    jobs = (
        lambda: write_folder(snapshot, folder, overwrite=True),
        lambda: read_folder(folder),
        lambda: check_folder(folder),
    )
    return [name, *(f"{best_time(job, 1):.2f} s" for job in jobs)]


def main() -> None:
    sizes = {"12,000 concepts, 24,000 relations": large_net, "100,000 cases": many_cases}
    with tempfile.TemporaryDirectory() as folder:
        rows = (row(name, make(), Path(folder)) for name, make in sizes.items())
        print_table(["Knowledge base", "Write", "Read", "Check"], rows)


if __name__ == "__main__":
    main()
