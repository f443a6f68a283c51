"""Experiments: methods of retrieval side by side, on cases that none of them has learned from."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from creek.experiments.evaluation import Evaluation
    from creek.experiments.experiment import Experiment
    from creek.experiments.run import evaluate

__all__ = ["Evaluation", "Experiment", "evaluate"]

_MODULES = {"Evaluation": "evaluation", "Experiment": "experiment", "evaluate": "run"}


def __getattr__(name: str) -> object:
    """Import a public name on first use, so that reading `options` stays quick."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)
