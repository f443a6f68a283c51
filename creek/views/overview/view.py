"""What the overview shows, in order and in words. Renderers only lay this out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from creek.core.messages import PYTHON, Dialect, worded
from creek.core.wording import counted, some
from creek.inspection.overview.results import (
    REPEAT_DAYS,
    Asset,
    CaseLine,
    Change,
    Group,
    Measure,
    Overview,
    Period,
    Row,
)
from creek.views.overview.figures import amount, date, interval, money, share

Tone = Literal["plain", "faint", "blank", "suggested", "worse", "better"]

USUAL_BARS = 8
"""So many bars of a ranking are taken in at a glance."""

_VITAL_SHARE = 0.8
"""Pareto's vital few are the groups that it takes to reach this share of the whole."""

_CHANGES_IN_BRIEF = 3
_AXIS_LABELS = 6


class Bar(NamedTuple):
    """One row of a chart. `size` and `mark` are shares of the chart's scale.

    Only the cases that record nothing may run off it, so that they do not dwarf the others.
    """

    table: str
    row: Row
    size: float
    figures: tuple[str, ...]
    tone: Tone = "plain"
    mark: float | None = None
    """Where the bar would end by chance, or at the usual rate."""
    tag: str = ""
    tick: str = ""
    """Its label on the axis of a chart of columns."""

    @property
    def key(self) -> str:
        """The name under which `Overview.row` finds its row."""
        return f"{self.table}/{self.row.name}"


@dataclass(frozen=True)
class Chart:
    """Bars with columns of figures. The first figure is the one that the bar draws."""

    title: str
    headers: tuple[str, ...]
    bars: tuple[Bar, ...]
    hidden: int = 0
    top: str = ""
    """The figure at the top of the scale, if the bars are the columns of a time series."""


@dataclass(frozen=True)
class Section:
    """One question, and the charts that answer it."""

    title: str
    explanation: str
    charts: tuple[Chart, ...]
    remarks: tuple[Remark, ...] = ()


class Remark(NamedTuple):
    """A finding in a sentence."""

    words: str
    tone: Tone = "plain"


@dataclass(frozen=True)
class OverviewView:
    """All that any renderer shows of an overview."""

    title: str
    scope: str
    totals: dict[str, str]
    findings: tuple[Remark, ...]
    sections: tuple[Section, ...]
    notes: tuple[str, ...]


def overview_view(
    overview: Overview, dialect: Dialect = PYTHON, most: int | None = USUAL_BARS
) -> OverviewView:
    """Word an overview for an interface. Each ranking shows its first `most` bars, or all."""
    scope = [" to ".join(dict.fromkeys(overview.span))] if overview.span else []
    scope += [f"only {', '.join(overview.where)}"] if overview.where else []
    title = f"Overview of {overview.name.removesuffix('.creek')}"
    if not overview.cases:
        nothing = "No case is within these limits." if overview.where else "There are no cases yet."
        return OverviewView(title, "; ".join(scope), {}, (Remark(nothing),), (), ())
    return OverviewView(
        title,
        "; ".join(scope),
        _totals(overview),
        tuple(_findings(overview)),
        tuple(section for section in _sections(overview, most) if section.charts),
        tuple(worded(note, dialect) for note in overview.notes),
    )


def case_table(lines: Sequence[CaseLine]) -> tuple[list[str], list[list[str]]]:
    """Return the headers and the cells of a list of cases, without the columns that are empty."""
    columns = {
        "Case": [line.id for line in lines],
        "Date": [line.date for line in lines],
        "Asset": [line.asset for line in lines],
        "Cause": [line.diagnosis for line in lines],
        "Narrative": [line.narrative for line in lines],
        "Cost": ["" if line.cost is None else amount(line.cost) for line in lines],
    }
    used = {header: cells for header, cells in columns.items() if any(cells)}
    return list(used), [list(row) for row in zip(*used.values(), strict=True)]


def row_summary(row: Row) -> str:
    """Return how many cases a row has, and what they cost."""
    return counted(row.cases, "case") + ("" if row.cost is None else f", costing {money(row.cost)}")


def _totals(overview: Overview) -> dict[str, str]:
    totals = {"Cases": f"{overview.cases:,}"}
    if overview.cost is not None:
        totals["Cost"] = money(overview.cost)
    if overview.assets:
        totals["Assets"] = f"{len(overview.assets):,}"
    if overview.diagnoses:
        coded = overview.cases - sum(row.cases for row in overview.diagnoses if row.is_blank)
        totals["Coded"] = share(coded, overview.cases)
    if overview.lifetimes:
        totals["Mean days between failures"] = amount(overview.lifetimes[0].mean)
    return totals


def _findings(overview: Overview) -> Iterator[Remark]:
    """Yield what a reader who stops here should know."""
    if causes := [group for group in overview.diagnoses if not group.is_blank]:
        yield from _leaders(overview, causes, "is the commonest cause", "is the costliest")
    elif overview.parts:
        named = "is the part named most", "is named in the work that cost most"
        yield from _leaders(overview, overview.parts, *named)
    for blank in (g for g in overview.diagnoses if g.is_blank and g.cases > overview.cases / 10):
        yield Remark(f"No cause is coded for {_weight(overview, blank)}.")
    yield from _asset_findings(overview)
    yield from (_change(overview, change) for change in _gravest(overview)[:_CHANGES_IN_BRIEF])
    if overview.repeats:
        repeats = sum(row.cases for row in overview.repeats)
        yield Remark(
            f"{counted(repeats, 'case')} ({share(repeats, overview.cases)}) brought the same "
            f"trouble back to an asset within {REPEAT_DAYS} days. Chance alone would bring about "
            f"{amount(overview.repeats_expected)}."
        )


def _asset_findings(overview: Overview) -> Iterator[Remark]:
    if len(overview.assets) < 2:
        return
    if worse := [asset for asset in overview.assets if asset.is_worse]:
        listed = some([f"{asset.name} ({_ratio(asset)})" for asset in worse])
        subject, its = ("Asset", "its") if len(worse) == 1 else ("Assets", "their")
        words = f"{subject} {listed} had more cases than {its} {_exposure(overview)} predicts."
        yield Remark(words, "worse")
    else:
        yield Remark("No asset has more cases than the others, beyond chance.")
    if (costliest := max(overview.assets, key=lambda asset: asset.cost or 0)).cost:
        yield Remark(f"Asset {costliest.name} cost most: {_weight(overview, costliest)}.")


def _gravest(overview: Overview) -> list[Change]:
    """Return the changes: those of the whole, then the rises, the greatest first."""
    return sorted(
        overview.changes, key=lambda c: (bool(c.name), c.after < c.before, -abs(c.after - c.before))
    )


def _leaders(
    overview: Overview, groups: Sequence[Group], is_commonest: str, is_costliest: str
) -> Iterator[Remark]:
    commonest, costliest = groups[0], max(groups, key=lambda group: group.cost or 0)
    yield Remark(f"“{commonest.name}” {is_commonest}: {_weight(overview, commonest)}.")
    if costliest is not commonest:
        yield Remark(f"“{costliest.name}” {is_costliest}: {_weight(overview, costliest)}.")


def _weight(overview: Overview, row: Row) -> str:
    of_cost = share(row.cost or 0, overview.cost or 0)
    of_cases = f"{share(row.cases, overview.cases)} of the cases"
    return f"{of_cases} and {of_cost} of the cost" if of_cost else of_cases


def _exposure(overview: Overview) -> str:
    if overview.exposure_unit:
        return overview.exposure_unit
    return "time in service" if overview.periods else "share of the fleet"


def _ratio(asset: Asset) -> str:
    return f"{asset.cases / asset.expected:.1f}\N{MULTIPLICATION SIGN}" if asset.expected else ""


def _rate_unit(overview: Overview) -> tuple[float, str]:
    """Return the exposure that rates are quoted for, and its name."""
    if not overview.exposure_unit:
        return 1, "per asset and year" if overview.assets else "a year"
    per_case = sum(period.exposure for period in overview.periods) / overview.cases
    scale = 10 ** len(str(int(per_case)))
    return scale, f"per {scale:,} {overview.exposure_unit}"


def _change(overview: Overview, change: Change) -> Remark:
    scale, unit = _rate_unit(overview)
    whole, written = ("Spending", money) if change.measure == "cost" else ("Cases", amount)
    rose = change.after > change.before
    return Remark(
        f"{f'“{change.name}”' if change.name else whole} {'rose' if rose else 'fell'} from "
        f"{written(change.before * scale)} to {written(change.after * scale)} {unit}, "
        f"around {date(change.since)}.",
        "worse" if rose else "better",
    )


def _sections(overview: Overview, most: int | None) -> Iterator[Section]:
    def paretos(table: str) -> tuple[Chart, ...]:
        return tuple(_paretos(overview, table, most))

    pareto = "The stronger-coloured bars make up four fifths of what is recorded."
    yield Section(f"By {overview.by}", pareto, paretos("groups"))
    yield Section("Classes of cause", pareto, paretos("classes"))
    yield Section("Causes", pareto, paretos("diagnoses"))
    guessed = "These are creek's guesses for the cases that are not coded. Nobody has checked them."
    yield Section("Suggested causes", guessed, paretos("suggested"))
    read = "Read from the narratives, since few cases are coded. A case may name several."
    named = [
        Section("Parts named", read, paretos("parts")),
        Section("Symptoms named", read, paretos("symptoms")),
    ]
    rated = [
        _trend(overview),
        _assets(overview, most),
        _repeats(overview, most),
        _lifetimes(overview),
    ]
    has_causes = any(not group.is_blank for group in overview.diagnoses)
    yield from [*rated, *named] if has_causes else [*named, *rated]


def _paretos(overview: Overview, table: str, most: int | None) -> Iterator[Chart]:
    """Yield a table of groups as a Pareto chart by count, and another by cost."""
    groups: Sequence[Group] = getattr(overview, table)
    if not groups:
        return
    yield _pareto(overview, table, groups, most, by_cost=False)
    if any(group.cost for group in groups):
        costliest = sorted(groups, key=lambda group: -(group.cost or 0))
        yield _pareto(overview, table, costliest, most, by_cost=True)


def _pareto(
    overview: Overview, table: str, groups: Sequence[Group], most: int | None, *, by_cost: bool
) -> Chart:
    def size(group: Group) -> float:
        return (group.cost or 0) if by_cost else group.cases

    def running(group: Group) -> float:
        return (group.running_cost or 0) if by_cost else group.running_cases

    named, blanks = ([g for g in groups if g.is_blank == wanted] for wanted in (False, True))
    whole = (overview.cost or 0) if by_cost else overview.cases
    scale, recorded = max(map(size, named or blanks)), running(named[-1]) if named else 0
    is_ranking = table in ("diagnoses", "classes", "groups")
    bars, before = [], 0.0
    for group in [*named[:most], *blanks]:
        tone: Tone = "faint" if is_ranking and before >= _VITAL_SHARE * recorded else "plain"
        tone = "blank" if group.is_blank else "suggested" if table == "suggested" else tone
        figures = [money(size(group)) if by_cost else f"{group.cases:,}", share(size(group), whole)]
        figures += [share(running(group), whole)] if is_ranking else []
        bars.append(Bar(table, group, _part(size(group), scale), tuple(figures), tone))
        before = running(group)
    headers = ("cost" if by_cost else "cases", "share", *(["running"] if is_ranking else []))
    hidden = len(groups) - len(bars)
    return Chart("By cost" if by_cost else "By count", headers, tuple(bars), hidden)


def _part(size: float, scale: float) -> float:
    """Return a bar's length. A credit has none."""
    return max(size, 0) / scale if scale > 0 else 0.0


def _trend(overview: Overview) -> Section:
    if not overview.periods:
        return Section("Trend", "", ())
    remarks = tuple(_change(overview, change) for change in _gravest(overview))
    charts = [_columns(overview, by_cost=False)]
    charts += [_columns(overview, by_cost=True)] if overview.cost else []
    explanation = "The line is what a steady rate predicts"
    explanation += " for the assets then in service." if overview.assets else "."
    if overview.changes:
        explanation += " A triangle marks where a rate changed."
    if any(period.is_partial for period in overview.periods):
        explanation += f" A pale {overview.period} is only partly covered."
    steady = (Remark("No lasting change stands out from chance."),)
    return Section("Trend", explanation, tuple(charts), remarks or steady)


def _columns(overview: Overview, *, by_cost: bool) -> Chart:
    periods = overview.periods
    sizes = [(period.cost or 0) if by_cost else period.cases for period in periods]
    rate = _part(sum(sizes), sum(period.exposure for period in periods))
    usual = [rate * period.exposure if by_cost else period.expected for period in periods]
    scale = max(*sizes, *usual)
    written = money if by_cost else amount
    measure: Measure = "cost" if by_cost else "cases"
    turns = _turns(overview, measure)
    bars = []
    for period, size, expected, tick in zip(periods, sizes, usual, _ticks(overview), strict=True):
        turn = turns.get(period.name)
        tag = turn.words if turn else "partial" if period.is_partial else ""
        tone: Tone = turn.tone if turn else "faint" if period.is_partial else "plain"
        figures, mark = (written(size), written(expected)), _part(expected, scale)
        bars.append(Bar("periods", period, _part(size, scale), figures, tone, mark, tag, tick))
    title = f"{measure.capitalize()} by {overview.period}"
    return Chart(title, (measure, "expected"), tuple(bars), top=written(scale))


def _turns(overview: Overview, measure: Measure) -> dict[str, Remark]:
    """Return what changed in each period, by the period's name."""
    by_period: dict[Period, list[Change]] = {}
    for change in (change for change in overview.changes if change.measure == measure):
        started = [period for period in overview.periods if period.start <= change.since]
        by_period.setdefault((started or overview.periods)[-1], []).append(change)
    return {
        period.name: Remark(
            ", ".join(f"{c.name or 'all'} {'up' if c.after > c.before else 'down'}" for c in all_),
            "worse" if any(change.after > change.before for change in all_) else "better",
        )
        for period, all_ in by_period.items()
    }


def _ticks(overview: Overview) -> list[str]:
    """Return each period's label on the axis. Most have none."""
    periods = overview.periods
    labels = {i: p.start[:4] for i, p in enumerate(periods) if p.start.endswith("-01-01")}
    if len(labels) < 3:
        labels = {i: period.name for i, period in enumerate(periods)}
    room = _AXIS_LABELS if len(labels[min(labels)]) == len("2020") else _AXIS_LABELS // 2
    kept = set(list(labels)[:: -(-len(labels) // room)])
    return [labels[i] if i in kept else "" for i in range(len(periods))]


def _assets(overview: Overview, most: int | None) -> Section:
    shown = overview.assets[:most]
    scale = max((max(asset.cases, asset.expected or 0) for asset in shown), default=0)
    columns = {
        "cases": [f"{asset.cases:,}" for asset in shown],
        "expected": ["" if a.expected is None else amount(a.expected) for a in shown],
        "ratio": list(map(_ratio, shown)),
        overview.exposure_unit or "years": [
            amount(a.exposure) if a.exposure else "" for a in shown
        ],
        "cost": ["" if asset.cost is None else money(asset.cost) for asset in shown],
    }
    columns = {header: cells for header, cells in columns.items() if any(cells)}
    bars = tuple(
        Bar(
            "assets",
            asset,
            _part(asset.cases, scale),
            figures,
            "worse" if asset.is_worse else "plain",
            None if asset.expected is None else _part(asset.expected, scale),
            "worse" if asset.is_worse else "",
        )
        for asset, figures in zip(shown, zip(*columns.values(), strict=True), strict=True)
    )
    return Section(
        "Assets",
        f"Each asset's cases, against those that its {_exposure(overview)} predicts (the tick). "
        "“Worse” is at least a quarter above the other assets, beyond chance.",
        (Chart("", tuple(columns), bars, len(overview.assets) - len(bars)),) if bars else (),
    )


def _repeats(overview: Overview, most: int | None) -> Section:
    shown = overview.repeats[:most]
    scale = max((max(row.cases, row.expected) for row in shown), default=0)
    bars = []
    for row in shown:
        cost = [] if row.cost is None else [money(row.cost)]
        figures = (f"{row.cases:,}", amount(row.expected) if row.expected >= 0.1 else "<0.1", *cost)
        bars.append(Bar("repeats", row, row.cases / scale, figures, mark=row.expected / scale))
    headers = ("repeats", "by chance", *([] if overview.cost is None else ["cost"]))
    return Section(
        "Repeat failures",
        f"The same trouble on the same asset within {REPEAT_DAYS} days, against how often that "
        "would happen by chance (the tick). The furthest beyond chance come first.",
        (Chart("", headers, tuple(bars), len(overview.repeats) - len(bars)),) if bars else (),
    )


def _lifetimes(overview: Overview) -> Section:
    scale = max((row.mean for row in overview.lifetimes), default=0)
    bars = tuple(
        Bar(
            "lifetimes",
            row,
            row.mean / scale,
            (
                amount(row.mean),
                interval(row.mean_interval),
                amount(row.median),
                interval(row.median_interval),
            ),
        )
        for row in overview.lifetimes
    )
    return Section(
        "Days between failures",
        "On one asset, with 95% intervals. Cases of one day are one failure, and the time since "
        "the last one counts. A median far below the mean says that failures come in bursts.",
        (Chart("", ("mean", "interval", "median", "interval"), bars),) if bars else (),
    )
