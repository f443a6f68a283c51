"""Bayesian networks: learned from data and an expert's prior, queried exactly, and exchanged."""

from creek.bn_bridge.augmented import tree_augmented
from creek.bn_bridge.network import Network
from creek.bn_bridge.parameters import fit
from creek.bn_bridge.prior import Prior
from creek.bn_bridge.structure import search

__all__ = ["Network", "Prior", "fit", "search", "tree_augmented"]
