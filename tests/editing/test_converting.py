import pytest

import creek
from creek.cli import main
from creek.core.errors import CreekError

ROWS = [
    {"wo": n, "pressure": 2 + n % 2 * 4 + n / 100, "temp (°C)": 20 + n, "cause": f"c{n % 2}"}
    for n in range(40)
]


@pytest.fixture
def kb(tmp_path):
    kb = creek.build(ROWS, id="wo", diagnosis="cause", path=tmp_path / "plant.creek")
    kb.edit.set("pressure", unit="bar", intervals={"low": "..4", "high": "4.."})
    return kb


def numbers(kb, name):
    return kb.snapshot.column(kb.snapshot.attribute(name)).cells()


def test_a_first_unit_only_labels(kb):
    assert numbers(kb, "pressure") == [row["pressure"] for row in ROWS]


def test_another_unit_converts_cells_and_intervals_and_changes_no_answer(kb):
    before = kb.ask({"pressure": "2.1 bar"})
    entry = kb.edit.set("pressure", unit="kPa")
    assert entry.summary == 'set "pressure": unit kPa (converted from bar)'
    assert numbers(kb, "pressure") == pytest.approx([100 * row["pressure"] for row in ROWS])
    assert kb.snapshot.attribute("pressure").intervals == {"low": (None, 400), "high": (400, None)}
    for stated in ("2.1 bar", 210):
        after = kb.ask({"pressure": stated})
        assert after.diagnoses == pytest.approx(before.diagnoses, abs=1e-3)
        assert [m.id for m in after.matches] == [m.id for m in before.matches]


def test_what_was_learned_follows_where_there_are_no_intervals():
    kb = creek.build(ROWS, id="wo", diagnosis="cause")
    kb.edit.set("pressure", unit="bar")
    before = kb.ask({"pressure": 2.1}).diagnoses
    kb.edit.set("pressure", unit="psi")
    assert kb.ask({"pressure": "2.1 bar"}).diagnoses == pytest.approx(before, abs=1e-3)


def test_a_conversion_is_undone_exactly(kb, tmp_path):
    before = kb.snapshot
    kb.edit.set("pressure", unit="psi")
    kb.undo()
    reopened = creek.open(tmp_path / "plant.creek")
    assert numbers(reopened, "pressure") == [row["pressure"] for row in ROWS]
    assert reopened.snapshot.schema.attributes == before.schema.attributes
    assert reopened.snapshot.learned == before.learned


def test_a_curve_is_scaled_and_not_shifted(tmp_path):
    (tmp_path / "net.yaml").write_text("concepts: {}\n")
    (tmp_path / "attributes.yaml").write_text(
        "temp: {kind: number, unit: degC, closeness: [[-10, 0], [0, 1], [5, 0]]}\n"
    )
    kb = creek.init(source=tmp_path)
    kb.edit.set("temp", unit="degF", intervals={"hot": "212.."})
    assert kb.snapshot.attribute("temp").closeness == ((-18, 0), (0, 1), (9, 0))
    assert kb.snapshot.attribute("temp").intervals == {"hot": (212, None)}


def test_another_quantity_is_refused_until_the_label_is_said_to_be_wrong(kb, tmp_path, capsys):
    with pytest.raises(CreekError, match="relabel"):
        kb.edit.set("pressure", unit="m")
    with pytest.raises(SystemExit, match="0"):
        main(["net", "set", str(tmp_path / "plant.creek"), "pressure", "--unit", "m", "--relabel"])
    assert "in place of bar" in capsys.readouterr().out
    relabelled = creek.open(tmp_path / "plant.creek")
    assert relabelled.snapshot.attribute("pressure").unit == "m"
    assert numbers(relabelled, "pressure") == [row["pressure"] for row in ROWS]


def test_a_name_that_states_the_unit_follows_it_and_so_does_the_text_form(kb, tmp_path):
    kb.edit.set("temp (°C)", unit="K")
    kb.edit.set("pressure", unit="kPa")
    kb.export(tmp_path / "text")
    copy = creek.open(tmp_path / "text")
    assert numbers(copy, "temp (K)")[0] == 293.15
    assert numbers(copy, "pressure")[0] == 200
    assert copy.snapshot.attribute("pressure").source_unit == "bar"
    with pytest.raises(CreekError, match=r"temp \(K\)"):
        kb.ask({"temp (°C)": 20})


def test_sync_reads_the_source_in_the_units_that_it_has_always_had(kb):
    kb.edit.set("pressure", unit="kPa")
    kb.edit.set("temp (°C)", unit="K")
    synced = kb.sync([*ROWS, {"wo": 40, "pressure": 3, "temp (°C)": 0, "cause": "c0"}])
    assert (synced.added, synced.changed, synced.kept) == (("40",), {}, {})
    assert (kb.cases["40"]["pressure"], kb.cases["40"]["temp (K)"]) == (300, 273.15)

    kb.sync([ROWS[0] | {"pressure": 2.5}])
    assert kb.cases["0"]["pressure"] == 250  # A conversion is no correction by a person.

    kb.edit.set("pressure", source_unit="kPa")
    kb.sync([{"wo": 41, "pressure": 350, "cause": "c0"}])
    kb.sync([{"wo": 42, "pressure [MPa]": 0.4, "cause": "c0"}])
    assert (kb.cases["41"]["pressure"], kb.cases["42"]["pressure"]) == (350, 400)
