import random

import pandas as pd
import pytest

import creek
from creek import CreekError
from tests.data import shared

COLUMNS = {"unit": "pump", "time": "day", "event": "what", "failure": ["leak", "seizure"]}
LOG = pd.DataFrame(
    [
        ("P1", 1, "noise", 60),
        ("P1", 3, "heat", 85),
        ("P1", 4, "seizure", 140),
        ("P1", 4, "fix grease", 20),
        ("P1", 8, "noise", None),
        ("P1", 9, "seizure", 150),
        ("P1", 10, "fix bearing", 20),
        ("P2", 20, "drip", 55),
        ("P2", 40, "leak", 55),
    ],
    columns=["pump", "day", "what", "heat"],
)
WAYS = [{"repair": "fix *"}, {"after": 2}, {"repair": "fix *", "after": 1, "before": 5}]


def episodes(log=LOG, **options):
    return creek.episodes(log, **COLUMNS | {"findings": ["heat"]} | options)


def simulated_log(seed, days=range(30)):
    chance = random.Random(seed)
    events = ["noise", "heat", "drip", "leak", "seizure", "fix seal", "fix bearing"] * 6
    return [
        {"pump": chance.choice("AB"), "day": chance.choice(days), "what": what, "heat": n % 9}
        for n, what in enumerate(events, seed)
    ]


def findings(case):
    return case.events, case.seen, case.previous_failure, case.previous_solution, case.readings


def test_a_failure_has_its_signs_its_repair_and_its_outcome():
    first, second, third = episodes(repair="fix *", recurrence=10).cases
    assert findings(first) == (
        ("0: noise", "2: heat"),
        ("heat", "noise"),
        None,
        (),
        {"last heat": 85},
    )
    assert (first.solution, first.outcome, first.status) == (("fix grease",), "failed", "failed")
    assert findings(second) == (
        ("0: noise",),
        ("noise",),
        "seizure",
        ("fix grease",),
        {"last heat": None},
    )
    assert (second.outcome, second.status) == ("succeeded", "confirmed")
    assert third.outcome is None, "the log ends too soon to tell"


@pytest.mark.parametrize("way", WAYS)
def test_nothing_from_the_failure_on_reaches_its_findings(way):
    for seed in range(4):
        log = simulated_log(seed)
        for case in episodes(log, **way).cases[::2]:
            day = int(case.time)
            past = [row for row in log if row["day"] < day]
            failure = {"pump": case.unit, "day": day, "what": "leak", "heat": 999}
            future = simulated_log(seed + 50, range(day, day + 4))
            cases = {c.id: c for c in episodes([*past, failure, *future], **way).cases}
            assert findings(cases[case.id]) == findings(case)


@pytest.mark.parametrize("way", WAYS)
def test_a_repair_is_a_finding_only_as_the_previous_solution(way):
    for seed in range(10):
        log = [
            row if row["what"] in COLUMNS["failure"] else row | {"what": f"{row['what']} {n}"}
            for n, row in enumerate(simulated_log(seed))
        ]
        cases = episodes(log, **way).cases
        steps = [step for case in cases for step in case.solution]
        signs = [sign for case in cases for sign in case.seen]
        assert steps
        assert len({*steps, *signs}) == len(steps) + len(signs)
        assert "repair" not in way or not any(sign.startswith("fix") for sign in signs)


@pytest.mark.parametrize("way", WAYS)
def test_the_order_of_rows_does_not_matter(way):
    for seed in range(10):
        log = simulated_log(seed, range(8))
        shuffled = random.Random(seed).sample(log, len(log))
        assert episodes(log, recurrence=3, **way) == episodes(shuffled, recurrence=3, **way)


def test_a_window_of_hours_includes_its_end():
    log = LOG.assign(day=pd.Timestamp("2024-01-01 00:20") + pd.to_timedelta(LOG.day, "h"))
    first, second, _ = episodes(log, after="60min", before="1h", recurrence="5h").cases
    assert (first.seen, first.outcome, second.solution) == (("heat",), "failed", ("fix bearing",))


def test_rows_that_are_left_out_are_counted():
    log = pd.concat([LOG, pd.DataFrame({"pump": [None, "P3"], "day": 2, "what": "fix seal"})])
    no_pump, stray = episodes(log, repair="fix *").notes
    assert "no pump: 1 (first: the DataFrame, row 10)" in no_pump
    assert "no failure in time: 1" in stray


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "`repair`"),
        ({"after": "2h"}, "no length of time"),
        ({"after": -1}, "no length of time"),
        ({"after": 1, "failure": "seizur"}, 'Did you mean "seizure"'),
        ({"repair": "leak"}, "as a failure and as a repair"),
        ({"after": 1, "time": "pump"}, "no dates or numbers"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(CreekError, match=message):
        episodes(**options)


def test_the_command_makes_a_case_base_directly_or_through_a_table(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    LOG.to_csv("log.csv", index=False)
    how = ["log.csv", "--unit=pump", "--time=day", "--event=what", "--failure=leak,seizure"]
    for output in ("a.creek", "cases.csv"):
        assert run("episodes", *how, "--repair=fix*", "--recurrence=10", "-o", output).code == 0
    roles = [f"--{role}={role}" for role in ("id", "events", "solution", "outcome", "status")]
    assert run("build", "cases.csv", "-o", "b.creek", "--diagnosis=failure", *roles).code == 0
    for path in ("a.creek", "b.creek"):
        with creek.open(path) as kb:
            best = kb.ask({"events": ["noise", "heat"]}).matches[0]
            assert (best.id, best.status) == ("P1 at 4", "failed")
    assert "row 2: no status" in run("build", "log.csv", "-o", "c.creek", "--status=what").err


def test_the_fires_at_canadian_pipeline_sites_match_a_count_in_pandas():
    path = shared("cer-pipeline-incidents") / "pipeline-incidents-comprehensive-data.csv"
    site, day, what = "Nearest Populated Centre", "Reported Date", "Incident Types"
    log = pd.read_csv(path, encoding="cp1252", usecols=[site, day, what], parse_dates=[day])
    log[site] = log[site].map(creek.core.names.fold, na_action="ignore")
    found = creek.episodes(
        log, unit=site, time=day, event=what, failure="fire", after=0, recurrence=365
    )
    fires = log[log[what] == "Fire"].dropna().drop_duplicates().sort_values(day)
    assert len(found) == len(fires)
    again = fires.groupby(site)[day].diff() <= pd.Timedelta(days=365)
    assert sum(case.status == "failed" for case in found.cases) == again.sum() > 0
