"""Step F1 of the adapted repair, leave-one-out on the drilling domain.

Its cases are simulated from the net that adaptation reads, so this shows that the method recovers
what a net implies, and nothing about real wells. Each case whose repair worked is taken out, and
its findings are the query. Structures and weights come from the four fifths of the cases that it
is not among. The commonest repair is that of the diagnosis that creek finds; "told" is with the
true one, which no user has.
"""

from collections import Counter
from dataclasses import replace

import numpy as np

import creek
from benchmarks.timing import print_table
from creek.cases.answer.answer import answer
from creek.cases.fitting.holdout import query_of, split
from creek.cases.fitting.learn import learn
from creek.cases.model.settings import Learned
from creek.cases.model.snapshot import Snapshot
from creek.cases.retrieve.retriever import Retriever
from creek.cases.reuse.adaptation import solution
from creek.cases.reuse.solutions import solution_of

QUERIES = {"all findings": None, "8 random findings": 8}
METHODS = ["adapted", "nearest case", "commonest", "adapted (told)", "commonest (told)"]


def f1(proposed: set[str], taken: set[str]) -> float:
    """The harmonic mean of precision and recall."""
    return 2 * len(proposed & taken) / (len(proposed) + len(taken))


def commonest(snapshot: Snapshot, diagnosis: object) -> set[str]:
    """The set of steps that most often worked for a diagnosis."""
    column, rows = snapshot.column(snapshot.schema.diagnosis), snapshot.cases.teaching.nonzero()[0]
    repairs = Counter(solution_of(snapshot, row) for row in rows if column[row] == diagnosis)
    return set(max(sorted(repairs), key=repairs.get, default=()))


def scores(snapshot: Snapshot, row: int, learned: Learned) -> list[list[float]]:
    """For one case left out: by query and by method, the F1."""
    rest = snapshot.take(np.delete(np.arange(len(snapshot.cases)), row))
    retriever, random = Retriever(replace(rest, learned=learned)), np.random.default_rng(row)
    truth, results = snapshot.column(snapshot.schema.diagnosis)[row], []
    for findings in QUERIES.values():
        query = query_of(snapshot, row, findings=findings, random=random)
        found = answer(retriever, query, 30)
        proposals = [
            {step.step for step in found.solution},
            set(next(match for match in found.matches if match.status != "failed").solution),
            commonest(rest, next(iter(found.diagnoses))),
            {step.step for step in solution(retriever.score(query), truth)},
            commonest(rest, truth),
        ]
        results.append([f1(proposal, set(solution_of(snapshot, row))) for proposal in proposals])
    return results


if __name__ == "__main__":
    drilling = creek.open("drilling").snapshot
    folds = [(learn(drilling.take(train)), test) for train, test in split(drilling, 5)]
    f1s = np.array([scores(drilling, row, learned) for learned, test in folds for row in test])
    lines = []
    for name, by_case in zip(QUERIES, f1s.swapaxes(0, 1), strict=True):
        means = by_case.mean(axis=0)
        gains = by_case[:, 0] - by_case[:, 1 + means[1:3].argmax()]
        gain = f"{gains.mean():+.3f} ± {gains.std(ddof=1) / np.sqrt(len(gains)):.3f}"
        lines.append([name, len(by_case), *(f"{mean:.3f}" for mean in means), gain])
    print_table(["query (simulated cases)", "cases", *METHODS, "gain (target above 0)"], lines)
