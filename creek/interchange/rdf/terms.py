"""The vocabulary: creek's own namespaces, and how its values and records are spelt in RDF."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any, TypeVar
from urllib.parse import quote, unquote

from rdflib import DC, DCTERMS, OWL, RDF, RDFS, SKOS, XSD, BNode, Literal, Namespace, URIRef
from rdflib.term import Node

from creek.semnet.model import Frozen
from creek.semnet.net import numbered

Triple = tuple[Node, Node, Node]
Model = TypeVar("Model", bound=Frozen)

CREEK = Namespace("urn:creek:term#")
CONCEPT = Namespace("urn:creek:concept#")
RELATION = Namespace("urn:creek:relation#")
ATTRIBUTE = Namespace("urn:creek:attribute#")
CASE = Namespace("urn:creek:case#")
OWN = "urn:creek:"

PREFIXES = {
    "creek": CREEK,
    "concept": CONCEPT,
    "relation": RELATION,
    "attribute": ATTRIBUTE,
    "case": CASE,
    "rdf": RDF,
    "rdfs": RDFS,
    "owl": OWL,
    "skos": SKOS,
    "dcterms": DCTERMS,
    "xsd": XSD,
}
STANDARD = {"subclass-of": RDFS.subClassOf, "instance-of": RDF.type, "excludes": OWL.disjointWith}
"""The built-in relation types that the standards have a predicate for."""

_VOCABULARIES = tuple(map(str, (RDF, RDFS, OWL, SKOS, XSD, DC, DCTERMS, CREEK, ATTRIBUTE, CASE)))


def is_domain_term(node: Node) -> bool:
    """Return whether a node is an IRI that may stand for a concept or a relation type."""
    return isinstance(node, URIRef) and not str(node).startswith(_VOCABULARIES)


def minted(namespace: Namespace, id_: str) -> URIRef:
    """Mint an IRI for something that has none of its own."""
    return namespace[quote(id_, safe="")]


def predicates(namespace: Namespace, names: Iterable[str]) -> dict[str, URIRef]:
    """Return an IRI for each name, of the plain kind that RDF/XML needs for a predicate.

    >>> [local_name(iri) for iri in predicates(ATTRIBUTE, ["2nd try", "a/b", "a+b"]).values()]
    ['_2nd_try', 'a_b', 'a_b-2']
    """
    taken: dict[str, str] = {}
    for name in sorted(names):
        plain = re.sub(r"^(?=[0-9-])|[^A-Za-z0-9_-]+", "_", name)
        taken[next(local for local in numbered(plain) if local not in taken)] = name
    return {name: namespace[local] for local, name in taken.items()}


def local_name(iri: Node) -> str:
    """Return the last part of an IRI."""
    return unquote(re.split("[#/:]", str(iri).rstrip("#/:"))[-1]).strip() or str(iri)


def literal(value: object) -> Literal:
    """Return a literal that holds a scalar as itself, and anything else as JSON."""
    if isinstance(value, float):
        return Literal(int(value) if value.is_integer() else Decimal(repr(value)))
    if isinstance(value, str | bool):
        return Literal(value)
    return Literal(json.dumps(value, ensure_ascii=False), datatype=RDF.JSON)


def fields(node: Node, record: Frozen, always: Iterable[str] = ()) -> Iterator[Triple]:
    """Yield a statement for each field of a record that is not at its default."""
    stated = record.model_dump(include=set(always)) | record.model_dump(exclude_defaults=True)
    for name, value in stated.items():
        yield node, CREEK[name], literal(value)


def record(model: type[Model], about: dict[Node, list[Node]], **more: Any) -> Model:
    """Return the record that `fields` wrote, from a node's objects by predicate."""
    for name in model.model_fields:
        for value in about.get(CREEK[name], ()):
            is_json = isinstance(value, Literal) and value.datatype == RDF.JSON
            more.setdefault(name, json.loads(str(value)) if is_json else str(value))
    return model.model_validate(more)


def collection(subject: Node, predicate: Node, items: Iterable[Node], key: str) -> Iterator[Triple]:
    """Write an RDF list, whose blank nodes are named after `key`."""
    for position, item in enumerate(items):
        cell = BNode(f"{key}i{position}")
        yield subject, predicate, cell
        yield cell, RDF.first, item
        subject, predicate = cell, RDF.rest
    yield subject, predicate, RDF.nil
