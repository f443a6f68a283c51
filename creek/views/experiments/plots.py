"""The report's plots, as inline SVG. Their look is in evaluation.css."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from creek.core.errors import CreekError
from creek.core.markup import Markup, tag
from creek.core.messages import Option, Phrase
from creek.experiments.evaluation import Bin, Figure, Histogram
from creek.mining.rules import RuleSet
from creek.views.html import render

# A plot's size, and the edges of the area inside its axes, in SVG units.
_WIDTH = 240
_HEIGHT = 180
_LEFT = 42
_RIGHT = 228
_TOP = 8
_BOTTOM = 144

_TICK_DROP = 13
"""How far below the axis a tick's label stands."""

# In a plot of intervals each method has a row, with its name on the left.
_ROW = 19
_NAME_WIDTH = 112
_NAME_LENGTH = 18

_MOST_SIZE_LABELS = 6
"""More labels would overlap on the axis of a learning curve."""

_STEP_FROM_ZERO = 3
"""On a logarithmic axis, zero is drawn as the smallest other size divided by this."""

_SERIES_COLOURS = 6
"""The stylesheet has the classes series-0 to series-5."""

_ROUNDING = 1e-9
"""A value this close to a tick counts as lying on it."""


class _Scale(NamedTuple):
    """Values from `low` to `high` as pixels from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float
    ticks: Sequence[float]

    def __call__(self, value: float) -> float:
        return self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start)


def _round_scale(values: Iterable[float], start: float, end: float, steps: int = 5) -> _Scale:
    """Return a scale that takes in the values, and ends on round numbers."""
    values = list(values)
    least = (max(values) - min(values) or 0.1) / steps
    power = 10.0 ** math.floor(math.log10(least))
    step = next(size * power for size in (1, 2, 5, 10) if size * power >= least * 0.999)
    first = math.floor(min(values) / step + _ROUNDING)
    last = max(math.ceil(max(values) / step - _ROUNDING), first + 1)
    ticks = [i * step for i in range(first, last + 1)]
    return _Scale(ticks[0], ticks[-1], start, end, ticks)


def _ends(figures: Iterable[Figure]) -> list[float]:
    return [end for f in figures for end in (f.low, f.value, f.high) if end is not None]


def _svg(label: str, marks: Iterable[Markup], height: float = _HEIGHT) -> Markup:
    return tag("svg", *marks, viewBox=f"0 0 {_WIDTH} {height}", role="img", aria_label=label)


def _line(x1: float, y1: float, x2: float, y2: float, style: str) -> Markup:
    return tag("line", x1=x1, y1=y1, x2=x2, y2=y2, class_=style)


def _text(words: str, x: float, y: float, anchor: str = "middle", **more: object) -> Markup:
    return tag("text", words, x=x, y=y, text_anchor=anchor, **more)


def _dot(x: float, y: float, radius: float, style: str, hint: str) -> Markup:
    return tag("circle", tag("title", hint), cx=x, cy=y, r=radius, class_=style)


def _path(points: Iterable[tuple[float, float]], style: str) -> Markup:
    return tag("polyline", points=" ".join(f"{x:.1f},{y:.1f}" for x, y in points), class_=style)


def _axes(x: _Scale, y: _Scale, across: str, up: str = "") -> list[Markup]:
    marks = [_line(_LEFT, y(tick), _RIGHT, y(tick), "grid") for tick in y.ticks]
    marks += [_text(f"{tick:g}", _LEFT - 5, y(tick) + 3, "end") for tick in y.ticks]
    marks += [_text(f"{tick:g}", x(tick), _BOTTOM + _TICK_DROP) for tick in x.ticks]
    marks.append(_text(across, (_LEFT + _RIGHT) / 2, _BOTTOM + 28))
    return [*marks, _text(up, -(_TOP + _BOTTOM) / 2, 8, transform="rotate(-90)")]


def intervals(figures: Sequence[Figure]) -> Markup:
    """Plot one metric with a row for each method, and a line at the first one's value."""
    x, bottom = _round_scale(_ends(figures), _NAME_WIDTH, _RIGHT, 3), _ROW * len(figures)
    marks = [_line(x(tick), 0, x(tick), bottom, "grid") for tick in x.ticks]
    marks += [_text(f"{tick:g}", x(tick), bottom + _TICK_DROP) for tick in x.ticks]
    for row, figure in enumerate(figures):
        y, name, style = _ROW * (row + 0.5), figure.method, figure.verdict or "plain"
        if row == 0:
            marks.append(_line(x(figure.value), 0, x(figure.value), bottom, "guide"))
        short = name if len(name) <= _NAME_LENGTH else name[: _NAME_LENGTH - 1] + "…"
        ends = _ends([figure])
        marks += [
            _text(short, 0, y + 3.5, "start", class_="name"),
            _line(x(ends[0]), y, x(ends[-1]), y, f"interval {style}"),
            _dot(x(figure.value), y, 3.2, style, f"{name}: {figure.value:.3f}"),
        ]
    return _svg("Each method's value and 95% interval", marks, bottom + _ROW)


def learning_curve(figures: Sequence[Figure], methods: Sequence[str], counted: str) -> Markup:
    """Plot one metric against the number of cases or of diagnoses, on a logarithmic axis."""
    sizes = sorted({figure.size or 0 for figure in figures})
    # Zero has no logarithm, so it stands one step to the left of the smallest other size.
    zero = min(filter(None, sizes), default=1) / _STEP_FROM_ZERO
    logs = {size: math.log(size or zero) for size in sizes}
    x = _Scale(logs[sizes[0]] - 0.2, logs[sizes[-1]] + 0.2, _LEFT, _RIGHT, ())
    y = _round_scale((figure.value for figure in figures), _BOTTOM, _TOP)
    marks = _axes(x, y, f"{counted}, at most")
    shown = sizes[:: math.ceil(len(sizes) / _MOST_SIZE_LABELS)]
    marks += [_text(f"{size:,}", x(logs[size]), _BOTTOM + _TICK_DROP) for size in shown]
    for method in methods:
        style, own = series(method, methods), [f for f in figures if f.method == method]
        points = [(x(logs[figure.size or 0]), y(figure.value)) for figure in own]
        marks.append(_path(points, style))
        for figure, (across, up) in zip(own, points, strict=True):
            marks.append(_dot(across, up, 2.2, style, f"{method}: {figure.value:.3f}"))
    return _svg("Learning curve", marks)


def pruning(rules: RuleSet) -> Markup:
    """Return an SVG file of held-out accuracy against the least support of a rule."""
    if rules.pruning is None:
        raise CreekError(
            "there are too few rows to hold some out.", Phrase("Leave out {}.", Option("plot"))
        )
    points, top = rules.pruning.points, _TOP + 24
    x = _Scale(-0.3, math.log(points[-1].support) + 0.3, _LEFT, _RIGHT, ())
    y = _round_scale([0, 1], _BOTTOM, top)
    places = [x(math.log(point.support)) for point in points]
    chosen = x(math.log(rules.pruning.support))
    marks = _axes(x, y, "least support", "share of held-out rows")
    marks += [
        _line(chosen, top, chosen, _BOTTOM, "guide"),
        _text("rules", _LEFT - 5, top - 8, "end"),
    ]
    marks.append(_path(zip(places, (y(p.unmatched) for p in points), strict=True), "plain"))
    marks.append(_path(zip(places, (y(p.accuracy) for p in points), strict=True), "better"))
    for across, point in zip(places, points, strict=True):
        marks += [
            _text(str(point.support), across, _BOTTOM + _TICK_DROP),
            _text(f"{point.rules:.0f}", across, top - 8),
        ]
        marks.append(_dot(across, y(point.accuracy), 2.2, "better", f"{point.accuracy:.1%}"))
    marks.append(_text("right", _LEFT + 60, 10, class_="better"))
    marks.append(_text("unmatched", _LEFT + 110, 10, class_="plain"))
    look = str(render("evaluation.css"))
    look += "text { font: 6.5px sans-serif; } text[class] { fill: currentColor; }"
    size = {"viewBox": f"0 0 {_WIDTH} {_HEIGHT}", "xmlns": "http://www.w3.org/2000/svg"}
    return tag("svg", tag("style", look), *marks, **size)


def series(method: str, methods: Sequence[str]) -> str:
    """Return a method's colour: grey for the baseline, blue for creek, and the others in turn."""
    if method in (methods[0], "creek"):
        return "better" if method == "creek" else "plain"
    return f"series-{[m for m in methods[1:] if m != 'creek'].index(method) % _SERIES_COLOURS}"


def reliability(bins: Sequence[Bin]) -> Markup:
    """Plot a reliability diagram. A dot's area grows with its number of queries."""
    x, y = _round_scale([0, 1], _LEFT, _RIGHT), _round_scale([0, 1], _BOTTOM, _TOP)
    marks = _axes(x, y, "stated probability", "share right")
    marks.append(_line(x(0), y(0), x(1), y(1), "guide"))
    marks.append(_path(((x(b.stated), y(b.right)) for b in bins), "better"))
    total = sum(b.queries for b in bins)
    for b in bins:
        hint = f"{b.queries:,} queries: {b.stated:.2f} stated, {b.right:.2f} right"
        radius = 1.2 + 6 * math.sqrt(b.queries / total)
        marks.append(_dot(x(b.stated), y(b.right), radius, "better", hint))
    return _svg("Reliability", marks)


def histogram(counts: Histogram) -> Markup:
    """Plot the scores of relevant cases and of the others, each as shares of their own kind."""
    kinds = {"plain": counts.others, "better": counts.alike}
    shares = {style: [n / (sum(ns) or 1) for n in ns] for style, ns in kinds.items()}
    x = _round_scale(counts.edges, _LEFT, _RIGHT)
    y = _round_scale([0, *shares["plain"], *shares["better"]], _BOTTOM, _TOP, 4)
    marks = _axes(x, y, "score", "share of cases")
    for style, heights in shares.items():
        for i, share in enumerate(heights):
            left, right = x(counts.edges[i]), x(counts.edges[i + 1])
            hint = tag("title", f"{kinds[style][i]:.1f} cases in a mean query")
            size = {"width": right - left - 0.6, "height": _BOTTOM - y(share)}
            if share > 0:
                marks.append(tag("rect", hint, x=left, y=y(share), class_=style, **size))
    return _svg("Histogram of scores", marks)
