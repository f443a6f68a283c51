"""In whatever creek writes for another program, users' text stays text.

The tables of an experiment are tried in tests/experiments/test_files.py.
"""

import csv
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing

import openpyxl
import pandas as pd
import pytest
import rdflib

import creek
from creek import bn_bridge, mining
from creek.core.safe_files import from_spreadsheet_text, spreadsheet_text
from creek.semnet.graph import Edge, Node
from creek.views.graphs import to_dot
from creek.warehouse.options import ReadOptions
from creek.warehouse.reader import read

ITEM, TIME, FAULT, ID = "=item", "+time", "@fault", "-id"
ITEMS, FAULTS = ["=1+1", "+A1", "-A1"], ["=HYPERLINK(A1)", "@SUM(A1)", "=B2"]


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """A table and its knowledge base, with enough cases for the text form to use CSV."""
    folder = tmp_path_factory.mktemp("formulas")
    rows = [{ID: f"=C{n}", ITEM: ITEMS[n % 3], TIME: n, FAULT: FAULTS[n % 3]} for n in range(210)]
    pd.DataFrame(rows).to_csv(folder / "t.csv", index=False)
    creek.build(rows, id=ID, diagnosis=FAULT, findings=[ITEM], path=folder / "kb.creek").close()
    (folder / "plant").mkdir()
    pd.DataFrame(rows[:9]).to_csv(folder / "plant/units.csv", index=False)
    pd.DataFrame(rows[:9] * 2)[[ID, ITEM]].to_csv(folder / "plant/parts.csv", index=False)
    return folder


TABLES = [
    "export {0}/kb.creek a{1}",
    "prepare fit {0}/t.csv --decision @fault -o a{1} --sample 0.5 --held-out b{1}",
    "episodes {0}/t.csv --unit =item --time +time --event @fault --failure =B2 --after 1 -o a{1}",
    "mine virtual {0}/plant --main units --key=-id -o a{1}",
]
WRITERS = [
    *(command.format("{0}", suffix) for command in TABLES for suffix in (".csv", ".xlsx")),
    "export {0}/kb.creek folder",
    "mine rules {0}/kb.creek -o a.csv",
    "mine tree {0}/kb.creek -o a.csv",
    "mine kex {0}/kb.creek -o a.csv",
    "mine associations {0}/kb.creek -o a.csv",
    "mine itemsets {0}/t.csv --support 0.2 --confidence 0.5 -o a.csv",
    "bn export {0}/kb.creek a.csv --similarity =item",
]


def cells_in(path):
    """Each cell's text, and whether a spreadsheet would work it out."""
    if path.suffix == ".xlsx":
        rows = openpyxl.load_workbook(path).active.iter_rows()
        return [(str(cell.value), cell.data_type == "f") for row in rows for cell in row]
    with path.open(encoding="utf-8-sig", newline="") as file:
        texts = [text for row in csv.reader(file) for text in row]
    words = (text for text in texts if pd.isna(pd.to_numeric(text, errors="coerce")))
    return [(text, text.startswith(tuple("=+-@\t\r"))) for text in words]


@pytest.mark.parametrize("command", WRITERS)
def test_no_cell_or_header_is_a_formula(command, made, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ran = run(*(word.format(made) for word in command.split()))
    assert ran.code == 0, ran.err
    paths = [*tmp_path.rglob("*.csv"), *tmp_path.glob("*.xlsx")]
    cells = [cell for path in paths for cell in cells_in(path)]
    assert [text for text, runs in cells if runs] == []
    assert any(name in text for text, _ in cells for name in (ITEM, *ITEMS, *FAULTS, "=C"))


def test_the_guarded_text_form_reads_back_unchanged(made, tmp_path):
    with creek.open(made / "kb.creek") as kb:
        kb.export(tmp_path / "text")
        assert not (tmp_path / "text/cases.yaml").exists()
        assert creek.open(tmp_path / "text").cases.to_frame().equals(kb.cases.to_frame())


@pytest.mark.parametrize("text", ["=1", "'=1", "''@a", "\uff1d1", "\n=1", "-1+1", "'a", "-1.5"])
def test_the_guard_comes_off_again(text):
    assert from_spreadsheet_text(spreadsheet_text(text)) == text


ODD = ['a"]; b -> c; //', "x'). :- halt(3). %", 'z" } ; DROP TABLE t; --', "<r>&\\</r>"]
ODD_ROWS = [{ODD[0]: value, ODD[1]: ODD[n - 1]} for n, value in enumerate(ODD)] * 10


def test_a_workbook_holds_odd_text_as_it_is(tmp_path):
    creek.prepare(ODD_ROWS).save(tmp_path / "a.xlsx")
    assert pd.read_excel(tmp_path / "a.xlsx").to_dict("records") == ODD_ROWS


@pytest.mark.skipif(not shutil.which("swipl"), reason="needs SWI-Prolog")
def test_prolog_reads_odd_text_as_atoms(tmp_path):
    mining.rough_rules(ODD_ROWS, ODD[1]).save(tmp_path / "a.pl")
    goal = "forall(clause(decision(_, D, _, _), _), writeln(D))"
    words = ["swipl", "-q", "-g", goal, "-t", "halt", tmp_path / "a.pl"]
    ran = subprocess.run(words, capture_output=True, text=True, check=True)
    assert (sorted(ran.stdout.splitlines()), ran.stderr) == (sorted(ODD), "")


def test_dot_keeps_odd_text_inside_its_quotes():
    def syntax(names):
        dot = to_dot([*map(Node, names)], [Edge(*names[:3])])
        return re.sub(r'"(?:[^"\\]|\\.)*"', "", dot)

    assert syntax(ODD) == syntax(["a", "b", "c", "d"])


@pytest.mark.parametrize("suffix", [".bif", ".xmlbif", ".net"])
def test_a_network_of_odd_names_reads_back(suffix, tmp_path):
    bn_bridge.write(network := bn_bridge.learn(ODD_ROWS), tmp_path / f"a{suffix}")
    back = bn_bridge.read(tmp_path / f"a{suffix}")
    assert {v.name: v.states for v in back.variables} == {
        v.name: v.states for v in network.variables
    }


def test_rdf_and_sparql_give_odd_text_back(tmp_path):
    kb = creek.init()
    for name in ODD:
        kb.edit.add(name)
    kb.export(tmp_path / "a.ttl")
    labels = rdflib.Graph().parse(tmp_path / "a.ttl").objects(predicate=rdflib.RDFS.label)
    assert {*ODD} <= {*map(str, labels)}
    assert {*ODD} <= {*kb.sparql("SELECT ?name { ?a rdfs:label ?name }").to_frame()["name"]}


def test_sql_takes_odd_names_as_names(tmp_path):
    frame = pd.DataFrame(ODD_ROWS)
    with closing(sqlite3.connect(tmp_path / "a.db")) as database:
        frame.to_sql(ODD[2], database, index=False)
    (tmp_path / "files").mkdir()
    frame.to_csv(tmp_path / "files/t.csv", index=False)
    for source, options in (
        ("a.db", {"table": ODD[2]}),
        ("files", {"query": "SELECT * FROM t", "separator": ","}),
    ):
        table = read(tmp_path / source, ReadOptions(**options), kinds=dict.fromkeys(ODD, "symbol"))
        assert {name: table.columns[name].cells() for name in frame} == frame.to_dict("list")
