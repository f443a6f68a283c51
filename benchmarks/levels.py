"""Log loss on the gas table's sub-causes, with and without their causes as a broader level.

A third of the cases is held out, and each is asked by 4 random findings or by its first 30 words.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from benchmarks.data import public
from benchmarks.timing import print_table
from creek.cases.fitting.holdout import query_of, split
from creek.cases.fitting.learn import learn
from creek.cases.model.building import from_records
from creek.cases.model.plan import Plan
from creek.cases.model.snapshot import Snapshot
from creek.cases.retrieve.retriever import Retriever
from creek.warehouse.column import FIRST_CODE
from creek.warehouse.options import ReadOptions

LEVELS = ("MAP_CAUSE", "MAP_SUBCAUSE")
QUERIES = {"4 findings": {"findings": 4}, "30 words": {"findings": 0, "words": 30}}
FEW = 150


def losses(snapshot: Snapshot, train: np.ndarray, test: np.ndarray) -> list[np.ndarray]:
    """For each kind of query, the loss of each held-out case whose sub-cause was taught."""
    taught = snapshot.take(train)
    retriever = Retriever(replace(taught, learned=learn(taught)))
    names, column = retriever.diagnoses.membership.names, snapshot.causes.column
    rows = [row for row in test.tolist() if column[row] in names]
    truths, random, found = [names.index(column[r]) for r in rows], np.random.default_rng(0), []
    for parts in QUERIES.values():
        search = retriever.search([query_of(snapshot, row, random=random, **parts) for row in rows])
        found.append(-np.log(search.shares[np.arange(len(rows)), truths]))
    return found


def measure() -> Iterator[list[object]]:
    """The report's rows. Both bases get the same cases: those that record a sub-cause."""
    findings = public("phmsa-gas-transmission/findings.txt").read_text().split()
    source = public("phmsa-gas-transmission/incidents.xlsx")
    plans = (Plan(d, findings=findings, text=["NARRATIVE"]) for d in (LEVELS[1:], LEVELS))
    bases = [from_records("gas", source, plan, ReadOptions())[0] for plan in plans]
    has_sub_cause = bases[0].causes.column.codes >= FIRST_CODE
    train, test = (rows[has_sub_cause[rows]] for rows in split(bases[0], 3)[0])
    for taught in train[:FEW], train:
        alone, levels = (losses(base, taught, test) for base in bases)
        for query, without, with_ in zip(QUERIES, alone, levels, strict=True):
            gain = with_ - without
            change = f"{gain.mean():+.3f} ± {gain.std(ddof=1) / np.sqrt(len(gain)):.3f}"
            yield [len(taught), query, f"{without.mean():.3f}", f"{with_.mean():.3f}", change]


if __name__ == "__main__":
    print_table(["taught", "query", "sub-cause alone", "both levels", "difference"], measure())
