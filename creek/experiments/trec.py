"""TREC's files of judgements and of rankings. An id's spaces and per cent signs are %-escaped."""

from __future__ import annotations

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from urllib.parse import quote, unquote

import numpy as np

from creek.cases.model.snapshot import Snapshot
from creek.core.errors import CreekError
from creek.experiments.predictions import Ask, Prediction, best_rows, voting
from creek.experiments.queries import Grades, JudgedQuery
from creek.experiments.training import Training
from creek.warehouse.formats.documents import read_text

# The columns of the two kinds of file.
_QRELS = "QUERY 0 CASE GRADE"
_RUN = "QUERY Q0 CASE RANK SCORE NAME"


def read_qrels(path: Path, snapshot: Snapshot) -> dict[str, Grades]:
    """Return each query's judged cases. A grade below zero counts as zero."""
    return {
        query: {case: max(int(grade), 0) for case, grade in Counter(grades).most_common()}
        for query, grades in _read(path, snapshot, _QRELS, "GRADE").items()
    }


def read_run(path: Path, snapshot: Snapshot) -> dict[str, dict[str, float]]:
    """Return each query's cases with their scores."""
    return _read(path, snapshot, _RUN, "SCORE")


def _read(path: Path, snapshot: Snapshot, form: str, number: str) -> dict[str, dict[str, float]]:
    lines = read_text(path).split("\n")
    headers, found = form.split(), defaultdict[str, dict[str, float]](dict)
    for line, cells in enumerate(map(str.split, lines), 1):
        if not cells:
            continue
        try:
            written = dict(zip(headers, cells, strict=True))
            value = int(written[number]) if number == "GRADE" else float(written[number])
            if not math.isfinite(value):
                raise ValueError(value)
            query, case = unquote(cells[0]), snapshot.cases.ids[snapshot.row(unquote(cells[2]))]
            if case in found[query]:
                raise CreekError(f"{case} stands twice for query {query}. Keep one line.")
        except (ValueError, OverflowError):
            raise CreekError(f"{path}, line {line}: write it as {form}.") from None
        except CreekError as error:
            raise error.at(f"{path}, line {line}") from None
        found[query][case] = value
    if not found:
        raise CreekError(f"{path} is empty. Write each line as {form}.")
    return dict(found)


def replay(run: Mapping[str, Mapping[str, float]], training: Training) -> Ask:
    """Turn a run file into a method. Cases that the others may not search are passed over."""
    searched, vote = training.searched.cases.rows, voting(training)

    def ask(questions: Sequence[JudgedQuery], depth: int) -> Iterator[Prediction]:
        random = training.random()
        for question in questions:
            own = question.query.leave_out
            ranked = run.get(question.id, {})
            ids = sorted(case for case in ranked if searched.get(case, own) != own)
            scores = np.array([ranked[case] for case in ids])
            rows = best_rows(scores, None, depth, random)
            yield Prediction(cases := [ids[row] for row in rows], scores[rows], vote(cases))

    return ask


def qrels_text(questions: Sequence[JudgedQuery]) -> str:
    """Return the qrels. A query with nothing relevant gets a grade of 0, so tools count it."""
    return "".join(
        f"{_escaped(question.id)} 0 {_escaped(case)} {grade}\n"
        for question in questions
        for case, grade in list(question.judged()) or [(question.case, 0)]
    )


def run_text(name: str, questions: Sequence[JudgedQuery], replies: Sequence[Prediction]) -> str:
    """Return a method's run. Scores count down to 1, so that no tool breaks ties its own way."""
    return "".join(
        f"{_escaped(question.id)} Q0 {_escaped(case)} {rank + 1} {len(reply.scores) - rank} "
        f"{_escaped(name)}\n"
        for question, reply in zip(questions, replies, strict=True)
        for rank, case in enumerate(reply.cases or ())
    )


def _escaped(id_: str) -> str:
    return re.sub(r"[\s%]", lambda found: quote(found[0]), id_)
