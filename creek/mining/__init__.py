"""Patterns in one table: reducts, approximations and rules."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from creek.mining.approximation import approximations as approximations
    from creek.mining.approximation import indiscernibility as indiscernibility
    from creek.mining.reduction import reducts as reducts
    from creek.mining.rough import rough_rules as rough_rules
    from creek.mining.rules import Rule as Rule
    from creek.mining.rules import RuleSet as RuleSet

_HOMES = {
    "Rule": "rules",
    "RuleSet": "rules",
    "approximations": "approximation",
    "indiscernibility": "approximation",
    "reducts": "reduction",
    "rough_rules": "rough",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    # Importing on first use keeps the miners off the path of `creek ask`.
    if name in _HOMES:
        return getattr(importlib.import_module(f"creek.mining.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'creek.mining' has no attribute {name!r}")
