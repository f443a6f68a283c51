"""The relations that OWL's axioms imply. The axioms say more, so they are kept as well."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator

from rdflib import OWL, RDFS, BNode
from rdflib.term import Node

from creek.interchange.rdf import terms
from creek.interchange.rdf.properties import built_in_above
from creek.interchange.rdf.statements import Triples
from creek.interchange.rdf.terms import CREEK, RELATION, Triple, is_domain_term

MAX_DISJOINT = 200
"""Each two disjoint classes make a relation, so a longer list of them would swamp the net."""

_LOWER_BOUNDS = (OWL.qualifiedCardinality, OWL.minQualifiedCardinality)
_UNUSED = (
    OWL.allValuesFrom,
    OWL.cardinality,
    OWL.complementOf,
    OWL.disjointUnionOf,
    OWL.equivalentProperty,
    OWL.maxCardinality,
    OWL.maxQualifiedCardinality,
    OWL.minCardinality,
    OWL.oneOf,
    OWL.propertyChainAxiom,
    OWL.sameAs,
    OWL.unionOf,
)
"""The constructs of OWL that no relation of a semantic net stands for."""


def is_exported(statements: Triples, node: Node) -> bool:
    """Return whether creek wrote this node, and so has stated all the relations that it has."""
    return bool(statements.objects(node, CREEK.id))


def implied_by_expression(
    statements: Triples, subject: Node, expression: Node, is_a: Node = RDFS.subClassOf
) -> Iterator[Triple]:
    """Yield the relations that a class expression implies: a restriction or an intersection."""
    lists = statements.objects(expression, OWL.intersectionOf)
    members = [member for head in lists for member in statements.members(head)]
    yield from ((subject, is_a, m) for m in members if is_domain_term(m) and m != subject)
    for restriction in (expression, *members):
        fillers = _required_fillers(statements, restriction)
        for property_ in statements.objects(restriction, OWL.onProperty):
            if isinstance(property_, BNode):
                inverses = statements.objects(property_, OWL.inverseOf)
                yield from itertools.product(fillers, inverses, [subject])
            else:
                yield from ((subject, property_, filler) for filler in fillers)


def _required_fillers(statements: Triples, restriction: Node) -> list[Node]:
    """Return what a restriction requires at least one of."""
    bounds = (n for bound in _LOWER_BOUNDS for n in statements.objects(restriction, bound))
    is_required = any(str(n).isdecimal() and str(n).strip("0") for n in bounds)
    ways = [OWL.someValuesFrom, OWL.hasValue, *([OWL.onClass] if is_required else [])]
    return [filler for way in ways for filler in statements.objects(restriction, way)]


def equivalences(statements: Triples) -> Iterator[Triple]:
    """Yield `similar-to` between named classes that are equivalent."""
    for first, predicate, second in statements:
        is_named = predicate == OWL.equivalentClass and all(map(is_domain_term, (first, second)))
        if is_named and first != second and not is_exported(statements, first):
            yield first, RELATION["similar-to"], second


def exclusions(statements: Triples) -> Iterator[Triple]:
    """Yield `owl:disjointWith` for each two classes of an `owl:AllDisjointClasses`."""
    for classes in _disjoint_lists(statements):
        if len(classes) <= MAX_DISJOINT:
            for first, second in itertools.combinations(classes, 2):
                if not is_exported(statements, first):
                    yield first, OWL.disjointWith, second


def _disjoint_lists(statements: Triples) -> Iterator[list[Node]]:
    for axiom in statements.typed(OWL.AllDisjointClasses):
        for head in statements.objects(axiom, OWL.members):
            yield sorted({*filter(is_domain_term, statements.members(head))}, key=str)


def generalisations(statements: Triples, links: Iterable[Triple]) -> set[Triple]:
    """Return the built-in relations that these links imply through `rdfs:subPropertyOf`."""
    foreign = [(s, p, o) for s, p, o in links if s != o and not is_exported(statements, s)]
    above = {p: built_in_above(statements, p) for p in {p for _, p, _ in foreign}}
    return {(s, general, o) for s, p, o in foreign for general in above[p]}


def notes_on_unused(statements: Triples) -> list[str]:
    """Return a note that counts the axioms from which no relation is made, if there are any."""
    used = Counter(predicate for _, predicate, _ in statements)
    counts = {f"owl:{terms.local_name(construct)}": used[construct] for construct in _UNUSED}
    counts["rdfs:subPropertyOf that lead to no built-in relation"] = sum(
        predicate == RDFS.subPropertyOf and not built_in_above(statements, subject)
        for subject, predicate, _ in statements
    )
    counts[f"owl:AllDisjointClasses of over {MAX_DISJOINT} classes"] = sum(
        len(classes) > MAX_DISJOINT for classes in _disjoint_lists(statements)
    )
    listed = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
    return [f"kept for export, but not reasoned with: {listed}"] if listed else []
