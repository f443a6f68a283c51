"""A parsed file as statements that are taken one by one. What nobody takes is kept as text."""

from __future__ import annotations

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

import networkx as nx
from rdflib import RDF, XSD, BNode, Graph, Literal
from rdflib.plugins.serializers.nt import _nt_row
from rdflib.term import Node

from creek.interchange.rdf.terms import Triple

_STRING = XSD.string
"""Text of this datatype is the same as plain text, which rdflib does not know."""

_DIGEST_DIGITS = 16
"""64 bits keep the blank nodes of one file apart, and their labels short."""


class Triples:
    """An index of objects by subject and predicate. It sorts them, so file order has no effect."""

    def __init__(self, triples: Iterable[Triple]) -> None:
        self.about: dict[Node, dict[Node, list[Node]]] = defaultdict(dict)
        for subject, predicate, object_ in triples:
            if isinstance(object_, Literal) and object_.datatype == _STRING:
                object_ = Literal(str(object_))
            self.about[subject].setdefault(predicate, []).append(object_)
        self.taken: set[Triple] = set()

    def __iter__(self) -> Iterator[Triple]:
        for subject, objects in self.about.items():
            yield from ((subject, p, object_) for p, some in objects.items() for object_ in some)

    def objects(self, subject: Node, predicate: Node) -> list[Node]:
        """Return the objects that a subject has for a predicate."""
        return sorted(self.about.get(subject, {}).get(predicate, ()), key=str)

    def take(self, subject: Node, predicate: Node, only_plain: bool = False) -> list[Node]:
        """Return `objects`, and mark them as read. Plain text has no language or datatype."""
        found = self.objects(subject, predicate)
        found = [o for o in found if o == Literal(str(o))] if only_plain else found
        self.taken.update((subject, predicate, object_) for object_ in found)
        return found

    def typed(self, *classes: Node) -> list[Node]:
        """Return the subjects that are declared to be of any of these classes."""
        wanted = set(classes)
        found = (s for s, about in self.about.items() if wanted & {*about.get(RDF.type, ())})
        return sorted(found, key=str)

    def members(self, head: Node, *, remove: bool = False) -> list[Node]:
        """Return the items of an RDF list."""
        items, seen = [], set()
        while head not in seen and RDF.first in self.about.get(head, {}):
            seen.add(head)
            cell = self.about.pop(head) if remove else self.about[head]
            items.append(cell[RDF.first][0])
            head = cell.get(RDF.rest, [RDF.nil])[0]
        return items

    def left_over(self) -> Iterator[tuple[set[Node], list[str]]]:
        """Collect what was never taken: each structure's subjects, and its lines of N-Triples."""
        triples = [triple for triple in self if triple not in self.taken]
        joined = nx.utils.UnionFind()
        for subject, _, object_ in triples:
            joined.union(*(end for end in (subject, object_) if isinstance(end, BNode)))
        structures = defaultdict(list)
        for triple in triples:
            blank = next((end for end in triple if isinstance(end, BNode)), None)
            structures[triple if blank is None else joined[blank]].append(triple)
        used = Counter[str]()
        for structure in structures.values():
            labels: dict[Node, Node] = {}
            for node, shape in sorted(_shapes(structure).items(), key=lambda item: item[1]):
                labels[node] = BNode(f"b{shape}{used[shape] or ''}")
                used[shape] += 1
            lines = [_nt_row([labels.get(n, n) for n in triple]).strip() for triple in structure]  # type: ignore[arg-type]
            yield {subject for subject, _, _ in structure}, lines


def digest(text: str) -> str:
    """Return a short hash of a text."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:_DIGEST_DIGITS]


def _shapes(structure: list[Triple]) -> dict[Node, str]:
    """Return a canonical key for each blank node, from its place in the graph and not its label."""
    shapes: dict[Node, str] = {n: "" for triple in structure for n in triple if type(n) is BNode}
    whole = ""
    while shapes:
        around = defaultdict(list)
        for triple in structure:
            text = " ".join(shapes[n] if n in shapes else repr(n) for n in triple)
            around[triple[0]].append(f">{text}")
            around[triple[2]].append(f"<{text}")
        finer = {n: digest(f"{whole}{sorted(around[n])}") for n in shapes}
        if whole and len({*finer.values()}) == len({*shapes.values()}):
            return finer
        shapes, whole = finer, digest(str(sorted(finer.values())))
    return shapes


class _AsWritten(dict[str, BNode]):
    """A parser's table of blank nodes, which gives each the label that it has in the text."""

    def get(self, label: str, _: object = None) -> BNode:
        return BNode(label)


def parse_line(line: str) -> list[Triple]:
    """Parse one line of the N-Triples that `left_over` writes."""
    graph = Graph(store="SimpleMemory", bind_namespaces="none")
    graph.parse(data=line + "\n", format="nt", bnode_context=_AsWritten())
    return list(graph)
