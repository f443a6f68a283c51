"""What a small site gains by taking a large base as its domain.

A quarter of a table's cases are held out and asked by 16 of their findings. Of the others, 20 are
the site's, and the rest are the large base's. The site is built alone, with the large base's
accepted rules, and with its rules and its network.
"""

import argparse
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

import creek
from benchmarks.data import build
from creek.cases.fitting.holdout import query_of, split
from creek.cases.fitting.learn import learn
from creek.cases.model.snapshot import Snapshot
from creek.cases.query.parsing import parse_query
from creek.cases.retrieve.retriever import Retriever

FOLDS = 4
FINDINGS = 16
RULES = 200

Question = tuple[list[tuple[str, str]], str]
"""Findings, as attributes and values, and the true diagnosis."""


def accuracy(snapshot: Snapshot, questions: list[Question]) -> float:
    """The share of the questions whose true diagnosis is the likeliest."""
    retriever = Retriever(snapshot)
    queries = [parse_query(snapshot, dict(findings)) for findings, _ in questions]
    likeliest = retriever.search(queries).probabilities.argmax(axis=1)
    answers = np.array(retriever.diagnoses.labels)[likeliest]
    return float(np.mean(answers == [truth for _, truth in questions]))


def rules_alone(snapshot: Snapshot) -> Snapshot:
    """The same base, had the network stayed behind."""
    background = snapshot.background.model_copy(update={"variables": (), "cases": 0})
    snapshot = replace(snapshot, background=background)
    return replace(snapshot, learned=learn(snapshot))


def measure(name: str, cases: int, sites: int, folds: int, folder: Path) -> pd.Series:
    """Mean accuracies over the folds, with several sites in each."""
    whole = build(name, text=[])
    snapshot, random = whole.snapshot, np.random.default_rng(0)
    diagnosis = snapshot.schema.diagnosis
    findings = [attribute.name for attribute in snapshot.schema.matched]
    frame = whole.cases.to_frame()[[*findings, diagnosis.name]]
    plan = {"diagnosis": diagnosis.name, "findings": findings}
    rows = []
    for train, test in split(snapshot, FOLDS)[:folds]:
        asked = (query_of(snapshot, row, findings=FINDINGS, random=random) for row in test)
        questions = [
            ([(f.name, f.value) for f in query.findings], snapshot.column(diagnosis)[row])
            for row, query in zip(test, asked, strict=True)
        ]
        train, path = random.permutation(train), folder / f"{name}.creek"
        # The sites are drawn from cases that the large base never sees.
        local, theirs = np.split(train, [2 * cases])
        with creek.build(frame.iloc[theirs], path=path, overwrite=True, **plan) as large:
            best = accuracy(large.snapshot, questions)
            large.proposals.offer("rules", large.mining.proposals(most=RULES))
            large.proposals.accept(run="rules")
        for _ in range(sites):
            records = frame.iloc[random.choice(local, cases, replace=False)]
            joined = creek.build(records, domain=path, **plan).snapshot
            rows.append(
                {
                    "alone": accuracy(creek.build(records, **plan).snapshot, questions),
                    "rules": accuracy(rules_alone(joined), questions),
                    "network": accuracy(joined, questions),
                    "large": best,
                }
            )
    return pd.DataFrame(rows).mean()


def main() -> None:
    """Print a row for each table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=["gas", "audiology"])
    parser.add_argument("--cases", type=int, default=20, help="at each site")
    parser.add_argument("--sites", type=int, default=2, help="in each fold")
    parser.add_argument("--folds", type=int, default=FOLDS, help="how many of the four to run")
    options = parser.parse_args()
    print("| Table | Site alone | With the rules | And the network | Large base |")
    print("|---|---|---|---|---|")
    for name in options.tables:
        with tempfile.TemporaryDirectory() as folder:
            mean = measure(name, options.cases, options.sites, options.folds, Path(folder))
        closed = (mean - mean["alone"]) / (mean["large"] - mean["alone"])
        gains = (f"{mean[c]:.3f} ({closed[c]:.0%} of the gap)" for c in ("rules", "network"))
        print(f"| {name} | {mean['alone']:.3f} | {' | '.join(gains)} | {mean['large']:.3f} |")


if __name__ == "__main__":
    main()
