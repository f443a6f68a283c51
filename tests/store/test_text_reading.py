"""What a folder typed by hand means, and how its faults are told."""

import random
from pathlib import Path
from textwrap import dedent

import pytest

from creek.core.errors import CreekError
from creek.interchange.locate import locate, shipped_domains
from creek.store.text import check_folder, read_folder
from creek.warehouse.column import NOT_APPLICABLE


@pytest.fixture
def folder(tmp_path):
    def folder(table=None, **files):
        for name, text in files.items():
            (tmp_path / f"{name}.yaml").write_text(dedent(text).lstrip("\n"), encoding="utf-8")
        if table:
            (tmp_path / "cases.csv").write_text(table, encoding="utf-8")
        return tmp_path

    return folder


def places(folder):
    return [(Path(f.file).name, f.line, f.kind) for f in check_folder(folder).faults]


@pytest.mark.parametrize("name", shipped_domains())
def test_a_shipped_domain_has_no_faults(name):
    assert check_folder(locate(name)).faults == ()


def test_relations_take_a_name_a_list_or_a_map_in_either_direction(folder):
    net = """
        Concepts:
          rust:
            Causes: [leak, {stain: 0.4}]
            caused_by: {Damp: {strength: 0.3, source: Rule, evidence: 3 of 10}}
          leak: {caused-by: rust}
          stain:
          damp: {synonyms: wet, severity: 1}
    """
    net = read_folder(folder(net=net)).net
    assert net.related("rust", "causes") == {"leak": 0.9, "stain": 0.4}
    learned = net.relations["damp", "causes", "rust"]
    assert (learned.strength, learned.source, learned.evidence) == (0.3, "rule", "3 of 10")
    assert net.find("wet").severity == 1


def test_a_stated_id_survives_a_rename_and_frees_the_old_name(folder):
    net = "concepts: {leak: {}, seepage: {id: leak}, hue: {}}"
    snapshot = read_folder(folder(net=net, attributes="colour: {id: hue}\nbore: {id: size}"))
    assert (snapshot.net.find("seepage").id, snapshot.net.find("leak").id) == ("leak", "leak-2")
    assert [(a.id, a.name) for a in snapshot.schema.ordered] == [
        ("size", "bore"),
        ("hue", "colour"),
    ]


def test_a_value_that_two_attributes_list_is_a_concept_for_each(folder):
    attributes = """
        fire: {values: [yes, NO]}
        spill: {values: [yes, no, maybe]}
        site: {values: {ON: onshore, OFF: }}
    """
    snapshot = read_folder(
        folder(attributes=attributes, net="concepts: {fire=yes: {causes: maybe}}")
    )
    named = {
        a.name: {label: snapshot.net.name(id_) for label, id_ in a.values.items()}
        for a in snapshot.schema.ordered
    }
    assert named == {
        "fire": {"yes": "fire=yes", "NO": "fire=NO"},
        "spill": {"yes": "spill=yes", "no": "spill=no", "maybe": "maybe"},
        "site": {"ON": "onshore", "OFF": "site=OFF"},
    }


def test_values_of_an_attribute_that_declares_none_become_concepts(folder):
    snapshot = read_folder(
        folder(
            net="concepts: {rust: {causes: item=Valve}}",
            attributes="item: {}",
            cases="007: {Item: valve, relevance: {item=valve: [Spurious, irrelevant]}}",
            table="id,item,status\n1,Valve,\n2,pipe,Open\n",
        )
    )
    assert snapshot.cases.columns["item"].cells() == ["Valve", "pipe", "Valve"]
    assert snapshot.net.related("rust", "causes") == {"item=valve": 0.9}
    assert snapshot.cases.get("007").standing.relevance.keys() == {"item=valve"}
    assert snapshot.cases.get("2").standing.status == "open"


def test_unknown_and_not_applicable_stay_apart(folder):
    cases = "a: {bore: n/a}\nb: {bore: '?'}\nc: {bore: 2 ft}\nd: {bore: wide}\ne:"
    attributes = "bore: {unit: inch, intervals: {wide: [20, null]}}"
    snapshot = read_folder(folder(attributes=attributes, cases=cases))
    cells = [NOT_APPLICABLE, None, pytest.approx(24), "wide", None]
    assert snapshot.cases.columns["bore"].cells() == cells


FAULTY = {
    "net": """
        level: mediun
        relation-types:
          eases: {strength: 0.5}
        concepts:
          a: {subclass-of: b}
          b: {subclass-of: a}
          pressure: {severity: 2}
          presure: {}
          rust:
            causes: leek
            cases: leak
            indicates: {leak: high}
          leak: {synonyms: [rust]}
          RUST: {}
    """,
    "attributes": """
        depth:
          intervals:
            shallow: [0, 100]
            deep: [50, null]
            odd: 7
        item:
          values: [pipe, valve]
          knid: set
          similarities: {pipe: {hose: 0.5}}
    """,
    "cases": """
        one:
          item: vlave
          depth: much
          dept: 3
          status: shut
          relevance: {pipe: sufficient}
        x1: {item: [pipe]}
    """,
    "table": "id,depth,item,colour\nx1,5,pipe,red\nx2,far,pump,red\nx2,near,pipe,red\n",
}


def test_every_fault_is_found_at_once_with_its_file_and_line(folder):
    assert places(folder(**FAULTY)) == [
        ("net.yaml", 1, "form"),
        ("net.yaml", 3, "form"),
        ("net.yaml", 5, "cycle"),
        ("net.yaml", 7, "form"),
        ("net.yaml", 8, "near-duplicate"),
        ("net.yaml", 10, "dangling-name"),
        ("net.yaml", 11, "unknown-field"),
        ("net.yaml", 12, "form"),
        ("net.yaml", 13, "repeated-name"),
        ("net.yaml", 14, "repeated-name"),
        ("attributes.yaml", 4, "interval"),
        ("attributes.yaml", 5, "form"),
        ("attributes.yaml", 8, "unknown-field"),
        ("attributes.yaml", 9, "unknown-value"),
        ("cases.csv", 1, "dangling-name"),
        ("cases.csv", 3, "unknown-value"),
        ("cases.csv", 3, "form"),
        ("cases.csv", 4, "form"),
        ("cases.csv", 4, "repeated-name"),
        ("cases.yaml", 2, "unknown-value"),
        ("cases.yaml", 3, "form"),
        ("cases.yaml", 4, "dangling-name"),
        ("cases.yaml", 5, "form"),
        ("cases.yaml", 6, "form"),
        ("cases.yaml", 7, "form"),
        ("cases.yaml", 7, "repeated-name"),
    ]


def test_reading_lists_the_errors_with_their_remedies(folder):
    with pytest.raises(CreekError, match="has 25 errors") as raised:
        read_folder(folder(**FAULTY))
    for name in ("medium", "leak", "causes", "kind", "valve"):
        assert f'Did you mean "{name}"' in str(raised.value)


def test_warnings_do_not_stop_reading(folder):
    path = folder(net="concepts: {leak: {located-in: [a, b]}, leaks: {}, a: {}, b: {}}")
    assert [kind for _, _, kind in places(path)] == ["near-duplicate", "conflict"]
    assert len(read_folder(path).net.concepts) == 4


def test_a_file_that_cannot_be_parsed_hides_no_other_and_causes_no_false_fault(folder):
    net = "concepts:\n  rust: {causes: declared-value, severity: bad}"
    path = folder(net=net, attributes="item:\n\tvalues: [declared-value]", cases="a: {item: [x}")
    assert places(path) == [
        ("net.yaml", 2, "form"),
        ("attributes.yaml", 2, "syntax"),
        ("cases.yaml", 1, "syntax"),
    ]


def test_a_relation_stated_twice_must_agree(folder):
    net = "concepts:\n  rust: {causes: {leak: 0.5}}\n  leak: {caused-by: rust}"
    assert places(folder(net=net)) == [("net.yaml", 3, "repeated-name")]


def test_a_ragged_row_has_its_line(folder):
    path = folder(attributes="item: {}", table="id,item\n1,a\n2,b,c\n3,d\n")
    assert places(path) == [("cases.csv", 3, "form")]


def test_a_table_saved_by_a_european_spreadsheet_reads(folder):
    path = folder(attributes="bore: {kind: number}", table="ID;Bore\r\n007;1,5\r\n8;2\r\n")
    assert read_folder(path).cases.get("007").cells == {"bore": 1.5}


def test_a_mangled_folder_gives_placed_faults_and_never_a_crash(folder):
    rng = random.Random(0)
    files = {path.stem: path.read_text("utf-8") for path in locate("car").glob("*.yaml")}
    junk = ["", "[]", "{}", "[[a]]", "{a: {b: c}}", "[a, [b]]", "x", "''", "' '", "!exact 1", "-1"]
    keys = ["id", "values", "intervals", "closeness", "similarities", "concept", "synonyms", "role"]
    faulty = 0
    for _ in range(60):
        name = rng.choice(sorted(files))
        lines = files[name].splitlines()
        for at in rng.sample(range(len(lines)), 3):
            key = lines[at].partition(":")[0]
            indent = key[: len(key) - len(key.lstrip())]
            lines[at] = f"{rng.choice([key, indent + rng.choice(keys)])}: {rng.choice(junk)}"
        faults = check_folder(folder(**files | {name: "\n".join(lines)})).faults
        assert all(fault.file and fault.line for fault in faults)
        faulty += bool(faults)
    assert faulty > 45
