"""An evaluation as one HTML page, with no script and nothing to fetch."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from creek.core.markup import Markup
from creek.experiments.evaluation import Evaluation, Figure
from creek.experiments.experiment import DEPTH
from creek.experiments.metrics import LOWER_IS_BETTER
from creek.views.experiments import plots
from creek.views.html import render

_MOST_DIAGNOSES = 16
"""A confusion matrix with more columns would not fit the page."""


class _ConfusionRow(NamedTuple):
    """The queries with one true diagnosis: how many in all, and how many in each column."""

    diagnosis: str
    total: int
    counts: list[int]


class _Confusion(NamedTuple):
    """The commonest of so many `diagnoses`. If some are left out, a last column sums them."""

    rows: list[_ConfusionRow]
    diagnoses: int


def to_html(evaluation: Evaluation) -> Markup:
    """Return the whole report: the table, the plots and the worst queries."""
    return render("evaluation_report.html", **_context(evaluation, {}))


def embedded(evaluation: Evaluation, glossary: Mapping[str, str]) -> Markup:
    """Return the report for use inside another page, with a glossary of its rows and columns."""
    return render("evaluation_embedded.html", **_context(evaluation, glossary))


def _context(evaluation: Evaluation, glossary: Mapping[str, str]) -> dict[str, object]:
    details, methods = evaluation.methods, list(evaluation.methods)
    return {
        "evaluation": evaluation,
        "glossary": glossary,
        "plots": plots,
        "depth": DEPTH,
        "methods": methods,
        "unfolded": "creek" if "creek" in methods else methods[-1],
        "figures": _by_caption(evaluation, evaluation.figures),
        "curves": _by_caption(evaluation, evaluation.curve),
        "histograms": {m: detail.histogram for m, detail in details.items() if detail.histogram},
        "confusions": {m: _confusion(detail.confusion) for m, detail in details.items()},
        "worst": {m: detail.worst for m, detail in details.items() if detail.worst},
    }


def _by_caption(evaluation: Evaluation, figures: Sequence[Figure]) -> dict[str, list[Figure]]:
    grouped = {}
    for metric, title in evaluation.titles.items():
        caption = f"{title} (lower is better)" if metric in LOWER_IS_BETTER else title
        grouped[caption] = [figure for figure in figures if figure.metric == metric]
    return grouped


def _confusion(confusion: Mapping[str, Mapping[str, int]]) -> _Confusion:
    totals = Counter({guess: 0 for guesses in confusion.values() for guess in guesses})
    totals.update({truth: sum(guesses.values()) for truth, guesses in confusion.items()})
    labels = sorted(totals, key=lambda label: (-totals[label], label))[:_MOST_DIAGNOSES]
    rows = []
    for truth in labels:
        counts = [confusion.get(truth, {}).get(guess, 0) for guess in labels]
        if len(totals) > len(labels):
            counts.append(totals[truth] - sum(counts))
        rows.append(_ConfusionRow(truth, totals[truth], counts))
    return _Confusion(rows, len(totals))
