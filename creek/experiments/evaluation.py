"""What an experiment found."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar

from creek.core import names
from creek.core.results import Result
from creek.experiments.experiment import Experiment, describe
from creek.experiments.metrics import LOWER_IS_BETTER, TITLES
from creek.experiments.predictions import Prediction
from creek.experiments.queries import JudgedQuery
from creek.experiments.significance import ALPHA
from creek.knowledge_base import StrPath

BETTER = "▲"
WORSE = "▼"


@dataclass(frozen=True)
class Figure(Result):
    """One metric of one method, with its 95% interval if more than one case was asked about."""

    method: str
    metric: str
    value: float
    low: float | None
    high: float | None
    difference: float | None
    """From the baseline's value."""
    p: float | None
    """Of the paired test against the baseline, with Holm's correction over the methods."""
    train: int | None
    """The limit on the cases learned from."""
    labels: int | None = None
    """The limit on how many of those have a diagnosis."""

    @property
    def size(self) -> int | None:
        """Its place along a learning curve."""
        return self.train if self.labels is None else self.labels

    @property
    def verdict(self) -> str:
        """The word "better" or "worse" if the difference is significant; else empty."""
        if self.p is None or self.difference is None or self.p >= ALPHA:
            return ""
        return "better" if (self.difference < 0) == (self.metric in LOWER_IS_BETTER) else "worse"

    @property
    def mark(self) -> str:
        """The sign that stands for `verdict` in a table."""
        return {"better": BETTER, "worse": WORSE}.get(self.verdict, "")

    def __str__(self) -> str:
        return f"{self.value:.3f}{self.mark or ' '}"


@dataclass(frozen=True)
class Bin(Result):
    """The queries whose likeliest diagnosis had about this probability, and how often it held."""

    stated: float
    right: float
    queries: int


@dataclass(frozen=True)
class Histogram(Result):
    """Cases by score in a mean query: those that are `alike` to it, and the others."""

    edges: tuple[float, ...]
    alike: tuple[float, ...]
    others: tuple[float, ...]
    alike_means: str


@dataclass(frozen=True)
class Found(Result):
    """A case as a method ranked it."""

    id: str
    score: float
    diagnosis: str | None


@dataclass(frozen=True)
class Example(Result):
    """One query and a method's reply."""

    query: str
    findings: tuple[str, ...]
    text: str
    diagnosis: str | None
    probability: float | None
    """That the method gave to `diagnosis`."""
    rank: int | None
    """Of the first relevant case, if one was ranked."""
    matches: tuple[Found, ...]


@dataclass(frozen=True)
class Detail(Result):
    """One method's speed, its errors, and examples of its replies."""

    milliseconds: float
    """For a query, once the method has learned."""
    confusion: dict[str, dict[str, int]]
    """Queries by their true diagnosis, and then by the likeliest."""
    reliability: tuple[Bin, ...]
    histogram: Histogram | None
    first: Example
    worst: tuple[Example, ...]


@dataclass(frozen=True, repr=False)
class Evaluation(Result):
    """Every method's figures on the same queries.

    A metric's baseline is the first method that has it: some only diagnose, and rank no cases.
    """

    rows: ClassVar[str] = "figures"
    derived: ClassVar[tuple[str, ...]] = ("description",)

    name: str
    revision: int
    experiment: Experiment
    cases: int
    """How many were asked about."""
    queries: int
    figures: tuple[Figure, ...]
    curve: tuple[Figure, ...]
    methods: dict[str, Detail]
    _questions: Sequence[JudgedQuery] = field(compare=False)
    _replies: Mapping[str, Sequence[Prediction]] = field(compare=False)

    @property
    def description(self) -> str:
        """The experiment in words."""
        return describe(self.experiment)

    @property
    def titles(self) -> dict[str, str]:
        """The metrics that were measured, each with its heading."""
        measured = {figure.metric for figure in self.figures}
        return {
            m: title.format(k=self.experiment.k) for m, title in TITLES.items() if m in measured
        }

    @property
    def legend(self) -> str:
        """What the figures rest on, and what the marks mean."""
        if self.cases == 1:
            one = "one case" if self.queries > 1 else "one query"
            return f"All of this rests on {one}, which allows no interval or test."
        counts = f"{self.queries:,} queries"
        counts += "." if self.experiment.queries else f" from {self.cases:,} cases."
        if all(figure.p is None for figure in self.figures):
            return counts
        baseline, *others = dict.fromkeys(f.method for f in self.figures if f.difference is None)
        if others:
            baseline += f", or in ranking than {others[0]}"
        return f"{counts} {BETTER} better, {WORSE} worse than {baseline} (paired, p < {ALPHA})."

    def figure(self, method: str, metric: str) -> Figure:
        """Return one method's figure for a metric such as "precision"."""
        figures = self.figures_of(names.find("method", method, self.methods))
        return figures[names.find("metric", metric, figures, f"the figures of {method}")]

    def figures_of(self, method: str) -> dict[str, Figure]:
        """Return one method's figures, by metric."""
        return {figure.metric: figure for figure in self.figures if figure.method == method}

    def table(self) -> list[list[str]]:
        """Return the headings, and then a row for each method."""
        rows = [["method", *self.titles.values(), "ms"]]
        for method, detail in self.methods.items():
            figures = self.figures_of(method)
            cells = [str(figures.get(metric, "")) for metric in self.titles]
            rows.append([method, *cells, f"{detail.milliseconds:.2f}"])
        return rows

    @property
    def curve_axis(self) -> str:
        """What the learning curve counts."""
        return "cases with a diagnosis" if self.experiment.labels else "cases learned from"

    def curve_table(self, metric: str) -> list[list[str]]:
        """Return the learning curve of one metric: the sizes, and then a row for each method."""
        metric = names.find("metric", metric, self.titles)
        points = [figure for figure in self.curve if figure.metric == metric]
        sizes = dict.fromkeys(f"{figure.size:,}" for figure in points)
        methods = dict.fromkeys(figure.method for figure in points)
        rows = ([m, *(str(f) for f in points if f.method == m)] for m in methods)
        return [["method", *sizes], *rows]

    @property
    def curve_metric(self) -> str:
        """The metric by which a learning curve is shown where there is room for only one."""
        ranks = all("mrr" in self.figures_of(method) for method in self.methods)
        return next(iter(self.titles)) if ranks and not self.experiment.labels else "accuracy"

    @property
    def curve_caption(self) -> str:
        """The heading of `curve_table(curve_metric)`."""
        return f"{self.titles[self.curve_metric]} by the {self.curve_axis}"

    def save(self, path: StrPath, *, overwrite: bool = False) -> None:
        """Write .csv, .json, .tex, the report as .html, or the experiment as .yaml."""
        from creek.views.experiments.export import save

        save(self, Path(path), overwrite)

    def save_trec(self, folder: StrPath, *, overwrite: bool = False) -> None:
        """Write the queries, their judgements and each method's run, for other tools to score."""
        from creek.views.experiments.export import save_trec

        save_trec(self, Path(folder), overwrite)

    def __repr__(self) -> str:
        lines = [self.description, *_aligned(self.table()), self.legend]
        if self.curve:
            lines += [self.curve_caption, *_aligned(self.curve_table(self.curve_metric))]
        return "\n".join(lines)


def _aligned(table: Sequence[Sequence[str]]) -> list[str]:
    first, *widths = (max(map(len, column)) for column in zip(*table, strict=True))
    return ["  ".join([row[0].ljust(first), *map(str.rjust, row[1:], widths)]) for row in table]
