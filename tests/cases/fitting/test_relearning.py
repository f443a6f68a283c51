"""When what was learned is learned again. All records are simulated."""

import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import creek
from creek.cases.fitting.learn import keep_current
from creek.cases.model.settings import LEARNING_VERSION

FAULTS = np.array(["seal", "wear", "fouling"])


def records(count, first=0):
    """The sound tells a little about the fault, and the temperature nearly all."""
    random = np.random.default_rng(first)
    fault = random.integers(3, size=count)
    sound = np.where(random.random(count) < 0.45, fault, random.integers(3, size=count))
    return pd.DataFrame(
        {
            "id": [f"c{number}" for number in range(first, first + count)],
            "sound": np.array(["hiss", "grind", "hum"])[sound],
            "temp": (50 + 10 * fault + random.normal(0, 1.5, count)).round(2),
            "fault": FAULTS[fault],
        }
    )


def build(frame):
    options = {"findings": ["sound", "temp"], "kinds": {"temp": "number"}}
    return creek.build(frame, id="id", diagnosis="fault", **options)


def relearnings(kb, frame):
    return sum(kb.retain(record).relearned for record in frame.to_dict("records"))


def test_a_column_that_starts_to_be_recorded_is_learned():
    old = records(1_000)
    old.loc[1:, "temp"] = None
    kb = build(old)
    assert 1 <= relearnings(kb, records(90, 1_000)) <= 6
    assert kb.ask({"temp": 70}).diagnoses["fouling"] > 0.9


def test_a_column_that_is_filled_in_for_old_cases_is_learned():
    whole = records(400)
    kb = build(whole.assign(temp=whole["temp"][:1]))
    kb.retain(whole, replace=True)
    assert kb.ask({"temp": 70}).diagnoses["fouling"] > 0.9


def test_corrections_that_leave_every_count_as_it_was_add_up():
    frame = records(200)
    kb, relearned = build(frame), []
    for first in range(0, 30, 2):
        swapped = frame[first : first + 2].assign(temp=lambda pair: pair["temp"].to_numpy()[::-1])
        relearned.append(kb.retain(swapped, replace=True).relearned)
    assert relearned == [False] * 10 + [True] + [False] * 4


def test_a_new_code_is_learned_once_it_has_some_cases():
    kb, later = build(records(1_000)), records(200, 1_000).replace({"hum": "drone"})
    assert kb.retain(later).relearned
    assert {*kb.networks.similarity("sound").synonyms[0][:2]} == {"drone", "hum"}


def test_numbers_far_outside_the_learned_range_get_a_bin():
    kb = build(records(600))
    kb.retain(records(10, 600).assign(temp=np.arange(300.0, 310), fault="fire"))
    assert next(iter(kb.ask({"temp": 305}).diagnoses)) == "fire"
    assert 150 < max(kb.snapshot.learned.cuts[kb.snapshot.attribute("temp").id]) < 250


def test_ordinary_retains_learn_again_only_when_the_cases_grow_by_a_quarter():
    kb = build(records(400))
    assert relearnings(kb, records(100, 400)) == 0
    assert relearnings(kb, records(5, 500)) == 1


def test_a_rename_is_no_correction():
    kb = build(records(200))
    learned = kb.snapshot.learned
    kb.edit.rename("sound=hum", "sound=drone")
    assert kb.snapshot.learned == learned


def test_undo_restores_what_was_learned():
    frame = records(200)
    kb = build(frame)
    learned = kb.snapshot.learned
    assert kb.retain(frame[:50].assign(fault="wear"), replace=True).relearned
    kb.undo()
    assert kb.snapshot.learned == learned


@pytest.mark.parametrize("version", [LEARNING_VERSION - 1, LEARNING_VERSION + 1])
def test_what_another_version_learned_is_learned_again_at_the_next_change(version):
    snapshot = build(records(100)).snapshot
    assert keep_current(snapshot, snapshot) is snapshot.learned
    other = replace(snapshot, learned=snapshot.learned.model_copy(update={"version": version}))
    assert keep_current(other, other) == snapshot.learned


def test_a_released_file_answers_by_the_present_method_and_stores_it_at_its_next_change(tmp_path):
    path = Path(shutil.copy(Path(__file__).parents[2] / "store" / "format-1-full.creek", tmp_path))
    stored, kb = path.read_bytes(), creek.open(path)
    assert kb.snapshot.learned.is_outdated
    in_use = kb.retriever.models.snapshot.learned
    assert not in_use.is_outdated
    assert kb.retriever is kb.retriever
    assert path.read_bytes() == stored
    kb.edit.add("tar")
    assert creek.open(path).snapshot.learned == in_use
    kb.undo()
    assert kb.retriever.models.snapshot.learned == in_use


def test_one_correction_in_another_process_teaches_nothing_new(tmp_path):
    frame, path = records(200), tmp_path / "pumps.creek"
    creek.build(frame, id="id", diagnosis="fault", findings=["sound", "temp"], path=path)
    program = (
        "import creek, sys\n"
        "case = {'id': 'c0', 'sound': 'hum', 'temp': 61, 'fault': 'wear'}\n"
        "sys.exit(creek.open(sys.argv[1]).retain(case, replace=True).relearned)"
    )
    assert subprocess.run([sys.executable, "-c", program, path], check=False).returncode == 0
