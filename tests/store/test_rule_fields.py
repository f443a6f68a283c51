"""A rule's figures are fields in every format, and prose is only prose."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import creek
from creek.semnet.model import Relation
from creek.semnet.proposals import Proposal
from creek.store.format_1_rules import association_rules, upgraded_row

RECORDS = [
    {
        "seal": seal,
        "load": load,
        "fault": "wear" if (seal, load) == ("dry", "high") else "none seen",
    }
    for seal in ("dry", "wet")
    for load in ("high", "low")
] * 8
WORN = {"seal": "dry", "load": "high"}


def with_rule(tmp_path, indicates, requires):
    """Return a knowledge base read from a folder whose one rule has these fields."""
    creek.build(RECORDS, diagnosis="fault").export(folder := tmp_path / "pumps")
    (folder / "net.yaml").write_text(
        f"concepts:\n  strain:\n    indicates:\n      fault=wear: {{{indicates}}}\n"
        f"    requires:\n      seal=dry: {{{requires}}}\n      load=high: {{{requires}}}\n"
    )
    return creek.init(source=folder)


@pytest.mark.parametrize("evidence", ["Jones 2003", "API 610 clause 12", "one of 40 pumps"])
def test_a_rule_fires_whatever_its_evidence_cites(tmp_path, evidence):
    kb = with_rule(tmp_path, "strength: 0.9", f"evidence: {evidence}")
    assert [rule.value for rule in kb.ask(WORN).rules] == ["wear"]


def test_a_citation_is_not_taken_for_a_mined_rules_counts(tmp_path):
    kb = with_rule(tmp_path, "source: rule, evidence: pages 9 to 9", "conditions: 2")
    kb.retain(WORN | {"fault": "none seen"})
    (verdict,) = kb.mining.check().verdicts
    assert (verdict.then, verdict.now, verdict.flag) == ("", "8 of 9 cases", "")


@pytest.mark.parametrize("name", ["copy", "copy.ttl", "copy.jsonld", "copy.rdf"])
def test_the_fields_survive_each_format(tmp_path, name):
    kb = creek.build(RECORDS, diagnosis="fault", path=tmp_path / "kb.creek")
    kb.proposals.offer("mined", kb.mining.association_proposals())
    kb.proposals.accept(run="mined")
    kb.export(tmp_path / name)
    for copy in (creek.open(tmp_path / "kb.creek"), creek.init(source=tmp_path / name)):
        relations = copy.snapshot.net.relations
        assert relations == kb.snapshot.net.relations
        (rule,) = (r for r in relations.values() if r.object == "fault=wear")
        assert (rule.miner, rule.right, rule.matched) == ("associations", 8, 8)
        assert relations[rule.subject, "requires", "seal=dry"].conditions == 2


@pytest.mark.parametrize("as_rdf", [False, True])
def test_an_export_of_format_1_keeps_its_rules_figures(tmp_path, as_rdf):
    counts, conditions = "8 of 8 cases", "one of 2 conditions"
    if as_rdf:
        kb = with_rule(tmp_path, "source: rule, evidence: COUNTS", "evidence: CONDITIONS")
        kb.export(path := tmp_path / "old.ttl")
        path.write_text(
            path.read_text().replace("COUNTS", counts).replace("CONDITIONS", conditions)
        )
        kb = creek.init(source=path)
    else:
        kb = with_rule(tmp_path, f"source: rule, evidence: {counts}", f"evidence: {conditions}")
    assert len(kb.ask(WORN).rules) == 1
    kb.retain(WORN | {"fault": "none seen"})
    assert "from 8 of 8 cases to 8 of 9" in kb.mining.check().verdicts[0].flag
    kb.edit.unlink("strain", "requires", "load=high")
    assert not kb.ask({"seal": "dry"}).rules


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ("right: 9, matched: 8", "right should be no more than matched"),
        ("right: 9, matched: many", "matched should be a whole number"),
        ("miner: oracle", "miner should be"),
    ],
)
def test_unsound_figures_are_refused_with_their_line(tmp_path, fields, complaint):
    with pytest.raises(creek.CreekError, match=f"net.yaml.*4.*{complaint}"):
        with_rule(tmp_path, fields, "conditions: 2")


def test_the_rows_of_a_file_of_format_1_gain_the_fields(tmp_path):
    path = shutil.copy(Path(__file__).with_name("format-1-full.creek"), tmp_path)
    with closing(sqlite3.connect(path)) as connection:
        rows = connection.execute("SELECT kind, key, body FROM entries").fetchall()
    upgraded = [upgraded_row(row, association_rules(rows)) for row in rows]
    relations = [json.loads(body) for kind, _, body in upgraded if kind == "relations"]
    assert [r["conditions"] for r in relations if r["type"] == "requires"] == [2, 2]
    assert [upgraded_row(row, ()) for row in upgraded] == upgraded


def test_an_association_of_format_1_is_known_by_its_proposal():
    ends = {"subject": "a", "type": "indicates", "object": "b", "strength": 0.8}
    rule = Relation(**ends, source="rule", evidence="7 of 8 cases")
    evidence = "7 of 8 cases; coverage 50%; an association"
    proposal = Proposal(summary="", evidence=evidence, set_relations=[rule])
    rows = [
        ("relations", "", rule.model_dump_json()),
        ("proposals", "", proposal.model_dump_json()),
    ]
    stored, proposed = (json.loads(upgraded_row(row, association_rules(rows))[2]) for row in rows)
    assert (stored["miner"], stored["right"], stored["matched"]) == ("associations", 7, 8)
    assert proposed["set_relations"] == [stored]
