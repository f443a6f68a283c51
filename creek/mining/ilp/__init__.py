"""Inductive logic programming: clauses from several tables, from plain facts or from a net."""

from creek.mining.ilp.bottom_up import lgg, rlgg
from creek.mining.ilp.clauses import Clause, parse
from creek.mining.ilp.inverse import absorb, intra_construct
from creek.mining.ilp.propositions import Features, features, linus
from creek.mining.ilp.queries import Queries, warmr
from creek.mining.ilp.templates import rule_models
from creek.mining.ilp.theory import Theory
from creek.mining.ilp.top_down import foil

__all__ = [
    "Clause",
    "Features",
    "Queries",
    "Theory",
    "absorb",
    "features",
    "foil",
    "intra_construct",
    "lgg",
    "linus",
    "parse",
    "rlgg",
    "rule_models",
    "warmr",
]
