"""The compiled passes over a junction tree.

Tables, likelihoods and messages are all *factors*, laid end to end in that order. Going up, a
clique adds the logarithms of its factors and sums its own variable out into a message, so nothing
underflows. Going down, it hands each factor its posterior: for a likelihood that is the variable's
marginal, and for a table its expected counts. Only states that the evidence leaves possible are
visited, so the more is known, the less it costs.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from creek.compiled import kernel

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]


class Workspace(NamedTuple):
    """A tree, and the scratch arrays of one call, so that threads can share the tree."""

    offsets: Ints
    cliques: Ints
    scopes: Ints
    links: Ints
    tables: int
    """Where the tables end among the factors."""
    counting: bool
    logs: Floats
    """The factors, on the way up."""
    mass: Floats
    """Their posteriors, on the way down."""
    belief: Floats
    """The live cells of each clique."""
    where: NDArray[np.uint32]
    """For each of them, its cell in the factor at hand."""
    live: Ints
    """How many states of each variable are possible."""
    states: Ints
    """Those states, from the variable's offset on."""


@kernel
def propagate(
    work: Workspace,
    likelihoods: Floats,
    weights: Floats,
    marginals: Floats,
    log_probability: Floats,
) -> None:
    """Fill in `marginals` and `log_probability`, and add to the tables' `mass` if `counting`."""
    offsets, cliques, scopes, links, tables, counting, logs, mass, belief, where, live, states = (
        work
    )

    def locate(clique: int, link: int) -> int:
        """Fill `where` with the factor's cell for each live cell of the clique; say how many."""
        where[0], found = links[link], 1
        first = cliques[clique, 0]
        for axis in range(cliques[clique + 1, 0] - 1, first - 1, -1):
            variable, stride = scopes[axis], links[link + 1 + axis - first]
            for choice in range(live[variable] - 1, -1, -1):
                shift, copy = stride * states[offsets[variable] + choice], choice * found
                for cell in range(found):
                    where[np.uint64(copy + cell)] = where[cell] + shift
            found *= live[variable]
        return found

    for row in range(len(likelihoods)):
        total = 0.0
        for variable in range(len(offsets) - 1):
            live[variable] = 0
            for state in range(offsets[variable], offsets[variable + 1]):
                likelihood = likelihoods[row, state]
                mass[tables + state] = 0
                if likelihood > 0:
                    logs[tables + state] = 0 if likelihood == 1 else math.log(likelihood)
                    states[offsets[variable] + live[variable]] = state - offsets[variable]
                    live[variable] += 1
            if live[variable] == 0:
                total = -math.inf

        # Up: each clique becomes its own variable's distribution, given its other variables.
        for clique in range(len(cliques) - 1 if total == 0 else 0):
            width, base = cliques[clique + 1, 0] - cliques[clique, 0] + 1, cliques[clique, 2]
            first, message = cliques[clique, 1], cliques[clique + 1, 1] - width
            for link in range(first, message + 1, width):
                found = locate(clique, link)
                for cell in range(found if link < message else 0):
                    at = np.uint64(base + cell)
                    belief[at] = logs[where[cell]] + (belief[at] if link > first else 0.0)
            own = live[scopes[cliques[clique + 1, 0] - 1]]
            for cell in range(0, found, own):
                logs[where[cell]] = _normalise(belief, base + cell, base + cell + own)
                mass[where[cell]] = 0
            if width == 2:  # a root, whose message is one number
                total += logs[where[0]]
                mass[where[0]] = 1

        # Down: times the posterior of those others, it becomes their joint posterior.
        for clique in range(len(cliques) - 2 if total > -math.inf else -1, -1, -1):
            width, base = cliques[clique + 1, 0] - cliques[clique, 0] + 1, cliques[clique, 2]
            first, message = cliques[clique, 1], cliques[clique + 1, 1] - width
            for link in range(message, first - 1, -width):
                if links[link] < tables and not counting:
                    break
                found, weight = locate(clique, link), weights[row] if links[link] < tables else 1.0
                for cell in range(found):
                    if link == message:
                        belief[np.uint64(base + cell)] *= mass[where[cell]]
                    else:
                        mass[where[cell]] += weight * belief[np.uint64(base + cell)]

        log_probability[row] = total
        for state in range(offsets[-1]):
            marginals[row, state] = min(mass[tables + state], 1.0)


@kernel
def _normalise(logs: Floats, start: int, stop: int) -> float:
    """Turn a stretch of logarithms into shares of their sum, and return the sum's logarithm."""
    top, total = -math.inf, 0.0
    for cell in range(start, stop):
        top = max(top, logs[cell])
    for cell in range(start, stop):
        below = logs[cell] - top
        logs[cell] = 1.0 if below == 0 else math.exp(below) if below > -math.inf else 0.0
        total += logs[cell]
    if total <= 1:
        return top
    for cell in range(start, stop):
        logs[cell] /= total
    return top + math.log(total)


@kernel
def draw(work: Workspace, likelihoods: Floats, chances: Floats, drawn: Ints) -> None:
    """From the roots down, draw each clique's own variable given the others."""
    offsets, cliques, scopes, belief = work.offsets, work.cliques, work.scopes, work.belief
    marginals, log_probability = np.zeros((1, offsets[-1])), np.zeros(1)
    picked = np.zeros(len(offsets), np.int64)
    for row in range(len(likelihoods)):
        propagate(work, likelihoods[row : row + 1], np.ones(1), marginals, log_probability)
        for clique in range(len(cliques) - 2 if log_probability[0] > -math.inf else -1, -1, -1):
            own, start = scopes[cliques[clique + 1, 0] - 1], 0
            for variable in scopes[cliques[clique, 0] : cliques[clique + 1, 0]]:
                start = start * work.live[variable] + (picked[variable] if variable != own else 0)
            shares = belief[cliques[clique, 2] + start :][: work.live[own]]
            left = chances[row, own] * shares.sum()
            for choice, share in enumerate(shares):
                if share > 0 and left >= 0:
                    picked[own] = choice
                left -= share
            drawn[row, own] = work.states[offsets[own] + picked[own]]
