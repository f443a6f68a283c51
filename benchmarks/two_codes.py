"""Finding a known case where one thing has two codes: python -m benchmarks.two_codes [TABLE]...

The records are real, and the second codes are simulated: every symbol gets a meaningless one.
A case is sought from ten of its findings, each coded at random.
"""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import replace
from zlib import crc32

import numpy as np
import pandas as pd

import creek
from benchmarks import data
from benchmarks.timing import print_table
from creek.cases.model.snapshot import Snapshot
from creek.cases.query.findings import Query
from creek.cases.query.parsing import parse_query
from creek.cases.retrieve.retriever import Retriever
from creek.core.arrays import Floats, Mask
from creek.experiments.experiment import DEPTH
from creek.experiments.matching import match
from creek.warehouse.column import NOT_APPLICABLE

HEADERS = ("Table", "Codes", "Matching", "creek without", "creek", "Ratio", "Merges", "Wrong")
TABLES = ("gas", "audiology", "zoo", "mushroom", "cars")
FINDINGS, QUERIES = 10, 500
SITE_SHARE = 0.4

Recoding = Callable[[int, int, np.random.Generator], Mask]
"""From the numbers of columns and rows: which cells of each column get their second code."""

RECODINGS: dict[str, Recoding] = {
    "one": lambda columns, rows, random: np.zeros((columns, rows), np.bool_),
    "two, at random": lambda columns, rows, random: random.random((columns, rows)) < 0.5,
    "a random site's own": lambda columns, rows, random: np.tile(
        random.random(rows) < SITE_SHARE, (columns, 1)
    ),
    "the last rows' own": lambda columns, rows, random: np.tile(
        np.arange(rows) >= (1 - SITE_SHARE) * rows, (columns, 1)
    ),
}


def second_code(label: str) -> str:
    """Return a code that shares nothing with the label."""
    return f"k{crc32(label.encode()):08x}"


class Trial:
    """One table's symbols and numbers, stored with some cells in their second codes."""

    def __init__(self, snapshot: Snapshot, recoding: Recoding, seed: int) -> None:
        assert snapshot.schema.diagnosis
        findings = [a for a in snapshot.schema.matched if a.kind in ("symbol", "number")]
        attributes = [*findings, snapshot.schema.diagnosis]
        self.random = np.random.default_rng(seed)
        self.symbols = [a.name for a in findings if a.kind == "symbol"]
        self.cells = pd.DataFrame({a.name: snapshot.column(a).cells() for a in findings})
        recoded = recoding(len(self.symbols), len(self.cells), self.random)
        self.has_two_codes = bool(recoded.any())
        stored = self.cells.copy()
        for symbol, chosen in zip(self.symbols, recoded, strict=True):
            chosen = chosen & stored[symbol].map(lambda cell: isinstance(cell, str))
            stored.loc[chosen, symbol] = stored.loc[chosen, symbol].map(second_code)
        stored[attributes[-1].name] = snapshot.column(attributes[-1]).cells()
        self.kb = creek.build(
            stored,
            diagnosis=attributes[-1].name,
            findings=list(self.cells),
            kinds={a.name: a.kind for a in attributes},
        )

    def query(self, row: int) -> Query:
        """Return some findings of a case, each in either of its codes."""
        snapshot, findings = self.kb.snapshot, {}
        known = [
            (n, c) for n, c in self.cells.iloc[row].dropna().items() if c is not NOT_APPLICABLE
        ]
        for place in self.random.permutation(len(known))[:FINDINGS]:
            name, cell = known[place]
            if self.has_two_codes and name in self.symbols and self.random.random() < 0.5:
                cell = second_code(cell)
            findings[name] = cell
        # A rare value may be stored under one code alone. The other is not known, and is not asked.
        stored = {
            name: cell
            for name, cell in findings.items()
            if name not in self.symbols or snapshot.label(snapshot.attribute(name), cell)
        }
        return parse_query(snapshot, stored, None, None)

    def merges(self) -> tuple[int, int]:
        """Count the proposals to merge, and those among them that join different values."""
        bindings = self.kb.snapshot.schema.bindings
        pairs = [[bindings[c].label for c in p.merge] for p in self.kb.networks.merges()]
        return len(pairs), sum(a != second_code(b) and b != second_code(a) for a, b in pairs)


def reciprocal_rank(scores: Floats, row: int) -> float:
    """Return the mean reciprocal rank of a row over the orders of its ties; 0 past `DEPTH`."""
    above, through = (scores > scores[row] + 1e-9).sum(), (scores > scores[row] - 1e-9).sum()
    ranks = np.arange(above + 1, through + 1)
    return float(np.mean((ranks <= DEPTH) / ranks))


def ranked(retriever: Retriever, queries: list[Query], rows: list[int]) -> float:
    """Return the mean reciprocal rank that a retriever gives to the cases sought."""
    found = (ranking.rows.tolist() for ranking, _ in retriever.rankings(queries, DEPTH))
    pairs = zip(found, rows, strict=True)
    return float(np.mean([1 / (best.index(row) + 1) if row in best else 0 for best, row in pairs]))


def measured(tables: list[str], seed: int) -> Iterator[tuple[object, ...]]:
    for name in tables:
        original = data.build(name).snapshot
        for codes, recoding in RECODINGS.items():
            trial = Trial(original, recoding, seed)
            snapshot = trial.kb.snapshot
            rows = trial.random.integers(len(snapshot.cases), size=QUERIES).tolist()
            queries = list(map(trial.query, rows))
            scores = (match(snapshot, query) for query in queries)
            matching = np.mean(list(map(reciprocal_rank, scores, rows)))
            settings = snapshot.settings.model_copy(update={"without": ("similarity",)})
            without = ranked(Retriever(replace(snapshot, settings=settings)), queries, rows)
            ours = ranked(trial.kb.retriever, queries, rows)
            figures = (f"{figure:.3f}" for figure in (matching, without, ours))
            yield name, codes, *figures, f"{ours / matching:.2f}x", *trial.merges()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=f"of {', '.join(data.NAMES)}")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    if not set(given.tables) <= set(data.NAMES):
        parser.error(f"choose tables from {', '.join(data.NAMES)}")
    print_table(HEADERS, measured(given.tables or list(TABLES), given.seed))


if __name__ == "__main__":
    main()
