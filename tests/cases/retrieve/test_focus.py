"""The pruned scan against scoring every case, on simulated tables of every kind of column."""

import gc
import os
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import creek
from creek.cases.answer import answers
from creek.cases.learning.holdout import query_of
from creek.cases.retrieve import focus, scoring
from creek.cases.retrieve.ceilings import WHOLE, ceilings
from creek.cases.retrieve.parsing import parse_query
from creek.cases.retrieve.ranking import Ranker
from creek.cases.retrieve.scoring import Retriever
from creek.cases.retrieve.search import Search

TYPED = [
    ["depth>=0.5", "a=v1"],
    ["depth=-1..1", "not a=v0", "tags=t1"],
    ["not depth=0..9", "step=40", "b=v2@0.7"],
    ["step=2.5", "depth=1e6", "code=c7"],
    ["a=never-seen", "b=v1"],
]


def table(rows, seed):
    """With copies, so that scores tie; with blanks; and with more symbols than a byte holds."""
    random = np.random.default_rng(seed)
    cause = random.integers(0, 4, rows)
    columns = {name: [f"v{(c + random.geometric(0.5)) % 5}" for c in cause] for name in "ab"}
    frame = pd.DataFrame(columns).assign(
        depth=random.normal(cause, 1),
        step=random.geometric(0.4, rows) + cause,
        code=[f"c{i}" for i in random.integers(0, 300, rows)],
        tags=[sorted({f"t{c}", f"t{random.integers(6)}"}) for c in cause],
        story=[" ".join(f"w{i}x" for i in random.integers(c, 9 + c, 5)) for c in cause],
    )
    frame = frame.mask(random.random(frame.shape) < 0.1).assign(cause=[f"d{c}" for c in cause])
    return frame.sample(2 * rows, replace=True, random_state=seed).reset_index(drop=True)


@pytest.fixture(scope="module", params=["simulated", "drilling"])
def snapshot(request):
    if request.param == "drilling":
        return creek.open("drilling").snapshot
    findings = ["a", "b", "depth", "step", "code", "tags"]
    kb = creek.build(table(900, 0), diagnosis="cause", findings=findings, text=["story"])
    kb.edit.link("a=v1", "causes", "b=v3", 0.8)
    kb.retain({"a": "v1", "b": "v1"})
    return kb.snapshot


def queries(snapshot, count=60):
    random = np.random.default_rng(1)
    typed = [parse_query(snapshot, items) for items in TYPED if snapshot.get_attribute("code")]
    for row in random.integers(0, len(snapshot.cases), count).tolist():
        findings, words = random.choice([0, 1, 2, 3, 5, 30]), random.choice([0, 0, 0, 4])
        query = query_of(snapshot, row, findings=findings, words=words, random=random)
        typed.append(replace(query, leave_out=row if row % 2 else None))
    return typed


def every_pair(search):
    cases = len(search.snapshot.cases)
    queries, rows = np.divmod(np.arange(len(search) * cases), cases)
    return search.by_findings.pairs(queries, rows)


def test_no_match_exceeds_its_ceiling_and_ceilings_are_tight(snapshot):
    search = Search(Retriever(snapshot), queries(snapshot))
    slack = ceilings(search.by_findings).ravel() / WHOLE - every_pair(search).stated
    assert slack.min() > 0
    assert slack.mean() < 0.05


@pytest.mark.parametrize("k", [1, 10, 70])
@pytest.mark.parametrize("level", ["low", "medium", "high"])
def test_the_pruned_scan_equals_scoring_every_case_ties_included(snapshot, level, k, monkeypatch):
    monkeypatch.setattr(focus, "_GLANCE", 3)
    settings = snapshot.settings.model_copy(update={"level": level})
    search = Search(Retriever(replace(snapshot, settings=settings)), queries(snapshot))
    ranker, pairs, ids = Ranker(search), every_pair(search), snapshot.cases.ids
    scores = np.minimum(ranker.scores(pairs).round(12), 1).reshape(len(search), -1)
    held = snapshot.fingerprints(np.arange(len(ids))).tolist()
    complete = pairs.complete.reshape(scores.shape)
    for i, (query, ranking) in enumerate(zip(search.queries, ranker.best(k), strict=True)):
        score, rows = scores[i].tolist(), [r for r in range(len(ids)) if r != query.leave_out]
        rows.sort(key=lambda row: (-score[row], held[row], len(ids[row]), ids[row]))
        assert ranking.rows.tolist() == rows[:k]
        assert ranking.scores.tolist() == [score[row] for row in rows[:k]]
        assert ranking.tied == sum(score[row] == score[rows[0]] for row in rows)
        assert search.focus.complete[i] == complete[i, rows].sum()


def test_the_voters_are_the_best_matches_and_all_that_tie_with_them(snapshot):
    search = Search(Retriever(snapshot), queries(snapshot))
    teaching = snapshot.cases.teaching
    matches = every_pair(search).stated.reshape(len(search), -1) * teaching
    voters = search._voters(teaching)
    for i, query in enumerate(search.queries):
        if query.leave_out is not None:
            matches[i, query.leave_out] = 0
        expected = (matches[i] >= np.sort(matches[i])[-50] - 1e-9) & (matches[i] > 0)
        assert sorted(voters.rows[voters.queries == i]) == np.flatnonzero(expected).tolist()


def test_a_query_gets_the_same_answer_alone_and_among_others(snapshot):
    retriever, asked = Retriever(snapshot), queries(snapshot)
    for query, (ranking, shares) in zip(asked, retriever.rankings(asked, 10), strict=True):
        alone = retriever.score(query)
        assert ranking.rows.tolist() == alone.best(10).rows.tolist()
        assert ranking.scores.tolist() == pytest.approx(alone.best(10).scores, abs=1e-11)
        assert shares == pytest.approx(alone.probabilities, abs=1e-12)


def test_answers_are_the_same_on_one_thread_and_on_two(snapshot, monkeypatch):
    monkeypatch.setattr(scoring, "_QUERIES_AT_ONCE", 3)
    found = []
    for cores in {0}, {0, 1}:
        monkeypatch.setattr(os, "sched_getaffinity", lambda _, cores=cores: cores, raising=False)
        found.append(answers(Retriever(snapshot), queries(snapshot)))
    assert found[0] == found[1]
    assert gc.isenabled()


def test_a_column_with_more_values_than_two_bytes_hold_is_matched():
    depths = np.random.default_rng(0).permutation(70_000) / 10
    frame = pd.DataFrame({"depth": depths, "cause": np.where(depths > 100, "deep", "shallow")})
    kb = creek.build(frame, diagnosis="cause", findings=["depth"])
    found = [kb.cases[match.id]["depth"] for match in kb.ask({"depth": 6900.1}, k=3).matches]
    assert (found[0], sorted(found[1:])) == (6900.1, [6900.0, 6900.2])
