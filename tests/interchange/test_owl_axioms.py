import pytest

import creek
from creek.interchange.foreign import read_foreign
from tests.interchange.test_rdf import PREFIXES, assert_round_trip, statements, turtle

BFO = "http://purl.obolibrary.org/obo/BFO_0000"
AXIOMS = """
:pump owl:equivalentClass :pompe ; rdfs:subClassOf
    [ owl:onProperty :hasPart ; owl:qualifiedCardinality 2 ; owl:onClass :seal ],
    [ owl:onProperty :hasPart ; owl:minQualifiedCardinality 0 ; owl:onClass :guard ],
    [ owl:onProperty :hasPart ; owl:maxQualifiedCardinality 1 ; owl:onClass :drain ] .
:leak rdfs:subClassOf [ owl:onProperty [ owl:inverseOf :causes ] ; owl:someValuesFrom :wear ] .
[] a owl:AllDisjointClasses ; owl:members (:fan :pump :valve) .
:weldedInto rdfs:subPropertyOf :fixedIn . :fixedIn rdfs:subPropertyOf :partOf .
:vane :weldedInto :fan .
"""


@pytest.mark.parametrize(
    ("predicate", "expected"),
    [
        (":isNotPartOf", ("a", "is-not-part-of", "b")),
        (":hasNoPart", ("a", "has-no-part", "b")),
        (":hasCounterPart", ("a", "has-counter-part", "b")),
        (":isProperPartOf", ("a", "part-of", "b")),
        (":hasSubComponent", ("b", "part-of", "a")),
        *((f"<{BFO}{number}>", ("b", "part-of", "a")) for number in (115, 117)),
        *((f"<{BFO}{number}>", ("a", "part-of", "b")) for number in (129, 132)),
    ],
)
def test_only_parthood_becomes_part_of(tmp_path, predicate, expected):
    assert statements(read_foreign(turtle(tmp_path, f":a {predicate} :b .")).net) == {expected}


def test_axioms_give_the_relations_that_they_imply_and_a_note_of_the_rest(tmp_path):
    kb = creek.init()
    notes = kb.import_(turtle(tmp_path, AXIOMS)).notes
    assert statements(kb.snapshot.net) == {
        ("pompe", "similar-to", "pump"),
        ("seal", "part-of", "pump"),
        ("wear", "causes", "leak"),
        ("fan", "excludes", "pump"),
        ("fan", "excludes", "valve"),
        ("pump", "excludes", "valve"),
        ("vane", "welded-into", "fan"),
        ("vane", "part-of", "fan"),
    }
    assert kb.snapshot.net.relations["pompe", "similar-to", "pump"].strength == 1
    assert "kept for export, but not reasoned with: 1 owl:maxQualifiedCardinality" in notes
    assert_round_trip(kb, tmp_path, ".ttl")


def test_turtle_may_be_in_utf_16(tmp_path):
    (path := tmp_path / "plant.ttl").write_text(PREFIXES + ":usé :causes :fuite .", "utf-16")
    assert statements(read_foreign(path).net) == {("usé", "causes", "fuite")}
