import http.server
import json
import os
import subprocess
import sys
import threading

import pytest
import rdflib
from rdflib import OWL, RDFS
from rdflib.compare import isomorphic

import creek
from creek import CreekError
from creek.core.errors import LimitError
from creek.interchange.export import export
from creek.interchange.foreign import read_foreign
from creek.interchange.locate import locate, read_source
from tests.data import shared

SUFFIXES = [".ttl", ".rdf", ".jsonld", ".nt"]
ONTOLOGIES = [
    "fmea/asset.ttl",
    "fmea/fmea-iso.ttl",
    "fmea/functional-system-ontology.ttl",
    "maintenance-activity/functional-breakdown-pump-ontology.owl",
    "maintenance-activity/maintenance-activity.owl",
]
PREFIXES = """
@prefix : <urn:plant#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
"""
AWKWARD = {
    "net.yaml": """
description: "Two\\nlines"
relation-types:
  "2nd / cousin": {inverse: "2nd / cousin", family: none, strength: 0.3}
concepts:
  'rüst <&> "x"':
    synonyms: [zinc rot, alpha rot]
    references: [Z 1, A 2]
    severity: 0.123456789012
    causes: {leak: 0.987654321098}
    "2nd / cousin": leak
  leak: {}
""",
    "attributes.yaml": """
depth (m): {kind: number, unit: m, intervals: {deep: [10, null], flat: [null, 10]}}
seen: {kind: date}
signs: {kind: set, weight: 2.5}
fault: {role: diagnosis}
steps: {kind: sequence, role: solution}
story: {kind: text}
""",
    "cases.yaml": """
a/1:
  depth (m): 0.000000123456789
  seen: 2020-02-29 13:14:15
  signs: [wet, "007"]
  fault: leak
  steps: [stop, drain, stop]
  story: "=1+1\\n\\"two\\" \\\\ lines"
  relevance: {signs: [indicative, necessary]}
"2": {depth (m): deep, signs: n/a, steps: n/a, status: open}
"3": {depth (m): 1.5e+300}
""",
}


def text_export(snapshot, folder):
    export(snapshot, folder)
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def turtle(tmp_path, body):
    path = tmp_path / "plant.ttl"
    path.write_text(PREFIXES + body)
    return path


def statements(net):
    return {(net.name(s), type_, net.name(o)) for s, type_, o in net.relations}


def assert_round_trip(kb, tmp_path, suffix):
    kb.export(tmp_path / f"out{suffix}")
    copy = creek.init()
    copy.import_(tmp_path / f"out{suffix}")
    assert text_export(copy.snapshot, tmp_path / "a") == text_export(kb.snapshot, tmp_path / "b")
    assert copy.import_(tmp_path / f"out{suffix}").action == "none"


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_awkward_names_numbers_and_cases_survive_a_round_trip(tmp_path, suffix):
    (folder := tmp_path / "awkward").mkdir()
    for name, text in AWKWARD.items():
        (folder / name).write_text(text, encoding="utf-8")
    assert_round_trip(creek.open(folder), tmp_path, suffix)


@pytest.mark.parametrize("domain", ["car", "drilling"])
def test_a_shipped_domain_survives_a_round_trip(tmp_path, domain):
    original = read_source(locate(domain))
    export(original, tmp_path / "out.nt")
    copy = read_foreign(tmp_path / "out.nt")
    assert text_export(copy, tmp_path / "copy") == text_export(original, tmp_path / "original")


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_published_ontologies_survive_a_round_trip_together(tmp_path, suffix):
    kb = creek.init()
    for name in ONTOLOGIES:
        assert kb.import_(shared(f"ontologies/{name}")).action == "change"
        assert kb.import_(shared(f"ontologies/{name}")).action == "none"
    assert_round_trip(kb, tmp_path, suffix)


def test_the_four_syntaxes_hold_the_same_graph(tmp_path):
    kb = creek.init(source="car")
    for suffix in SUFFIXES:
        kb.export(tmp_path / f"car{suffix}")
    graphs = [rdflib.Graph().parse(tmp_path / f"car{suffix}") for suffix in SUFFIXES]
    ground = [{t for t in g if rdflib.BNode not in map(type, t)} for g in graphs]
    assert all(triples == ground[0] for triples in ground)
    assert {len(graph) for graph in graphs} == {len(kb.to_rdf())}


def test_output_does_not_depend_on_the_hash_seed(tmp_path):
    program = "import creek, sys; [*map(creek.open('car').export, sys.argv[1:])]"
    for seed in "12":
        paths = [tmp_path / f"{seed}{suffix}" for suffix in SUFFIXES]
        environment = os.environ | {"PYTHONHASHSEED": seed}
        subprocess.run([sys.executable, "-c", program, *paths], env=environment, check=True)
    for suffix in SUFFIXES:
        assert (tmp_path / f"1{suffix}").read_bytes() == (tmp_path / f"2{suffix}").read_bytes()


def test_restrictions_and_properties_become_relations(tmp_path):
    net = read_foreign(
        turtle(
            tmp_path,
            """
            :Pump rdfs:subClassOf :Machine, [ owl:onProperty :hasPart ; owl:someValuesFrom :Seal ],
                [ owl:onProperty :feeds ; owl:allValuesFrom :Tank ] .
            :Leak owl:equivalentClass [ owl:intersectionOf
                ( :Event [ owl:onProperty :resultsIn ; owl:someValuesFrom :Spill ] ) ] .
            :drives owl:inverseOf :drivenBy . :sitsIn owl:inverseOf :hasComponent .
            :p1 a :Pump ; :drivenBy :m1 ; :sitsIn :unit . :m2 :drives :p1 .
            :Rust skos:broader :Decay . :Decay skos:narrower :Rot .
            """,
        )
    ).net
    assert statements(net) == {
        ("Pump", "subclass-of", "Machine"),
        ("Seal", "part-of", "Pump"),
        ("Leak", "subclass-of", "Event"),
        ("Leak", "causes", "Spill"),
        ("p1", "instance-of", "Pump"),
        ("p1", "driven-by", "m1"),
        ("p1", "driven-by", "m2"),
        ("p1", "part-of", "unit"),
        ("Rust", "subclass-of", "Decay"),
        ("Rot", "subclass-of", "Decay"),
    }
    assert net.types["driven-by"].inverse == "drives"


def test_names_come_from_labels_and_stay_unique(tmp_path):
    body = """
        :A a owl:Class ; rdfs:label "Pumpe"@de, "Pump"@en ; skos:altLabel "mover", "unit" .
        :B a owl:Class ; rdfs:label "pump" ; skos:altLabel "unit" .
        :Seal a owl:Class . :seal a :Seal .
    """
    net = read_foreign(turtle(tmp_path, body)).net
    assert {c.name for c in net.concepts.values()} == {"Pump", "pump (B)", "Seal", "seal-2"}
    assert net.get("mover").name == "Pump"
    assert net.get("unit") is None


def test_unknown_statements_come_back_with_their_blank_nodes(tmp_path):
    body = """
        <urn:plant> a owl:Ontology ; rdfs:seeAlso <urn:other> .
        :A a owl:Class ; :checked [ :by "x" ; :on ( 1 1 [ :n 2.123456789e0 ] ) ], [ :by "x" ] .
        :B a owl:Class ; :checked [ :by "x" ], [ :by "x" ] ; :note "nej"@da .
        [] a owl:AllDifferent ; owl:members ( :A :B ) .
        _:x :next _:y . _:y :next _:x .
    """
    path = turtle(tmp_path, body)
    kb = creek.init()
    kb.import_(path)
    theirs = rdflib.Graph()
    for triple in kb.to_rdf():
        if triple[1] != RDFS.label and not any("urn:creek:" in node for node in triple):
            theirs.add(triple)
    assert isomorphic(theirs, rdflib.Graph().parse(path))
    assert_round_trip(kb, tmp_path, ".ttl")


def test_an_ontology_s_restriction_goes_back_as_one(tmp_path):
    kb = creek.init()
    kb.import_(
        turtle(tmp_path, ":A rdfs:subClassOf [ owl:onProperty :p ; owl:someValuesFrom :B ] .")
    )
    graph = kb.to_rdf()
    restriction = graph.value(rdflib.URIRef("urn:plant#A"), RDFS.subClassOf)
    assert graph.value(restriction, OWL.someValuesFrom) == rdflib.URIRef("urn:plant#B")


@pytest.fixture
def server():
    """A loopback server of this test's own, and the paths that it was asked for."""
    asked = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

        do_POST = do_GET

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as httpd:
        threading.Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{httpd.server_port}/x", asked
        httpd.shutdown()


def test_no_context_is_fetched(tmp_path, server):
    url, asked = server
    scoped = {"p": {"@id": "urn:p", "@context": url}}
    for context in (url, [{}, url], {"@import": url}, scoped, "beside.jsonld"):
        path = tmp_path / "a.jsonld"
        path.write_text(json.dumps({"@context": context, "@id": "urn:a", "p": {"@id": "urn:b"}}))
        with pytest.raises(CreekError, match="does not fetch the context"):
            read_foreign(path)
    assert not asked


def test_imports_are_noted_and_not_followed(tmp_path, server, run):
    url, asked = server
    path = turtle(tmp_path, f"<urn:plant> a owl:Ontology ; owl:imports <{url}> .")
    run("init", tmp_path / "a.creek")
    ran = run("net", "import", tmp_path / "a.creek", path)
    assert "was not followed" in " ".join((ran.out + ran.err).split())
    assert not asked


@pytest.mark.parametrize(
    "query",
    [
        "SELECT * { SERVICE <URL> { ?s ?p ?o } }",
        "SELECT * { ?s ?p ?o FILTER EXISTS { SERVICE SILENT <URL> { ?s ?p ?o } } }",
        "SELECT (EXISTS { { SELECT * { SERVICE <URL> { ?s ?p ?o } } } } AS ?x) {}",
        "SELECT * { ?s ?p ?o } ORDER BY (EXISTS { SERVICE <URL> { ?s ?p ?o } })",
        "SELECT * FROM <URL> { ?s ?p ?o }",
        "DESCRIBE <urn:a> FROM NAMED <URL>",
        "LOAD <URL>",
        "DELETE WHERE { ?s ?p ?o }",
    ],
)
def test_a_query_neither_fetches_nor_writes(server, query):
    url, asked = server
    with pytest.raises(CreekError, match=r"not allowed|read-only"):
        creek.init().sparql(query.replace("URL", url))
    assert not asked


def rdf_xml(tmp_path, doctype, label):
    path = tmp_path / "a.rdf"
    path.write_text(
        f'<!DOCTYPE r:RDF {doctype}><r:RDF xmlns:r="{rdflib.RDF}" xmlns:s="{RDFS}">'
        f'<s:Class r:about="urn:a"><s:label>{label}</s:label></s:Class></r:RDF>'
    )
    return path


def test_xml_may_abbreviate_but_not_read_or_multiply(tmp_path, server):
    url, asked = server
    short = '[<!ENTITY a "pu"><!ENTITY b "&a;mp">]'
    assert read_foreign(rdf_xml(tmp_path, short, "&b;")).net.get("pump")
    (other := tmp_path / "other.txt").write_text("secret")
    for doctype in (f'[<!ENTITY e SYSTEM "{other.as_uri()}">]', f'SYSTEM "{url}"'):
        with pytest.raises(CreekError, match="reads no other file"):
            read_foreign(rdf_xml(tmp_path, doctype, "&e;"))
    tens = [f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9)]
    for entities in (['<!ENTITY e0 "ha">', *tens], [*tens[::-1], '<!ENTITY e0 "ha">']):
        with pytest.raises(LimitError, match="entity"):
            read_foreign(rdf_xml(tmp_path, f"[{''.join(entities)}]", "&e9;"))
    assert not asked


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("content", [b"", b"\xff\x00{", b"<a><b>", b"[]"])
def test_a_file_that_is_not_rdf_is_named(tmp_path, suffix, content):
    (path := tmp_path / f"bad{suffix}").write_bytes(content)
    with pytest.raises(CreekError, match=f"bad{suffix}"):
        read_foreign(path)
