"""Patterns in records: reducts, rules, classes and clauses."""

import importlib
from typing import TYPE_CHECKING, Any

from creek.mining.registry import MINERS

if TYPE_CHECKING:
    from creek.mining.autoclass.classes import clusters as clusters
    from creek.mining.bayes import naive_bayes as naive_bayes
    from creek.mining.decision_tree import tree_rules as tree_rules
    from creek.mining.guha.apriori import itemsets as itemsets
    from creek.mining.guha.four_ft import associations as associations
    from creek.mining.ilp import foil as foil
    from creek.mining.ilp import linus as linus
    from creek.mining.ilp import rlgg as rlgg
    from creek.mining.ilp import rule_models as rule_models
    from creek.mining.ilp import warmr as warmr
    from creek.mining.kex_rules import kex as kex
    from creek.mining.relational.miner import VirtualAttributes as VirtualAttributes
    from creek.mining.relational.miner import virtual_attributes as virtual_attributes
    from creek.mining.rough.approximation import approximations as approximations
    from creek.mining.rough.approximation import indiscernibility as indiscernibility
    from creek.mining.rough.induction import rough_rules as rough_rules
    from creek.mining.rough.reducts import reducts as reducts
    from creek.mining.rules import Rule as Rule
    from creek.mining.rules import RuleSet as RuleSet

_FUNCTIONS = {miner.function: miner for miner in MINERS.values()}
_CLASSES = {"Rule": "rules", "RuleSet": "rules", "VirtualAttributes": "relational.miner"}
__all__ = sorted([*_CLASSES, *_FUNCTIONS])


def __getattr__(name: str) -> Any:
    # Importing on first use keeps the miners off the path of `creek ask`.
    if name in _FUNCTIONS:
        return _FUNCTIONS[name].load()
    if name in _CLASSES:
        return getattr(importlib.import_module(f"creek.mining.{_CLASSES[name]}"), name)
    raise AttributeError(f"module 'creek.mining' has no attribute {name!r}")
