"""Bayesian networks: learned from data and an expert's prior, queried exactly, and exchanged."""

from creek.bn_bridge.compare import divergence, equivalence_class
from creek.bn_bridge.exchange import from_pgmpy, read, write
from creek.bn_bridge.expectation_maximisation import em, log_likelihood, with_hidden
from creek.bn_bridge.experts import validate
from creek.bn_bridge.learning import learn
from creek.bn_bridge.network import Network
from creek.bn_bridge.parameters import fit
from creek.bn_bridge.prior import Prior
from creek.bn_bridge.sampling import estimate, fill, gibbs_fill
from creek.bn_bridge.scores import structure_score
from creek.bn_bridge.structure import search
from creek.bn_bridge.tree_augmented import tree_augmented

__all__ = [
    "Network",
    "Prior",
    "divergence",
    "em",
    "equivalence_class",
    "estimate",
    "fill",
    "fit",
    "from_pgmpy",
    "gibbs_fill",
    "learn",
    "log_likelihood",
    "read",
    "search",
    "structure_score",
    "tree_augmented",
    "validate",
    "with_hidden",
    "write",
]
