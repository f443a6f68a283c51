"""Approximate inference by sampling, and the imputation of unknown cells."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from creek.bn_bridge.expectation_maximisation import batches, check_variables
from creek.bn_bridge.network import Network, Posteriors
from creek.core import progress
from creek.core.arrays import Floats
from creek.core.errors import CreekError, LimitError
from creek.core.results import Result
from creek.warehouse.coded import UNKNOWN, CodedTable, Codes

if TYPE_CHECKING:
    import pandas as pd

_BATCH = 5_000
"""The samples drawn at once, which bounds their memory."""

_FEWEST_SAMPLES = 25
"""With fewer effective samples, the standard error would pass 0.1."""

# Not zero, so that a Gibbs chain that begins in an impossible row can leave it.
_UNLIKELY = 1e-300


@dataclass(frozen=True)
class SampledPosterior(Result):
    """Posteriors by sampling. `error` is the standard error of a probability of one half."""

    posteriors: Posteriors
    error: float
    effective_samples: float

    def to_frame(self) -> "pd.DataFrame":
        """Return a row for each state."""
        import pandas as pd

        rows = [(v, s, p) for v, states in self.posteriors.items() for s, p in states.items()]
        return pd.DataFrame(rows, columns=["variable", "state", "probability"])


def estimate(
    network: Network, evidence: Mapping[str, Any], *, samples: int = 100_000, seed: int = 0
) -> SampledPosterior:
    """Estimate the posteriors by likelihood weighting, in a network of any size."""
    stated, random = network.encode(evidence), np.random.default_rng(seed)
    totals, scale, weight, squares = np.zeros(network.offsets[-1]), -math.inf, 0.0, 0.0
    for start in progress.track("sampling", range(0, samples, _BATCH)):
        codes = np.repeat(stated[:, None], min(_BATCH, samples - start), axis=1)
        network.simulate(codes, random)
        logs = _log_probability(network, codes, np.flatnonzero(stated != UNKNOWN).tolist())
        if (top := max(scale, logs.max())) == -math.inf:
            continue
        weights, shrink, scale = np.exp(logs - top), math.exp(scale - top), top
        found = [np.bincount(c, weights, n) for c, n in zip(codes, network.sizes, strict=True)]
        totals = totals * shrink + np.concatenate(found)
        weight, squares = weight * shrink + weights.sum(), squares * shrink**2 + weights @ weights
    effective = float(weight**2 / squares) if squares else 0.0
    if effective < _FEWEST_SAMPLES:
        raise LimitError(
            f"the findings are too unlikely to sample: {samples:,} samples were worth "
            f"{effective:.0f}. Take more samples, or give fewer findings."
        )
    return SampledPosterior(network.by_name(totals / weight), 0.5 / math.sqrt(effective), effective)


def fill(network: Network, table: CodedTable, *, seed: int = 0) -> CodedTable:
    """Impute each row's unknown cells by an exact draw from their joint posterior."""
    check_variables(network, table)
    random, codes = np.random.default_rng(seed), table.codes.copy()
    for rows, likelihoods in batches(network, table):
        chances = random.random((len(likelihoods), len(codes)))
        codes[:, rows] = network.tree.draw(network.log_tables, likelihoods, chances).T
    for row in np.flatnonzero((codes == UNKNOWN).any(axis=0)):
        raise CreekError(f"row {row + 1}: {network.conflict(table.codes[:, row])}")
    return CodedTable(table.variables, codes)


def gibbs_fill(
    network: Network, table: CodedTable, *, seed: int = 0, sweeps: int = 50
) -> CodedTable:
    """Impute by Gibbs sampling, which needs no junction tree but is exact only in the limit."""
    check_variables(network, table)
    random, codes = np.random.default_rng(seed), table.codes.copy()
    network.simulate(codes, random)
    logs = [np.log(np.maximum(t, _UNLIKELY)) for t in network.tables]
    families = [(*parents, child) for child, parents in enumerate(network.parents)]
    around = [[f for f in families if variable in f] for variable in range(len(families))]
    unknown = [np.flatnonzero(column == UNKNOWN) for column in table.codes]
    for _ in progress.track("filling unknown cells", range(sweeps)):
        for variable, rows in enumerate(unknown):
            # The largest of logarithms plus Gumbel noise is a draw from their distribution.
            noisy = random.gumbel(size=(len(rows), network.sizes[variable]))
            for family in around[variable]:
                others = tuple(codes[other, rows] for other in family if other != variable)
                noisy += np.moveaxis(logs[family[-1]], family.index(variable), -1)[others]
            codes[variable, rows] = noisy.argmax(axis=1)
    for row in np.flatnonzero(_log_probability(network, codes, list(network.order)) == -np.inf):
        raise CreekError(
            f"row {row + 1}: Gibbs sampling found no possible way to fill it. "
            "Use `fill`, which is exact, or smooth the tables."
        )
    return CodedTable(table.variables, codes)


def _log_probability(network: Network, codes: Codes, variables: list[int]) -> Floats:
    """Return each complete row's log probability under the tables of these variables."""
    logs = np.zeros(codes.shape[1])
    with np.errstate(divide="ignore"):
        for child in variables:
            logs += np.log(network.tables[child][tuple(codes[[*network.parents[child], child]])])
    return logs
