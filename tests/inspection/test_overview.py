"""The overview's figures against pandas and lifelines, and its findings against planted faults."""

import json
import pickle

import numpy as np
import pandas as pd
import pytest

import creek
from creek.inspection.overview.changes import rate_change
from creek.inspection.overview.excess import excess_p_values
from creek.inspection.overview.lifetimes import Gaps, mean_gap
from creek.inspection.overview.results import TABLES
from tests.data import shared
from tests.simulated_logs import base_of, simulated_log


@pytest.fixture(scope="module")
def log():
    return simulated_log(1, assets=8, bad=3, rise=4)


@pytest.fixture(scope="module")
def kb(log):
    return base_of(log)


def totals(rows):
    return {row.name: (row.cases, round(row.cost, 2)) for row in rows if row.cases}


def grouped(frame, key):
    return {
        str(name): (len(part), round(part["usd"].sum(), 2)) for name, part in frame.groupby(key)
    }


@pytest.mark.parametrize(
    ("where", "query"),
    [
        (None, "tag == tag"),
        ({"site": "North"}, "site == 'North'"),
        (["cause=leak", "raised>=2020-02-10"], "cause == 'leak' and raised >= '2020-02-10'"),
    ],
)
def test_counts_and_costs_equal_those_of_pandas(kb, log, where, query):
    overview, kept = kb.overview(where, by="shift", period="quarter"), log.query(query)
    quarters = kept["raised"].dt.to_period("Q").dt.strftime("%Y-Q%q")
    assert (overview.cases, overview.cost) == (len(kept), pytest.approx(kept["usd"].sum()))
    assert totals(overview.diagnoses) == grouped(kept, kept["cause"].fillna("(not coded)"))
    assert totals(overview.assets) == grouped(kept, "tag")
    assert totals(overview.periods) == grouped(kept, quarters)
    assert totals(overview.groups) == grouped(kept, "shift")


def test_weeks_months_and_years_are_the_calendars(kb, log):
    for period, frequency, form in (
        ("week", "W", "%F"),
        ("month", "M", "%Y-%m"),
        ("year", "Y", "%Y"),
    ):
        starts = log["raised"].dt.to_period(frequency).dt.start_time.dt.strftime(form)
        assert totals(kb.overview(period=period).periods) == grouped(log, starts)


def test_only_the_first_and_the_last_period_are_partial(kb):
    first, *others, last = kb.overview().periods
    assert first.is_partial
    assert last.is_partial
    assert not any(period.is_partial for period in others)
    assert first.exposure < 0.6 * others[0].exposure


@pytest.mark.parametrize("by", ["site", "usd", "raised"])
def test_every_row_leads_to_its_cases(kb, log, by):
    overview, costs = kb.overview("shift=day", by=by), log.set_index("order")["usd"]
    rows = [row for table in TABLES for row in getattr(overview, table)]
    assert sum(bool(row.where) for row in rows) > 30
    for row in rows:
        assert (len(row.ids), costs[row.ids].sum()) == (row.cases, pytest.approx(row.cost))
        if row.where:
            assert {case.id for case in kb.browser.listing(row.where).cases} == set(row.ids)
    dearest = log.query("shift == 'day' and tag == 'P1'").nlargest(2, "usd")["order"].tolist()
    assert [line.id for line in overview.row("assets/P1").lines(limit=2)] == dearest


def test_a_case_with_two_causes_counts_under_each_and_once_in_the_running_total():
    cells = ["leak"] * 4 + ["wear"] * 2 + ["leak, wear"] * 3 + ["rust"]
    records = [{"cause": cell, "usd": 10, "noise": "yes"} for cell in cells]
    rows = (
        creek.build(records, diagnosis="cause", cost="usd", findings="noise").overview().diagnoses
    )
    figures = [(row.name, row.cases, row.running_cases, row.running_cost) for row in rows]
    assert figures == [("leak", 7, 7, 70), ("wear", 5, 9, 90), ("rust", 1, 10, 100)]


def test_levels_of_cause_are_rolled_up(log):
    broad = log["cause"].map(lambda c: "electrical" if c == "short" else "mechanical", "ignore")
    overview = base_of(log.assign(broad=broad), diagnosis=["broad", "cause"]).overview()
    assert totals(overview.classes) == grouped(log, broad.fillna("(not coded)"))


def test_a_class_of_the_net_groups_by_its_subclasses(log, tmp_path):
    kb = base_of(log)
    taxonomy = tmp_path / "causes.csv"
    paths = ["damage,leak", "damage,crack", "ageing,wear", "ageing,fouling", "electric,short"]
    taxonomy.write_text("top,kind,cause\n" + "".join(f"fault,{path}\n" for path in paths))
    kb.import_(taxonomy, levels=["top", "kind", "cause"])
    kinds = log["cause"].map(dict(path.split(",")[::-1] for path in paths))
    overview = kb.overview(by="fault")
    assert totals(overview.groups) == grouped(log, kinds.fillna("(not recorded)"))
    assert totals(overview.classes) == grouped(log, kinds.fillna("(not coded)"))


@pytest.mark.slow
def test_suggested_causes_stay_apart_from_the_recorded_ones():
    told = {"leak": "oil dripping from the seal", "wear": "bearing rumbling and hot"}
    records = [
        {"cause": cause if n < 12 else None, "story": f"{story} {n}"}
        for cause, story in told.items()
        for n in range(15)
    ]
    overview = creek.build(records, diagnosis="cause", text="story").overview(suggest=True)
    assert [row.cases for row in overview.diagnoses] == [12, 12, 6]
    assert {row.name: row.cases for row in overview.suggested} == {"leak": 3, "wear": 3}
    assert all("seal" in line.narrative for line in overview.row("suggested/leak").lines())


def test_without_causes_the_narratives_are_summarised():
    stories = ["L/H pump leaking", "pumps leak", "hose leaks", "pump won't start", "no leak"]
    overview = creek.build([{"story": story} for story in stories], text="story").overview()
    assert (overview.parts[0].name, overview.parts[0].cases) == ("Pump", 3)
    assert [row.cases for row in overview.symptoms] == [3, 1]


def test_lifetimes_equal_those_of_lifelines():
    lifelines = pytest.importorskip("lifelines")
    log = simulated_log(2, assets=6, rough=False)
    rows = base_of(log).overview().lifetimes
    assert len(rows) == 6
    for row in rows:
        cases = log if row.name == "All cases" else log[log["cause"] == row.name]
        days = cases[["tag", "raised"]].drop_duplicates().sort_values("raised")
        following = days.groupby("tag")["raised"].shift(-1)
        gaps = (following.fillna(log["raised"].max()) - days["raised"]).dt.days
        gaps, ended = gaps[gaps > 0], following.notna()[gaps > 0]
        curve = lifelines.KaplanMeierFitter().fit(gaps, ended)
        limits = lifelines.utils.median_survival_times(curve.confidence_interval_)
        assert (row.gaps, row.censored) == (ended.sum(), (~ended).sum())
        assert (row.median, *row.median_interval) == (curve.median_survival_time_, *limits.iloc[0])
        fitted = lifelines.ExponentialFitter().fit(gaps, ended)
        assert row.mean == pytest.approx(fitted.lambda_, rel=1e-3)


def test_the_interval_of_the_mean_holds_when_failures_come_in_bursts():
    rng, held = np.random.default_rng(0), 0
    for _ in range(300):
        estimate = mean_gap(Gaps(rng.gamma(0.3, 100, 200), np.ones(200, bool)))
        held += estimate.low <= 30 <= estimate.high
    assert held >= 0.92 * 300


def test_repeats_equal_those_of_pandas(log):
    coded = log.dropna(subset="cause")
    days = coded[["tag", "cause", "raised"]].drop_duplicates().sort_values("raised")
    days["gap"] = days.groupby(["tag", "cause"])["raised"].diff().dt.days
    repeats = coded.merge(days).query("gap <= 30")
    expected = grouped(repeats, repeats["tag"] + ": " + repeats["cause"])
    assert totals(base_of(coded).overview().repeats) == expected


def test_random_failures_repeat_as_often_as_chance_predicts():
    overview = base_of(simulated_log(3, rough=False)).overview()
    repeats = sum(row.cases for row in overview.repeats)
    assert repeats == pytest.approx(overview.repeats_expected, rel=0.2)


@pytest.mark.slow
def test_a_bad_asset_and_a_rising_cause_are_found_in_nine_logs_of_ten():
    overviews = [base_of(simulated_log(seed, bad=3, rise=4)).overview() for seed in range(10)]
    worse = [[asset.name for asset in o.assets if asset.is_worse] for o in overviews]
    rising = [[c.name for c in o.changes if c.after > c.before] for o in overviews]
    assert sum(names == ["P0"] for names in worse) >= 9
    assert sum("crack" in names for names in rising) >= 9


@pytest.mark.slow
def test_at_most_one_steady_log_of_ten_is_flagged():
    overviews = [base_of(simulated_log(seed)).overview() for seed in range(10, 20)]
    assert sum(any(asset.is_worse for asset in o.assets) for o in overviews) <= 1
    assert sum(bool(o.changes) for o in overviews) <= 1


def test_neither_seasons_nor_one_spike_are_a_change():
    rng, months = np.random.default_rng(0), np.arange(60)
    seasons = 30 + 15 * np.sin(months / 12 * 2 * np.pi)
    for means in seasons, np.where(months == 58, 90, 30):
        assert rate_change(rng.poisson(means) * 1.0, np.ones(60)).p > 0.05


def test_a_fleet_of_unlike_assets_has_no_outlier():
    rng = np.random.default_rng(0)
    fleets = (rng.poisson(rng.gamma(10, 20, 40)) * 1.0 for _ in range(50))
    assert sum(excess_p_values(n, np.ones(40), 1.0).min() < 0.05 / 40 for n in fleets) <= 5


def test_a_troublesome_asset_that_joins_late_is_worse_and_no_change():
    log = simulated_log(4, assets=5, yearly=30, bad=5, rough=False)
    overview = base_of(log.query("tag != 'P0' or raised > '2021'"), cost=None).overview()
    worst = overview.assets[0]
    assert (worst.name, worst.is_worse, overview.changes) == ("P0", True, ())
    assert worst.exposure == pytest.approx(1.9, abs=0.05)


def test_limits_on_assets_and_dates_cut_the_exposure_and_one_on_a_cause_does_not(kb):
    years = {asset.name: asset.exposure for asset in kb.overview().assets}
    assert {a.name: a.exposure for a in kb.overview("cause=short").assets} == years
    north = kb.overview(["site=North", "raised=2022-01"]).assets
    assert {a.name: round(a.exposure * 365.25) for a in north} == {
        f"P{n}": 31 for n in (1, 3, 5, 7)
    }


def test_exposure_explains_an_asset_that_works_harder(kb, log):
    hours = {f"P{n}": 1000 for n in range(9)} | {"P0": 3000}
    inventory = pd.DataFrame({"tag": hours.keys(), "hours": hours.values()})
    assert kb.overview().assets[0].is_worse
    overview = kb.overview(inventory=inventory)
    assert not any(asset.is_worse for asset in overview.assets)
    assert overview.row("P0").expected == pytest.approx(len(log) * 3 / 11)
    assert (overview.row("P8").cases, overview.exposure_unit) == (0, "hours")
    stored = base_of(log.assign(hours=log["tag"].map(hours))).overview(exposure="hours")
    assert stored.row("P0").expected == pytest.approx(len(log) * 3 / 10)


def test_an_inventorys_dates_give_the_time_in_service(kb):
    inventory = [
        {"tag": "p0", "from": "2019-01-01", "to": "2019-12-31"},
        {"tag": "P1", "from": "2019-01-01", "to": "2020-12-31"},
    ]
    overview = kb.overview(inventory=inventory)
    assert [round(overview.row(tag).exposure, 1) for tag in ("P0", "P1")] == [1, 2]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"by": "shfit"}, "shift"),
        ({"by": "leak"}, "nothing below it"),
        ({"exposure": "site"}, "site holds no numbers"),
        ({"period": "decade"}, "period"),
        ({"inventory": [{"tag": "P1", "km": 1}, {"tag": "P1", "km": 2}]}, "row 2.*listed twice"),
        ({"inventory": [{"tag": "P1", "km": 5, "hours": 7}]}, "could be"),
        ({"inventory": [{"tag": "P1", "km": -5}]}, "negative"),
        ({"inventory": [{"name": "P1", "km": 5}]}, "tag"),
    ],
)
def test_bad_options_get_a_clear_error(kb, options, message):
    with pytest.raises(creek.CreekError, match=message):
        kb.overview(**options)


@pytest.mark.parametrize(
    ("role", "empty"),
    [
        ("diagnosis", {"diagnoses", "repeats"}),
        ("asset", {"assets", "repeats", "lifetimes"}),
        ("date", {"periods", "repeats", "lifetimes"}),
        ("cost", set()),
    ],
)
def test_a_missing_role_empties_its_tables_and_is_named(log, role, empty, tmp_path):
    column = {"diagnosis": "cause", "asset": "tag", "date": "raised", "cost": "usd"}[role]
    overview = base_of(log.drop(columns=column), **{role: None}).overview()
    tables = "diagnoses", "periods", "assets", "repeats", "lifetimes"
    assert {table for table in tables if not getattr(overview, table)} == empty
    [note] = (note for note in overview.notes if note.kind == "missing")
    assert f"`{role}`" in note
    overview.save(tmp_path / "overview.html")
    assert note.cause in (tmp_path / "overview.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("size", [1, 2, 7, 40])
def test_small_and_gappy_logs_have_an_overview(log, size):
    rng, few = np.random.default_rng(size), log.sample(size, random_state=size)
    for column in "tag", "raised", "usd", "cause":
        few[column] = few[column].mask((rng.random(size) < 0.3) & (np.arange(size) > 0))
    overview = base_of(pd.concat([log.dropna().head(1).assign(order="first"), few])).overview()
    assert sum(row.cases for row in overview.diagnoses) == size + 1
    assert "nan" not in str(overview).split()
    assert "nan%" not in overview._repr_html_()


def test_limits_that_no_case_meets_are_said_so(kb):
    assert "No case is within these limits" in str(kb.overview("raised=1999"))


def test_it_goes_to_json_a_frame_and_a_pickle(kb):
    overview = kb.overview()
    assert json.loads(overview.to_json())["assets"][0]["name"] == "P0"
    assert overview.to_frame()["cases"].sum() == overview.cases
    assert pickle.loads(pickle.dumps(overview)) == overview


def test_the_command_prints_lists_and_saves(log, run, tmp_path):
    base_of(log.replace({"cause": {"leak": "<b>leak"}})).save(base := tmp_path / "pumps.creek")
    shown = run("overview", base, "--where", "site=South", "--report", tmp_path / "o.html")
    assert "Asset P0" in shown.out
    assert "--exposure" in shown.out
    report = (tmp_path / "o.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;leak" in report
    assert "<b>leak" not in report
    listed = run("overview", base, "--cases", "crack", "--json").json
    assert {case["id"] for case in listed} == set(log.query("cause == 'crack'")["order"])
    assert "crack" in run("overview", base, "--cases", "crak").err


def test_the_excavators_totals_equal_those_of_pandas():
    path = shared("excavators/excavators.csv")
    roles = {"asset": "Asset", "date": "BscStartDate", "cost": "Cost", "text": "OriginalShorttext"}
    overview, frame = creek.build(path, **roles).overview(period="year"), pd.read_csv(path)
    frame["usd"] = pd.to_numeric(frame["Cost"], errors="coerce")
    assert totals(overview.assets) == grouped(frame, "Asset")
    assert totals(overview.periods) == grouped(frame, frame["BscStartDate"].str[:4])
