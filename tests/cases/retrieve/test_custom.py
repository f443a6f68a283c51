"""A user's own similarity and signal, through public names alone."""

import numpy as np
import pandas as pd
import pytest

import creek
from creek.experiments import evaluate

FAMILIES = {"AX": "wear", "BY": "rust", "CZ": "crack"}


@pytest.fixture(scope="module")
def kb():
    """No two cases share a part number, but its first letters tell the cause."""
    random = np.random.default_rng(0)
    families = random.choice([*FAMILIES], 90)
    frame = pd.DataFrame(
        {
            "part": [f"{family}-{i}" for i, family in enumerate(families)],
            "angle": random.integers(20, 330, 90),
            "year": random.integers(2000, 2020, 90),
            "cause": [FAMILIES[family] for family in families],
        }
    )
    frame.loc[0, "angle"] = 359
    return creek.build(
        frame, diagnosis="cause", findings=["part", "angle"], kinds={"part": "symbol"}
    )


def same_family(stated, stored):
    return 0.9 * (stated[:2] == stored[:2])


def recent(cases, findings, text):
    return (cases["year"] - 2000) / 19


def test_a_similarity_of_symbols_ranks_diagnoses_and_explains(kb):
    part = next(case["part"] for case in kb.cases.values() if case["cause"] == "rust")
    answer = kb.ask({"part": part}, similarities={"part": same_family})
    assert {match.diagnosis for match in answer.matches} == {"rust"}
    assert answer.matches[1].parts[0].reason.endswith(f"is like {part} by your similarity (90%)")
    assert kb.ask({"part": part}).matches[1].parts[0].kind == "different"


def test_a_similarity_of_numbers_gets_numbers(kb):
    def around(stated, stored):
        return 1 - min(abs(stated - stored), 360 - abs(stated - stored)) / 180

    ranked = kb.ask({"angle": 1}, similarities={"angle": around}, k=90).matches
    closest = max(ranked, key=lambda match: match.parts[0].contribution)
    assert kb.cases[closest.id]["angle"] == 359


def test_a_signal_is_one_more_term_of_the_weighted_mean(kb):
    plain = {match.id: match.score for match in kb.ask({"angle": 100}, k=90).matches}
    signal = creek.CustomSignal("recent", recent, weight=1.54)
    expected = {id_: (plain[id_] + (kb.cases[id_]["year"] - 2000) / 19) / 2 for id_ in plain}
    matches = kb.ask({"angle": 100}, k=5, signals=[signal]).matches
    assert [m.score for m in matches] == pytest.approx(sorted(expected.values())[:-6:-1])
    assert (matches[0].parts[-1].attribute, matches[0].parts[-1].kind) == ("recent", "custom")
    assert sum(part.contribution for part in matches[0].parts) == pytest.approx(matches[0].score)
    assert kb.ask_many([{"angle": 100}], k=5, signals=[signal])[0].matches == matches


def test_an_experiment_shows_what_they_add(kb):
    def family(cases, findings, text):
        return (cases["part"].str[:2] == findings["part"][:2]) & (cases["year"] > 0)

    signals = [creek.CustomSignal("family", family, 2)]
    evaluation = evaluate(kb, methods=["creek"], signals=signals)
    assert evaluation.figure("creek+custom", "precision").value == 1
    assert evaluation.figure("creek", "precision").value < 0.6
    options = {"task": "known-case", "findings": 2, "wrong": 1, "methods": ["creek"]}
    evaluation = evaluate(kb, similarities={"angle": lambda a, b: 0.99}, **options)
    assert evaluation.figure("creek+custom", "mrr").value != evaluation.figure("creek", "mrr").value


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"similarities": {"prat": same_family}}, 'Did you mean "part"'),
        ({"similarities": {"cause": same_family}}, "takes no similarity"),
        ({"similarities": {"angle": 3}}, "must be a function"),
        ({"similarities": {"angle": lambda a, b: abs(a - b)}}, "from 0 to 1"),
        ({"similarities": {"angle": lambda a, b: None}}, "gave None"),
        ({"signals": [recent]}, "list of creek.CustomSignal"),
        ({"signals": [creek.CustomSignal("odd", lambda *_: [1])]}, "a number for each case"),
        ({"signals": [creek.CustomSignal("odd", lambda cases, *_: cases.year)]}, "from 0 to 1"),
    ],
)
def test_a_mistake_is_named(kb, options, message):
    with pytest.raises(creek.CreekError, match=message):
        kb.ask({"angle": 100}, **options)
