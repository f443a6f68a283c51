import sqlite3
from contextlib import closing
from itertools import pairwise

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from creek import mining
from creek.core.errors import CreekError, LimitError
from creek.semnet.net import Net
from tests.mining.ilp.units import KEYS, units


def texts(theory):
    return [clause.text for clause in theory]


@pytest.fixture(scope="module")
def noisy():
    return mining.foil(units(600, seed=0, noise=0.15), **KEYS, beam=2)


def test_eastbound_trains_have_a_short_closed_car(trains):
    theory = mining.foil(trains, main="trains", key="train", decision="direction")
    assert texts(theory) == [
        "direction(A, east) :- has_cars(A, B), cars_roof(B, closed), cars_length(B, short).",
        "direction(_, west).",
    ]
    assert theory.to_frame().right.tolist() == [5, 5]


def test_ancestor_is_recursive_and_holds_in_another_family():
    def family(seed):
        tree = nx.gn_graph(15, seed=seed).reverse()
        return {"parent": [*tree.edges], "ancestor": [*nx.transitive_closure(tree).edges]}

    theory, other = mining.foil(family(1), target="ancestor"), family(2)
    assert texts(theory) == [
        "ancestor(A, B) :- parent(A, B).",
        "ancestor(A, B) :- parent(A, C), ancestor(C, B).",
    ]
    assert theory.derive({"parent": other["parent"]}) == {*other["ancestor"]}


def test_recursion_never_runs_along_a_cycle():
    ring = [(f"{side}{n}", f"{side}{(n + 1) % 5}") for side in "ab" for n in range(5)]
    facts = {"next": ring, "good": [f"a{n}" for n in range(5)]}
    theory = mining.foil(facts, target="good")
    note = "The clauses alone derive 0 of 5 positives, and 0 of 5 negatives."
    assert (len(theory), theory.notes) == (0, (note,))


def test_a_planted_concept_is_found_through_noise_and_decides_new_tables(noisy):
    new = units(500, seed=9)
    actual = new["units"].pop("state")
    assert (noisy.predict(new) == actual).mean() > 0.97
    assert len(noisy) <= 5
    assert noisy.notes == ("Left out, as an id or free text: events.event.",)


def test_a_row_is_decided_alike_alone_and_with_no_details_at_all(noisy):
    new = units(20, seed=3)
    assert noisy.predict(new | {"units": new["units"][7:8]}) == noisy.predict(new)[7]
    assert noisy.predict(new | {"events": new["events"][:0]}).tolist() == [20] * 20
    assert noisy.predict(new | {"units": new["units"][:0]}).tolist() == []


def test_a_missing_column_or_table_is_an_error_and_no_guess(noisy):
    new = units(20, seed=3)
    with pytest.raises(CreekError, match="level"):
        noisy.predict(new | {"events": new["events"].drop(columns="level")})
    with pytest.raises(CreekError, match="events"):
        noisy.predict({"units": new["units"]})


def test_pure_noise_gives_the_commonest_class():
    tables = units(300, seed=4)
    tables["units"]["state"] = np.random.default_rng(0).random(300) < 0.75
    assert mining.foil(tables, **KEYS).predict(units(200, seed=5)).mean() > 0.95


def test_rows_without_a_decision_teach_nothing_and_still_get_one():
    tables = units(120, seed=2)
    actual = tables["units"]["state"].map({10: "Fine ", 20: "idle", 30: "HOT"})
    tables["units"]["state"] = actual.mask(actual.index < 10)
    theory = mining.foil(tables, **KEYS, beam=2)
    assert "Left out, since state is unknown: 10 of 120 rows." in theory.notes
    assert theory.predict(tables).tolist() == actual.tolist()


def test_keys_are_read_from_a_database_and_followed_through_two_tables(tmp_path):
    with closing(sqlite3.connect(tmp_path / "shop.db")) as db, db:
        db.executescript(
            """create table client (no integer primary key, lost text);
            create table bill (ref integer primary key, payer references client);
            create table line (within references bill, item text);"""
        )
        for n in range(24):
            db.execute("insert into client values (?, ?)", (n, "no" if n % 3 else "yes"))
            db.execute("insert into bill values (?, ?)", (50 - n, n))
            items = ["nut", "bolt" if n % 3 else "glue"]
            db.executemany("insert into line values (?, ?)", [(50 - n, item) for item in items])
    url = f"sqlite:///{tmp_path / 'shop.db'}"
    theory = mining.foil(url, main="client", decision="lost")
    assert "has_bill(A, B), has_line(B, C), line_item(C, " in texts(theory)[0]
    assert theory.predict(url).tolist() == ["yes", "no", "no"] * 8


def test_the_net_lets_a_clause_name_a_class_and_decide_an_unseen_member():
    kinds = {"acid": [f"a{n}" for n in range(9)], "oil": [f"o{n}" for n in range(9)]}
    grades = [(one, f"{one} grade", kind) for kind in kinds for one in kinds[kind]]
    net = Net.of((a, "subclass-of", b, 0.9) for chain in grades for a, b in pairwise(chain))
    pipes = pd.DataFrame({"fluid": kinds["acid"] + kinds["oil"], "rusts": [True] * 9 + [False] * 9})
    theory = mining.foil({"pipes": pipes[1:-1]}, main="pipes", decision="rusts", background=net)
    assert "pipes_fluid(A, B), isa(B, " in texts(theory)[0]
    assert theory.predict({"pipes": pipes[["fluid"]]}).tolist() == pipes.rusts.tolist()


def test_declared_modes_are_followed(family):
    modes = ["daughter(+person, +person)", "parent(+person, -person)", "female(+person)"]
    assert mining.foil(family, target="daughter", modes=modes).derive() == {*family["daughter"]}


@pytest.mark.parametrize(
    ("modes", "message"),
    [
        (["daughter(+p, +p)", "parent(+p, -p)"], 'incomplete: "female" has none'),
        (["daughter(+p, +p)", "parent(+p, -p)", "female(+woman)"], r"female needs \+woman"),
        (["daughter(+p, +p)", "parent(+p)", "female(+p)"], "parent takes 2 arguments"),
        (["daughter(p, p)"], "cannot read the mode"),
    ],
)
def test_incomplete_modes_are_an_error(family, modes, message):
    with pytest.raises(CreekError, match=message):
        mining.foil(family, target="daughter", modes=modes)


def test_a_table_that_no_key_leads_to_is_an_error():
    tables = units(20, seed=0) | {"notes": [{"remark": "x"}]}
    with pytest.raises(CreekError, match='no key leads from units to "notes"'):
        mining.foil(tables, **KEYS)


def test_a_closed_world_past_the_limit_is_refused():
    chain = [(n, n + 1) for n in range(600)]
    with pytest.raises(LimitError, match="Give the negatives"):
        mining.foil({"next": chain, "after": chain}, target="after")


@pytest.mark.parametrize(("decision", "worn"), [("causes.name", "wear"), ("cause_id", 2)])
def test_a_decision_in_a_lookup_is_learned_without_the_key_to_it(decision, worn):
    pumps = pd.DataFrame({"id": range(40), "cause_id": [1, 2] * 20, "seal": ["wet", "dry"] * 20})
    tables = {"pumps": pumps, "causes": pd.DataFrame({"id": [1, 2], "name": ["rust", "wear"]})}
    theory = mining.foil(tables, main="pumps", decision=decision)
    assert "pumps_seal" in texts(theory)[0]
    assert list(theory.predict({"pumps": pumps[["id", "seal"]][1:2]})) == [worn]
