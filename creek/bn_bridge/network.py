"""A Bayesian network over discrete variables, and the questions that it answers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from creek.bn_bridge.evidence import state_code
from creek.bn_bridge.graph import Parents, topological_order
from creek.bn_bridge.junction_tree import Calibration, JunctionTree, junction_tree
from creek.core import names
from creek.core.arrays import Floats, Ints
from creek.core.errors import CreekError
from creek.semnet.graph import Edge, Node
from creek.warehouse.coded import UNKNOWN, CodedTable, Codes, Variable

if TYPE_CHECKING:
    import pandas as pd

Posteriors = dict[str, dict[str, float]]


@dataclass(frozen=True, eq=False, repr=False)
class Network:
    """A discrete Bayesian network. `tables[v]` has an axis for each parent, then one for `v`.

    >>> rain, lawn = Variable("rain", ("no", "yes")), Variable("lawn", ("dry", "wet"))
    >>> tables = np.array([0.8, 0.2]), np.array([[0.75, 0.25], [0.0, 1.0]])
    >>> network = Network((rain, lawn), ((), (0,)), tables)
    >>> round(network.posteriors({"lawn": "wet"})["rain"]["yes"], 6)
    0.5
    """

    variables: tuple[Variable, ...]
    parents: Parents
    tables: tuple[Floats, ...]

    def __post_init__(self) -> None:
        set_field = object.__setattr__
        set_field(self, "variables", tuple(self.variables))
        set_field(self, "parents", tuple(tuple(map(int, some)) for some in self.parents))
        set_field(self, "tables", tuple(np.array(t, np.float64, order="C") for t in self.tables))
        for table in self.tables:
            table.flags.writeable = False
        self._check()

    def __repr__(self) -> str:
        return f"<Network of {len(self.variables)} variables and {len(self.edges)} arcs>"

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The name of each variable."""
        return tuple(variable.name for variable in self.variables)

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        """The number of states of each variable."""
        return tuple(len(variable.states) for variable in self.variables)

    @cached_property
    def offsets(self) -> Ints:
        """In a flat row, the states of variable `v` lie at `offsets[v]:offsets[v + 1]`."""
        return np.cumsum([0, *self.sizes], dtype=np.int64)

    @cached_property
    def order(self) -> tuple[int, ...]:
        """The variables, each after its parents."""
        return tuple(topological_order(self.parents, self.names))

    @property
    def edges(self) -> list[tuple[str, str]]:
        """Each arc, as (parent, child)."""
        families = zip(self.names, self.parents, strict=True)
        return [(self.names[parent], child) for child, parents in families for parent in parents]

    @cached_property
    def tree(self) -> JunctionTree:
        """The junction tree, built on first use. One that would be too large is refused."""
        return junction_tree(self.sizes, self.parents)

    @cached_property
    def log_tables(self) -> Floats:
        """The logarithms of all the tables, end to end."""
        flat: Floats = np.concatenate([[], *(table.ravel() for table in self.tables)])
        with np.errstate(divide="ignore"):
            return np.log(flat)

    def index(self, spelling: str) -> int:
        """Return the position of a variable, however its name is spelt."""
        if (position := self._positions.get(spelling)) is not None:
            return position
        return self._positions[names.find("variable", spelling, self.names, "the network")]

    def posteriors(self, evidence: Mapping[str, Any] | None = None) -> Posteriors:
        """Return the probability of each state of each variable, given the `evidence`."""
        codes = self.encode({} if evidence is None else evidence)
        marginals, log_probability = self.infer(self.likelihoods(codes[:, None]))
        if log_probability[0] == -np.inf:
            raise CreekError(self.conflict(codes))
        return self.by_name(marginals[0])

    def posteriors_many(self, frame: pd.DataFrame) -> list[Posteriors]:
        """Return `posteriors` for each row of `frame`, whose columns are variables."""
        codes = np.full((len(self.variables), len(frame)), UNKNOWN, np.int16)
        for position, (_, column) in zip(self._distinct(frame), frame.items(), strict=True):
            rows, values = column.factorize()
            by_value = [state_code(self.variables[position], value) for value in values]
            codes[position] = np.array([*by_value, UNKNOWN])[rows]
        marginals, log_probability = self.infer(self.likelihoods(codes))
        for row in np.flatnonzero(log_probability == -np.inf).tolist():
            raise CreekError(f"row {frame.index[row]}: {self.conflict(codes[:, row])}")
        return [self.by_name(row) for row in marginals]

    def encode(self, evidence: Mapping[str, Any]) -> Codes:
        """Return the state of each variable in `evidence`, and `UNKNOWN` for the rest."""
        codes = np.full(len(self.variables), UNKNOWN, np.int16)
        stated = dict(evidence)  # A DataFrame's row will do too.
        for position, value in zip(self._distinct(stated), stated.values(), strict=True):
            codes[position] = state_code(self.variables[position], value)
        return codes

    def by_name(self, row: Floats) -> Posteriors:
        """Return a flat row as `{variable: {state: number}}`."""
        numbers = iter(row.tolist())
        return {v.name: dict(zip(v.states, numbers, strict=False)) for v in self.variables}

    def likelihoods(self, codes: Codes) -> Floats:
        """Turn `codes[variable, row]` into evidence: 0 for a state that is ruled out, else 1."""
        owners, states = self._states
        stated = codes.T.take(owners, axis=1)
        likelihoods: Floats = ((stated == states) | (stated == UNKNOWN)).astype(np.float64)
        return likelihoods

    def infer(self, likelihoods: Floats) -> tuple[Floats, Floats]:
        """Return all marginals, and the log probability, of each flat row of evidence.

        A likelihood is how well the finding fits a state, so ones mean unknown. An impossible row
        has marginals of zero and a logarithm of minus infinity.
        """
        return self._propagate(likelihoods, None)[:2]

    def marginal(self, position: int, likelihoods: Floats) -> Floats:
        """Return one variable's marginals, which is often quicker than `infer`."""
        marginals = self._propagate(likelihoods, None, position).marginals
        return marginals[:, self.offsets[position] : self.offsets[position + 1]]

    def expected_counts(self, likelihoods: Floats, weights: Floats) -> tuple[list[Floats], Floats]:
        """Return the tables' expected counts from weighted rows, and the rows' log probability."""
        weights = np.array(weights, np.float64).reshape(len(likelihoods))
        _, log_probability, flat = self._propagate(likelihoods, weights)
        pieces = np.split(flat, np.cumsum([table.size for table in self.tables]))
        counts = [p.reshape(t.shape) for p, t in zip(pieces, self.tables, strict=False)]
        return counts, log_probability

    def conflict(self, codes: Codes) -> str:
        """Describe a minimal set of findings that makes a row impossible."""
        codes, needed = codes.copy(), []
        for position in np.flatnonzero(codes != UNKNOWN):
            code, codes[position] = codes[position], UNKNOWN
            if self.infer(self.likelihoods(codes[:, None]))[1][0] > -np.inf:
                codes[position] = code
                needed.append(f"{self.names[position]}={self.variables[position].states[code]}")
        if len(needed) == 1:
            return f"{names.quoted(needed)} is impossible in this network. Leave it out."
        return f"{names.quoted(needed)} are impossible together. Leave one of them out."

    def sample(self, n: int, seed: int = 0) -> CodedTable:
        """Return `n` rows, simulated by forward sampling."""
        codes = np.full((len(self.variables), n), UNKNOWN, np.int16)
        self.simulate(codes, np.random.default_rng(seed))
        return CodedTable(self.variables, codes)

    def simulate(self, codes: Codes, random: np.random.Generator) -> None:
        """Draw each unknown cell of `codes[variable, row]` in place, given its parents alone."""
        for variable in self.order:
            below = self.tables[variable].cumsum(axis=-1)
            below /= below[..., -1:]
            given = tuple(codes[list(self.parents[variable])])
            chance = random.random(codes.shape[1])
            drawn = sum(below[..., state][given] <= chance for state in range(below.shape[-1] - 1))
            codes[variable] = np.where(codes[variable] == UNKNOWN, drawn, codes[variable])

    def to_dot(self) -> str:
        """Return a drawing, in the language of Graphviz."""
        from creek.views.graphs import to_dot

        return to_dot([*map(Node, self.names)], [Edge(*arc) for arc in self.edges])

    def to_pgmpy(self) -> Any:
        """Return the same network as a pgmpy `DiscreteBayesianNetwork`."""
        from pgmpy.factors.discrete import TabularCPD
        from pgmpy.models import DiscreteBayesianNetwork

        model = DiscreteBayesianNetwork()
        model.add_nodes_from(self.names)
        model.add_edges_from(self.edges)
        for variable, parents, table in zip(self.variables, self.parents, self.tables, strict=True):
            given = [self.variables[parent] for parent in parents]
            model.add_cpds(
                TabularCPD(
                    variable.name,
                    table.shape[-1],
                    table.reshape(-1, table.shape[-1]).T,
                    [parent.name for parent in given],
                    list(table.shape[:-1]),
                    {member.name: list(member.states) for member in (variable, *given)},
                )
            )
        return model

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self.names)}

    @cached_property
    def _states(self) -> tuple[Ints, Codes]:
        """The variable and the code of each place in a flat row."""
        owners = np.repeat(np.arange(len(self.sizes)), self.sizes)
        return owners, (np.arange(len(owners)) - self.offsets[owners]).astype(np.int16)

    def _propagate(
        self, likelihoods: Floats, weights: Floats | None, only: int | None = None
    ) -> Calibration:
        likelihoods = np.ascontiguousarray(likelihoods, np.float64)
        if likelihoods.shape[1:] != (self.offsets[-1],):
            raise CreekError(f"likelihoods need the shape (rows, {self.offsets[-1]}).")
        if likelihoods.size and not 0 <= likelihoods.min() <= likelihoods.max() < np.inf:
            raise CreekError("likelihoods must be finite and not negative. Ones mean unknown.")
        return self.tree.propagate(self.log_tables, likelihoods, weights, only)

    def _distinct(self, spellings: Mapping[str, Any] | pd.DataFrame) -> list[int]:
        positions = [self.index(str(spelling)) for spelling in spellings]
        if len(set(positions)) < len(positions):
            twice = self.names[Counter(positions).most_common(1)[0][0]]
            raise CreekError(f'"{twice}" is given twice. Give it once.')
        return positions

    def _check(self) -> None:
        if not len(self.variables) == len(self.parents) == len(self.tables):
            raise CreekError("a network needs one tuple of parents and one table a variable.")
        for name, times in Counter(self.names).items():
            if times > 1:
                raise CreekError(f'two variables are called "{name}". Rename one.')
        known = range(len(self.variables))
        for child, name, parents, table in zip(
            known, self.names, self.parents, self.tables, strict=True
        ):
            if len({parent for parent in parents if parent in known}) < len(parents):
                raise CreekError(f'the parents of "{name}" must be distinct variables.')
            shape = tuple(self.sizes[member] for member in (*parents, child))
            if not shape[-1]:
                raise CreekError(f'"{name}" has no states. Leave it out.')
            if table.shape != shape:
                raise CreekError(f'the table of "{name}" has shape {table.shape}, not {shape}.')
            if table.size and not (table.min() >= 0 and abs(table.sum(-1) - 1).max() < 1e-6):
                raise CreekError(f'each row of the table of "{name}" must be shares of 1.')
        topological_order(self.parents, self.names)
