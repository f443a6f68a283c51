import csv
import pickle

import numpy as np
import pandas as pd
import pytest

import creek
from creek.discovery.finds import FINDERS, MOST_CASES, MinerRun, mine

RULE_MINERS = ("rules", "associations", "kex", "tree")


@pytest.fixture(scope="module")
def frame():
    """Simulated. Some cases have no diagnosis, so a miner's rows are not the cases' rows."""
    random = np.random.default_rng(0)
    values = {"mode": ["AIR", "VIB", "=OHE"], "seal": ["dry", "wet"], "load": ["high", "low"]}
    frame = pd.DataFrame({name: random.choice(some, 150) for name, some in values.items()})
    frame["heat"] = random.normal(size=150).round(3)
    causes = [frame["mode"] == "AIR", frame["heat"] > 0.5, frame["seal"] == "dry"]
    frame["fault"] = np.select(causes, ["trip", "burn", "wear"], "leak")
    frame.loc[::13, "fault"] = "leak"
    frame.loc[::7, "fault"] = None
    return frame.assign(id=[f"c{row}" for row in frame.index])


@pytest.fixture
def kb(frame):
    return creek.build(frame, diagnosis="fault", id="id")


def mined(kb, miner, named=False):
    return mine(kb.retriever, MinerRun(miner, FINDERS[miner].options(), named))


@pytest.mark.parametrize("named", [False, True])
@pytest.mark.parametrize("miner", RULE_MINERS)
def test_a_rules_cases_are_those_that_meet_it(kb, frame, miner, named):
    finds = mined(kb, miner, named=named).finds
    for find in finds:
        counts = (min(find.figures[name], MOST_CASES) for name in ("cases", "exceptions"))
        assert (len(find.cases), len(find.exceptions)) == tuple(counts)
    plain = [find for find in finds if find.proposal]
    assert plain
    for find in plain:
        met = frame.dropna()
        for name, value in (condition.split(" = ") for condition in find.conditions):
            met = met[met[name] == value]
        right = met["fault"] == find.detail.removeprefix("fault = ")
        assert (find.cases, find.exceptions) == (tuple(met.id[right]), tuple(met.id[~right]))


@pytest.mark.parametrize("miner", RULE_MINERS)
def test_a_rule_with_a_range_or_an_exclusion_makes_no_proposal(kb, miner):
    vague = [f for f in mined(kb, miner).finds if "heat" in f.text or "!=" in f.text]
    assert vague
    assert not any(find.proposal for find in vague)


def test_the_lack_of_a_member_makes_no_proposal():
    signs = ["rust; drip", "noise; drip", "rust; heat", "heat", "drip", "rust; noise"] * 6
    rows = [{"signs": some, "fault": "old" if "rust" in some else "new"} for some in signs]
    finds = mined(creek.build(rows, diagnosis="fault", findings=["signs"]), "kex").finds
    proposed = {(find.text.split()[1], bool(find.proposal)) for find in finds if " " in find.text}
    assert proposed == {("has", True), ("lacks", False)}


def test_named_rules_are_the_librarys_proposals(kb):
    proposals = [find.proposal for find in mined(kb, "rules", named=True).finds if find.proposal]
    assert proposals == kb.mining.proposals()


@pytest.mark.parametrize("miner", FINDERS)
def test_every_miners_finds_travel_save_and_can_be_accepted(kb, miner, tmp_path):
    finds = pickle.loads(pickle.dumps(mined(kb, miner)))
    assert finds.finds
    for suffix in finds.suffixes:
        finds.save(tmp_path / f"found{suffix}")
    with (tmp_path / "found.csv").open(encoding="utf-8") as file:
        assert len([*csv.DictReader(file)]) >= len(finds.finds)
    if filed := kb.proposals.offer(miner, [f.proposal for f in finds.finds if f.proposal][:3]):
        kb.proposals.accept(run=miner)
        assert len(kb.proposals.list(status="accepted")) == len(filed)


def test_select_filters_by_words_and_sorts_by_a_figure(kb):
    finds = mined(kb, "kex")
    assert finds.select() == [*range(len(finds.finds))]
    chosen = [finds.finds[at] for at in finds.select("TRIP air")]
    assert chosen == [f for f in finds.finds if "AIR" in f.text and "trip" in f.detail] != []
    cases = [finds.finds[at].figures["cases"] for at in finds.select(by="cases")]
    assert cases == sorted(cases, reverse=True)
    assert finds.finds[finds.select(by="cases", rising=True)[0]].figures["cases"] == min(cases)


def test_an_unconfirmed_diagnosis_is_concluded_by_no_association(kb, frame):
    trips = frame.id[frame.fault == "trip"]
    kb.edit.correct_case(trips.iloc[0], status="open")
    for succedent in ["fault", "load"], ["load", "fault"]:
        rules = kb.mining.associations(succedent, max_length=1)
        [rule] = [rule for rule in rules if rule.text == "if mode = AIR then fault = trip"]
        assert rule.a == len(trips) - 1
