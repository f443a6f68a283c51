"""The Cases grid and completion, on simulated records: python -m benchmarks.browsing [ROWS]"""

import sys
import time
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

import creek
from benchmarks.speed import simulated
from benchmarks.timing import best_time, print_table
from creek.cases.answer.completion import complete
from creek.inspection.browsing import Selection
from creek.knowledge_base import KnowledgeBase
from creek.web.pages.cases.sheet import PAGE, sheet_markup

VALUES = 5_000
SELECTIONS = {
    "all, by id": Selection(),
    "sorted by a symbol": Selection(sort="a9", descending=True),
    "sorted by a number": Selection(sort="depth"),
    "two filters and a status, sorted": Selection(("a1=v0", "depth>0"), "confirmed", sort="a9"),
    "part of an id": Selection(words="123"),
}


def page(kb: KnowledgeBase, selection: Selection) -> str:
    browser = kb.browser
    found = browser.sheet(selection, browser.usual_columns(selection), 0, PAGE)
    return sheet_markup(browser.snapshot, selection, found)


def row(what: str, work: Callable[[], object]) -> tuple[str, ...]:
    start = time.perf_counter()
    work()
    first = time.perf_counter() - start
    return what, f"{first * 1000:,.1f}", f"{best_time(work) * 1000:,.1f}"


def measured(rows: int) -> Iterator[tuple[str, ...]]:
    """Two of the 27 findings are replaced: by a number, and by a symbol of many values."""
    random = np.random.default_rng(0)
    frame = simulated(rows).drop(columns=["a25", "a26"])
    frame["depth"] = random.normal(size=rows)
    frame["part"] = [f"seal type {n}" for n in random.integers(0, VALUES, rows)]
    findings = [name for name in frame if name != "cause"]
    kb = creek.build(frame, diagnosis="cause", findings=findings)
    for what, selection in SELECTIONS.items():
        yield row(f"a page of HTML: {what}", partial(page, kb, selection))
    for typed in "s", "seal 47", "part=", "sael type 47":
        yield row(f"completing `{typed}`", partial(complete, kb.snapshot, typed))


if __name__ == "__main__":
    size = int(sys.argv[1]) if sys.argv[1:] else 100_000
    print_table([f"{size:,} simulated cases", "first, ms", "again, ms"], measured(size))
