"""The properties of an ontology as relation types."""

from __future__ import annotations

import re
from collections.abc import Iterable

from rdflib import DCTERMS, OWL, RDF, RDFS, SKOS, URIRef
from rdflib.term import Node

from creek.core import names
from creek.interchange.rdf import terms
from creek.interchange.rdf.concepts import preferred
from creek.interchange.rdf.statements import Triples
from creek.interchange.rdf.terms import CREEK
from creek.semnet.model import BUILT_IN, RelationType
from creek.semnet.net import numbered

STANDARD_READINGS: dict[Node, str] = {
    **{predicate: name for name, predicate in terms.STANDARD.items()},
    SKOS.broader: "subclass-of",
    SKOS.narrower: "has-subclass",
    DCTERMS.isPartOf: "part-of",
    DCTERMS.hasPart: "has-part",
    DCTERMS.requires: "requires",
    DCTERMS.isRequiredBy: "required-by",
}

_SORT_OF_PART = (
    r"((proper|direct|immediate|continuant|occurrent|temporal|spatial|member|component|constituent"
    r"|functional|physical|structural|integral|essential|mechanical|sub)-?)*(part|component)"
)
"""Only these words leave a part a part. Others, such as "no", "counter" and "spare", do not."""

_USUAL_NAMES = {
    "subclass-of": r"is-a|(is-)?(a-)?kind-of",
    "part-of": rf"(is-)?(a-)?{_SORT_OF_PART}-of|bfo-0000(050|129|132|13[6-9]|173|17[5-7])",
    "has-part": rf"has-{_SORT_OF_PART}|bfo-0000(051|11[01578]|121|172|174|178|181)",
    "causes": r"results-in|leads-to|has-effect|(is-)?cause-of",
    "caused-by": r"is-caused-by|has-cause|results-from|(is-)?effect-of",
}
"""What ontologies call the built-in types. BFO numbers its parthood relations."""

_OWN_NAMES = {names.fold(name): name for type_ in BUILT_IN for name in (type_.name, type_.inverse)}


def relation_types(
    statements: Triples, used: Iterable[Node]
) -> tuple[dict[str, RelationType], dict[Node, str]]:
    """Return the relation types by name, and the name or inverse name of each RDF property."""
    types, spellings = {}, dict(STANDARD_READINGS)
    for node in statements.typed(CREEK.RelationType):
        type_ = terms.record(RelationType, statements.about.pop(node))
        types[type_.name] = type_
        spellings[node] = spellings[URIRef(type_.iri or node)] = type_.name  # type: ignore[arg-type]
    types = types or {type_.name: type_ for type_ in BUILT_IN}

    partners = {s: o for s, p, o in statements if p == OWL.inverseOf and type(s) is type(o)}
    partners |= {second: first for first, second in partners.items()}
    declared = statements.typed(OWL.ObjectProperty)
    properties = [p for p in {*used, *declared, *partners} if isinstance(p, URIRef)]
    for property_ in properties:
        if property_ not in spellings and (usual := _built_in(statements, property_)):
            spellings[property_] = usual

    # Of two inverses, the one that is in use gives the type its direction.
    in_use = set(used)
    for property_ in sorted(properties, key=lambda p: (p not in in_use, str(p))):
        if property_ in spellings:
            continue
        opposites = {t.name: t.inverse for t in types.values()}
        opposites |= {inverse: name for name, inverse in opposites.items()}
        if (partner := partners.get(property_)) in spellings:
            spellings[property_] = opposites[spellings[partner]]
        else:
            type_ = _new_type(statements, property_, partner, {*map(names.fold, opposites)})
            types[type_.name], spellings[property_] = type_, type_.name
    iris = (URIRef(type_.iri) for type_ in types.values() if type_.iri)
    statements.taken.update((iri, RDF.type, OWL.ObjectProperty) for iri in iris)
    return types, spellings


def built_in_above(statements: Triples, property_: Node) -> list[Node]:
    """Return the nearest properties, from this one upwards, that stand for built-in types."""
    found, line = [], [property_]
    for node in line:
        if node in STANDARD_READINGS or _built_in(statements, node):
            found.append(node)
        else:
            above = statements.objects(node, RDFS.subPropertyOf)
            line += [p for p in above if isinstance(p, URIRef) and p not in line]
    return found


def _name(statements: Triples, property_: Node) -> str:
    label = preferred(statements.objects(property_, RDFS.label))
    return _hyphenated(label or terms.local_name(property_))


def _hyphenated(name: str) -> str:
    return names.fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))


def _built_in(statements: Triples, property_: Node) -> str | None:
    for name in (_name(statements, property_), _hyphenated(terms.local_name(property_))):
        usual = (ours for ours, theirs in _USUAL_NAMES.items() if re.fullmatch(theirs, name))
        if spelling := _OWN_NAMES.get(name) or next(usual, None):
            return spelling
    return None


def _new_type(
    statements: Triples, property_: Node, partner: Node | None, taken: set[str]
) -> RelationType:
    name = next(n for n in numbered(_name(statements, property_)) if n not in taken)
    symmetric = OWL.SymmetricProperty in statements.objects(property_, RDF.type)
    if symmetric or property_ in (partner, SKOS.related):
        inverse = name
    else:
        coined = (
            f"{name.removeprefix('has-')}-of" if name.startswith("has-") else f"inverse-of-{name}"
        )
        wanted = _name(statements, partner) if partner else coined
        inverse = next(n for n in numbered(wanted) if n not in taken and n != name)
    description = preferred(statements.objects(property_, RDFS.comment))
    return RelationType(name=name, inverse=inverse, description=description, iri=str(property_))
