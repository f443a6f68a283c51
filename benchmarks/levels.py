"""Log loss on the gas table's sub-causes, with and without their causes as a broader level.

A third of the cases is held out, and each is asked by 4 random findings or by its first 30 words.
"""

from dataclasses import replace

import numpy as np

from benchmarks.data import public
from benchmarks.timing import print_table
from creek.cases.fitting.holdout import query_of, split
from creek.cases.fitting.learn import learn
from creek.cases.model.building import Plan, from_records
from creek.cases.model.snapshot import Snapshot
from creek.cases.retrieve.retriever import Retriever
from creek.warehouse.options import ReadOptions

LEVELS = ("MAP_CAUSE", "MAP_SUBCAUSE")
QUERIES = ({"findings": 4}, {"findings": 0, "words": 30})
SIZES = (150, None)


def losses(snapshot: Snapshot, size: int | None) -> list[np.ndarray]:
    """For each kind of query, the loss of each held-out case whose sub-cause was taught."""
    train, test = split(snapshot, 3)[0]
    taught = snapshot.take(train[:size])
    retriever = Retriever(replace(taught, learned=learn(taught)))
    labels, column = retriever.diagnoses.labels, snapshot.causes.column
    rows = [row for row in test.tolist() if column[row] in labels]
    truths, random, found = [labels.index(column[r]) for r in rows], np.random.default_rng(0), []
    for parts in QUERIES:
        search = retriever.search([query_of(snapshot, row, random=random, **parts) for row in rows])
        found.append(-np.log(search.probabilities[np.arange(len(rows)), truths]))
    return found


def measure() -> list[list[object]]:
    """The report's rows."""
    findings = public("phmsa-gas-transmission/findings.txt").read_text().split()
    source, rows = public("phmsa-gas-transmission/incidents.xlsx"), []
    plans = (Plan(d, findings=findings, text=["NARRATIVE"]) for d in (LEVELS[1:], LEVELS))
    alone, levels = (from_records("gas", source, plan, ReadOptions())[0] for plan in plans)
    for size in SIZES:
        pairs = zip(
            ("4 findings", "30 words"), losses(alone, size), losses(levels, size), strict=True
        )
        for query, without, with_ in pairs:
            gain = with_ - without
            change = f"{gain.mean():+.3f} ± {gain.std(ddof=1) / np.sqrt(len(gain)):.3f}"
            rows.append(
                [size or "all", query, f"{without.mean():.3f}", f"{with_.mean():.3f}", change]
            )
    return rows


if __name__ == "__main__":
    print_table(["taught", "query", "sub-cause alone", "both levels", "difference"], measure())
