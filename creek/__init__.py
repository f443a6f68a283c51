"""A knowledge-intensive case reasoner: similar past failures, their likely causes, and why."""

import importlib
from typing import TYPE_CHECKING, Any

from creek.core.errors import CreekError
from creek.core.version import VERSION

if TYPE_CHECKING:
    from creek.api import build, init, open, prepare
    from creek.cases.retrieve.signals.custom import CustomSignal
    from creek.knowledge_base import KnowledgeBase
    from creek.warehouse.episodes import episodes
    from creek.warehouse.prepare.recipe import Recipe

__all__ = [
    "CreekError",
    "CustomSignal",
    "KnowledgeBase",
    "Recipe",
    "build",
    "episodes",
    "init",
    "open",
    "prepare",
]
__version__ = VERSION


def __getattr__(name: str) -> Any:
    # Importing on first use keeps `creek --help` quick.
    if name == "CustomSignal":
        return importlib.import_module("creek.cases.retrieve.signals.custom").CustomSignal
    if name == "Recipe":
        return importlib.import_module("creek.warehouse.prepare.recipe").Recipe
    if name == "episodes":
        return importlib.import_module("creek.warehouse.episodes").episodes
    if name in __all__:
        return getattr(importlib.import_module("creek.api"), name)
    if name in ("bn_bridge", "experiments", "mining"):
        return importlib.import_module(f"creek.{name}")
    raise AttributeError(f"module 'creek' has no attribute {name!r}")
