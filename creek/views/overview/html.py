"""An overview as HTML: the report, and the part of a page or a notebook. None has a script."""

from __future__ import annotations

import datetime as dt
from collections.abc import Callable

from creek.core.markup import Markup
from creek.core.messages import Dialect
from creek.inspection.overview.results import Overview
from creek.views.html import render
from creek.views.overview.view import Bar, OverviewView, case_table, overview_view, row_summary

_CASES_OF_A_BAR = 15
"""A report lists so many of each bar's cases, which keeps the file small enough to mail."""

_FOR_READERS = Dialect(lambda _: None, lambda _: None)
"""Whoever is handed a report has no controls, so remedies that name one are left out."""


def report(overview: Overview) -> Markup:
    """Return a printable page, in which each bar opens a list of its costliest cases."""
    view = overview_view(overview, _FOR_READERS)
    bars = {bar.key: bar for s in view.sections for chart in s.charts for bar in chart.bars}
    anchors = {key: f"cases-{number}" for number, key in enumerate(bars, 1)}
    return render(
        "overview_report.html",
        view=view,
        link=lambda bar: f"#{anchors[bar.key]}",
        lists={anchors[key]: bar.row for key, bar in bars.items()},
        first_cases=lambda row: case_table(row.lines(limit=_CASES_OF_A_BAR)),
        summary=row_summary,
        revision=overview.revision,
        today=dt.datetime.now().astimezone().date(),
    )


def embedded(overview: Overview) -> Markup:
    """Return an overview as a notebook shows it."""
    return render("overview_embedded.html", view=overview_view(overview), link=None, titled=True)


def linked(view: OverviewView, link: Callable[[Bar], str]) -> Markup:
    """Return an overview for a page that has its own heading. `link` gives each bar's address."""
    return render("overview_embedded.html", view=view, link=link, titled=False)
