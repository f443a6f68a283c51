"""The pruned scan against scoring every case, on simulated tables of every kind of column."""

import gc
import os
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import creek
from creek.cases.answer.answer import answers
from creek.cases.fitting.holdout import query_of
from creek.cases.query.parsing import parse_query
from creek.cases.retrieve.ranking import exact_matches, rank
from creek.cases.retrieve.retriever import Retriever
from creek.cases.retrieve.signals.base import ONE, Tabulated
from creek.cases.retrieve.top_k import top_k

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


def every_score(search, signal):
    cases = len(search.evidence.snapshot.cases)
    return signal.score(*np.divmod(np.arange(len(search) * cases), cases)).reshape(-1, cases)


@pytest.mark.parametrize("seed", range(20))
def test_top_k_of_any_bounded_score_equals_sorting(seed):
    class Loose(Tabulated):
        def upper_bound(self):
            return super().upper_bound() + slack

    random = np.random.default_rng(seed)
    shape, k = (3, int(random.integers(1, 3_000))), int(random.integers(1, 40))
    scores, slack = random.random(shape).round(2), random.integers(0, 9_000, shape, np.uint16)
    allowed = random.random(shape) < random.random()
    found = top_k(Loose(scores), k, allowed)
    for i in range(3):
        least = min(np.sort(scores[i, allowed[i]])[-k:], default=0)
        expected = np.flatnonzero(allowed[i] & (scores[i] >= least))
        assert sorted(found.rows[found.queries == i]) == expected.tolist()


def test_no_signal_exceeds_its_bound_and_the_findings_bound_is_tight(snapshot):
    search = Retriever(snapshot).search(queries(snapshot))
    for signal in (search.score, *(signal for _, signal in search.score.weighted_signals)):
        assert (signal.upper_bound() / ONE >= every_score(search, signal) - 1e-12).all()
    findings = search.evidence.findings
    assert (findings.upper_bound() / ONE - every_score(search, findings)).mean() < 0.05


@pytest.mark.parametrize("k", [1, 10, 70])
@pytest.mark.parametrize("level", ["low", "medium", "high"])
def test_the_pruned_scan_equals_scoring_every_case_ties_included(snapshot, level, k):
    settings = snapshot.settings.model_copy(update={"level": level})
    search = Retriever(replace(snapshot, settings=settings)).search(queries(snapshot))
    ids, scores = snapshot.cases.ids, np.minimum(every_score(search, search.score).round(12), 1)
    held = snapshot.fingerprints(np.arange(len(ids))).tolist()
    asked, exact = exact_matches(search.evidence)
    for i, (query, ranking) in enumerate(
        zip(search.evidence.queries, rank(search, k), strict=True)
    ):
        first, score = exact[asked == i][::-1].tolist(), scores[i].tolist()
        rows = [row for row in range(len(ids)) if row not in (query.leave_out, *first)]
        rows.sort(key=lambda row: (-score[row], held[row], len(ids[row]), ids[row]))
        assert ranking.rows.tolist() == [*first, *rows][:k]
        assert ranking.scores.tolist() == [*[1] * len(first), *map(score.__getitem__, rows)][:k]
        assert ranking.tied == (1 if first else sum(score[row] == score[rows[0]] for row in rows))


def test_the_voters_are_the_best_matches_and_all_that_tie_with_them(snapshot):
    search = Retriever(snapshot).search(queries(snapshot))
    matches = every_score(search, search.evidence.findings) * snapshot.cases.teaching
    voters = search.neighbours(search.evidence.findings)
    for i, query in enumerate(search.evidence.queries):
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
    monkeypatch.setattr("creek.cases.retrieve.retriever._QUERIES_AT_ONCE", 3)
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
