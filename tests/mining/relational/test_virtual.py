import sqlite3
from contextlib import closing

import numpy as np
import pandas as pd
import pytest

import creek
from creek import CreekError, mining
from creek.core.errors import LimitError
from creek.mining.relational import paths
from tests.data import shared

OPTIONS = {"main": "faults", "until": "day", "timeless": ["parts"], "most": 400}


def simulated_plant(seed):
    """Faults and visits refer to pumps, and parts to visits. Some keys and cells are blank."""
    chance = np.random.default_rng(seed)

    def days(count, first=0, last=300):
        return pd.Timestamp("2020") + pd.to_timedelta(chance.integers(first, last, count), "D")

    def blanked(values):
        return pd.Series(values).mask(chance.random(len(values)) < 0.1)

    pumps = {"pump": range(20), "make": chance.choice(["X", "Y"], 20), "built": days(20, -90, 30)}
    faults = {"fault": range(60), "pump": chance.integers(21, size=60), "day": days(60)}
    visits = {"visit": range(300), "pump": chance.integers(19, size=300), "on": blanked(days(300))}
    visits["hours"] = hours = blanked(chance.gamma(2, 2, 300).round(1))
    visits["job"] = blanked(np.where(hours + chance.normal(size=300) > 3, "repair", "check"))
    parts = {"visit": blanked(chance.integers(300, size=500)), "price": chance.random(500).round(2)}
    tables = {"pumps": pumps, "faults": faults, "visits": visits, "parts": parts}
    return {name: pd.DataFrame(columns) for name, columns in tables.items()}


@pytest.fixture(scope="module")
def found():
    return mining.virtual_attributes(simulated_plant(0), **OPTIONS)


def by_hand(tables, fault):
    pumps, visits, parts = tables["pumps"], tables["visits"], tables["parts"]
    pump = pumps[(pumps.pump == fault.pump) & (pumps.built < fault.day)]
    visits = visits[visits.pump.isin(pump.pump) & (visits.on < fault.day)]
    parts = parts[parts.visit.isin(visits.visit)]
    monthly = visits.groupby(visits.on.dt.to_period("M")).hours.sum(min_count=1)
    per_visit = parts.groupby("visit").price.sum()
    checks = visits[visits.job == "check"]
    return {
        "pumps.make": next(iter(pump.make), np.nan),
        "count of pumps.visits": len(visits),
        "mean of pumps.visits.hours": visits.hours.mean(),
        "max of pumps.visits.hours": visits.hours.max(),
        "min of days since pumps.visits.on": (fault.day - visits.on).dt.days.min(),
        "distinct pumps.visits.job": visits.job.nunique(),
        "count of pumps.visits where job is check": len(checks),
        "mean of pumps.visits.hours where job is check": checks.hours.mean(),
        "mean of sum of pumps.visits.hours per month of on": monthly.mean(),
        "min of pumps.visits.parts.price": parts.price.min(),
        "mean of sum of pumps.visits.parts.price per visits": per_visit.mean(),
    }


@pytest.mark.parametrize("seed", [0, 1])
def test_aggregates_match_pandas_on_the_fitted_tables_and_on_new_ones(found, seed):
    tables = simulated_plant(seed)
    expected = pd.DataFrame(by_hand(tables, fault) for fault in tables["faults"].itertuples())
    frame = found.select(list(expected)).apply(tables)
    pd.testing.assert_frame_equal(frame[list(expected)], expected, check_dtype=False)


def test_hypotheses_and_existential_attributes_mean_what_their_names_say():
    tables = simulated_plant(0)
    found = mining.virtual_attributes(tables, main="pumps", ignore=["faults", "parts", "visits.on"])
    frame, visits = found.apply(tables), tables["visits"]

    def holds(words):
        column, *relation, value = words.split()
        sign = {"is": "==", "under": "<", "at": ">="}[relation[0]]
        return visits.eval(f"{column} {sign} {repr(value) if sign == '==' else value}")

    def count(rows):
        return rows.groupby(visits.pump).sum().reindex(frame.pump, fill_value=0).to_numpy()

    assert {"existential", "hypothesis"} <= {attribute.type for attribute in found.attributes}
    for name in frame:
        if name.startswith("any"):
            tests = name.removeprefix("any visits where ").split(" and ")
            assert ((frame[name] == "yes") == (count(holds(tests[0]) & holds(tests[-1])) > 0)).all()
        elif name.startswith("in "):
            premise, conclusion = name.removeprefix("in visits ").split(" implies ")
            a = count(holds(premise) & holds(conclusion))
            tried = count(holds(premise) & visits[conclusion.split()[0]].notna())
            assert ((frame[name] == "yes") == (a >= 2) & (10 * a >= 9 * tried)).all()
            assert 0.1 <= (frame[name] == "yes").mean() <= 0.9


def test_no_later_row_changes_any_attribute(found):
    tables, other = simulated_plant(0), simulated_plant(2)
    cutoff = tables["faults"].day.median().floor("D")
    later = ~(tables["visits"].on < cutoff)
    changed = tables["visits"].copy()
    changed.loc[later, ["pump", "hours", "job"]] = other["visits"][["pump", "hours", "job"]]
    changed.loc[later, "on"] = cutoff
    old, new = found.apply(tables), found.apply(tables | {"visits": changed})
    early = old.day <= cutoff
    pd.testing.assert_frame_equal(old[early], new[early])
    assert not old[~early].equals(new[~early])


def test_a_date_that_an_earlier_row_gained_later_is_unknown():
    tables = simulated_plant(0)
    visits = tables["visits"].assign(closed=tables["visits"].on + pd.Timedelta(days=40))
    found = mining.virtual_attributes(
        tables | {"visits": visits}, **OPTIONS, dated={"visits": "on"}
    )
    assert any("closed" in attribute.name for attribute in found.attributes)
    for row in range(3):
        one = tables | {"faults": tables["faults"].iloc[[row]]}
        then = visits.assign(closed=visits.closed.where(visits.closed < one["faults"].day.item()))
        pd.testing.assert_frame_equal(*(found.apply(one | {"visits": v}) for v in (visits, then)))


def test_a_table_with_no_date_is_left_out_unless_it_is_timeless():
    found = mining.virtual_attributes(simulated_plant(0), main="faults", until="day")
    assert not any("parts" in attribute.name for attribute in found.attributes)
    assert "no one column to date their rows: parts." in str(found)


def test_the_order_of_rows_does_not_matter(found):
    tables = simulated_plant(0)
    shuffled = {name: table.sample(frac=1, random_state=0) for name, table in tables.items()}
    again = mining.virtual_attributes(shuffled, **OPTIONS).apply(shuffled)
    pd.testing.assert_frame_equal(
        again.sort_values("fault", ignore_index=True), found.apply(tables)
    )


def test_constants_and_near_copies_are_pruned():
    tables = simulated_plant(0)
    tables["visits"] = tables["visits"].assign(minutes=tables["visits"].hours * 60, crew=2)
    found = str(mining.virtual_attributes(tables, main="pumps"))
    assert "mean of visits.hours\n" in found
    assert "mean of visits.minutes\n" not in found
    assert "crew" not in found


def test_a_main_row_with_no_details_counts_none_and_with_no_time_knows_nothing(found):
    tables = simulated_plant(0)
    faults = tables["faults"].head(2).assign(day=[pd.Timestamp("2021"), pd.NaT])
    frame = found.apply(tables | {"faults": faults, "visits": tables["visits"].head(0)})
    assert frame["count of pumps.visits"][0] == 0
    assert frame.iloc[1, 2:].isna().all()


def test_a_database_is_joined_by_its_own_keys(tmp_path):
    with closing(sqlite3.connect(tmp_path / "plant.db")) as database:
        database.executescript("""
            create table pumps (tag text primary key);
            create table stops (site text references pumps (tag), signs text);
            insert into pumps values ('007'), ('7'), ('8');
            insert into stops values ('007', 'dent; rust'), ('007', 'rust'), ('7', 'dent'),
                                     ('7', 'dent'), ('7', 'crack; dent');
        """)
    url = f"sqlite:///{tmp_path / 'plant.db'}"
    frame = mining.virtual_attributes(url, main="pumps").apply(url).set_index("tag")
    assert frame["count of stops"].to_dict() == {"007": 2, "7": 3, "8": 0}
    assert frame["count of stops where signs is rust"].to_dict() == {"007": 2, "7": 0, "8": 0}


def test_a_4ft_rule_over_them_tells_where_michalskis_trains_go():
    folder = shared("michalski-trains")
    frame = mining.virtual_attributes(folder, main="trains", most=300).apply(folder)
    rules = mining.associations(frame, ["direction"], max_length=1, confidence=1, base=5)
    assert "then direction = east (5 of 5)" in str(rules)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"until": "pmp"}, 'no column "pmp"'),
        ({"timeless": ["parts"]}, "`until`"),
        ({"until": "day", "dated": {"visits": "hours"}}, "is no date"),
        ({"ignore": ["visits.hour"]}, 'Did you mean "visits.hours"'),
        ({"most": 0}, "`most`"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(CreekError, match=message):
        mining.virtual_attributes(simulated_plant(0), main="faults", **options)


def test_too_large_a_join_is_refused(monkeypatch):
    monkeypatch.setattr(paths, "MAX_PAIRS", 500)
    with pytest.raises(LimitError, match="ignore=.*visits"):
        mining.virtual_attributes(simulated_plant(0), main="faults")


def test_the_commands_save_reuse_and_build_on_them(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "plant").mkdir()
    tables = simulated_plant(0)
    tables["faults"]["cause"] = ["wear", "dirt"] * 30
    for name, table in tables.items():
        table.to_csv(f"plant/{name}.csv", index=False)
    choosing = ["--table=faults", "--until=day", "--most=8", "--save=v.json"]
    assert "count of pumps.visits" in run("mine", "virtual", "plant", *choosing, "-o", "a.csv").out
    assert run("mine", "virtual", "plant", "--using=v.json", "-o", "b.csv").code == 0
    assert (tmp_path / "a.csv").read_text() == (tmp_path / "b.csv").read_text()
    assert "holds no virtual attributes" in run("mine", "virtual", "plant", "--using=a.csv").err

    for how in (["--using=v.json", "--findings=day"], ["--virtual", "--table=faults"]):
        assert (
            run("build", "plant", "-o", "k.creek", "--force", "--diagnosis=cause", *how).code == 0
        )
        with creek.open("k.creek") as kb:
            parts = kb.ask({"count of pumps.visits": 9}).matches[0].parts
            assert parts[0].attribute == "count of pumps.visits"


def test_no_condition_holds_for_every_row():
    tables = simulated_plant(0)
    tables["visits"]["crew"] = np.where(np.arange(300) % 5, 1, 2)
    names = list(mining.virtual_attributes(tables, **OPTIONS).apply(tables))
    assert not [name for name in names if "crew at least 1" in name or "crew under 1" in name]


@pytest.mark.parametrize("findings", [None, ["pump"]])
def test_a_diagnosis_may_lie_in_a_lookup_that_was_not_chosen(found, findings):
    tables = simulated_plant(0)
    counts = found.select([a.name for a in found.attributes if a.name.startswith("count")][:1])
    plan = {"id": "fault", "diagnosis": "pumps.make", "findings": findings}
    kb = creek.build(tables, virtual=counts, **plan)
    assert set(kb.info().diagnoses) == {"X", "Y"}
    assert kb.snapshot.attribute("pump").kind == "symbol"
    tables["pumps"]["make"] = "X"
    kb.sync(tables)
    assert set(kb.info().diagnoses) == {"X"}


def test_the_main_tables_key_names_the_cases_and_an_unused_drop_is_noted(tmp_path):
    (tmp_path / "plant").mkdir()
    for name, table in simulated_plant(0).items():
        table.to_csv(tmp_path / "plant" / f"{name}.csv", index=False)
    (tmp_path / "map.yaml").write_text("source: plant\ntable: faults\ndrop: [day]")
    kb = creek.build(tmp_path / "map.yaml", virtual=True)
    assert kb.snapshot.settings.id_column == "fault"
    assert not kb.sync().added
    assert any('"drop" is not used' in note for note in kb.notes)
