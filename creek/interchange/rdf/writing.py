"""A snapshot as RDF: standard terms where there are any, and creek's own for the rest."""

from __future__ import annotations

import io
import json
import re
from collections import Counter
from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path

from rdflib import DCTERMS, OWL, RDF, RDFS, SKOS, XSD, BNode, Graph, Literal, URIRef
from rdflib.exceptions import ParserError
from rdflib.plugins.serializers.turtle import TurtleSerializer
from rdflib.term import Node

from creek.cases.model.attributes import Attribute
from creek.cases.model.casebase import Standing
from creek.cases.model.snapshot import Snapshot
from creek.core import names, progress
from creek.core.errors import CreekError
from creek.interchange.rdf import terms
from creek.interchange.rdf.statements import Triples, digest, parse_line
from creek.interchange.rdf.terms import ATTRIBUTE, CASE, CONCEPT, CREEK, RELATION, Triple, literal
from creek.semnet.model import Concept
from creek.semnet.net import Net
from creek.warehouse.column import FIRST_CODE, Column, spell

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_IRI = re.compile(r'[A-Za-z][A-Za-z0-9+.-]*:[^\x00-\x20<>"{}|^`\\]*')
_RELATION_DETAILS = ("evidence", "miner", "matched", "right", "conditions")
"""The fields of a relation that are written only where it has them."""

_QUOTED_CHARACTERS = 40
"""An error quotes this much of the text before a bad character, so that it can be found."""


def to_rdf(snapshot: Snapshot, only: Collection[Node] | None = None) -> Graph:
    """Return the net, the attributes and the cases as a graph.

    With `only`, it may lack what other predicates than these say of the cases.
    """
    progress.report("making the graph")
    # This store keeps the order of insertion, which makes the output repeatable.
    graph = Graph(store="SimpleMemory", bind_namespaces="none")
    for prefix, namespace in terms.PREFIXES.items():
        graph.bind(prefix, str(namespace))
    for triple in _triples(snapshot, only):
        graph.store.add(triple, graph)
    return graph


def write_rdf(snapshot: Snapshot, path: Path, syntax: str) -> None:
    """Write the graph in one of rdflib's syntaxes."""
    graph = to_rdf(snapshot)
    progress.report("writing RDF")
    if syntax == "json-ld":
        text = _json_ld(graph)
    elif syntax == "turtle":
        _Turtle(graph).serialize(stream := io.BytesIO())
        text = stream.getvalue().decode()
    else:
        try:
            text = graph.serialize(format=syntax)
        except ValueError as error:
            raise CreekError(f"RDF/XML cannot name a property: {error}. Export to .ttl.") from error
    if syntax == "xml" and (control := _NOT_IN_XML.search(text)):
        before = text[max(control.start() - _QUOTED_CHARACTERS, 0) : control.start()]
        raise CreekError(f"XML cannot hold the {control[0]!r} after {before!r}. Export to .ttl.")
    path.write_text(text, encoding="utf-8", newline="")


class _Turtle(TurtleSerializer):
    def label(self, node: Node, position: int) -> str:
        # rdflib's short form of a double keeps only seven digits.
        is_double = isinstance(node, Literal) and node.datatype == XSD.double
        return node.n3() if is_double else super().label(node, position)


def _json_ld(graph: Graph) -> str:
    """Write expanded JSON-LD, a node a line. rdflib's own writer drops statements about lists."""

    def value(node: Node) -> dict[str, str]:
        if not isinstance(node, Literal):
            return {"@id": node.n3() if isinstance(node, BNode) else str(node)}
        keys = {"@type": node.datatype, "@language": node.language}
        return {"@value": str(node)} | {key: str(tag) for key, tag in keys.items() if tag}

    nodes = (
        value(subject) | {str(p): [*map(value, objects)] for p, objects in about.items()}
        for subject, about in Triples(graph).about.items()
    )
    return "[\n" + ",\n".join(json.dumps(node, ensure_ascii=False) for node in nodes) + "\n]\n"


def _triples(snapshot: Snapshot, only: Collection[Node] | None) -> Iterator[Triple]:
    net, base = snapshot.net, URIRef(f"{terms.OWN}base")
    yield base, RDF.type, CREEK.KnowledgeBase
    yield from terms.fields(base, snapshot.settings)
    nodes = {
        id_: _iri(concept.iri, concept.name) if concept.iri else terms.minted(CONCEPT, id_)
        for id_, concept in sorted(net.concepts.items())
    }
    for node, count in Counter(nodes.values()).most_common(1):
        if count > 1:
            sharing = names.quoted(net.name(id_) for id_ in nodes if nodes[id_] == node)
            raise CreekError(f"{sharing} have the same IRI, {node}. Merge them, or change one.")
    classes = {}
    for id_, node in nodes.items():
        kept = list(_annotations(node, net.concepts[id_]))
        stated = [o for s, p, o in kept if (s, p) == (node, RDF.type) and isinstance(o, URIRef)]
        usual = OWL.NamedIndividual if net.related(id_, "instance-of") else OWL.Class
        classes[id_] = stated or [usual]
        yield from ((node, RDF.type, class_) for class_ in classes[id_])
        yield from _concept(node, net.concepts[id_])
        yield from kept
    yield from _relations(net, nodes, classes)
    yield from _cases(snapshot, nodes, only)


def _iri(text: str, owner: str) -> URIRef:
    if not _IRI.fullmatch(text):
        raise CreekError(f'"{owner}" has the IRI "{text}", which is not one. Correct or remove it.')
    return URIRef(text)


def _concept(node: Node, concept: Concept) -> Iterator[Triple]:
    yield node, CREEK.id, Literal(concept.id)
    yield node, RDFS.label, Literal(concept.name)
    if concept.description:
        yield node, RDFS.comment, Literal(concept.description)
    if concept.severity is not None:
        yield node, CREEK.severity, literal(concept.severity)
    listed = {SKOS.altLabel: concept.synonyms, DCTERMS.source: concept.references}
    for predicate, texts in listed.items():
        yield from ((node, predicate, Literal(text)) for text in texts)
    if any(list(texts) != sorted(texts) for texts in listed.values()):
        yield node, CREEK.order, literal(concept.synonyms + concept.references)


def _annotations(node: Node, concept: Concept) -> Iterator[Triple]:
    for line in concept.annotations:
        try:
            triples = parse_line(line)
        except ParserError as error:
            raise CreekError(
                f'an annotation of "{concept.name}" is not in N-Triples: {line}. Correct it.'
            ) from error
        yield from triples
        if any(subject != node for subject, _, _ in triples):
            yield node, CREEK.keeps, Literal(digest(line))


def _relations(
    net: Net, nodes: dict[str, URIRef], classes: dict[str, list[URIRef]]
) -> Iterator[Triple]:
    predicates = {}
    for name, node in terms.predicates(RELATION, net.types).items():
        type_ = net.types[name]
        predicate = _iri(type_.iri, name) if type_.iri else terms.STANDARD.get(name, node)
        predicates[name] = predicate
        yield node, RDF.type, CREEK.RelationType
        yield node, RDFS.label, Literal(name)
        yield from terms.fields(node, type_, always=("family", "strength"))
        if terms.is_domain_term(predicate):
            yield predicate, RDF.type, OWL.ObjectProperty
    for key, relation in sorted(net.relations.items()):
        statement = nodes[relation.subject], predicates[relation.type], nodes[relation.object]
        subject, predicate, object_ = statement
        yield statement
        axiom = BNode(f"a{digest(repr(key))}")
        yield axiom, RDF.type, OWL.Axiom
        yield axiom, OWL.annotatedSource, subject
        yield axiom, OWL.annotatedProperty, predicate
        yield axiom, OWL.annotatedTarget, object_
        yield axiom, CREEK.strength, literal(relation.strength)
        yield axiom, CREEK.source, Literal(relation.source)
        for name in _RELATION_DETAILS:
            if detail := getattr(relation, name):
                yield axiom, CREEK[name], Literal(detail)
        # What came from a thesaurus or an ontology goes back in the form that its tools read.
        ends = classes[relation.subject] + classes[relation.object]
        if predicate == RDFS.subClassOf and SKOS.Concept in ends:
            yield subject, SKOS.broader, object_
        elif net.types[relation.type].iri and {*ends} == {OWL.Class}:
            restriction = BNode(f"r{digest(repr(key))}")
            yield subject, RDFS.subClassOf, restriction
            yield restriction, RDF.type, OWL.Restriction
            yield restriction, OWL.onProperty, predicate
            yield restriction, OWL.someValuesFrom, object_


def _cases(
    snapshot: Snapshot, nodes: dict[str, URIRef], only: Collection[Node] | None
) -> Iterator[Triple]:
    cases, schema = snapshot.cases, snapshot.schema

    def wanted(*predicates: Node) -> bool:
        return only is None or any(predicate in only for predicate in predicates)

    @cache
    def subjects() -> dict[int, URIRef]:
        rows = sorted(range(len(cases)), key=lambda row: names.natural(cases.ids[row]))
        return {row: terms.minted(CASE, cases.ids[row]) for row in rows}

    if wanted(RDF.type, CREEK.id, *map(CREEK.term, Standing.model_fields)):
        for row, case in progress.track("making the graph", list(subjects().items())):
            yield case, RDF.type, CREEK.Case
            yield case, CREEK.id, Literal(cases.ids[row])
            yield from terms.fields(case, cases.standing(row), always=("status",))
    predicates = terms.predicates(ATTRIBUTE, (attribute.name for attribute in schema.ordered))
    for attribute in progress.track("making the graph", schema.ordered):
        predicate = predicates[attribute.name]
        yield predicate, RDF.type, CREEK.Attribute
        yield from terms.fields(predicate, attribute, always=("kind", "role"))
        yield from ((nodes[c], CREEK.valueOf, predicate) for c in attribute.values.values())
        if wanted(predicate) or (attribute.kind == "sequence" and wanted(RDF.first, RDF.rest)):
            yield from _cells(attribute, predicate, snapshot.column(attribute), subjects(), nodes)


def _cells(
    attribute: Attribute,
    predicate: URIRef,
    column: Column,
    subjects: dict[int, URIRef],
    nodes: dict[str, URIRef],
) -> Iterator[Triple]:
    labels = {concept: label for label, concept in sorted(attribute.values.items())}
    concepts = {label: nodes[concept] for concept, label in labels.items()}
    by_code: list[list[Node]] = [[], [CREEK.notApplicable]]
    for value in column.values.tolist():
        members = value if isinstance(value, tuple) else (value,)
        by_code.append([concepts.get(one) or _value(attribute, one) for one in members])
    for case, code in zip(subjects.values(), column.codes[list(subjects)].tolist(), strict=True):
        if attribute.kind == "sequence" and code >= FIRST_CODE:
            key = f"s{digest(f'{case} {predicate}')}"
            yield from terms.collection(case, predicate, by_code[code], key)
        else:
            for member in by_code[code]:
                yield case, predicate, member


def _value(attribute: Attribute, value: str | float) -> Literal:
    if attribute.kind == "date" and isinstance(value, float):
        day, _, time = spell("date", value).partition(" ")
        return Literal(f"{day}T{time or '00:00:00'}", datatype=XSD.dateTime)
    return literal(value)
