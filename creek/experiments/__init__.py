"""Experiments: methods of retrieval side by side, on cases that none of them has learned from."""

from creek.experiments.evaluation import Evaluation
from creek.experiments.experiment import Experiment
from creek.experiments.run import evaluate

__all__ = ["Evaluation", "Experiment", "evaluate"]
