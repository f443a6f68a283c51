"""A list of codes in place of labels: python -m benchmarks.few_labels

Each Open Repair table has its list of fault types as its domain. All of a fold's training cases
are stored, and only some keep their diagnosis. The query is a held-out case's first 40 words.
"""

import argparse
from collections.abc import Iterator

from benchmarks import data
from benchmarks.timing import print_table
from creek.experiments import Evaluation, evaluate
from creek.text.encoder import DEFAULT_MODEL

HEADERS = ("Table", "creek's labels", "Accuracy", "Without the list", "Word regression", "Target")

FEW = 50
GOALS = (("creek", 0, FEW), ("creek", FEW, 200), ("creek-choosing", FEW, 500))
"""A method with so many labels should be as accurate as the regression is with so many."""


def accuracies(found: Evaluation) -> dict[tuple[str, int | None], float]:
    """By method and number of labels, where `None` is all."""
    figures = (*found.curve, *found.figures)
    return {(f.method, f.labels): f.value for f in figures if f.metric == "accuracy"}


def measured(table: str, encoder: str, **options: int) -> Iterator[tuple[str, ...]]:
    codes = data.public(f"open-repair/{data.REPAIRS[table][1]}")
    kb = data.build_repairs(table, domain=codes, unknown=data.NO_FAULT_TYPE, encoder=encoder)

    def curve(methods: list[str], labels: set[int]) -> dict[tuple[str, int | None], float]:
        return accuracies(evaluate(kb, task="words", methods=methods, labels=[*labels], **options))

    ours = curve(["creek", "creek-choosing", "without-net"], {ours for _, ours, _ in GOALS})
    theirs = curve(["word-regression"], {theirs for _, _, theirs in GOALS})
    for method, labels, more in GOALS:
        is_random = method == "creek"
        how = f"{labels} {'at random' if is_random else 'chosen'}" if labels else "none"
        accuracy, goal = ours[method, labels], theirs["word-regression", more]
        bare = f"{ours['without-net', labels]:.3f}" if is_random else ""
        verdict = "met" if accuracy >= goal else "**missed**"
        yield table, how, f"{accuracy:.3f}", bare, f"{goal:.3f} with at most {more}", verdict
    with_all = ours["creek", None], ours["without-net", None], theirs["word-regression", None]
    yield table, "all", *(f"{accuracy:.3f}" for accuracy in with_all), ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", nargs="+", choices=data.REPAIRS, default=data.REPAIRS)
    parser.add_argument("--sample", type=int, default=2_000, help="the most queries of a table")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--encoder", default=DEFAULT_MODEL)
    given = parser.parse_args()
    options = {"sample": given.sample, "seed": given.seed}
    rows = (row for table in given.tables for row in measured(table, given.encoder, **options))
    print_table(HEADERS, rows)


if __name__ == "__main__":
    main()
