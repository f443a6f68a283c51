"""Retrieval and diagnosis against their baselines: python -m benchmarks.retrieval [ROW]...

Every figure comes from `creek.experiments.evaluate`, with default settings and 3 folds.
"""

import argparse
from collections.abc import Iterator
from functools import cache

from benchmarks import data
from benchmarks.timing import print_table
from creek.experiments import Evaluation, evaluate

Row = tuple[str, str, str, str, str, str]
HEADERS = ("What", "creek", "Baseline", "Ratio", "p", "Target")

build = cache(data.build)

FEW_CASES, DRAWS = 50, 20
HEPAR_DIAGNOSIS, HEPAR_ARCS, HEPAR_CASES = "Cirrhosis", 0.7, 600


def compared(what: str, evaluation: Evaluation, metric: str, target: str = "") -> Row:
    """Creek against the first method."""
    baseline = evaluation.figure(next(iter(evaluation.methods)), metric).value
    ours = evaluation.figure("creek", metric)
    ratio = f"{ours.value / baseline:.2f}x" if baseline else ""
    return what, f"{ours.value:.3f}", f"{baseline:.3f}", ratio, f"{ours.p:.2g}", target


def precision(name: str, seed: int) -> Iterator[Row]:
    evaluation = evaluate(build(name), methods=["matching", "creek"], findings=8, seed=seed)
    gas = name == "gas"
    target = "1.25x, toward 1.35x" if gas else "above 1x"
    yield compared(f"{name}: P@5 from 8 findings", evaluation, "precision", target)
    error = evaluation.figure("creek", "calibration").value
    yield f"{name}: calibration error", f"{error:.3f}", "", "", "", "at most 0.05" * gas


def known_case(name: str, seed: int) -> Iterator[Row]:
    options = {"task": "known-case", "findings": 6, "wrong": 1, "seed": seed}
    evaluation = evaluate(build(name), methods=["matching", "creek"], **options)
    yield compared(f"{name}: MRR of a case from 6 findings, 1 wrong", evaluation, "mrr", "0.95x")


def diagnosis(name: str, seed: int) -> Iterator[Row]:
    evaluation = evaluate(build(name), methods=["forest", "creek"], findings=8, seed=seed)
    yield compared(f"{name}: accuracy, against a forest", evaluation, "accuracy", "above 1x")
    yield compared(f"{name}: log loss, against a forest", evaluation, "log_loss", "below 1x")


def text(name: str, seed: int) -> Iterator[Row]:
    if build(name).snapshot.schema.texts:
        options = {"findings": 8, "words": 40, "seed": seed}
        evaluation = evaluate(build(name), methods=["matching+bm25", "creek"], **options)
        yield compared(f"{name}: P@1 from 8 findings and 40 words", evaluation, "first", "1.15x")


BY_TABLE = {"precision": precision, "known-case": known_case, "diagnosis": diagnosis, "text": text}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", help=f"of {', '.join(BY_TABLE)}; default all")
    parser.add_argument("--tables", nargs="+", choices=data.NAMES, default=data.NAMES)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    rows = given.rows or BY_TABLE
    print_table(
        HEADERS, (r for t in given.tables for row in rows for r in BY_TABLE[row](t, given.seed))
    )


if __name__ == "__main__":
    main()
