"""Patterns in one table: reducts, approximations and rules."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from creek.mining.rules import Rule, RuleSet

__all__ = ["Rule", "RuleSet"]

_HOMES = {"Rule": "rules", "RuleSet": "rules"}


def __getattr__(name: str) -> Any:
    # Importing on first use keeps the miners off the path of `creek ask`.
    if name in _HOMES:
        return getattr(importlib.import_module(f"creek.mining.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'creek.mining' has no attribute {name!r}")
