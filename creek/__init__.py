"""A knowledge-intensive case reasoner: similar past failures, their likely causes, and why."""

import importlib
from typing import TYPE_CHECKING, Any

from creek.core.errors import CreekError
from creek.core.version import VERSION

if TYPE_CHECKING:
    from creek.api import build as build
    from creek.api import init as init
    from creek.api import open as open
    from creek.api import prepare as prepare
    from creek.bn_bridge.validation.report import Validation as Validation
    from creek.cases.answer.answer import Answer as Answer
    from creek.cases.answer.dialogue import Dialogue as Dialogue
    from creek.cases.answer.replay import Replay as Replay
    from creek.cases.backlog.new_codes import NewCode as NewCode
    from creek.cases.backlog.suggestions import Backlog as Backlog
    from creek.cases.backlog.suggestions import Suggestion as Suggestion
    from creek.cases.consult.questions import Question as Question
    from creek.cases.retain.drift import Drift as Drift
    from creek.cases.retain.receipt import Receipt as Receipt
    from creek.cases.retrieve.signals.custom import CustomSignal as CustomSignal
    from creek.editing.ingest.sync import Synced as Synced
    from creek.editing.preview import Preview as Preview
    from creek.inspection.audit import Audit as Audit
    from creek.inspection.check import Check as Check
    from creek.inspection.explain import Explanation as Explanation
    from creek.inspection.info import Info as Info
    from creek.inspection.overview.results import Overview as Overview
    from creek.interchange.sparql import Rows as Rows
    from creek.knowledge_base import KnowledgeBase as KnowledgeBase
    from creek.semnet.frames import Frame as Frame
    from creek.semnet.proposals import Proposal as Proposal
    from creek.store.history import Entry as Entry
    from creek.warehouse.episodes import Episodes as Episodes
    from creek.warehouse.episodes import episodes as episodes
    from creek.warehouse.prepare.preparation import Preparation as Preparation
    from creek.warehouse.prepare.recipe import Recipe as Recipe

_EXPORTS = {
    "open": "api",
    "init": "api",
    "build": "api",
    "prepare": "api",
    "episodes": "warehouse.episodes",
    "KnowledgeBase": "knowledge_base",
    "Answer": "cases.answer.answer",
    "Audit": "inspection.audit",
    "Backlog": "cases.backlog.suggestions",
    "Check": "inspection.check",
    "CustomSignal": "cases.retrieve.signals.custom",
    "Dialogue": "cases.answer.dialogue",
    "Drift": "cases.retain.drift",
    "Entry": "store.history",
    "Episodes": "warehouse.episodes",
    "Explanation": "inspection.explain",
    "Frame": "semnet.frames",
    "Info": "inspection.info",
    "NewCode": "cases.backlog.new_codes",
    "Overview": "inspection.overview.results",
    "Preparation": "warehouse.prepare.preparation",
    "Preview": "editing.preview",
    "Proposal": "semnet.proposals",
    "Question": "cases.consult.questions",
    "Receipt": "cases.retain.receipt",
    "Recipe": "warehouse.prepare.recipe",
    "Replay": "cases.answer.replay",
    "Rows": "interchange.sparql",
    "Suggestion": "cases.backlog.suggestions",
    "Synced": "editing.ingest.sync",
    "Validation": "bn_bridge.validation.report",
}
"""The module of each public name. It is imported on first use, so `creek --help` is quick."""

_SUBPACKAGES = ("bn_bridge", "experiments", "mining")

__all__ = ["CreekError", *_EXPORTS]
__version__ = VERSION


def __getattr__(name: str) -> Any:
    if name in _EXPORTS:
        return getattr(importlib.import_module(f"creek.{_EXPORTS[name]}"), name)
    if name in _SUBPACKAGES:
        return importlib.import_module(f"creek.{name}")
    raise AttributeError(f"module 'creek' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, *_SUBPACKAGES]
