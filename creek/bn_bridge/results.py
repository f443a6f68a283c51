"""A network's parts as results, to show and to export."""

from __future__ import annotations

import itertools
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from creek.bn_bridge.compare import equivalence_class
from creek.bn_bridge.network import Network, Posteriors
from creek.bn_bridge.sampling import estimate
from creek.bn_bridge.similarity import value_similarity
from creek.core.errors import CreekError, LimitError
from creek.core.results import Result
from creek.core.safe_files import csv_text, write_text
from creek.semnet.graph import Edge, Node

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Similarity(Result):
    """How alike each two values of an attribute are: rows are stated, and columns stored."""

    attribute: str
    values: tuple[str, ...]
    matrix: tuple[tuple[float, ...], ...]
    overridden: tuple[tuple[str, str], ...] = ()
    """The entries that come from the expert's table, and not from the network."""
    synonyms: tuple[tuple[str, str, float], ...] = ()
    """The values that seem to be codes for one thing, and how well they match in retrieval."""

    def grouped(self) -> Similarity:
        """Return this matrix with its values reordered, so that similar ones are adjacent."""
        from scipy.cluster.hierarchy import leaves_list, linkage

        if len(self.values) < 3:
            return self
        matrix = np.array(self.matrix)
        apart = 1 - (matrix + matrix.T)[np.triu_indices(len(matrix), 1)] / 2
        order = leaves_list(linkage(apart, "average", optimal_ordering=True))
        rows = tuple(map(tuple, matrix[np.ix_(order, order)].tolist()))
        return replace(self, values=tuple(self.values[at] for at in order), matrix=rows)

    def closest(self, most: int) -> list[tuple[str, str, float]]:
        """Return the most similar pairs of values, each by the mean of its two directions."""
        pairs = [
            (self.values[i], self.values[j], (self.matrix[i][j] + self.matrix[j][i]) / 2)
            for i, j in itertools.combinations(range(len(self.values)), 2)
        ]
        return sorted(pairs, key=lambda pair: -pair[2])[:most]

    def to_frame(self) -> pd.DataFrame:
        """Return the matrix, with the values on both axes."""
        import pandas as pd

        index = pd.Index(self.values, name=self.attribute)
        return pd.DataFrame(self.matrix, index, list(self.values))

    def write(self, path: str | PathLike[str], *, overwrite: bool = False) -> None:
        """Save the matrix as CSV, in which no value can pass for a formula."""
        if Path(path).suffix.lower() != ".csv":
            raise CreekError(f"{path}: a matrix is written as CSV. Name a file that ends in .csv.")
        rows = ([value, *row] for value, row in zip(self.values, self.matrix, strict=True))
        text = csv_text([[self.attribute, *self.values], *rows])
        write_text(Path(path), text, overwrite=overwrite)


@dataclass(frozen=True)
class ProbabilityTable(Result):
    """A variable's table: a row of `probabilities` for each combination of the parents' states."""

    variable: str
    states: tuple[str, ...]
    parents: tuple[str, ...]
    given: tuple[tuple[str, ...], ...]
    probabilities: tuple[tuple[float, ...], ...]

    def to_frame(self) -> pd.DataFrame:
        """Return a column for each parent, and then for each state."""
        import pandas as pd

        rows = [a + b for a, b in zip(self.given, self.probabilities, strict=True)]
        return pd.DataFrame(rows, columns=[*self.parents, *self.states])


@dataclass(frozen=True)
class Inference(Result):
    """Each state's probability given some findings, and before them."""

    posteriors: Posteriors
    priors: Posteriors
    notes: tuple[str, ...] = ()

    def about(self, variables: Collection[str]) -> Inference:
        """Return this inference for some of its variables only."""
        after, before = ({v: row[v] for v in variables} for row in (self.posteriors, self.priors))
        return Inference(after, before, self.notes)

    def moved(self) -> dict[str, float]:
        """Return each variable's total variation distance from its prior, the greatest first."""
        shares = {
            name: round(sum(abs(p - self.priors[name][s]) for s, p in states.items()) / 2, 6)
            for name, states in self.posteriors.items()
        }
        return dict(sorted(shares.items(), key=lambda item: -item[1]))

    def likeliest(self, variable: str) -> list[str]:
        """Return a variable's states, the likeliest first."""
        states = self.posteriors[variable]
        return sorted(states, key=lambda state: -states[state])

    def to_frame(self) -> pd.DataFrame:
        """Return a row for each state."""
        import pandas as pd

        rows = [
            (variable, state, self.priors[variable][state], probability)
            for variable, states in self.posteriors.items()
            for state, probability in states.items()
        ]
        return pd.DataFrame(rows, columns=["variable", "state", "prior", "probability"])


def similarity(network: Network, variable: str, also: Iterable[int] = ()) -> Similarity:
    """Return the `value_similarity` of a named variable."""
    position = network.index(variable)
    matrix = value_similarity(network, position, also).round(4).tolist()
    states = network.variables[position].states
    return Similarity(network.names[position], states, tuple(map(tuple, matrix)))


def probability_table(network: Network, variable: str) -> ProbabilityTable:
    """Return one variable's table, by name."""
    position = network.index(variable)
    parents = [network.variables[parent] for parent in network.parents[position]]
    rows = network.tables[position].reshape(-1, network.sizes[position]).tolist()
    return ProbabilityTable(
        network.names[position],
        network.variables[position].states,
        tuple(parent.name for parent in parents),
        tuple(itertools.product(*(parent.states for parent in parents))),
        tuple(map(tuple, rows)),
    )


def draw(network: Network, path: str | PathLike[str], *, overwrite: bool = False) -> None:
    """Save a drawing as `.svg` or `.dot`. An arc whose direction is not compelled is dashed."""
    from creek.views.graphs import save

    links = equivalence_class(network).links
    edges = [Edge(link.parent, link.child, dashed=not link.compelled) for link in links]
    save([Node(name) for name in network.names], edges, Path(path), overwrite=overwrite)


def inference(network: Network, evidence: Mapping[str, Any]) -> Inference:
    """Infer exactly; or by sampling, with its error noted, if the network is too large."""
    try:
        return Inference(network.posteriors(evidence), network.posteriors())
    except LimitError:
        after, before = estimate(network, evidence), estimate(network, {})
        note = f"too large for exact inference: sampled, with a standard error of {after.error:.3f}"
        return Inference(after.posteriors, before.posteriors, (note,))
