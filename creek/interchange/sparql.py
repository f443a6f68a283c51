"""Read-only SPARQL over one graph. A query reaches nothing beyond it."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING, Any, ClassVar
from urllib.parse import unquote

from pyparsing import ParseBaseException
from rdflib import Graph, Literal, URIRef
from rdflib.paths import AlternativePath, InvPath, MulPath, Path, SequencePath
from rdflib.plugins.sparql.algebra import traverse
from rdflib.plugins.sparql.parser import parseQuery, parseUpdate
from rdflib.plugins.sparql.parserutils import CompValue
from rdflib.term import Node

from creek.cases.model.snapshot import Snapshot
from creek.core import names, progress
from creek.core.errors import CreekError
from creek.core.messages import Operation, Phrase
from creek.core.results import Result
from creek.interchange.rdf import terms, to_rdf
from creek.interchange.sparql_rewrites import translate

if TYPE_CHECKING:
    import pandas as pd

_BEYOND = {
    "ServiceGraphPattern": "SERVICE",
    "DatasetClause": "FROM",
    "GraphGraphPattern": "GRAPH",
}

_QUOTED_CHARACTERS = 40
"""An error quotes this much of a query, which is enough to find the place."""


@dataclass(frozen=True)
class Rows(Result):
    """A query's rows. A literal is its value, an IRI is abbreviated, and unbound is `None`."""

    rows: ClassVar[str] = "bindings"

    columns: tuple[str, ...]
    bindings: tuple[dict[str, Any], ...]

    def __len__(self) -> int:
        return len(self.bindings)

    def __getitem__(self, row: int) -> dict[str, Any]:
        return self.bindings[row]

    def __str__(self) -> str:
        return self.to_frame().to_string(index=False) if self.bindings else "no rows"

    def to_frame(self) -> pd.DataFrame:
        """Return a DataFrame with a column for each variable, even if there are no rows."""
        return super().to_frame().reindex(columns=list(self.columns))


def run(snapshot: Snapshot, query: str) -> Rows:
    """Run a query. Return the rows of a SELECT, the answer to an ASK, or else the triples."""
    tree = _parse(query)
    traverse(tree[1], visitPre=_refuse_beyond)
    try:
        prepared = translate(tree)
        graph = to_rdf(snapshot, _predicates(prepared.algebra))
        traverse(prepared.algebra, visitPre=lambda node: _refuse_misspelt(graph, node))
        progress.report("running the query")
        result = graph.query(prepared)
        if result.type == "ASK":
            return Rows(("answer",), ({"answer": result.askAnswer},))
        rows: list[Any]
        if result.type == "SELECT":
            # Iterating over the result would skip the rows in which nothing is bound.
            rows = [[row.get(name) for name in result.vars or ()] for row in result.bindings]
        else:
            rows = list(result)
    except CreekError:
        raise
    except Exception as error:  # rdflib raises plain exceptions, as for an unknown prefix.
        raise CreekError(f"cannot run the query: {error}") from error
    if result.type != "SELECT":
        columns, rows = ["subject", "predicate", "object"], sorted(rows, key=str)
    else:
        columns = list(map(str, result.vars or ()))
    values = (dict(zip(columns, map(_plain, row), strict=True)) for row in rows)
    if result.type == "SELECT" and not tree[1].projection:
        columns = sorted(columns)
    return Rows(tuple(columns), tuple({name: row[name] for name in columns} for row in values))


def _parse(query: str) -> Any:
    try:
        return parseQuery(query)
    except ParseBaseException as error:
        with contextlib.suppress(ParseBaseException):
            if parseUpdate(query).request:
                raise CreekError(
                    "SPARQL is read-only here.",
                    Phrase("Make changes with an edit, such as {}.", Operation("edit.link")),
                ) from None
        raise CreekError(
            f"the query is not SPARQL from line {error.lineno}, column {error.column}: "
            f'"{query[error.loc :][:_QUOTED_CHARACTERS]}".',
            "Write it like SELECT ?c WHERE { ?c a creek:Case }.",
        ) from error
    except (RecursionError, ValueError) as error:
        raise CreekError(f"cannot read the query: {error}. Simplify it.") from error


def _predicates(algebra: CompValue) -> set[Node] | None:
    """Return the predicates that a query can follow, or `None` if it can follow any.

    Only the cells of those predicates need to become triples.
    """
    found: set[Node] = set()

    def is_closed(step: object, anchored: bool) -> bool:
        if isinstance(step, URIRef):
            found.add(step)
            return True
        # Between two variables, a path of no steps matches every node there is.
        if isinstance(step, MulPath):
            return (anchored or not step.zero) and is_closed(step.path, anchored)
        if isinstance(step, InvPath):
            return is_closed(step.arg, anchored)
        listed = isinstance(step, SequencePath | AlternativePath)
        return listed and all(is_closed(part, anchored) for part in vars(step)["args"])

    closed = all(
        is_closed(step, any(isinstance(end, URIRef | Literal) for end in (subject, object_)))
        for subject, step, object_ in _patterns(algebra)
    )
    return found if closed and algebra.name != "DescribeQuery" else None


def _patterns(node: object) -> Iterator[Sequence[object]]:
    """Yield every triple pattern. Inside EXISTS, rdflib leaves several in one list."""
    if isinstance(node, CompValue):
        for terms_ in node.triples or ():
            yield from (terms_[at : at + 3] for at in range(0, len(terms_), 3))
        # What it has translated of EXISTS is an attribute, and no item.
        node = [*node.values(), vars(node).get("graph")]
    if isinstance(node, list | tuple):
        for part in node:
            yield from _patterns(part)


def _refuse_beyond(node: object) -> None:
    if isinstance(node, CompValue) and node.name in _BEYOND:
        raise CreekError(
            f"{_BEYOND[node.name]} is not allowed: a query reads this knowledge base alone. "
            "Import the other data first."
        )


def _refuse_misspelt(graph: Graph, node: object) -> None:
    """Refuse an unknown attribute or relation, whose empty result would pass for an answer."""
    if isinstance(node, Path):
        traverse(list(vars(node).values()), visitPre=lambda part: _refuse_misspelt(graph, part))
    for what, namespace in (("attribute", terms.ATTRIBUTE), ("relation", terms.RELATION)):
        if not (isinstance(node, URIRef) and str(node) in namespace):
            continue
        name = terms.local_name(node)
        if (node, None, None) not in graph:
            known = [s for s in graph.subjects(terms.CREEK.name) if str(s) in namespace]
            raise names.unknown_name(what, name, map(terms.local_name, known))
        iri = graph.value(node, terms.CREEK.iri) or terms.STANDARD.get(name)
        if what == "relation" and iri:
            raise CreekError(f"relation:{name} is {_plain(URIRef(str(iri)))} in RDF. Write that.")


def _plain(node: Node | None) -> object:
    if isinstance(node, Literal):
        value = node.toPython()
        if isinstance(value, Decimal):
            return float(value)
        return value if isinstance(value, int | float) else str(node)
    if isinstance(node, URIRef):
        for prefix, namespace in terms.PREFIXES.items():
            if str(node).startswith(str(namespace)):
                return f"{prefix}:{unquote(node.removeprefix(str(namespace)))}"
    return None if node is None else node.n3()
