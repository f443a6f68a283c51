"""Inductive logic programming: clauses from several tables, from plain facts or from a net."""

from creek.mining.ilp.clauses import Clause, parse
from creek.mining.ilp.foil_search import foil
from creek.mining.ilp.golem import lgg, rlgg
from creek.mining.ilp.inverse_resolution import absorb, intra_construct
from creek.mining.ilp.linus_features import Features, features, linus
from creek.mining.ilp.rule_templates import rule_models
from creek.mining.ilp.theory import Theory
from creek.mining.ilp.warmr_queries import Queries, warmr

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
