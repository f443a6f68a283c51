"""Notes on columns that take no part are dropped, and no others with them."""

import pandas as pd

import creek
from creek.warehouse.prepare.preparation import Preparation

ROWS = 40


def with_a_stray_word():
    return ["UNKNOWN", *(str(row % 7 + 0.5) for row in range(1, ROWS))]


def test_a_wide_build_keeps_the_note_on_a_finding_that_is_named_like_a_detail(run, tmp_path):
    columns = {"pump": with_a_stray_word(), "pump age": with_a_stray_word()}
    columns |= {f"spare {number}": "x" for number in range(60)}
    pd.DataFrame(columns).to_csv(source := tmp_path / "pumps.csv", index=False)
    said = run("build", source, "-o", tmp_path / "kb.creek", "--findings", "pump age").out
    assert "pump age is read as numbers" in said
    assert "pump is read as numbers" not in said


def test_a_preparation_keeps_only_the_notes_on_its_own_columns():
    frame = pd.DataFrame({"pump": with_a_stray_word(), "pump is on": with_a_stray_word()})
    notes = Preparation.of(frame, findings=["pump is on"]).table.notes
    assert [note.column for note in notes] == ["pump is on"]


def test_only_a_build_offers_to_search_free_text():
    stories = [f"the pump was found leaking at the gland on round {row}" for row in range(ROWS)]
    frame = pd.DataFrame({"sign": ["hum", "drip"] * (ROWS // 2), "story": stories})
    assert "name it as text" in creek.build(frame).info().left_out["story"]
    assert Preparation.of(frame).table.notes == (
        "story is carried along: it is free text, in 40 rows",
    )
