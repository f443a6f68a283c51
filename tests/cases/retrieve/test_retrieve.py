"""Retrieval against its definition, written out case by case."""

import functools
import math

import numpy as np
import pandas as pd
import pytest

import creek
from creek.cases.fitting.holdout import query_of
from creek.cases.query.parsing import parse_query
from tests import simulated

FINDINGS = ["item", "leak", "seam", "site", "age"]


@functools.cache
def base():
    return simulated.build()


def queries(count):
    random, frame = np.random.default_rng(1), simulated.records(count, seed=5)
    for _, row in frame.iterrows():
        stated = random.choice(FINDINGS, random.integers(1, 6), replace=False)
        if query := {name: row[name] for name in stated if not pd.isna(row[name])}:
            yield query


def brute_force(kb, query):
    frame, network = simulated.records(), kb.retriever.models.domain
    ages = frame["age"].dropna()
    mid_ranks = (ages.rank() - 0.5).groupby(ages).first() / len(ages)

    low, median, high = np.interp([0.05, 0.5, 0.95], mid_ranks, mid_ranks.index)

    def position(age):
        rank = np.interp(age, mid_ranks.index, mid_ranks)
        return (rank + math.asinh((age - median) / (high - low))) / 2

    def similarity(name, stored):
        if pd.isna(stored) or stored == query[name]:
            return float(stored == query[name])
        if name == "age":
            return 0.7 * max(1 - abs(position(query[name]) - position(stored)) / 0.3, 0)
        states = network.variables[network.index(name)].states
        matrix = kb.retriever.models.similarity(network.index(name))
        return matrix[states.index(query[name]), states.index(stored)]

    def weight(name):
        matching = sum(similarity(name, stored) for stored in frame[name])
        return 1 + 0.2 * min(math.log((len(frame) + 1) / (matching + 1)), 5)

    def expected(name, stored):
        if pd.isna(stored):
            return 0
        state = max(network.posteriors({name: stored})[name].items(), key=lambda item: item[1])[0]
        return beliefs[name][state] / max(beliefs[name].values())

    beliefs, diagnoses = network.posteriors(query), kb.ask(query).diagnoses
    weights, unstated = {name: weight(name) for name in query}, set(FINDINGS) - set(query)
    by_diagnosis, by_inference = (
        0.22,
        0.05 * bool(unstated),
    )
    scores, exact = {}, []
    for case in frame.to_dict("records"):
        stated = sum(w * similarity(n, case[n]) for n, w in weights.items()) / sum(weights.values())
        rest = by_diagnosis * diagnoses[case["cause"]] / max(diagnoses.values())
        rest += sum(by_inference * expected(n, case[n]) / len(unstated) for n in unstated)
        full = all(case[name] == value for name, value in query.items())
        scores[case["ref"]] = (stated + 0.27 * full + rest) / (1.27 + by_diagnosis + by_inference)
        if (
            full
            and len(query) >= 3
            and all(pd.isna(case[name]) or case[name] == "n/a" for name in unstated)
        ):
            exact.append(case["ref"])
    scores |= dict.fromkeys(exact if len(exact) <= 3 else exact[-1:], 1)
    return scores


@pytest.mark.parametrize("query", list(queries(12)), ids=str)
def test_scores_equal_their_brute_force_definition(query):
    expected = brute_force(base(), query)
    everything = base().ask(query, k=10_000).matches
    assert {match.id: match.score for match in everything} == pytest.approx(expected)


@pytest.mark.parametrize("level", ["low", "activate", "medium", "high"])
def test_the_pruned_search_equals_the_full_one_and_parts_add_up(level):
    kb = simulated.build()
    kb.edit.set(level=level)
    for query in queries(25):
        few, many = kb.ask(query, k=7).matches, kb.ask(query, k=90).matches
        assert few == many[:7]
        for match in few:
            assert 0 <= match.score <= 1
            assert sum(part.contribution for part in match.parts) == pytest.approx(match.score)


def test_a_case_with_every_finding_outranks_any_other():
    kb = creek.open("drilling")
    random, retriever = np.random.default_rng(0), kb.retriever
    for row in range(0, len(kb.cases), 3):
        query = query_of(kb.snapshot, row, findings=int(random.integers(1, 7)), random=random)
        everything = retriever.score(query).best(len(kb.cases))
        scores, complete = everything.scores, everything.complete
        assert row in everything.rows[complete]
        assert scores[complete].min() > scores[~complete].max(initial=0)


def test_parts_add_up_with_paths_relevance_sets_and_events():
    kb, random = creek.open("drilling"), np.random.default_rng(0)
    names = sorted(
        c.name
        for c in kb.snapshot.net.concepts.values()
        if c.id not in kb.snapshot.schema.attributes
    )
    kinds = set()
    for name in random.choice(names, 30):
        for match in kb.ask(["tight-spot", name], text="pit gain, no kick", k=3).matches:
            assert sum(part.contribution for part in match.parts) == pytest.approx(match.score)
            kinds |= {part.kind for part in match.parts}
    assert {"matched", "path", "inferred", "unknown", "diagnosis"} <= kinds


def test_the_order_of_rows_columns_and_findings_changes_nothing():
    frame = simulated.records()
    shuffled = simulated.build(frame.sample(frac=1, random_state=3)[frame.columns[::-1]])
    for query in queries(15):
        one, other = base().ask(query), shuffled.ask(dict(reversed(query.items())))
        assert [(m.id, m.score) for m in one.matches] == [(m.id, m.score) for m in other.matches]
        assert one.diagnoses == pytest.approx(other.diagnoses, abs=1e-9)


def test_without_ids_the_same_records_come_back_in_any_row_order():
    frame = simulated.records().drop(columns="ref")
    bases = [simulated.build(f, id=None) for f in (frame, frame.sample(frac=1, random_state=1))]
    found = [
        [
            (m.score, m.diagnosis, kb.cases[m.id].get("age"))
            for m in kb.ask({"site": "east"}).matches
        ]
        for kb in bases
    ]
    assert found[0] == found[1]


def test_unknown_and_not_applicable_add_nothing_to_a_match():
    matches = base().ask({"seam": "welded", "age": 30}, k=10_000).matches
    parts = [part for match in matches for part in match.parts]
    absent = [part for part in parts if part.stored in ("", "n/a") and part.stated]
    assert {(part.attribute, part.kind) for part in absent} == {
        ("age", "unknown"),
        ("seam", "different"),
    }
    assert not any(part.contribution for part in absent)


def test_stating_not_applicable_informs_the_diagnosis():
    plain, stated = base().ask({"site": "east"}), base().ask({"site": "east", "seam": "n/a"})
    assert stated.diagnoses["wear"] > 1.5 * plain.diagnoses["wear"]
    assert not any(p.contribution for p in stated.matches[0].parts if p.attribute == "seam")


def test_an_uncertain_finding_ends_up_as_likely_as_stated():
    retriever = base().retriever
    scoring = retriever.score(parse_query(base().snapshot, ["leak=seal@0.7"]))
    assert retriever.models.domain.by_name(scoring.search.evidence.marginals[0])["leak"][
        "seal"
    ] == pytest.approx(0.7)


def test_a_denied_diagnosis_lowers_its_share_and_spoils_no_match():
    plain, denied = base().ask(["pinhole"]), base().ask(["pinhole", "not corrosion"])
    assert denied.diagnoses["corrosion"] < plain.diagnoses["corrosion"] / 2
    assert denied.matches[0].complete


def test_with_nothing_stated_no_case_scores_as_a_match():
    assert base().ask({"item": None}).matches[0].score <= 0.25


def test_in_a_wide_table_the_telling_findings_get_the_arcs(monkeypatch):
    monkeypatch.setattr("creek.cases.fitting.learn._SEARCHED", 3)
    kb = simulated.build()
    assert {name for arc in kb.networks.diagnostic.edges for name in arc} == {
        "age",
        "leak",
        "cause",
    }
    assert kb.ask({"site": "east", "item": "pipe"}).matches[0].complete


def test_case_16_comes_first_from_five_of_its_findings():
    findings = "high-pump-pressure tight-spot complete-initial-loss decreasing-loss-when-pump-off"
    answer = creek.open("drilling").ask([*findings.split(), "low-pump-rate"])
    assert answer.matches[0].id == "case-16"
    assert next(iter(answer.diagnoses)) == "induced-fracture-lc"


def test_a_cause_finds_the_case_that_has_only_its_effects():
    best = creek.open("car").ask(["condensation-in-gas-tank"]).matches[0]
    (path,) = [part for part in best.parts if part.kind == "path"]
    assert best.diagnosis == "water-in-gas-tank"
    assert path.reason.startswith("condensation-in-gas-tank causes water-in-gas-tank, which causes")


def test_a_number_is_the_interval_that_holds_it():
    matches = creek.open("drilling").ask({"mud-density": 1.55}, k=200).matches
    assert next(match for match in matches if match.id == "case-16").complete


def test_opposite_values_are_not_alike_for_being_siblings():
    kb = creek.open("drilling")
    matches = kb.ask(["high-pump-pressure"], where={"pump-pressure": "low-pump-pressure"}).matches
    parts = [part for match in matches for part in match.parts if part.stated]
    assert parts
    assert all(part.kind != "path" and part.contribution < 0.15 for part in parts)


def test_a_stored_finding_counts_once_however_many_causes_explain_it():
    kb = simulated.build()
    for cause, strength in [("salt", 0.9), ("damp", 0.6)]:
        kb.edit.add(cause)
        kb.edit.link(cause, "causes", "pinhole", strength)
    parts = kb.ask(["salt", "damp"]).matches[0].parts
    assert [part.attribute for part in parts if part.kind == "path"] == ["salt"]
