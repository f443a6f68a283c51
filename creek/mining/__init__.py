"""Patterns in records: reducts, rules, classes and clauses."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from creek.mining.autoclass.classes import clusters as clusters
    from creek.mining.bayes import naive_bayes as naive_bayes
    from creek.mining.guha.apriori import itemsets as itemsets
    from creek.mining.guha.miner import associations as associations
    from creek.mining.ilp.top_down import foil as foil
    from creek.mining.relational.miner import VirtualAttributes as VirtualAttributes
    from creek.mining.relational.miner import virtual_attributes as virtual_attributes
    from creek.mining.rough.approximation import approximations as approximations
    from creek.mining.rough.approximation import indiscernibility as indiscernibility
    from creek.mining.rough.induction import rough_rules as rough_rules
    from creek.mining.rough.reduction import reducts as reducts
    from creek.mining.rules import Rule as Rule
    from creek.mining.rules import RuleSet as RuleSet
    from creek.mining.trees import tree_rules as tree_rules
    from creek.mining.weighted import kex as kex

_HOMES = {
    "Rule": "rules",
    "RuleSet": "rules",
    "VirtualAttributes": "relational.miner",
    "approximations": "rough.approximation",
    "associations": "guha.miner",
    "clusters": "autoclass.classes",
    "foil": "ilp.top_down",
    "indiscernibility": "rough.approximation",
    "itemsets": "guha.apriori",
    "kex": "weighted",
    "naive_bayes": "bayes",
    "reducts": "rough.reduction",
    "rough_rules": "rough.induction",
    "tree_rules": "trees",
    "virtual_attributes": "relational.miner",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    # Importing on first use keeps the miners off the path of `creek ask`.
    if name in _HOMES:
        return getattr(importlib.import_module(f"creek.mining.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'creek.mining' has no attribute {name!r}")
