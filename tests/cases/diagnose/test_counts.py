"""Shares and replies against counts made in pandas."""

import numpy as np
import pandas as pd
import pytest

import creek
from creek.cases.answer.answer import answer
from creek.cases.diagnose.pool import toward_counts
from creek.cases.fitting.holdout import query_of
from tests.data import shared


def records():
    """The cause is the parity of three findings, which no tree-shaped network can learn."""
    random = np.random.default_rng(0)
    bits = random.random((2_000, 3)) < [0.5, 0.5, 0.15]
    odd = bits.sum(axis=1) % 2 != (random.random(len(bits)) < 0.1)
    frame = pd.DataFrame(np.where(bits, "yes", "no"), columns=[*"abc"])
    frame["site"] = np.where(odd & (random.random(len(odd)) < 0.1), "north", "south")
    return frame.assign(cause=np.where(odd, "odd", "even"))


@pytest.fixture(scope="module")
def kb():
    return creek.build(records(), diagnosis="cause", findings=[*"abc"])


@pytest.mark.parametrize("where", [{}, {"site": "north"}, {"c": "yes"}], ids=str)
@pytest.mark.parametrize("query", [{}, {"a": "no"}, {"a": "no", "b": "yes"}], ids=str)
def test_counts_equal_pandas_and_shares_lie_near_them(kb, query, where):
    frame = records()
    for name, value in (query | where).items():
        frame = frame[frame[name] == value]
    found = kb.ask(query, where=where)
    assert list(found.counts.items()) == list(frame.cause.value_counts().items())
    allowed = 0.03 if len(frame) >= 200 else 0.08 if len(frame) >= 40 else 0.15
    for cause, share in frame.cause.value_counts(normalize=True).items():
        assert found.diagnoses[cause] == pytest.approx(share, abs=allowed)


def test_a_limit_that_few_cases_meet_still_conditions_the_shares(kb):
    query = dict.fromkeys("abc", "yes") | {"c": "no"}
    assert (
        kb.ask(query, where={"site": "north"}).diagnoses["odd"] > 3 * kb.ask(query).diagnoses["odd"]
    )


def test_no_pool_holds_a_share_far_from_many_cases():
    random = np.random.default_rng(0)
    for cases, allowed in (40, 0.08), (200, 0.03):
        pooled = random.dirichlet([0.1] * 5, 500)
        counts = random.multinomial(cases, random.dirichlet([0.2] * 5, 500))
        shares = toward_counts(pooled, counts)
        assert np.abs(shares - counts / cases).max() < allowed
        assert shares.sum(axis=1) == pytest.approx(1)


def test_counts_heed_a_denial_and_an_unseen_value_and_a_doubt(kb):
    assert list(kb.ask(["a=no", "not odd"]).counts) == ["even"]
    assert kb.ask({"a": "no", "b": "perhaps"}).counts == {}
    sure, doubted = (kb.ask(["a=no", "c=no", f"b=yes{doubt}"]) for doubt in ("", "@0.5"))
    assert sure.diagnoses["odd"] > doubted.diagnoses["odd"]


def test_the_answer_says_its_count_and_what_speaks_for_its_leader(kb):
    found = kb.ask({"a": "no", "b": "yes", "c": "no"})
    assert (
        found.tally == f"{found.counts['odd']} of {sum(found.counts.values())} such cases were odd."
    )
    assert found.tally in str(found)
    assert found.to_dict()["counts"] == found.counts
    assert found.support[0].source in ("nearest cases", "near cases")
    assert found.support[0].factor > 1


def counties():
    """Every leak on land has one of 400 counties, more than the networks have states for."""
    random = np.random.default_rng(1)
    land = random.random(1_500) < 0.8
    county = np.where(random.random(len(land)) < 0.15, 0, random.integers(1, 400, len(land)))
    cause = np.where(county == 0, "subsidence", random.choice(["rust", "anchor"], len(land)))
    return pd.DataFrame(
        {
            "item": np.where(
                land, "valve", random.choice(["valve", "riser"], len(land), p=[0.1, 0.9])
            ),
            "county": np.where(land, [f"c{number}" for number in county], "n/a"),
            "cause": np.where(land, cause, "anchor"),
        }
    )


def test_a_replys_chance_is_its_share_of_such_cases_though_most_values_are_rare():
    frame = counties()
    kb = creek.build(frame, diagnosis="cause", findings=["item", "county"])
    (question,) = kb.questions({"item": "valve"})
    shares = frame[frame["item"] == "valve"].county.value_counts(normalize=True)
    assert question.replies[0].reply == "c0"
    for reply in question.replies:
        assert reply.probability == pytest.approx(shares[reply.reply], abs=0.01)


def test_nothing_is_asked_that_could_not_change_the_answer():
    frame = records().assign(cause=lambda frame: frame.a.map({"yes": "wear", "no": "rust"}))
    kb = creek.build(frame, diagnosis="cause", findings=[*"abc"])
    assert [question.attribute for question in kb.questions()] == ["a"]
    assert kb.questions({"a": "yes"}) == ()


def test_on_real_incidents_shares_and_replies_agree_with_the_cases():
    findings = shared("phmsa-gas-transmission/findings.txt").read_text().split()
    source = shared("phmsa-gas-transmission/incidents.xlsx")
    kb = creek.build(source, diagnosis="MAP_CAUSE", findings=findings)
    random, checked = np.random.default_rng(0), 0
    for row in range(0, len(kb.cases), 15):
        query = query_of(kb.snapshot, row, findings=2, random=random)
        found = answer(kb.retriever, query)
        if (cases := sum(found.counts.values())) < 40:
            continue
        for cause, share in found.diagnoses.items():
            assert abs(share - found.counts.get(cause, 0) / cases) < (0.08 if cases < 200 else 0.03)
        for question in found.questions:
            attribute = kb.snapshot.attribute(question.attribute)
            rows = kb.retriever.score(query).fitting
            cells = pd.Series([kb.snapshot.column(attribute)[row] for row in rows]).dropna()
            for reply in (
                question.replies if attribute.kind == "symbol" and len(cells) >= 40 else ()
            ):
                assert reply.probability == pytest.approx(
                    (cells.map(str) == reply.reply).mean(), abs=0.05
                )
                checked += 1
    assert checked > 100
