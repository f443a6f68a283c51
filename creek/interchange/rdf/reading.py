"""An RDF file as a snapshot. Nothing is fetched, and no other file is opened."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import quote

from pydantic import ValidationError
from rdflib import OWL, RDF, RDFS, SKOS, BNode, Graph, Literal
from rdflib.store import Store
from rdflib.term import Node

from creek.cases.model.settings import Settings
from creek.cases.model.snapshot import Snapshot
from creek.core import progress
from creek.core.errors import CreekError
from creek.interchange.rdf import axioms, terms
from creek.interchange.rdf.cases import with_cases
from creek.interchange.rdf.concepts import annotated, read_concepts
from creek.interchange.rdf.properties import STANDARD_READINGS, relation_types
from creek.interchange.rdf.statements import Triples
from creek.interchange.rdf.terms import CREEK, Triple, is_domain_term
from creek.interchange.safe_xml import checked_root
from creek.semnet.model import Relation, RelationKey
from creek.semnet.net import Net
from creek.store.format_1_rules import with_typed_fields
from creek.warehouse.formats.documents import read_unicode

_CONCEPTS = (OWL.Class, RDFS.Class, OWL.NamedIndividual, SKOS.Concept, OWL.Ontology)
_PROPERTIES = (RDF.Property, OWL.ObjectProperty, OWL.DatatypeProperty, OWL.AnnotationProperty)
_RELATING = {*STANDARD_READINGS, SKOS.related}
_AXIOM = (OWL.annotatedSource, OWL.annotatedProperty, OWL.annotatedTarget)

_REASON_LENGTH = 300
"""A parser's error may quote much of the file, so it is cut to this many characters."""

_QUOTED_CHARACTERS = 60
"""An error quotes this much of a bad literal, so that it can be found."""


def read_rdf(path: Path, syntax: str) -> tuple[Snapshot, list[str]]:
    """Read a file in one of rdflib's syntaxes, with notes on what was left out."""
    statements = Triples(_parse(path, syntax))
    notes = [
        f"owl:imports {other} was not followed; import that file too, if you have it"
        for node in statements.typed(OWL.Ontology)
        for other in statements.objects(node, OWL.imports)
    ]
    notes += axioms.notes_on_unused(statements)
    progress.report("making concepts")
    try:
        return _snapshot(path.name, statements), notes
    except ValidationError as error:
        fault = error.errors()[0]
        place = f"creek:{fault['loc'][0]} of a {error.title}"
        raise CreekError(f"{path.name}: {place}: {fault['msg']}. Correct it.") from error
    except json.JSONDecodeError as error:
        quoted = error.doc[:_QUOTED_CHARACTERS]
        raise CreekError(f"{path.name}: {quoted} is not JSON. Correct it.") from error


class _Sink(Store):
    """An rdflib store that only collects the triples of every graph, and builds no indexes."""

    context_aware = graph_aware = True

    def __init__(self) -> None:
        super().__init__()
        self.seen: dict[Triple, None] = {}

    def add(self, triple: Triple, context: object, quoted: bool = False) -> None:
        self.seen[triple] = None


def _parse(path: Path, syntax: str) -> Iterable[Triple]:
    data = path.read_bytes() if syntax == "xml" else read_unicode(path)
    if isinstance(data, bytes) and checked_root(data, path.name) == "Ontology":
        raise CreekError(f"{path.name} is in OWL/XML. Save it as RDF/XML or Turtle.")
    # Relative IRIs must not depend on the folder that the file lies in.
    base = f"file:///{quote(path.name)}"
    sink = _Sink()
    try:
        if syntax == "json-ld":
            data = json.dumps(json.loads(data, object_hook=_refuse_remote_context))
        Graph(sink, bind_namespaces="none").parse(data=data, format=syntax, publicID=base)
    except CreekError as error:
        error.at(path.name)
        raise
    except Exception as error:  # rdflib's parsers share no type of error.
        reason = " ".join(str(error).split())[:_REASON_LENGTH]
        raise CreekError(f"cannot read {path.name} as {syntax}: {reason}") from error
    return sink.seen


def _refuse_remote_context(node: dict[str, Any]) -> dict[str, Any]:
    contexts = [node.get("@context"), node.get("@import")]
    for context in contexts:
        if isinstance(context, list):
            contexts += context
        elif isinstance(context, str):
            raise CreekError(f"creek does not fetch the context {context}. Write it into the file.")
    return node


def _snapshot(name: str, statements: Triples) -> Snapshot:
    def pop_all(class_: Node) -> list[tuple[Node, dict[Node, list[Node]]]]:
        return [(node, statements.about.pop(node)) for node in statements.typed(class_)]

    settings = [terms.record(Settings, about) for _, about in pop_all(CREEK.KnowledgeBase)]
    attributes, cases = dict(pop_all(CREEK.Attribute)), dict(pop_all(CREEK.Case))
    for about in cases.values():
        for values in about.values():
            if type(values[0]) is BNode:
                values[:] = statements.members(values[0], remove=True)
    net, ids = _net(statements)
    if not (net.concepts or settings):
        raise CreekError(f"{name} holds no class, individual or relation. Is it the right file?")
    snapshot = Snapshot(name, net)
    snapshot = replace(snapshot, settings=settings[0]) if settings else snapshot
    return with_cases(snapshot, ids, attributes, cases)


def _net(statements: Triples) -> tuple[Net, dict[Node, str]]:
    """Return the net, and the id of each node's concept."""
    figures = _figures(statements)
    equivalent = set(axioms.equivalences(statements))
    figures |= {link: {CREEK.strength: [Literal(1)]} for link in equivalent}
    links = {*_links(statements), *equivalent, *axioms.exclusions(statements)}
    links |= axioms.generalisations(statements, links)
    types, spellings = relation_types(statements, {predicate for _, predicate, _ in links})
    nodes = {end for subject, _, object_ in links for end in (subject, object_)}
    nodes |= {*filter(is_domain_term, statements.typed(*_CONCEPTS))}
    nodes |= {node for node, about in statements.about.items() if CREEK.id in about}
    concepts = read_concepts(statements, nodes)
    instances = {subject for subject, predicate, _ in links if predicate == RDF.type}
    for node in nodes:
        statements.taken.add(
            (node, RDF.type, OWL.NamedIndividual if node in instances else OWL.Class)
        )

    net = Net(types=types)
    relations: dict[RelationKey, Relation] = {}
    # Where a relation is stated in several forms, the one that has figures comes last.
    for link in sorted(links, key=lambda link: (link in figures, *map(str, link))):
        relation = net.relation(concepts[link[0]].id, spellings[link[1]], concepts[link[2]].id)
        if link in figures:
            usual = {} if CREEK.strength in figures[link] else {"strength": relation.strength}
            ends = relation.model_dump(include={"subject", "type", "object"})
            relation = with_typed_fields(terms.record(Relation, figures[link], **ends, **usual))
        relations[relation.key] = relation
    by_id = {concept.id: concept for concept in annotated(statements, concepts)}
    ids = {node: concept.id for node, concept in concepts.items()}
    return net.changed(concepts=by_id, relations=relations), ids


def _figures(statements: Triples) -> dict[tuple[Node, ...], dict[Node, list[Node]]]:
    """Return the strength, source and evidence of each statement that has them."""
    figures = {}
    for axiom in statements.typed(OWL.Axiom):
        about = statements.about[axiom]
        if all(p in about for p in _AXIOM) and {CREEK.strength, CREEK.source} & about.keys():
            figures[tuple(about[p][0] for p in _AXIOM)] = statements.about.pop(axiom)
    return figures


def _links(statements: Triples) -> Iterator[Triple]:
    """Yield every statement that is a relation between two concepts, or amounts to one."""
    properties = {*statements.typed(*_PROPERTIES, CREEK.RelationType)}
    remarks = {*statements.typed(OWL.AnnotationProperty)}
    no_subjects = properties | {*statements.typed(OWL.Ontology)}
    for triple in statements:
        subject, predicate, object_ = triple
        if not is_domain_term(subject) or subject in no_subjects or predicate in remarks:
            continue
        if predicate == OWL.equivalentClass and not axioms.is_exported(statements, subject):
            yield from filter(_relates, axioms.implied_by_expression(statements, subject, object_))
        elif isinstance(object_, BNode) and predicate in (RDFS.subClassOf, RDF.type):
            if link := _restriction(statements, subject, object_):
                statements.taken.add(triple)
                for part in (RDF.type, OWL.onProperty, OWL.someValuesFrom, OWL.hasValue):
                    statements.take(object_, part)
                yield link
            elif not axioms.is_exported(statements, subject):
                implied = axioms.implied_by_expression(statements, subject, object_, predicate)
                yield from filter(_relates, implied)
        elif _relates(triple) and object_ not in properties:
            statements.taken.add(triple)
            yield triple


def _relates(triple: Triple) -> bool:
    """Return whether a statement is a relation. That a class is its own subclass is none."""
    subject, predicate, object_ = triple
    standard = predicate in _RELATING and subject != object_
    return (
        is_domain_term(subject)
        and is_domain_term(object_)
        and (is_domain_term(predicate) or standard)
    )


def _restriction(statements: Triples, subject: Node, node: Node) -> Triple | None:
    """Return the relation that says all that a restriction does, if there is one."""
    fillers = statements.objects(node, OWL.someValuesFrom) + statements.objects(node, OWL.hasValue)
    parts = statements.objects(node, OWL.onProperty) + fillers
    if len(parts) != 2 or len(fillers) != 1:
        return None
    link = subject, parts[0], parts[1]
    return link if _relates(link) else None
