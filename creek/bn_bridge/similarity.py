"""The similarity of a variable's values, judged by the posteriors that they lead to."""

from collections.abc import Iterable

import numpy as np

from creek.bn_bridge.network import Network
from creek.core.arrays import Floats
from creek.core.statistics import entropy

_NO_INFLUENCE = 1e-6
"""States whose posteriors are this near the prior differ from it by rounding alone."""


def markov_blanket(network: Network, variable: int) -> set[int]:
    """Return a variable's parents, its children, and their other parents."""
    families = ((child, *parents) for child, parents in enumerate(network.parents))
    return {member for family in families if variable in family for member in family} - {variable}


def value_similarity(network: Network, variable: int, also: Iterable[int] = ()) -> Floats:
    """Return the similarity of each two states, judged on the Markov blanket and on `also`.

    The Jensen-Shannon distance between two states' posteriors is taken relative to how far each
    lies from the prior. So states that influence nothing are not alike, nor are two opposites.
    """
    size, first = network.sizes[variable], network.offsets[variable]
    likelihoods = np.ones((size + 1, network.offsets[-1]))
    likelihoods[:size, first : first + size] = np.eye(size)
    marginals, log_probability = network.infer(likelihoods)
    watched = sorted((markov_blanket(network, variable) | set(also)) - {variable})
    places = [p for v in watched for p in range(network.offsets[v], network.offsets[v + 1])]
    distances = _jensen_shannon(marginals[:, places])
    apart, from_prior = distances[:size, :size], distances[:size, size]
    span = from_prior[:, None] + from_prior
    possible = np.isfinite(log_probability[:size])
    judged = (span > _NO_INFLUENCE) & possible & possible[:, None]
    similarity = 1 - np.divide(apart, span, out=np.ones_like(span), where=judged)
    np.fill_diagonal(similarity, 1)
    return similarity.clip(0, 1)


def _jensen_shannon(rows: Floats) -> Floats:
    """Return the Jensen-Shannon distances between rows of distributions laid end to end."""

    own = entropy(rows)
    mixed = np.array([entropy((row + rows) / 2) for row in rows])
    return np.sqrt(np.maximum(mixed - (own[:, None] + own) / 2, 0))
