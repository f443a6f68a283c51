"""What was acknowledged is kept, whatever else goes on."""

import os
import random
import shutil
import time
from pathlib import Path

import pytest

import creek
from creek.store import database
from tests import simulated


@pytest.fixture
def path(tmp_path):
    simulated.build(simulated.records(400), path=tmp_path / "kb.creek").close()
    return tmp_path / "kb.creek"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="forks a writer")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_killed_writer_leaves_whole_changes_only(path, monkeypatch):
    monkeypatch.setattr(database, "_RECENT_CASES", 4)
    with creek.open(path) as kb:
        kb.retain({"ref": "first", "item": "part first", "status": "open"})
    moments = random.Random(0)
    for attempt in range(25):
        reading, writing = os.pipe()
        if not (child := os.fork()):
            try:
                kb = creek.open(path)
                for id_ in (f"k{attempt}.{i}" for i in range(1000)):
                    kb.edit.add_case({"item": f"part {id_}"}, id=id_)
                    os.write(writing, f"{id_} ".encode())
            finally:
                os._exit(1)
        os.close(writing)
        with os.fdopen(reading) as acknowledged:
            started = acknowledged.read(1)
            time.sleep(moments.uniform(0, 0.03))
            os.kill(child, 9)
            os.waitpid(child, 0)
            kept = (started + acknowledged.read()).split()
        with creek.open(path) as kb:
            added = {id_ for id_ in kb.cases if not id_.startswith("r")}
            values = {v for v in kb.snapshot.attribute("item").values if v.startswith("part ")}
            assert kept
            assert set(kept) <= added
            assert values == {f"part {id_}" for id_ in added}
            assert kb.revision == len(added)


def test_a_file_of_format_1_opens_whole(tmp_path):
    """format-1.creek is never made again: every later release must read it as it is."""
    kb = creek.open(shutil.copy(Path(__file__).with_name("format-1.creek"), tmp_path))
    assert len(kb.cases) == 11
    assert kb.cases["case#99"]["has-diagnosis"] == "iced-carburettor"
    assert kb.ask(["condensation-in-gas-tank"]).matches[0].diagnosis == "water-in-gas-tank"
    assert [entry.action for entry in kb.history()] == ["create", "change", "change"]
    kb.undo()
    kb.undo()
    assert len(kb.cases) == 10
    assert kb.frame("battery-low").name == "battery-low"
