"""What is written reads back entry for entry, whatever it holds."""

import csv
import random
from dataclasses import replace
from typing import get_args

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import creek
from creek.cases.model.attributes import Attribute, Schema
from creek.cases.model.casebase import (
    USUAL,
    Case,
    CaseBase,
    Importance,
    Predictive,
    Standing,
    Status,
)
from creek.cases.model.settings import Learned, Settings
from creek.cases.model.snapshot import Snapshot
from creek.cases.model.values import with_values
from creek.core.names import fold
from creek.interchange.locate import locate
from creek.semnet.model import Concept, RelationType
from creek.semnet.net import Net
from creek.store.delta import Delta
from creek.store.text import load_yaml, read_folder, write_folder
from creek.warehouse.column import NOT_APPLICABLE
from tests.data import shared

NASTY = [
    *("NO", "on", "null", "~", "1.10", "007", "1e3", "2020-01-01", "?", "n/a", "not applicable"),
    *("=1+1", "'=2", "@home", "-x", "a;b", "a, b", "p|q", "k: v", "#1", "*x", "&y", "!z", "<<"),
    *('say "hi"', "it's", "[l]", "{m}", "back\\slash", "größe", "温度", "🔧", "x" * 140, "Total"),
    *("two\nlines", "tab\there", "cr\r\nlf", "nel\x85x", "ls\u2028x", "nul\0x", "two  spaces"),
    *("status", "relevance", "description", "relations", "unknown", "e=mc2", "---", "%"),
]
TEXTS = [*NASTY, " lead", "trail ", "end\n", "\n\nstart", "  a\n b \n", "\ufeffmark"]
NUMBERS = [0.0, 1.0, 7.0, 1.234, 0.1 + 0.2, -5e-324, 1e-7, 18262.0, 18262.5, 18262.123456789]


def assert_same(old, new):
    old = replace(old, learned=Learned(), proposals={})
    assert Delta.between(old, new) == Delta()
    assert sorted(old.cases.ids) == sorted(new.cases.ids)
    rows = [new.cases.rows[id_] for id_ in old.cases.ids]
    for key, column in old.cases.columns.items():
        assert column.cells() == new.cases.columns[key].take(np.array(rows, int)).cells()
    assert old.cases.standings == new.cases.standings


def through(snapshot, folder):
    write_folder(snapshot, folder, overwrite=True)
    assert_same(snapshot, read_folder(folder))
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def random_net(rng, words):
    def some(items):
        return tuple(rng.sample(items, rng.randrange(3)))

    concepts = [
        Concept(
            id=rng.choice([fold(name), f"c{number}"]),
            name=name,
            description=rng.choice(["", *TEXTS]),
            synonyms=rng.choice([(), (f"aka {name}",)]),
            references=some(TEXTS),
            severity=rng.choice([None, 0, 1 / 3]),
            iri=rng.choice(["", "http://example.org/a#b"]),
            annotations=some(TEXTS),
        )
        for number, name in enumerate(words)
    ]
    types = {
        name: RelationType(name=name, inverse=rng.choice([name, f"{name} of"]), strength=0.25)
        for name in rng.sample(["description", "relations", "id", "NO", "k: v"], 3)
    }
    changes = {"strength": 0.5, "carries": (), "single": True, "description": "changed"}
    types["causes"] = Net().types["causes"].model_copy(update=changes)
    net = Net().changed({concept.id: concept for concept in concepts}, types)
    relations = []
    for _ in range(15):
        first, second = sorted(rng.sample(range(len(concepts)), 2))
        type_, strength = rng.choice(list(net.types)), rng.choice([None, 1, 1e-9, 1 / 3])
        relation = net.relation(concepts[first].id, type_, concepts[second].id, strength)
        learned = {"source": rng.choice(["network", "rule"]), "evidence": rng.choice(TEXTS)}
        mined = {"source": "rule", "miner": "kex", "matched": 1200, "right": 7}
        details = rng.choice([{}, {}, learned, mined, {"conditions": 3}])
        relations.append(relation.model_copy(update=details))
    return net.changed(relations={relation.key: relation for relation in relations})


def random_attribute(rng, name, id_, labels):
    kind = rng.choice(["symbol", "number", "date", "text", "set", "sequence"])
    role = rng.choice(["finding", "finding", "solution", "detail"])
    fields = {"unit": "m/s", "cost": 2.5, "blank": "n/a", "weight": 0, "note": rng.choice(TEXTS)}
    if kind in ("number", "date"):
        cut = rng.choice(NUMBERS)
        fields["closeness"] = ((-1 / 3, 0), (0, 1))
        fields["intervals"] = {labels[0]: (None, cut), labels[1]: (cut, None)}
    elif kind != "text":
        fields["similarities"] = {labels[0]: {labels[1]: 1 / 3}}
    chosen = {key: value for key, value in fields.items() if rng.random() < 0.5}
    return Attribute(id=id_, name=name, kind=kind, role=role, **chosen)


def random_cell(rng, attribute, labels):
    if rng.random() < 0.2:
        return rng.choice([None, NOT_APPLICABLE])
    if attribute.kind in ("number", "date"):
        return rng.choice([*NUMBERS, *attribute.intervals])
    if attribute.kind in ("text", "symbol"):
        return rng.choice(TEXTS if attribute.kind == "text" else labels)
    members = rng.choices(labels, k=rng.randint(1, 3))
    return tuple(sorted(set(members)) if attribute.kind == "set" else members)


def blank(attribute):
    return NOT_APPLICABLE if attribute.blank == "n/a" else None


def random_snapshot(seed, count, nasty_share=1.0):
    rng = random.Random(seed)
    words = rng.sample(NASTY, 12)
    net, attributes, labels = random_net(rng, words[:8]), {}, {}
    for number, name in enumerate(words[8:]):
        id_, own = rng.choice([fold(name), f"a{number}"]), rng.sample(NASTY, 4)
        attribute = random_attribute(rng, name, id_, own)
        attributes[id_], labels[id_] = attribute, own
        if attribute.role != "detail":
            concept = Concept(id=id_, name=rng.choice([name, f"the {name}"]))
            net = net.changed({id_: concept})
    chosen = Settings(description=rng.choice(TEXTS), id_column="Nr", level="low", without=["net"])
    snapshot = Snapshot("nasty", net, Schema(attributes), settings=chosen)
    bound = {
        id_: set(a.intervals if a.kind in ("number", "date") else labels[id_])
        for id_, a in attributes.items()
        if a.role != "detail" and a.kind != "text"
    }
    snapshot = with_values(snapshot, bound)
    cases = {}
    for id_ in [*rng.sample(TEXTS, 3), "A", "a", *(f"{number:03}" for number in range(count))]:
        cells = {
            a.id: random_cell(rng, a, labels[a.id]) if rng.random() < nasty_share else blank(a)
            for a in attributes.values()
        }
        pair = rng.choice(get_args(Predictive)), rng.choice(get_args(Importance))
        relevance = rng.choice([{}, {rng.choice(sorted(snapshot.net.concepts)): pair}])
        standing = Standing(status=rng.choice(get_args(Status)), relevance=relevance)
        known = {key: cell for key, cell in cells.items() if cell is not None}
        cases[id_] = Case(id_, known, standing if rng.random() < 0.3 else USUAL)
    return replace(snapshot, cases=CaseBase().changed(cases, snapshot.schema.kinds))


@pytest.mark.parametrize("seed", range(60))
def test_a_nasty_knowledge_base_survives_as_yaml(seed, tmp_path):
    assert "cases.csv" not in through(random_snapshot(seed, 10), tmp_path)


def test_many_nasty_cases_survive_between_the_table_and_yaml(tmp_path):
    written = [through(random_snapshot(seed, 700, 0.4), tmp_path) for seed in range(15)]
    assert sum({"cases.csv", "cases.yaml"} <= files.keys() for files in written) >= 12


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.text(min_size=1),
    st.floats(allow_nan=False, allow_infinity=False),
    st.floats(-700_000, 2_900_000),
    st.sampled_from(["text", "symbol", "set"]),
)
def test_any_text_and_any_float_survive(tmp_path, text, number, day, kind):
    kinds = {"words": kind, "number": "number", "date": "date"}
    schema = Schema({k: Attribute(id=k, name=k, kind=kinds[k], role="detail") for k in kinds})
    cells = {"words": (text,) if kind == "set" else text, "number": number, "date": day}
    cases = CaseBase().changed({"1": Case("1", cells)}, kinds)
    described = Settings(description=text)
    through(Snapshot("any", schema=schema, cases=cases, settings=described), tmp_path)


@pytest.mark.parametrize("count", [10, 700])
def test_the_order_of_rows_and_entries_does_not_show(count, tmp_path):
    snapshot = random_snapshot(1, count, 0.4)
    net, schema = snapshot.net, snapshot.schema
    parts = (dict(reversed(part.items())) for part in (net.concepts, net.types, net.relations))
    shuffled = replace(
        snapshot,
        net=Net().changed(*parts),
        schema=Schema(dict(reversed(schema.attributes.items()))),
        cases=snapshot.cases.take(np.random.default_rng(0).permutation(len(snapshot.cases))),
    )
    assert through(snapshot, tmp_path / "a") == through(shuffled, tmp_path / "b")


@pytest.mark.parametrize("name", ["car", "drilling", "pipeline"])
def test_a_shipped_domain_survives_and_exports_the_same_again(name, tmp_path):
    first = through(read_folder(locate(name)), tmp_path / "a")
    assert first == through(read_folder(tmp_path / "a"), tmp_path / "b")


def test_an_edited_knowledge_base_survives(tmp_path):
    kb = creek.init(source="car")
    kb.edit.rename("fuel-gauge", "Fuel meter")
    kb.edit.rename("cloudy-fuel", "milky-fuel")
    kb.edit.merge("engine-sputters", "engine-does-not-fire")
    through(kb.snapshot, tmp_path)
    assert load_yaml(tmp_path / "net.yaml")["concepts"]["milky-fuel"]["id"] == "cloudy-fuel"


def test_the_gas_incidents_survive(gas, tmp_path):
    files = through(gas.snapshot, tmp_path)
    assert files["cases.csv"].count(b"\n") > 0.95 * len(gas.cases)
    assert load_yaml(tmp_path / "net.yaml")["concepts"] == {}


def test_the_canadian_incidents_survive(tmp_path):
    [source] = shared("cer-pipeline-incidents").glob("*.csv")
    files = through(creek.build(source, id="Incident Number").snapshot, tmp_path)
    assert "cases.yaml" not in files


def table_snapshot(notes, kind="text"):
    schema = Schema({"note": Attribute(id="note", name="note", kind=kind, role="detail")})
    cases = {str(number): Case(str(number), {"note": note}) for number, note in enumerate(notes)}
    return Snapshot("notes", schema=schema, cases=CaseBase().changed(cases, schema.kinds))


def test_no_cell_of_the_table_is_a_formula(tmp_path):
    files = through(table_snapshot(["=SUM(A1)", "+a", "-b", "@c", "'=d"] * 50), tmp_path)
    with (tmp_path / "cases.csv").open(encoding="utf-8-sig") as file:
        assert {row["note"][0] for row in csv.DictReader(file)} == {"'"}
    assert "cases.yaml" not in files


def test_only_the_case_that_a_table_cannot_hold_goes_to_yaml(tmp_path):
    through(table_snapshot([("a;b",), *[("Dent, small",)] * 300], "set"), tmp_path)
    assert load_yaml(tmp_path / "cases.yaml") == {"0": {"note": ["a;b"]}}


def test_a_new_link_is_one_new_line(tmp_path):
    kb = creek.init(source="car")
    before = through(kb.snapshot, tmp_path)
    kb.edit.link("van", "has-fault", "empty-gas-tank")
    after = through(kb.snapshot, tmp_path)
    old, new = (files.pop("net.yaml").splitlines() for files in (before, after))
    new.remove(b"    has-fault: empty-gas-tank")
    assert (old, before) == (new, after)
