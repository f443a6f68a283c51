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

from creek.core.arrays import Floats, Ints
from creek.core.compiled import kernel

# An unsigned index spares Numba its check for counting from the end.
_at = np.uint64


class Workspace(NamedTuple):
    """A tree, and the scratch arrays of one call, so that threads can share the tree."""

    offsets: Ints
    cliques: Ints
    scopes: Ints
    links: Ints
    tables: int
    """Where the tables end among the factors."""
    counting: bool
    lowest: int
    """The clique at which the way down may end."""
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
    offsets, cliques, scopes, links, tables, counting, lowest = work[:7]
    logs, mass, belief, where, live, states = work[7:]

    def locate(clique: int, link: int) -> int:
        """Fill `where` with the factor's cell for each live cell of the clique; say how many."""
        first, last, corner = cliques[clique, 0], cliques[clique + 1, 0] - 1, links[link]
        for axis in range(first, last + 1):
            corner += (
                links[_at(link + 1 + axis - first)] * states[_at(offsets[_at(scopes[_at(axis)])])]
            )
        where[0], found = corner, 1
        for axis in range(last, first - 1, -1):
            variable, stride, block = (
                _at(scopes[_at(axis)]),
                links[_at(link + 1 + axis - first)],
                found,
            )
            for state in range(offsets[variable] + 1, offsets[variable] + live[variable]):
                shift = stride * (states[_at(state)] - states[_at(state - 1)])
                for cell in range(found, found + block):
                    where[_at(cell)] = where[_at(cell - block)] + shift
                found += block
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
        upward = len(cliques) - 1 if total == 0 else 0  # An impossible row skips both passes.
        for clique in range(upward):
            width, base = cliques[clique + 1, 0] - cliques[clique, 0] + 1, cliques[clique, 2]
            first, message = cliques[clique, 1], cliques[clique + 1, 1] - width
            for link in range(first, message + 1, width):
                found = locate(clique, link)
                for cell in range(found if link < message else 0):
                    at = _at(base + cell)
                    belief[at] = logs[where[_at(cell)]] + (belief[at] if link > first else 0.0)
            own = live[scopes[cliques[clique + 1, 0] - 1]]
            for cell in range(0, found, own):
                logs[where[_at(cell)]] = _normalise(belief, base + cell, base + cell + own)
                mass[where[_at(cell)]] = 0
            if width == 2:  # a root, whose message is one number
                total += logs[where[0]]
                mass[where[0]] = 1

        # Down: times the posterior of those others, it becomes their joint posterior.
        for clique in range(len(cliques) - 2 if total > -math.inf else -1, lowest - 1, -1):
            width, base = cliques[clique + 1, 0] - cliques[clique, 0] + 1, cliques[clique, 2]
            first, message = cliques[clique, 1], cliques[clique + 1, 1] - width
            for link in range(message, first - 1, -width):
                if links[link] < tables and not counting:
                    break
                found, weight = locate(clique, link), weights[row] if links[link] < tables else 1.0
                for cell in range(found):
                    if link == message:
                        belief[_at(base + cell)] *= mass[where[_at(cell)]]
                    else:
                        mass[where[_at(cell)]] += weight * belief[_at(base + cell)]

        log_probability[row] = total
        for state in range(offsets[-1]):
            marginals[row, state] = min(mass[tables + state], 1.0)


@kernel
def _normalise(logs: Floats, start: int, stop: int) -> float:
    """Turn a stretch of logarithms into shares of their sum, and return the sum's logarithm."""
    top, total = -math.inf, 0.0
    for cell in range(_at(start), _at(stop)):
        top = max(top, logs[cell])
    for cell in range(_at(start), _at(stop)):
        below = logs[cell] - top
        logs[cell] = 1.0 if below == 0 else math.exp(below) if below > -math.inf else 0.0
        total += logs[cell]
    if total <= 1:
        return top
    for cell in range(_at(start), _at(stop)):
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
