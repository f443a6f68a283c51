"""Patterns in records: reducts, rules, classes and clauses."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from creek.mining.autoclass.classes import clusters as clusters
    from creek.mining.bayes import naive_bayes as naive_bayes
    from creek.mining.guha.apriori import itemsets as itemsets
    from creek.mining.guha.miner import associations as associations
    from creek.mining.ilp import foil as foil
    from creek.mining.ilp import linus as linus
    from creek.mining.ilp import rlgg as rlgg
    from creek.mining.ilp import rule_models as rule_models
    from creek.mining.ilp import warmr as warmr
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
    "foil": "ilp",
    "indiscernibility": "rough.approximation",
    "itemsets": "guha.apriori",
    "kex": "weighted",
    "linus": "ilp",
    "naive_bayes": "bayes",
    "reducts": "rough.reduction",
    "rlgg": "ilp",
    "rough_rules": "rough.induction",
    "rule_models": "ilp",
    "tree_rules": "trees",
    "virtual_attributes": "relational.miner",
    "warmr": "ilp",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    # Importing on first use keeps the miners off the path of `creek ask`.
    if name in _HOMES:
        return getattr(importlib.import_module(f"creek.mining.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'creek.mining' has no attribute {name!r}")
