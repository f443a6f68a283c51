"""Diagnosis accuracy after 4 chosen questions, against 8 random findings.

Three folds. Each held-out case starts from an empty query and replies from its record: a blank is
"don't know", and that or "n/a" uses up the question. Random findings are all known values.
"""

import sys
from dataclasses import replace

import numpy as np

from benchmarks.data import build
from benchmarks.timing import best_time, print_table
from creek.cases.consult.questions import questions
from creek.cases.fitting.holdout import query_of, split
from creek.cases.fitting.learn import learn
from creek.cases.model.snapshot import Snapshot
from creek.cases.query.findings import Query, finding_of
from creek.cases.retrieve.retriever import Retriever

TABLES = ("gas", "cer", "audiology", "zoo", "mushroom", "cars")
CHOSEN, RANDOM, DRAWS, CASES_A_FOLD = 4, 8, 3, 700


def interview(retriever: Retriever, snapshot: Snapshot, row: int) -> Query:
    """The query that a stored case makes by replying to the chosen questions."""
    query = Query()
    for _ in range(CHOSEN):
        for question in questions(retriever.score(query), 1):
            attribute, member = snapshot.attribute(question.attribute), question.finding
            cell = snapshot.column(attribute)[row]
            if cell is None:
                query = replace(query, declined=(*query.declined, attribute.id))
                continue
            if member and isinstance(cell, tuple):
                reply = replace(finding_of(snapshot, attribute, member), negated=member not in cell)
            else:
                reply = finding_of(snapshot, attribute, cell)
            query = replace(query, findings=tuple(sorted([*query.findings, reply])))
    return query


def is_right(retriever: Retriever, query: Query, truth: str) -> bool:
    """Whether the leading cause is among those recorded."""
    leader = retriever.diagnoses.membership.names[retriever.score(query).shares.argmax()]
    return leader in retriever.snapshot.causes.names(truth)


def measure(name: str) -> list[object]:
    """A table's row of the report."""
    snapshot, random, results = build(name).snapshot, np.random.default_rng(0), []
    for train, test in split(snapshot, 3):
        taught = snapshot.take(train)
        retriever = Retriever(replace(taught, learned=learn(taught)))
        for row in test[:CASES_A_FOLD].tolist():
            truth = snapshot.causes.column[row]
            if not isinstance(truth, str):
                continue
            asked = interview(retriever, snapshot, row)
            drawn = [query_of(snapshot, row, findings=RANDOM, random=random) for _ in range(DRAWS)]
            by_chance = np.mean([is_right(retriever, query, truth) for query in drawn])
            results.append((is_right(retriever, asked, truth), by_chance))
    chosen, by_chance = np.array(results).T
    error = (chosen - by_chance).std(ddof=1) / np.sqrt(len(results))
    scoring = retriever.score(asked)
    return [
        name,
        len(results),
        f"{chosen.mean():.3f}",
        f"{by_chance.mean():.3f}",
        f"{chosen.mean() / by_chance.mean():.2f}",
        f"{chosen.mean() - by_chance.mean():+.3f} ± {error:.3f}",
        f"{best_time(lambda: questions(scoring)) * 1000:.1f}",
    ]


if __name__ == "__main__":
    headers = ["table", "cases", "4 chosen", "8 random", "ratio (target 1)", "difference", "ms"]
    print_table(headers, map(measure, sys.argv[1:] or TABLES))
