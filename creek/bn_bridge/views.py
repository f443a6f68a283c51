"""A network's parts as results, to show and to export."""

from __future__ import annotations

import csv
import io
import itertools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from creek.bn_bridge.compare import equivalence_class
from creek.bn_bridge.network import Network, Posteriors
from creek.bn_bridge.sampling import estimate
from creek.bn_bridge.similarity import value_similarity
from creek.errors import CreekError, LimitError
from creek.exports import spreadsheet_text, write_text
from creek.results import Result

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

    def to_frame(self) -> pd.DataFrame:
        """The matrix, with the values on both axes."""
        import pandas as pd

        index = pd.Index(self.values, name=self.attribute)
        return pd.DataFrame(self.matrix, index, list(self.values))

    def write(self, path: str | PathLike[str], *, overwrite: bool = False) -> None:
        """Save the matrix as CSV, in which no value can pass for a formula."""
        if Path(path).suffix.lower() != ".csv":
            raise CreekError(f"{path}: a matrix is written as CSV. Name a file that ends in .csv.")
        header, text = [*map(spreadsheet_text, (self.attribute, *self.values))], io.StringIO()
        rows = ([name, *row] for name, row in zip(header[1:], self.matrix, strict=True))
        csv.writer(text).writerows([header, *rows])
        write_text(Path(path), text.getvalue(), overwrite=overwrite)


@dataclass(frozen=True)
class ProbabilityTable(Result):
    """A variable's table: a row of `probabilities` for each combination of the parents' states."""

    variable: str
    states: tuple[str, ...]
    parents: tuple[str, ...]
    given: tuple[tuple[str, ...], ...]
    probabilities: tuple[tuple[float, ...], ...]

    def to_frame(self) -> pd.DataFrame:
        """A column for each parent, and then for each state."""
        import pandas as pd

        rows = [a + b for a, b in zip(self.given, self.probabilities, strict=True)]
        return pd.DataFrame(rows, columns=[*self.parents, *self.states])


@dataclass(frozen=True)
class Inference(Result):
    """Each state's probability given some findings, and before them."""

    posteriors: Posteriors
    priors: Posteriors
    notes: tuple[str, ...] = ()

    def to_frame(self) -> pd.DataFrame:
        """A row for each state."""
        import pandas as pd

        rows = [
            (variable, state, self.priors[variable][state], probability)
            for variable, states in self.posteriors.items()
            for state, probability in states.items()
        ]
        return pd.DataFrame(rows, columns=["variable", "state", "prior", "probability"])


def similarity(network: Network, variable: str, also: Iterable[int] = ()) -> Similarity:
    """`value_similarity`, by name."""
    position = network.index(variable)
    matrix = value_similarity(network, position, also).round(4).tolist()
    states = network.variables[position].states
    return Similarity(network.names[position], states, tuple(map(tuple, matrix)))


def probability_table(network: Network, variable: str) -> ProbabilityTable:
    """One variable's table, by name."""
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
    from creek.semnet.draw import Edge, Node, save

    links = equivalence_class(network).links
    edges = [Edge(link.parent, link.child, dashed=not link.compelled) for link in links]
    save([Node(name) for name in network.names], edges, Path(path), overwrite=overwrite)


def inference(network: Network, evidence: Mapping[str, Any]) -> Inference:
    """Exactly; or by sampling, with the error noted, if the network is too large for that."""
    try:
        return Inference(network.posteriors(evidence), network.posteriors())
    except LimitError:
        after, before = estimate(network, evidence), estimate(network, {})
        note = f"too large for exact inference: sampled, with a standard error of {after.error:.3f}"
        return Inference(after.posteriors, before.posteriors, (note,))
