"""Different codes for one thing. All records are simulated."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2_contingency, dirichlet_multinomial, multinomial

import creek
from creek.bn_bridge import synonyms
from creek.cases.networks.models import Models

SYMBOLS = ["part", "sound", "smell", "colour"]


def records(count=900, seed=0):
    """Each of four faults favours its own value of each symbol. The shift tells nothing."""
    random = np.random.default_rng(seed)
    fault = random.choice(4, count, p=[0.4, 0.3, 0.2, 0.1])
    columns = {"fault": [f"fault {f}" for f in fault]}
    for name in SYMBOLS:
        value = np.where(random.random(count) < 0.7, fault, random.integers(4, size=count))
        columns[name] = [f"{name} {v}" for v in value]
    return pd.DataFrame(columns | {"shift": random.choice(["day", "night"], count)})


def recoded(frame, rows, names, mark="x"):
    frame = frame.copy()
    frame.loc[rows, names] = mark + frame.loc[rows, names]
    return frame


def build(frame):
    return creek.build(frame, diagnosis="fault", findings=[*frame.columns.drop("fault")])


def likeness(kb, name, models=None):
    models = models or kb.retriever.models
    position = models.table.index(name)
    states = list(models.table.variables[position].states)
    return pd.DataFrame(models.similarity(position), states, states)


def merged(kb):
    bindings = kb.snapshot.schema.bindings
    return {frozenset(bindings[c].label for c in p.merge) for p in kb.networks.merges()}


def twins(names):
    return {frozenset([f"{name} {v}", f"x{name} {v}"]) for name in names for v in range(4)}


def half(count=900):
    return np.random.default_rng(1).random(count) < 0.5


@pytest.fixture(scope="module")
def two_codes():
    return build(recoded(records(), half(), ["part"]))


def test_two_codes_for_one_thing_match_and_no_others_do(two_codes):
    found = likeness(two_codes, "part").to_numpy()
    assert (np.diag(found) == 1).all()
    assert (np.diag(found, 4) > 0.85).all()
    assert (np.sort(found)[:, -3] < 0.1).all()
    assert np.array_equal(found, found.T)


def test_a_case_is_found_by_the_code_that_it_does_not_have():
    frame = recoded(records(), half(), ["part"])
    frame.loc[0] = ["fault 0", "xpart 1", "sound 2", "smell 3", "rare", "day"]
    frame.loc[1] = ["fault 0", "part 0", "sound 2", "smell 3", "rare", "day"]
    kb = build(frame)
    answer = kb.ask({"part": "part 1", "sound": "sound 2", "smell": "smell 3", "colour": "rare"})
    assert answer.matches[0].id == kb.snapshot.cases.ids[0]


def test_with_one_code_nothing_matches_or_is_merged():
    kb = build(records())
    for name in [*SYMBOLS, "shift"]:
        assert np.triu(likeness(kb, name), 1).max() < 0.1
    assert not kb.networks.merges()


def test_two_codes_become_a_proposal_that_merges_them():
    kb = build(recoded(records(), half(), ["part"]))
    assert merged(kb) == twins(["part"])
    offered = kb.proposals.offer("codes", [p for p in kb.networks.suggestions() if p.merge])
    assert all(proposal.cases for proposal in offered)
    kb.proposals.accept(run="codes")
    assert len(likeness(kb, "part")) == 4


def test_values_that_tell_nothing_are_never_merged_even_among_real_synonyms():
    frame, random = records(), np.random.default_rng(2)
    for name in SYMBOLS:
        frame = recoded(frame, random.random(len(frame)) < 0.5, [name])
    assert merged(build(frame)) == twins(SYMBOLS)


def test_values_that_are_merely_similar_are_not_merged():
    frame = recoded(records(), half(), ["part"])
    marked, random = frame["part"].str.startswith("x"), np.random.default_rng(3)
    frame["shift"] = np.where(random.random(len(frame)) < 0.3 + 0.45 * marked, "day", "night")
    kb = build(frame)
    assert not merged(kb)
    assert np.triu(likeness(kb, "part"), 1).max() < 0.3


def test_values_that_the_expert_has_told_apart_are_not_merged():
    kb = build(recoded(records(), half(), ["part"]))
    kb.edit.link("part=part 0", "excludes", "part=xpart 0")
    assert merged(kb) == twins(["part"]) - {frozenset(["part 0", "xpart 0"])}


def test_a_code_that_was_replaced_on_a_date_is_matched():
    frame = records().assign(year=np.repeat([2020, 2021, 2022, 2023], 225))
    assert merged(build(recoded(frame, frame["year"] > 2021, ["part"]))) == twins(["part"])


def test_a_whole_site_with_its_own_codes_is_translated():
    frame = recoded(records(), half(), SYMBOLS).assign(site=np.where(half(), "north", "south"))
    assert merged(build(frame)) == twins(SYMBOLS)


def test_three_sites_match_each_other():
    site = np.arange(1_200) % 3
    kb = build(recoded(recoded(records(1_200), site == 1, SYMBOLS), site == 2, SYMBOLS, "y"))
    same = np.tile(np.eye(4, dtype=bool), (3, 3))
    assert np.array_equal(likeness(kb, "sound") > 0.5, same)


def test_machines_with_their_own_parts_and_faults_are_not_translated():
    kb = build(recoded(records(), half(), [*SYMBOLS, "fault"]))
    assert np.triu(likeness(kb, "part"), 1).max() < 0.1
    assert not merged(kb)


def test_the_order_of_the_rows_does_not_matter(two_codes):
    backwards = build(recoded(records(), half(), ["part"])[::-1])
    assert likeness(backwards, "part").equals(likeness(two_codes, "part"))


def test_a_base_that_never_sought_synonyms_has_them_too(two_codes):
    snapshot = two_codes.snapshot
    older = replace(snapshot, learned=snapshot.learned.model_copy(update={"synonyms": None}))
    assert likeness(two_codes, "part", Models(older)).equals(likeness(two_codes, "part"))


def test_the_similarity_of_an_attribute_lists_its_synonyms(two_codes):
    found = two_codes.networks.similarity("part")
    assert {frozenset(pair[:2]) for pair in found.synonyms} == twins(["part"])


@pytest.mark.parametrize("seed", range(3))
def test_the_bayes_factors_are_those_of_scipys_distributions(seed):
    counts = np.random.default_rng(seed).poisson(2, (4, 5)) + np.eye(4, 5, dtype=int)
    shares = counts.sum(axis=0) / counts.sum()

    def own(row):
        ordered = dirichlet_multinomial.logpmf(row, 30 * shares, row.sum())
        return ordered - multinomial.logpmf(row, row.sum(), shares)

    alone, pooling = synonyms._log_bayes_factors(counts.astype(float), 30.0)
    assert alone == pytest.approx([own(row) for row in counts])
    assert pooling[0, 3] == pytest.approx(own(counts[0] + counts[3]) - alone[0] - alone[3])


def test_the_test_of_homogeneity_is_pearsons():
    counts = np.array([[30.0, 12, 8], [20, 25, 15]])
    [p_value], [distance] = synonyms._homogeneity(counts[:1], counts[1:])
    assert p_value == pytest.approx(chi2_contingency(counts).pvalue)
    assert distance == pytest.approx(30 / 50 - 20 / 60)
