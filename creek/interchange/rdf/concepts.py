"""The classes and individuals of an ontology as concepts, with names that are unique."""

from __future__ import annotations

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from rdflib import DCTERMS, OWL, RDF, RDFS, SKOS, Literal
from rdflib.term import Node

from creek.core import names
from creek.interchange.rdf import terms
from creek.interchange.rdf.statements import Triples, digest
from creek.interchange.rdf.terms import CONCEPT, CREEK
from creek.semnet.model import Concept
from creek.semnet.net import numbered

_SYNONYM = re.compile(r"(has)?(exact)?synonym|altlabel|alternativeterm|IAO_0000118", re.IGNORECASE)
_DEFINITION = re.compile(r"(naturallanguage)?definition|description|comment|IAO_0000115", re.I)


def preferred(literals: Iterable[Node]) -> str:
    """Pick the text in no language or in English, or else any other that there is."""
    ranked = sorted((_is_foreign(text), str(text).strip()) for text in literals)
    return next((text for _, text in ranked if text), "")


def _is_foreign(text: Node) -> bool:
    return (getattr(text, "language", None) or "en").partition("-")[0].lower() != "en"


def read_concepts(statements: Triples, nodes: Iterable[Node]) -> dict[Node, Concept]:
    """Return a concept for each node. In a clash, an exported concept or a class keeps its name."""

    def precedence(node: Node) -> tuple[bool, bool, str]:
        is_class = OWL.Class in statements.objects(node, RDF.type)
        return not statements.objects(node, CREEK.id), not is_class, str(node)

    drafts = {node: _draft(statements, node) for node in sorted(nodes, key=precedence)}
    named, ids = set[str](), set[str]()
    for node, draft in drafts.items():
        name, local = draft["name"], terms.local_name(node)
        if names.fold(name) in named and names.fold(local) != names.fold(name):
            name = f"{name} ({local})"
        draft["name"] = next(n for n in numbered(name) if names.fold(n) not in named)
        draft["id"] = next(
            n for n in numbered(draft["id"] or names.fold(draft["name"])) if n not in ids
        )
        draft["iri"] = "" if node == terms.minted(CONCEPT, draft["id"]) else str(node)
        named.add(names.fold(draft["name"]))
        ids.add(draft["id"])

    # A synonym that several concepts claim would stand for one of them at random, so none gets it.
    claims = Counter(key for d in drafts.values() for key in {*map(names.fold, d["synonyms"])})
    for node, draft in drafts.items():
        free = {names.fold(synonym): synonym for synonym in draft["synonyms"]}
        draft["synonyms"] = [s for k, s in free.items() if claims[k] == 1 and k not in named]
        statements.taken.update((node, SKOS.altLabel, Literal(s)) for s in draft["synonyms"])
    return {node: Concept.model_validate(draft) for node, draft in drafts.items()}


def _draft(statements: Triples, node: Node) -> dict[str, Any]:
    """Draft a node's concept.

    A statement is marked as taken only if an export would write it back unchanged. The others are
    also kept as annotations.
    """

    def take(predicate: Node) -> list[str]:
        return list(map(str, statements.take(node, predicate, only_plain=True)))

    def matching(pattern: re.Pattern[str]) -> list[Node]:
        about = statements.about.get(node, {})
        chosen = (p for p in about if pattern.fullmatch(terms.local_name(p)))
        return [text for p in chosen for text in about[p] if isinstance(text, Literal)]

    id_, labels, description = take(CREEK.id), take(RDFS.label), "\n\n".join(take(RDFS.comment))
    synonyms = [str(s) for s in statements.objects(node, SKOS.altLabel) if s == Literal(str(s))]
    name = preferred(map(Literal, labels))
    if not id_:
        name = preferred(statements.objects(node, SKOS.prefLabel)) or name
        name = " ".join((name or preferred(statements.objects(node, RDFS.label))).split())
        synonyms += [str(text) for text in matching(_SYNONYM) if not _is_foreign(text)]
        description = description or preferred(matching(_DEFINITION))
    name = name or terms.local_name(node)
    if not id_ and OWL.Ontology in statements.objects(node, RDF.type):
        name += " (ontology)"
    synonyms += [label for label in labels if names.fold(label) != names.fold(name)]
    order = [text for one in statements.take(node, CREEK.order) for text in json.loads(str(one))]

    def in_order(texts: Iterable[str]) -> list[str]:
        return sorted(texts, key=lambda text: (order.index(text) if text in order else -1, text))

    statements.take(node, CREEK.valueOf)
    return {
        "id": next(iter(id_), ""),
        "name": name,
        "description": description,
        "synonyms": in_order({synonym.strip() for synonym in synonyms} - {""}),
        "references": in_order(take(DCTERMS.source)),
        "severity": next(map(str, statements.take(node, CREEK.severity)), None),
    }


def annotated(statements: Triples, concepts: dict[Node, Concept]) -> list[Concept]:
    """Return the concepts, annotated with every statement that was not taken.

    One that is about no concept, such as a property's range, stays with the ontology's own concept.
    """
    keepers = defaultdict(list)
    for node in concepts:
        for key in statements.take(node, CREEK.keeps):
            keepers[str(key)].append(node)
    ontologies = [node for node in statements.typed(OWL.Ontology) if node in concepts]
    fallback = (ontologies or list(concepts))[:1]
    kept = defaultdict(list)
    for subjects, lines in statements.left_over():
        owners = sorted((node for node in subjects if node in concepts), key=str)[:1] or fallback
        for line in lines:
            for node in keepers.get(digest(line), owners):
                kept[node].append(line)
    return [
        concept.model_copy(update={"annotations": tuple(sorted(kept[node]))})
        for node, concept in concepts.items()
    ]
