"""Networks to test on, and inference by its definition."""

import functools
from importlib.resources import files

import numpy as np

from creek import bn_bridge
from creek.bn_bridge import Network
from creek.warehouse.coded import UNKNOWN, CodedTable, Variable


def variable(name, size=2):
    return Variable(name, tuple(f"s{state}" for state in range(size)))


def network_of(**families):
    """From `name=("parent parent", table)`."""
    names = list(families)
    tables = [np.array(table, float) for _, table in families.values()]
    return Network(
        tuple(variable(name, table.shape[-1]) for name, table in zip(names, tables, strict=True)),
        tuple(tuple(map(names.index, given.split())) for given, _ in families.values()),
        tuple(tables),
    )


def random_network(seed, count=7, fewest_states=1, zeros=0.0):
    """Often disconnected, with parents in any order."""
    random = np.random.default_rng(seed)
    sizes, order = random.integers(fewest_states, 4, count), random.permutation(count)
    parents, tables = [()] * count, [None] * count
    for place, child in enumerate(order):
        parents[child] = tuple(random.permutation(order[:place])[: random.integers(4)])
        table = random.dirichlet(np.ones(sizes[child]), sizes[list(parents[child])])
        table *= (random.random(table.shape) >= zeros) | (table == table.max(-1, keepdims=True))
        tables[child] = table / table.sum(-1, keepdims=True)
    return Network(tuple(variable(f"v{v}", n) for v, n in enumerate(sizes)), parents, tables)


@functools.cache
def published(name):
    return bn_bridge.read(files("pgmpy") / "utils" / "example_models" / f"{name}.bif.gz")


def joint(network, likelihoods=None):
    """The product of all tables and likelihoods, with an axis for each variable."""
    factors = []
    for v, table in enumerate(network.tables):
        factors += [table, [*network.parents[v], v]]
        if likelihoods is not None:
            factors += [likelihoods[network.offsets[v] : network.offsets[v + 1]], [v]]
    return np.einsum(*factors, range(len(network.tables)))


def margin(whole, variables):
    return np.einsum(whole, range(whole.ndim), list(variables))


def blanked(table, share):
    # With the seed that drew the rows, the blanks would depend on the values that they hide.
    hide = np.random.default_rng(99).random(table.codes.shape) < share
    return CodedTable(table.variables, np.where(hide, np.int16(UNKNOWN), table.codes))


def distance(one, other):
    return bn_bridge.equivalence_class(one).distance(bn_bridge.equivalence_class(other))
