import io

import pytest

import creek
from creek import CreekError

RECORDS = [
    {"id": "a", "item": "pipe", "depth": 1.5, "cause": "rust"},
    {"id": "b", "item": "valve", "depth": 4, "cause": "rust"},
    {"id": "c", "item": "pipe", "depth": None, "cause": "dent"},
]


@pytest.fixture(scope="module")
def kb():
    return creek.build(RECORDS, diagnosis="cause", id="id", findings=["item", "depth"])


def test_cases_are_counted_and_their_numbers_added(kb):
    rows = kb.sparql(
        """SELECT ?cause (COUNT(?c) AS ?n) (SUM(?d) AS ?sum) {
            ?c attribute:cause/rdfs:label ?cause ; attribute:depth ?d } GROUP BY ?cause"""
    )
    assert list(rows) == [{"cause": "cause=rust", "n": 2, "sum": 5.5}]


def test_unbound_is_none_and_no_rows_keep_their_columns(kb):
    rows = kb.sparql("SELECT ?c ?d { ?c a creek:Case OPTIONAL { ?c attribute:depth ?d } }")
    assert {"c": "case:c", "d": None} in rows.bindings
    assert list(kb.sparql("SELECT ?x { ?x a owl:Thing }").to_frame().columns) == ["x"]


def test_ask_and_construct_give_rows_too(kb):
    assert kb.sparql("ASK { case:a attribute:depth 1.5 }")[0] == {"answer": True}
    assert len(kb.sparql("CONSTRUCT WHERE { ?c a creek:Case }")) == 3


@pytest.mark.parametrize(
    "pattern",
    [
        "?s ?p ?o",
        "?s attribute:depth? ?o",
        "?s !attribute:depth ?o",
        "?s creek:status ?o",
        "?o ^attribute:item|^attribute:depth ?s",
        "?s attribute:item/rdfs:subClassOf*/rdfs:label 'item=pipe' BIND(1 AS ?o)",
        "?s attribute:item ?o FILTER NOT EXISTS { ?s attribute:cause ?c ; attribute:depth ?d }",
        "?s attribute:item ?o FILTER EXISTS { ?s ?p 1.5 }",
        "?s creek:id ?o { SELECT ?s { ?s attribute:depth 4 } }",
        "?s attribute:item ?o MINUS { ?s attribute:depth ?d }",
    ],
)
def test_a_query_finds_what_rdflib_finds_in_the_whole_graph(kb, pattern):
    query = f"SELECT (COUNT(*) AS ?n) {{ {pattern} }}"
    [(expected,)] = kb.to_rdf().query(query)
    assert kb.sparql(query)[0]["n"] == int(expected) > 0


def test_every_relation_has_its_strength():
    kb = creek.open("car")
    rows = kb.sparql("SELECT ?s { [] owl:annotatedProperty relation:causes ; creek:strength ?s }")
    causes = [r.strength for r in kb.snapshot.net.relations.values() if r.type == "causes"]
    assert sorted(row["s"] for row in rows) == sorted(causes) != []


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("SELECT * { ?c attribute:dept ?d }", 'Did you mean "depth"'),
        ("SELECT * { ?c attribute:itme/rdfs:label ?d }", 'Did you mean "item"'),
        ("SELECT * { ?a relation:subclass-of+ ?b }", "rdfs:subClassOf"),
        ("SELECT * { ?a nope:x ?b }", "nope"),
        ("SELECT ?a WHERE { ?a ", "not SPARQL"),
        ("", "not SPARQL"),
    ],
)
def test_a_slip_is_an_error_and_not_an_empty_answer(kb, query, message):
    with pytest.raises(CreekError, match=message):
        kb.sparql(query)


def test_the_command_reads_standard_input(run, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("SELECT (COUNT(?c) AS ?n) { ?c a creek:Case }"))
    result = run("sparql", "car", "-", "--json").json
    assert result == {"columns": ["n"], "bindings": [{"n": len(creek.open("car").cases)}]}


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ('?d < "2021-01-01"^^xsd:date', "a"),
        ('"2021-01-01"^^xsd:date <= ?d', "bc"),
        ('?d = "2021-01-01"^^xsd:date', "b"),
        ('?d IN ("2021-01-01"^^xsd:date, "2020-06-01T00:00:00Z"^^xsd:dateTime)', "ab"),
        ('?d < "2021-01-01T13:00:00+02:00"^^xsd:dateTime', "ab"),
        ('?d > "2021-01-01T10:00:00-01:00"^^xsd:dateTime', "c"),
        ("?d < NOW()", "abc"),
        ("?d > NOW()", ""),
        ("?d > 5 || ?d < 5", ""),
        ('EXISTS { ?c attribute:seen ?e FILTER(?e < "2021-01-01"^^xsd:date) }', "a"),
    ],
)
def test_days_and_zoned_times_are_compared_by_their_moments(condition, expected):
    seen = ["2020-06-01", "2021-01-01", "2021-01-01 12:00"]
    dated = [record | {"seen": day} for record, day in zip(RECORDS, seen, strict=True)]
    kb = creek.build(dated, id="id", findings=["seen"])
    query = f"SELECT ?id {{ ?c attribute:seen ?d ; creek:id ?id FILTER({condition}) }} ORDER BY ?id"
    assert "".join(row["id"] for row in kb.sparql(query)) == expected


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("SELECT ?d { ?c a creek:Case OPTIONAL { ?c attribute:depth ?d } }", [1.5, 4, None]),
        ("SELECT ?d { ?c a creek:Case } GROUP BY ?d", [None]),
        ("SELECT ?d { ?d a owl:Thing } GROUP BY ?d", []),
        ("SELECT ?d { { SELECT ?d { ?d a owl:Thing } GROUP BY ?d } }", []),
        ("SELECT (COUNT(*) AS ?d) { ?c a owl:Thing }", [0]),
    ],
)
def test_a_row_with_nothing_bound_is_a_row(kb, query, expected):
    assert sorted((row["d"] for row in kb.sparql(query)), key=str) == expected


def test_a_value_is_shown_and_may_be_asked_for_without_percent_signs(kb):
    assert kb.sparql("SELECT ?v { case:b attribute:item ?v }")[0] == {"v": "concept:item=valve"}
    for value in (r"concept:item\=valve", "concept:item%3Dvalve", "<urn:creek:concept#item=valve>"):
        assert list(kb.sparql(f"SELECT ?c {{ ?c attribute:item {value} }}")) == [{"c": "case:b"}]


def test_standard_input_is_utf_8_whatever_the_code_page(run, monkeypatch):
    def piped(encoding):
        query = 'SELECT ("usé" AS ?word) {}'.encode(encoding)
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(query), "cp1252"))
        return run("sparql", "car", "-", "--json")

    assert piped("utf-8-sig").json["bindings"] == [{"word": "usé"}]
    assert piped("cp1252").code == 2
