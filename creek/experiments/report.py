"""An evaluation as one HTML page, with no script and nothing to fetch."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib import resources

from creek.core.markup import Markup, tag
from creek.experiments import plots
from creek.experiments.evaluation import Evaluation, Example, Figure
from creek.experiments.experiment import DEPTH
from creek.experiments.metrics import LOWER_IS_BETTER

_MOST_DIAGNOSES, _MATCHES, _TEXT_LENGTH = 16, 3, 300


def to_html(evaluation: Evaluation) -> str:
    """The table, the plots and the worst queries."""
    title = f"Evaluation of {evaluation.name}"
    head = tag(
        "head",
        Markup('<meta charset="utf-8"><meta name="viewport" content="width=device-width">'),
        tag("title", title),
        tag("style", Markup(stylesheet())),
    )
    body = tag("body", tag("h1", title), tag("p", evaluation.description), *contents(evaluation))
    return f"<!doctype html>\n{tag('html', head, body, lang='en')}\n"


def contents(evaluation: Evaluation) -> Iterator[Markup]:
    """All that stands under the title, for this page or inside another."""
    yield from (_figures(evaluation), tag("p", evaluation.legend))
    for heading, note, content in _sections(evaluation):
        yield tag("section", tag("h2", heading), tag("p", *note), content)


def stylesheet() -> str:
    """The look of the tables and the plots."""
    return resources.files(__package__).joinpath("report.css").read_text("utf-8")


def _sections(evaluation: Evaluation) -> Iterator[tuple[str, list[str], Markup]]:
    details, methods = evaluation.methods, list(evaluation.methods)
    if evaluation.cases > 1:
        note = (
            f"95% intervals. The dashed line is {methods[0]}; colour is a significant difference."
        )
        by_metric = _by_metric(evaluation, evaluation.figures)
        yield "Metrics", [note], _grid({t: plots.intervals(f, methods[0]) for t, f in by_metric})
    if evaluation.curve:
        keys = [_key(method, plots.series(method, methods)) for method in methods]
        by_metric = _by_metric(evaluation, evaluation.curve)
        curves = {title: plots.learning_curve(figures, methods) for title, figures in by_metric}
        yield "Learning curves", [*keys], _grid(curves)
    if counts := {m: detail.histogram for m, detail in details.items() if detail.histogram}:
        keys = [_key(next(iter(counts.values())).alike_means, "better"), _key("others", "plain")]
        note = "The less they overlap, the better a method tells them apart."
        yield "Scores", [*keys, note], _grid({m: plots.histogram(h) for m, h in counts.items()})
    if evaluation.experiment.task == "diagnosis":
        note = "The likeliest diagnosis. A dot below the diagonal is overconfidence."
        curves = {m: plots.reliability(detail.reliability) for m, detail in details.items()}
        yield "Stated probabilities", [note], _grid(curves)
        note = "Queries by their true diagnosis (rows) and the likeliest one (columns)."
        yield "Confusion", [note], _folded({m: _confusion(d.confusion) for m, d in details.items()})
    if worst := {m: _queries(detail.worst) for m, detail in details.items() if detail.worst}:
        note = "Those with the first relevant case ranked lowest. Blue has the query's diagnosis."
        yield "Worst queries", [note], _folded(worst)


def _by_metric(
    evaluation: Evaluation, figures: Sequence[Figure]
) -> Iterator[tuple[str, list[Figure]]]:
    for metric, title in evaluation.titles.items():
        caption = f"{title} (lower is better)" if metric in LOWER_IS_BETTER else title
        yield caption, [figure for figure in figures if figure.metric == metric]


def _key(words: str, style: str) -> Markup:
    return tag("span", words, class_=f"key {style}")


def _grid(by_caption: Mapping[str, Markup]) -> Markup:
    figures = (tag("figure", tag("figcaption", c), plot) for c, plot in by_caption.items())
    return tag("div", *figures, class_="plots")


def _folded(by_method: Mapping[str, Markup]) -> Markup:
    shown = "creek" if "creek" in by_method else list(by_method)[-1]
    parts = (
        tag("details", tag("summary", method), content, open="" if method == shown else None)
        for method, content in by_method.items()
    )
    return tag("div", *parts)


def _table(style: str, headings: Iterable[object], rows: Iterable[Iterable[Markup]]) -> Markup:
    head = tag("tr", *(tag("th", heading) for heading in headings))
    table = tag("table", head, *(tag("tr", *row) for row in rows), class_=style)
    return tag("div", table, class_="scroll")


def _figures(evaluation: Evaluation) -> Markup:
    rows = []
    for method, detail in evaluation.methods.items():
        figures = evaluation.figures_of(method)
        cells = [_figure(figures.get(metric)) for metric in evaluation.titles]
        rows.append([tag("td", method), *cells, tag("td", f"{detail.milliseconds:.2f}")])
    return _table("figures", evaluation.table()[0], rows)


def _figure(figure: Figure | None) -> Markup:
    if figure is None:
        return tag("td")
    interval = "" if figure.low is None else tag("small", f"{figure.low:.3f} to {figure.high:.3f}")
    hint = None if figure.p is None else f"p = {figure.p:.2g}"
    value = f"{figure.mark} {figure.value:.3f}"
    return tag("td", value, interval, class_=figure.verdict or None, title=hint)


def _confusion(confusion: Mapping[str, Mapping[str, int]]) -> Markup:
    """The commonest diagnoses, numbered so that long names need not head the columns."""
    sizes = Counter({guess: 0 for guesses in confusion.values() for guess in guesses})
    sizes.update({truth: sum(guesses.values()) for truth, guesses in confusion.items()})
    labels = sorted(sizes, key=lambda label: (-sizes[label], label))[:_MOST_DIAGNOSES]
    rest = ["other"] * (len(sizes) > len(labels))
    rows = []
    for number, truth in enumerate(labels, 1):
        counts = [confusion.get(truth, {}).get(guess, 0) for guess in labels]
        counts += [sizes[truth] - sum(counts)] * len(rest)
        cells = (_shaded(count, count / max(sizes[truth], 1)) for count in counts)
        rows.append([tag("td", f"{number}. {truth}"), *cells])
    corner = f"the {len(labels)} commonest of {len(sizes)}" if rest else ""
    return _table("confusion", [corner, *range(1, len(labels) + 1), *rest], rows)


def _shaded(count: int, share: float) -> Markup:
    shade = f"background: rgb(23 100 176 / {0.03 + 0.55 * share:.2f})"
    return tag("td", f"{count:,}" if count else "", style=shade)


def _queries(examples: Iterable[Example]) -> Markup:
    headings = ("query", "what it states", "first relevant", "best matches")
    return _table("queries", headings, map(_query, examples))


def _query(example: Example) -> list[Markup]:
    truth = f"{example.diagnosis}, given {example.probability:.0%}" if example.diagnosis else ""
    text = example.text[:_TEXT_LENGTH] + "…" * (len(example.text) > _TEXT_LENGTH)
    matches = [
        tag(
            "div",
            " · ".join(filter(None, [f"{match.score:.2f}", match.id, match.diagnosis])),
            class_="better" if match.diagnosis and match.diagnosis == example.diagnosis else None,
        )
        for match in example.matches[:_MATCHES]
    ]
    return [
        tag("td", example.query, tag("small", truth)),
        tag("td", " · ".join(example.findings), tag("div", tag("i", text))),
        tag("td", example.rank or (f"past {DEPTH}" if matches else "")),
        tag("td", *matches),
    ]
