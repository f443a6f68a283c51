"""Reading words, against the standard methods: python -m benchmarks.text [ROW]...

The query is a held-out case's first 40 words, in 3 folds. Each text is encoded once for a table.
"""

import argparse
from collections.abc import Iterator, Sequence
from functools import cache
from statistics import fmean
from typing import NamedTuple

import numpy as np
import pandas as pd

import creek
from benchmarks import data
from benchmarks.timing import print_table
from creek.experiments import Evaluation, evaluate
from creek.text.encoder import DEFAULT_MODEL

Row = tuple[str, str, str, str, str]
HEADERS = ("What", "creek", "Baseline", "Against it", "Target")

TABLES = (*data.REPAIRS, "gas")
ROWS = ("words", "no-encoder", "findings", "short-forms", "aviation")
REGRESSIONS = ("word-regression", "vector-regression")

SHORT_FORM_DEPTH = 10


@cache
def build(table: str, encoder: str) -> creek.KnowledgeBase:
    """Gas keeps its findings, which creek may read in the words. The others have only text."""
    if table == "gas":
        return data.build("gas", encoder=encoder)
    return data.build_repairs(table, encoder=encoder)


def value(evaluation: Evaluation, method: str, metric: str) -> float:
    return evaluation.figure(method, metric).value


def points(what: str, ours: float, theirs: float, target: str = "") -> Row:
    return what, f"{ours:.3f}", f"{theirs:.3f}", f"{100 * (ours - theirs):+.1f} points", target


def ratio(what: str, ours: float, theirs: float, target: str = "") -> Row:
    return what, f"{ours:.3f}", f"{theirs:.3f}", f"{ours / theirs:.2f}x", target


def calibration(what: str, found: Evaluation) -> Row:
    error = value(found, "creek", "calibration")
    return f"{what}: calibration error", f"{error:.3f}", "", "", "under 0.05"


def words(tables: Sequence[str], encoder: str, **options: int) -> Iterator[Row]:
    """With the encoder: against the better regression in each metric, and against both searches."""
    accuracies, gains = [], {"bm25": [], "hybrid": []}
    for table in tables:
        methods = [*REGRESSIONS, *gains, "creek"]
        found = evaluate(build(table, encoder), task="words", methods=methods, **options)
        ours = value(found, "creek", "accuracy")
        theirs = {method: value(found, method, "accuracy") for method in REGRESSIONS}
        accuracies.append((ours, max(theirs.values())))
        for method, accuracy in theirs.items():
            yield points(f"{table}: accuracy, against {method}", ours, accuracy, "never behind")
        least = min(value(found, method, "log_loss") for method in REGRESSIONS)
        what = f"{table}: log loss, against the better regression"
        yield ratio(what, value(found, "creek", "log_loss"), least, "at most 1x")
        yield calibration(table, found)
        for method, ratios in gains.items():
            precisions = value(found, "creek", "precision"), value(found, method, "precision")
            ratios.append(precisions[0] / precisions[1])
            yield ratio(f"{table}: P@5, against {method}", *precisions)
    what = "mean accuracy, against the better regression"
    yield points(what, *np.mean(accuracies, axis=0), "+3 points")
    for method, target in (("bm25", "1.5x"), ("hybrid", "1.25x")):
        yield f"mean ratio of P@5, against {method}", "", "", f"{fmean(gains[method]):.2f}x", target


def no_encoder(tables: Sequence[str], **options: int) -> Iterator[Row]:
    """By words and letters alone, against the regression on words."""
    accuracies, methods = [], ["word-regression", "creek"]
    for table in tables:
        found = evaluate(build(table, "none"), task="words", methods=methods, **options)
        accuracies.append([value(found, method, "accuracy") for method in reversed(methods)])
        yield points(f"{table}, no encoder: accuracy, against word-regression", *accuracies[-1])
        yield calibration(f"{table}, no encoder", found)
    what = "no encoder: mean accuracy, against word-regression"
    yield points(what, *np.mean(accuracies, axis=0), "+4 points")


def findings(encoder: str, **options: int) -> Iterator[Row]:
    """Findings and words together, against a regression on both."""
    methods = ["regression", "creek"]
    for stated in (8, "all"):
        found = evaluate(
            build("gas", encoder), findings=stated, words=40, methods=methods, **options
        )
        what = f"gas, {stated} findings and words"
        accuracies = (value(found, method, "accuracy") for method in reversed(methods))
        yield points(f"{what}: accuracy, against regression", *accuracies, "ahead")
        losses = (value(found, method, "log_loss") for method in reversed(methods))
        yield ratio(f"{what}: log loss, against regression", *losses)
        yield calibration(what, found)


class WorkOrder(NamedTuple):
    """One of MaintNorm's texts. Its `short` and `full` words leave out masks and digits."""

    typed: str
    short: list[str]
    full: list[str]

    @property
    def is_shorthand(self) -> bool:
        """Whether at least half of two or more words were typed otherwise than in full."""
        differing = sum(word not in self.short for word in self.full)
        return len(self.full) >= 2 and 2 * differing >= len(self.full)


def work_orders() -> Iterator[WorkOrder]:
    def lettered(phrases: Sequence[str]) -> list[str]:
        split = " ".join(phrases).lower().split()
        unmasked = (word for word in split if "<" not in word and not any(map(str.isdigit, word)))
        return [word for word in unmasked if any(map(str.isalpha, word))]

    for block in data.public("maintnorm/company_a.norm").read_text("utf-8").split("\n\n"):
        if pairs := [line.split("\t") for line in block.splitlines() if "\t" in line]:
            yield WorkOrder(
                " ".join(typed for typed, _ in pairs),
                lettered([typed for typed, full in pairs if full != "<id>"]),
                lettered([full for _, full in pairs]),
            )


def short_forms(encoder: str, sample: int) -> Iterator[Row]:
    """The reciprocal rank of a case that has the query's full form."""
    orders = list(work_orders())
    asked = [order for order in orders if order.is_shorthand][:sample]
    ways = {
        "full to short": ([o.typed for o in orders], [" ".join(o.full) for o in asked]),
        "short to full": ([" ".join(o.full) for o in orders], [" ".join(o.short) for o in asked]),
    }
    for way, (stored, queries) in ways.items():
        records = pd.DataFrame({"id": range(len(stored)), "text": stored})
        kb = creek.build(records, id="id", text=["text"], findings=[], encoder=encoder)
        answers, reciprocals = kb.ask_many(pd.DataFrame({"text": queries}), k=SHORT_FORM_DEPTH), []
        for order, answer in zip(asked, answers, strict=True):
            hits = [orders[int(match.id)].full == order.full for match in answer.matches]
            reciprocals.append(1 / (hits.index(True) + 1) if any(hits) else 0)
        what = f"short forms, {way}: MRR of {len(asked)} queries"
        yield what, f"{fmean(reciprocals):.3f}", "", "", "0.85"


def aviation(encoder: str, **options: int) -> Iterator[Row]:
    """A case base of text alone, with no diagnosis."""
    source = data.public("maintnet-aviation/Aircraft_Annotation_DataFile.csv")
    kb = creek.build(source, findings=[], text=["PROBLEM"], solution=["ACTION"], encoder=encoder)
    found = evaluate(kb, methods=["bm25", "creek"], **options)
    ranks = value(found, "creek", "mrr"), value(found, "bm25", "mrr")
    yield ratio("aviation: MRR of a case from 5 words, against bm25", *ranks, "0.505")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"of {', '.join(ROWS)}")
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=TABLES)
    parser.add_argument("--sample", type=int, default=2_000, help="the most queries of a table")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--encoder", default=DEFAULT_MODEL, help='"none" suits the last three rows')
    given = parser.parse_args()
    if not set(given.rows) <= set(ROWS):
        parser.error(f"choose rows from {', '.join(ROWS)}")
    options = {"sample": given.sample, "seed": given.seed}
    parts = {
        "words": words(given.tables, given.encoder, **options),
        "no-encoder": no_encoder(given.tables, **options),
        "findings": findings(given.encoder, **options),
        "short-forms": short_forms(given.encoder, given.sample),
        "aviation": aviation(given.encoder, **options),
    }
    print_table(HEADERS, (row for name in given.rows or ROWS for row in parts[name]))


if __name__ == "__main__":
    main()
