import numpy as np
import pandas as pd
import pytest

from creek import CreekError
from creek.bn_bridge import Prior, learn
from creek.core import progress
from tests.bn_bridge.networks import blanked, distance, published


def states(network):
    return {variable.name: set(variable.states) for variable in network.variables}


def test_discrete_values_are_states_as_the_user_spelt_them():
    frame = pd.DataFrame(
        {
            "flag": [True, False] * 12,
            "month": list(range(1, 13)) * 2,
            "grade": [0, 1, 2, np.nan] * 6,
            "damage": ["None", "Mild", "NA"] * 8,
            "code": ["007", "1.10", "3+"] * 8,
            "empty": None,
        }
    )
    network = learn(frame)
    assert states(network) == {
        "flag": {"True", "False"},
        "month": set(map(str, range(1, 13))),
        "grade": {"0", "1", "2"},
        "damage": {"None", "Mild", "NA"},
        "code": {"007", "1.10", "3+"},
    }
    found = network.posteriors({"flag": np.True_, "month": 3, "grade": 2.0, "damage": "None"})
    assert found["flag"]["True"] == found["grade"]["2"] == found["damage"]["None"] == 1
    assert len(network.posteriors_many(frame.drop(columns="empty"))) == 24
    with pytest.raises(CreekError, match='no state "7"'):
        network.posteriors({"grade": 7})


def test_many_numbers_and_dates_go_into_bins(tmp_path):
    frame = pd.DataFrame({"depth": np.arange(200) / 2, "day": pd.date_range("2020", periods=200)})
    frame.assign(deep=frame.depth >= 60).to_csv(tmp_path / "wells.csv", index=False)
    network = learn(tmp_path / "wells.csv")
    assert len(states(network)["depth"]) == 5
    assert network.posteriors({"depth": 83.2})["deep"]["True"] > 0.9
    assert network.posteriors({"day": "2020-01-09"})["deep"]["True"] < 0.1


def test_rows_are_used_though_hardly_any_is_complete():
    child = published("child")
    table = blanked(child.sample(3_000), 0.25)
    assert (table.codes >= 0).all(axis=0).sum() < 20
    network = learn(table, restarts=2)
    assert len(set(map(frozenset, child.edges)) ^ set(map(frozenset, network.edges))) <= 2
    backwards = learn(table.take(np.arange(3_000)[::-1]), restarts=2)
    assert distance(network, backwards) == 0


def test_a_table_with_nothing_to_learn_is_refused():
    with pytest.raises(CreekError):
        learn(pd.DataFrame({"a": [None, None]}))
    with pytest.raises(CreekError, match='Did you mean "bdeu"'):
        learn([{"a": "x"}], score="bde")


def test_a_listener_can_stop_the_search():
    def stop(task, done, total):
        if task == "searching for a structure":
            raise KeyboardInterrupt

    with progress.listening(stop), pytest.raises(KeyboardInterrupt):
        learn(published("alarm").sample(100))


def test_numbered_columns_serve_in_a_prior_and_a_row_serves_as_findings():
    frame = pd.DataFrame([("a", "x"), ("b", "y")] * 20)
    network = learn(frame, prior=Prior(required=[(1, 0)]))
    assert network.edges == [("1", "0")]
    assert network.posteriors(frame.iloc[1])["0"] == {"a": 0, "b": 1}


def test_simulated_rows_go_to_a_frame_with_their_blanks():
    table = blanked(published("asia").sample(50), 0.2)
    smoke, position = table.to_frame()["smoke"], table.index("smoke")
    assert tuple(smoke.cat.categories) == table.variables[position].states
    assert smoke.isna().tolist() == (table.codes[position] < 0).tolist()
