"""Moved to `creek.views.experiments.plots`."""

from creek.views.experiments.plots import pruning as pruning
