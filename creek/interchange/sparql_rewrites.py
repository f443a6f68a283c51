"""Rewrites of a parsed query, where rdflib alone would give a wrong answer without a word."""

import datetime as dt
import re
from typing import Any
from urllib.parse import unquote

from rdflib import Literal, URIRef, Variable
from rdflib.plugins.sparql import operators
from rdflib.plugins.sparql.algebra import translatePrologue, translateQuery, traverse
from rdflib.plugins.sparql.parserutils import CompValue, Expr
from rdflib.plugins.sparql.sparql import Prologue, Query, SPARQLError

from creek.interchange.rdf import terms

_ORDERINGS = ("<", "<=", ">", ">=")
_GROUP_SIZE = Variable("__group_size__")


def translate(tree: Any) -> Query:
    """Translate a parse tree into rdflib's algebra, with all the rewrites."""
    prologue = translatePrologue(tree[0], None, terms.PREFIXES)
    traverse(tree[1], visitPost=lambda node: _encode_name(prologue, node))
    traverse(tree[1], visitPost=_compare_dates_as_moments)
    query = translateQuery(tree, initNs=terms.PREFIXES)
    traverse(query.algebra, visitPost=_drop_empty_group)
    return query


def _encode_name(prologue: Prologue, node: object) -> URIRef | None:
    """Return the IRI of a concept or a case that is named as results show it, not encoded."""
    if isinstance(node, CompValue) and node.name == "pname":
        node = prologue.absolutize(node)
    for namespace in (terms.CONCEPT, terms.CASE):
        if isinstance(node, URIRef) and str(node) in namespace:
            name = re.sub(r"\\(.)", r"\1", node.removeprefix(namespace))
            return terms.minted(namespace, unquote(name))
    return None


def _compare_dates_as_moments(node: object) -> Expr | None:
    """Return a comparison in which days, local times and zoned times share one scale.

    rdflib orders these by their types, whatever their values.
    """
    if isinstance(node, Expr) and node.name == "RelationalExpression" and node.op:
        return Expr(node.name, _compare, **node)
    return None


def _compare(comparison: Expr, context: Any) -> Literal:
    left, right = _as_moment(comparison.expr), _as_moment(comparison.other)
    if comparison.op in _ORDERINGS and _is_date(left) != _is_date(right):
        raise SPARQLError("a date is ordered only against a date")
    operands = Expr(comparison.name, expr=left, op=comparison.op, other=right)
    return operators.RelationalExpression(operands, context)


def _is_date(term: object) -> bool:
    return isinstance(term, Literal) and isinstance(term.value, dt.date)


def _as_moment(term: Any) -> Any:
    """Return a day as its midnight, and a zoned time in UTC, which is how cases hold them."""
    if isinstance(term, list):
        return [_as_moment(member) for member in term]
    if not _is_date(term):
        return term
    if not isinstance(moment := term.value, dt.datetime):
        return Literal(dt.datetime.combine(moment, dt.time()))
    return Literal(moment.replace(tzinfo=None) - (moment.utcoffset() or dt.timedelta()))


def _drop_empty_group(node: object) -> CompValue | None:
    """Filter out the row of nothing that rdflib gives for a GROUP BY over no solutions."""
    if not (isinstance(node, CompValue) and node.name == "AggregateJoin" and node.p.expr):
        return None
    node.A.append(CompValue("Aggregate_Count", vars="*", distinct=[], res=_GROUP_SIZE))
    return CompValue("Filter", expr=_GROUP_SIZE, p=node, no_isolated_scope=True)
