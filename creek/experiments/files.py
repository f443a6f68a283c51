"""An experiment's YAML file, and the files that it names."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

from creek.core.errors import CreekError
from creek.experiments.experiment import Experiment, experiment_of


def read_experiment(path: Path) -> Experiment:
    """Read an experiment's YAML file. The files that it names are found from its folder."""
    from creek.store.text import load_yaml

    fields = load_yaml(path) or {}
    if not isinstance(fields, dict):
        raise CreekError(f'{path} must be lines of "option: value", such as "folds: 5".')
    return with_paths(experiment_of(fields, str(path)), lambda named: str(path.parent / named))


def with_paths(experiment: Experiment, moved: Callable[[str], str]) -> Experiment:
    """Return the experiment with each path that it names passed through `moved`."""
    named = {"judgements": experiment.judgements, "queries": experiment.queries}
    paths: dict[str, Any] = {field: moved(path) for field, path in named.items() if path}
    return experiment.model_copy(update=paths | {"runs": tuple(map(moved, experiment.runs))})
