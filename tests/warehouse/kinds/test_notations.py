"""A knowledge base remembers the decimal mark and the order of dates in its records."""

import pytest

import creek
from creek.core.errors import CreekError

HEADER = "id;druck;spalt;datum;ursache\n"
FIRST = "".join(
    f"a{n};{1 + n % 4}.{100 + 37 * n},5;{n};{10 + n}.03.2024;{'xy'[n % 2]}\n" for n in range(12)
)


@pytest.fixture
def write(tmp_path):
    def written(rows, name="later.csv"):
        (tmp_path / name).write_text(HEADER + rows)
        return tmp_path / name

    return written


@pytest.fixture
def kb(write, tmp_path):
    findings = ["druck", "spalt", "datum"]
    built = creek.build(write(FIRST, "first.csv"), id="id", diagnosis="ursache", findings=findings)
    built.save(tmp_path / "plant.creek")
    return creek.open(tmp_path / "plant.creek")


def stored(kb, id_="b"):
    return [kb.cases[id_][name] for name in ("druck", "spalt", "datum")]


@pytest.mark.parametrize("verb", ["retain", "sync"])
def test_a_later_file_is_read_as_the_first_was(kb, write, verb):
    getattr(kb, verb)(write("b;2.250;1,125;03.04.2024;x\n"))
    assert stored(kb) == [2250, 1.125, "2024-04-03"]


def test_a_batch_is_read_as_the_records_were(kb, write):
    [answer] = kb.ask_many(write("b;2.250;;03.04.2024;\n"))
    assert answer.findings == ("datum=2024-04-03", "druck=2250")


def test_a_later_file_that_proves_another_notation_is_read_in_that(kb, write):
    kb.retain(write("b;2.250;0.5;03/04/2024;x\nc;3.100;1;03/25/2024;y\n"))
    assert stored(kb) == [2.25, 0.5, "2024-03-04"]


def test_an_option_overrules_what_is_remembered(kb, write):
    kb.retain(write("b;2.250;1;03.04.2024;x\n"), decimal=".", day_first=False)
    assert stored(kb) == [2.25, 1, "2024-03-04"]


def test_an_option_of_the_build_is_remembered(write):
    first = write("a;5,318;1;01.02.2024;x\n", "first.csv")
    kb = creek.build(first, id="id", findings=["druck"], decimal=",", day_first=True)
    kb.retain(write("b;2.250;1;03.04.2024;x\n"))
    assert stored(kb) == [2250, 1, "2024-04-03"]


def test_each_column_has_its_own_notation(write):
    kb = creek.build(write("a;1.100,5;0.5;;x\n", "first.csv"), id="id", findings=["druck"])
    kb.retain(write("b;2.250;0.75;;x\n"))
    assert kb.cases["b"]["druck"] == 2250


def test_what_no_file_has_shown_is_still_asked(write):
    kb = creek.build(write("a;1;2;2024-01-02;x\n", "first.csv"), id="id", findings=["druck"])
    with pytest.raises(CreekError, match="Pass day_first=True"):
        kb.retain(write("b;1;2;03.04.2024;x\n"))


def test_what_is_typed_may_be_in_the_notation_or_copied_from_an_answer(kb):
    kb.retain(["id=b", "druck=2.250", "spalt=1.125", "datum=03.04.2024"])
    assert stored(kb) == [2250, 1.125, "2024-04-03"]
    assert kb.ask(["druck=2.250", "spalt=1,125"]).findings == ("druck=2250", "spalt=1.125")
    assert kb.ask(where=["druck=2.200..2.260"], k=1).matches[0].id == "b"


@pytest.mark.parametrize("name", ["folder", "net.ttl"])
def test_an_export_keeps_the_notation_and_the_numbers(write, tmp_path, name):
    first = write("a;2,125;1;13.03.2024;x\n", "first.csv")
    creek.build(first, id="id", findings=["druck"], decimal=",").export(tmp_path / name)
    kb = creek.init(source=tmp_path / name)
    kb.retain(write("b;2.250;1;03.04.2024;x\n"))
    assert (stored(kb, "a")[0], stored(kb)) == (2.125, [2250, 1, "2024-04-03"])


def test_exported_cases_are_retained_as_they_were(write, tmp_path):
    first = write("a;2,125;1;13.03.2024;x\n", "first.csv")
    kb = creek.build(first, id="id", findings=["druck"], decimal=",")
    kb.export(tmp_path / "cases.csv")
    assert kb.retain(tmp_path / "cases.csv").skipped == ("a",)
