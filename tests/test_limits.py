"""Input past a limit is refused at once, in a process that has little memory and time."""

import gzip
import itertools
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet
import pytest

from creek.cases.model.building import MAX_DIAGNOSES
from creek.cases.query.parsing import MAX_STATED_CHARACTERS
from creek.interchange.safe_xml import MAX_ENTITY
from creek.semnet.paths import MAX_LINKS
from creek.warehouse.coded import MAX_STATES
from creek.warehouse.formats.delimited import MAX_ROW_CHARACTERS
from creek.warehouse.formats.documents import MAX_DEPTH, MAX_DOCUMENT_BYTES
from creek.warehouse.formats.workbook import MAX_SHEET_CELLS
from creek.warehouse.formats.yaml_nodes import MAX_ALIASED
from creek.warehouse.raw import MAX_CELLS, MAX_COLUMNS, MAX_FILE_BYTES, MAX_UNPACKED_BYTES
from creek.warehouse.sources.flat import MAX_DEPTH as MAX_LOOKUPS

STATED = {
    "A file of records": MAX_FILE_BYTES,
    "A workbook or Parquet file, unpacked": MAX_UNPACKED_BYTES,
    "Columns": MAX_COLUMNS,
    "Cells": MAX_CELLS,
    "Cells of a sheet": MAX_SHEET_CELLS,
    "Characters in a row": MAX_ROW_CHARACTERS,
    "Distinct values": MAX_STATES,
    "Distinct diagnoses": MAX_DIAGNOSES,
    "Any other file": MAX_DOCUMENT_BYTES,
    "Nesting": MAX_DEPTH,
    "Aliases": MAX_ALIASED,
    "An XML entity": MAX_ENTITY,
    "Characters in a finding": MAX_STATED_CHARACTERS,
    "An explanation": MAX_LINKS,
    "A chain of lookups": MAX_LOOKUPS,
}


def test_the_page_states_the_limits_of_the_code():
    page = (Path(__file__).parents[1] / "docs/limits.md").read_text("utf-8")
    rows = re.findall(r"(?m)^\| (.+?) \| ([0-9,]+) ?(\w*).*?\|", page)
    scale = {"GiB": 2**30, "MiB": 2**20, "million": 10**6}
    assert {what: int(n.replace(",", "")) * scale.get(unit, 1) for what, n, unit in rows} == STATED


CAPPED = """
import resource
resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
from creek.cli import main
main()
"""


@pytest.fixture
def capped(tmp_path):
    """Runs a command with 1 GiB of memory and 20 seconds of processor time."""
    pytest.importorskip("resource")

    def run(command):
        words = [sys.executable, "-c", CAPPED, *command.split()]
        return subprocess.run(words, cwd=tmp_path, capture_output=True, text=True, check=False)

    yield run
    for large in tmp_path.glob("a.*"):
        large.unlink()


def sparse(size):
    def write(path):
        with path.open("wb") as file:
            file.truncate(size + 1)

    return write


def text(*pieces):
    """Each piece is some text, and how often it is repeated."""

    def write(path):
        with gzip.open(path, "wb", 1) if path.suffix == ".gz" else path.open("wb") as file:
            for piece, times in pieces:
                file.writelines(itertools.repeat(piece.encode(), times))

    return write


def archive(stated_size):
    def write(path):
        book = openpyxl.Workbook()
        book.active.append(["a", "fault"])
        book.save(path)
        with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as packed:
            packed.writestr("xl/sharedStrings2.xml", " " * 2**20)
            packed.infolist()[-1].file_size = stated_size

    return write


def far_cell(path):
    book = openpyxl.Workbook()
    book.active.append(["a", "fault"])
    book.active.cell(MAX_SHEET_CELLS // 10_000 + 1, 10_000, "x")
    book.save(path)


def empty_parquet(path):
    pyarrow.parquet.write_table(
        pa.table(dict.fromkeys(map(str, range(100)), pa.nulls(MAX_CELLS // 100 + 1))), path
    )


def distinct(count):
    return lambda path: path.write_text(
        "a,fault\n" + "".join(f"x,v{n}\n" for n in range(count + 1))
    )


def aliases(path):
    levels = (f"k{n + 1}: &k{n + 1} [{f'*k{n}, ' * 9}]" for n in range(12))
    path.write_text("\n".join(["k0: &k0 [x]", *levels]))


def entities(path):
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 9}">' for n in range(12))
    path.write_text(f'<!DOCTYPE a [<!ENTITY e0 "x">{levels}]><a>&e12;</a>')


BUILD, OPEN = "build {} -o new.creek --diagnosis fault", "init new.creek --from {}"
PAST = {
    "file": ("a.csv", sparse(MAX_FILE_BYTES), BUILD, MAX_FILE_BYTES),
    "workbook": ("a.xlsx", archive(MAX_UNPACKED_BYTES + 1), BUILD, MAX_UNPACKED_BYTES),
    "workbook that understates": ("a.xlsx", archive(10), BUILD, "is damaged"),
    "columns": ("a.csv", text(("a,", MAX_COLUMNS), ("a\n", 1)), BUILD, MAX_COLUMNS),
    "cells": ("a.csv", text(("," * 10_000 + "\n", MAX_CELLS // 10_000 + 1)), BUILD, MAX_CELLS),
    "cells in Parquet": ("a.parquet", empty_parquet, BUILD, MAX_CELLS),
    "sheet": ("a.xlsx", far_cell, BUILD, MAX_SHEET_CELLS),
    "row": ("a.csv", text(("a," * 500, MAX_ROW_CHARACTERS // 100)), BUILD, MAX_ROW_CHARACTERS),
    "values": ("a.csv", distinct(MAX_STATES), "mine rules {} --decision a", MAX_STATES),
    "diagnoses": ("a.csv", distinct(MAX_DIAGNOSES), BUILD, MAX_DIAGNOSES),
    "YAML": ("a.yaml", sparse(MAX_DOCUMENT_BYTES), BUILD, MAX_DOCUMENT_BYTES),
    "RDF": ("a.ttl", sparse(MAX_DOCUMENT_BYTES), OPEN, MAX_DOCUMENT_BYTES),
    "recipe": ("a.json", sparse(MAX_DOCUMENT_BYTES), "prepare apply {} b -o c", MAX_DOCUMENT_BYTES),
    "network": (
        "a.bif.gz",
        text((" " * 2**20, MAX_DOCUMENT_BYTES // 2**20 + 1)),
        "bn show {}",
        MAX_DOCUMENT_BYTES,
    ),
    "myCBR": ("a.prj", archive(MAX_DOCUMENT_BYTES + 1), OPEN, MAX_DOCUMENT_BYTES),
    "YAML nesting": ("a.yaml", text(("[", 10**6)), OPEN, f"{MAX_DEPTH} levels"),
    "JSON nesting": ("a.jsonl", text(('{"a":', 500), ("1", 1), ("}", 500)), BUILD, "levels"),
    "aliases": ("a.yaml", aliases, OPEN, MAX_ALIASED),
    "entities": ("a.rdf", entities, OPEN, f"{MAX_ENTITY} characters"),
    "finding": ("a.txt", text(), f"ask car lights={'@1' * 1_000}", MAX_STATED_CHARACTERS),
}


@pytest.mark.parametrize("limit", PAST)
def test_input_past_a_limit_is_refused(limit, capped, tmp_path):
    name, write, command, said = PAST[limit]
    write(tmp_path / name)
    ran = capped(command.format(name))
    assert ran.returncode == 2, ran.stderr[-500:]
    assert (said if isinstance(said, str) else f"{said:,}") in ran.stderr


def net(tmp_path, lines):
    (tmp_path / "kb").mkdir()
    (tmp_path / "kb/net.yaml").write_text("concepts:\n" + "".join(f"  {line}\n" for line in lines))


def test_a_long_chain_is_followed_as_far_as_the_limit(capped, tmp_path):
    chain = (f"c{n}: {{causes: c{n + 1}, part-of: c{n + 1}}}" for n in range(2_000))
    net(tmp_path, [*chain, "c2000: {}"])
    near, far = (capped(f"explain kb c0 c{n} --json") for n in (MAX_LINKS, MAX_LINKS + 1))
    assert (near.returncode, far.returncode) == (0, 0), near.stderr[-500:]
    assert ('"paths": []' in near.stdout, '"paths": []' in far.stdout) == (False, True)


def test_a_net_in_which_all_causes_all_is_explained(capped, tmp_path):
    every = [f"c{n}" for n in range(60)]
    net(tmp_path, [f"{c}: {{causes: [{', '.join(o for o in every if o != c)}]}}" for c in every])
    ran = capped("explain kb c0 c1")
    assert ran.returncode == 0, ran.stderr[-500:]
