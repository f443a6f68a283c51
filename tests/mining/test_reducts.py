import itertools

import numpy as np
import pandas as pd
import pytest

from creek import CreekError, mining
from creek.mining.rough.reducts import METHODS
from tests.data import shared


def random_table(seed):
    """Small, with duplicates, inconsistent rows and, in some, unknown and n/a cells."""
    random = np.random.default_rng(seed)
    values = [0, 1, 2, None, "n/a"][: random.integers(2, 6)]
    shape = random.integers(3, 26), random.integers(1, 7)
    frame = pd.DataFrame(random.choice(np.array(values, object), shape)).add_prefix("a")
    frame.iloc[0] = 0
    return frame.assign(d=random.integers(random.integers(1, 4), size=len(frame)))


def discernibility_sets(frame, decision="d", row=None):
    rows, names = frame.to_dict("records"), [name for name in frame if name != decision]
    pairs = itertools.combinations(rows, 2) if row is None else ((rows[row], y) for y in rows)
    differing = (pair for pair in pairs if not decision or pair[0][decision] != pair[1][decision])
    return names, [s for x, y in differing if (s := {n for n in names if x[n] != y[n]})]


def least(names, suffices):
    found = []
    for size in range(len(names) + 1):
        for some in map(frozenset, itertools.combinations(names, size)):
            if not any(other < some for other in found) and suffices(some):
                found.append(some)
    return set(found)


def brute_force(frame, **options):
    names, sets = discernibility_sets(frame, **options)
    return least(names, lambda some: all(some & one for one in sets))


def as_sets(reducts):
    return {frozenset(reduct.attributes) for reduct in reducts}


@pytest.mark.parametrize("seed", range(30))
def test_exhaustive_equals_brute_force_and_every_method_gives_only_reducts(seed):
    frame = random_table(seed)
    truth = brute_force(frame)
    found = mining.reducts(frame, decision="d", method="exhaustive")
    assert as_sets(found) == truth
    assert found.complete
    assert set(found.core) == frozenset.intersection(*truth)
    for method in METHODS:
        assert set() < as_sets(mining.reducts(frame, "d", method)) <= truth
    assert as_sets(mining.reducts(frame, method="exhaustive")) == brute_force(frame, decision=None)


@pytest.mark.parametrize("method", METHODS)
def test_each_object_gets_its_own_reducts(method):
    frame = random_table(7).drop_duplicates(list(random_table(7))[:-1]).reset_index(drop=True)
    frame["d"] = frame.index % 3
    found = mining.reducts(frame, "d", method, objects=True)
    for row in frame.index:
        own, truth = as_sets(r for r in found if row in r.objects), brute_force(frame, row=row)
        assert own == truth if method == "exhaustive" else set() < own <= truth


@pytest.mark.parametrize("preserve", ["positive", "generalised"])
def test_an_inconsistent_table_may_keep_less(preserve):
    def seen(frame, some):
        keys = [tuple(row) for row in frame[sorted(some)].to_numpy()]
        sets = [{d for other, d in zip(keys, frame.d, strict=True) if other == k} for k in keys]
        return sets if preserve == "generalised" else [len(one) == 1 for one in sets]

    for seed in range(8):
        frame = pd.DataFrame(
            np.random.default_rng(seed).integers(3, size=(25, 4)), columns=[*"abcd"]
        )
        frame[[*"abc"]] %= 2
        truth = least("abc", lambda some, f=frame: seen(f, some) == seen(f, "abc"))
        assert as_sets(mining.reducts(frame, "d", "exhaustive", preserve=preserve)) == truth


@pytest.mark.parametrize("method", ["johnson", "genetic", "dynamic"])
def test_approximate_reducts_are_minimal_for_their_share(method):
    frame = pd.DataFrame(np.random.default_rng(0).integers(5, size=(30, 6)), columns=[*"abcefd"])
    names, sets = discernibility_sets(frame)
    truth = least(names, lambda some: np.mean([bool(some & one) for one in sets]) >= 0.9)
    assert set() < as_sets(mining.reducts(frame, "d", method, share=0.9)) <= truth


def test_a_reduct_that_hangs_on_one_row_is_less_stable():
    rows = [{"a": i % 2, "b": i % 2, "c": 0, "d": i % 2} for i in range(40)]
    rows.append({"a": 0, "b": 0, "c": 1, "d": 1})
    assert mining.reducts(rows[:-1], "d", "dynamic")[0].stability == 1
    assert 0.4 < mining.reducts(rows, "d", "dynamic")[0].stability < 1


def test_the_zoo_has_the_33_reducts_of_the_literature():
    frame = mining.reducts(shared("uci/zoo.arff"), "type", "exhaustive")
    assert len([reduct for reduct in frame if "animal" not in reduct.attributes]) == 33
    assert "seldom repeat in animal" in frame.notes[-1]


def test_a_search_that_cannot_finish_says_so_and_gives_reducts():
    frame = pd.DataFrame(np.random.default_rng(0).integers(2, size=(60, 81)))
    found = mining.reducts(frame, 80, "exhaustive", seconds=0.2)
    assert not found.complete
    assert "cut short" in str(found)
    for reduct in found[:3]:
        pure = [
            frame.groupby([a for a in reduct.attributes if a != gone])[80].nunique().max() == 1
            for gone in (None, *reduct.attributes)
        ]
        assert pure == [True] + [False] * len(reduct.attributes)


def test_numbers_are_binned_only_on_request_and_codes_never():
    frame = pd.DataFrame(
        {"Code": np.arange(60) % 10, "mm": np.arange(60.0), "d": np.arange(60) % 2}
    )
    assert as_sets(mining.reducts(frame, "d", "exhaustive")) == as_sets_of("Code", "mm")
    binned = mining.reducts(frame, "d", "exhaustive", bins=3)
    assert as_sets(binned) == as_sets_of("Code")
    assert binned.notes == ("Numbers were put in bins: mm (3).",)


def as_sets_of(*names):
    return {frozenset([name]) for name in names}


def test_a_word_among_few_numbers_is_a_value():
    doors = [*"01234"] * 9 + ["5more", None]
    frame = pd.DataFrame({"doors": doors, "d": [door == "5more" for door in doors]})
    found = mining.reducts(frame, "d")
    assert (found[0].attributes, found.notes) == (("doors",), ())


def test_approximations_follow_their_definitions():
    frame = pd.DataFrame({"a": [1, 1, 2, 3, 3, 4], "d": ["x", "y", "x", "y", "z", None]})
    found = mining.approximations(frame, "d")
    x = found["x"]
    assert [rows.tolist() for rows in (x.lower, x.upper, x.boundary)] == [[2], [0, 1, 2], [0, 1]]
    assert x.membership.tolist() == [0.5, 0.5, 1, 0, 0]
    assert [one.definability for one in found.sets[:2]] == [
        "roughly definable",
        "internally undefinable",
    ]
    assert (found.classes, found.dependency) == (3, 0.2)
    assert "d is unknown: 1 of 6" in found.notes[0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"decision": "dd"}, 'no column "dd"'),
        ({"method": "jonson"}, 'Did you mean "johnson"'),
        ({"share": 0}, "`share` must be"),
        ({"share": 0.5, "method": "exhaustive"}, "is exact"),
        ({"attributes": ["d"]}, "nothing to mine"),
    ],
)
def test_bad_input_is_named(options, message):
    with pytest.raises(CreekError, match=message):
        mining.reducts(random_table(1), **{"decision": "d"} | options)
