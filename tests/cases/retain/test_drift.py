import numpy as np
import pytest

import creek
from creek.editing.ingest.retain import present_drift
from tests.cases.plant import built, failures


@pytest.fixture(scope="module")
def stored():
    return built(failures(1_000))


@pytest.fixture
def path(stored, tmp_path):
    stored.save(tmp_path / "pumps.creek")
    return tmp_path / "pumps.creek"


def drift_of(kb):
    return present_drift(kb.journal, kb.retriever)


def test_a_steady_stream_is_not_flagged(path):
    with creek.open(path) as kb:
        for seed in range(1, 10):
            found = kb.retain(failures(25, seed, first=1_000 * seed)).drift
            assert found.recent
            assert not found.flagged
        assert not kb.proposals.list()


def test_a_shift_adds_up_over_connections_and_undo_takes_it_back(path):
    receipts = []
    for record in failures(25, 1, first=1_000, shares=[0, 1, 0]).to_dict("records"):
        with creek.open(path) as kb:
            receipts.append(kb.retain(record))
    found = receipts.pop().drift
    assert not any(receipt.drift for receipt in receipts)
    assert found.flagged
    assert any(str(shift).startswith("fault=seal rose") for shift in found.shifts)
    with creek.open(path) as kb:
        assert drift_of(kb).flagged
        kb.undo()
        assert not drift_of(kb).flagged
        kb.redo()
        assert drift_of(kb).evidence == pytest.approx(found.evidence)


def test_a_new_dependence_is_named_and_proposed(path):
    frame = failures(200, 1, first=1_000)
    frame["site"] = frame.fault.map({"bearing": "north", "seal": "south", "impeller": "east"})
    with creek.open(path) as kb:
        relations, receipt = kb.snapshot.net.relations, kb.retain(frame)
        assert all(shift.among and "site" in str(shift) for shift in receipt.drift.shifts)
        assert receipt.drift.divergence.total > 0
        assert receipt.proposals
        assert any("site=" in proposal.summary for proposal in receipt.proposals)
        assert len(kb.proposals.list()) == len(receipt.proposals)
        assert kb.snapshot.net.relations == relations


def test_restored_cases_are_not_recent(path):
    with creek.open(path) as kb:
        kb.edit.remove_cases(*[id_ for id_ in kb.cases if kb.cases[id_]["fault"] == "seal"][:100])
        kb.undo()
        assert drift_of(kb).recent == 0


def test_time_moving_on_is_no_drift():
    frame = failures(250).assign(day=np.datetime64("2020-01-01") + np.arange(250))
    kb = creek.build(frame[:200], diagnosis="fault", id="id", findings=["noise", "day"])
    found = kb.retain(frame[200:]).drift
    assert found.recent
    assert not found.flagged
