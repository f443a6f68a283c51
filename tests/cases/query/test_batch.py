import json

import pandas as pd
import pytest

import creek
from creek.cli import main

ROWS = [{"wo": n, "noise": ("hum", "knock")[n % 2], "cause": f"c{n % 2}"} for n in range(12)]


@pytest.fixture
def kb(tmp_path):
    return creek.build(ROWS, id="wo", diagnosis="cause", path=tmp_path / "plant.creek")


def test_answers_keep_their_rows_ids_as_typed_even_where_the_queries_are_equal(kb, tmp_path):
    (tmp_path / "open.csv").write_text("WO,noise\n007,hum\n1.10,hum\n,knock\n007,knock\n")
    assert [a.id for a in kb.ask_many(tmp_path / "open.csv")] == ["007", "1.10", None, "007"]


def test_a_frames_ids_may_be_numbers_or_its_index_or_absent(kb):
    frame = pd.DataFrame({"wo": [901, 902], "noise": ["hum", "knock"]})
    for queries in (frame, frame.set_index("wo")):
        assert [answer.id for answer in kb.ask_many(queries)] == ["901", "902"]
    assert [answer.id for answer in kb.ask_many(frame[["noise"]])] == [None, None]


def test_the_command_shows_the_ids(kb, tmp_path, capsys):
    (tmp_path / "open.csv").write_text("wo,noise\nW-71,hum\nW-72,knock\n")
    command = ["ask", str(tmp_path / "plant.creek"), "--batch", str(tmp_path / "open.csv")]
    with pytest.raises(SystemExit, match="0"):
        main(command)
    assert "W-72" in capsys.readouterr().out
    with pytest.raises(SystemExit, match="0"):
        main([*command, "--json"])
    assert [answer["id"] for answer in json.loads(capsys.readouterr().out)] == ["W-71", "W-72"]
