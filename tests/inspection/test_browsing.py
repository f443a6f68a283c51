import gc
import weakref

import numpy as np
import pandas as pd
import pytest

import creek
from creek.core import names
from creek.inspection.browsing import CaseBrowser, Selection

SIZE = 300


@pytest.fixture(scope="module")
def frame():
    random = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "id": [f"{random.choice(['', 'w-', 'X'])}{n}" for n in random.permutation(SIZE)],
            "part": random.choice(np.array(["p2", "P10", "seal", None]), SIZE),
            "depth": np.where(random.random(SIZE) < 0.1, np.nan, random.normal(size=SIZE).round(2)),
            "story": [
                " ".join(random.choice(["rust", "dent", "leak", "weld"], 2)) for _ in range(SIZE)
            ],
            "site": random.choice(["north", "south"], SIZE),
            "state": random.choice(["open", "confirmed", "failed"], SIZE),
        }
    )


@pytest.fixture(scope="module")
def snapshot(frame):
    roles = {"findings": ["part", "depth"], "text": ["story"], "status": "state"}
    return creek.build(frame, id="id", **roles).snapshot


def ids(snapshot, **selection):
    return [snapshot.cases.ids[row] for row in CaseBrowser(snapshot).rows(Selection(**selection))]


def test_ids_go_by_their_numbers(frame, snapshot):
    assert ids(snapshot) == sorted(frame["id"], key=names.natural)
    assert ids(snapshot, sort="id", descending=True) == ids(snapshot)[::-1]


@pytest.mark.parametrize("descending", [False, True])
@pytest.mark.parametrize(("column", "key"), [("depth", float), ("part", names.natural)])
def test_a_column_sorts_as_python_does_with_blanks_last(frame, snapshot, column, key, descending):
    cells = frame.set_index("id")[column][ids(snapshot)]
    known = sorted(cells.dropna().index, key=lambda id_: key(cells[id_]), reverse=descending)
    expected = [*known, *cells.index[cells.isna()]]
    assert ids(snapshot, sort=column, descending=descending) == expected


def test_filters_keep_what_pandas_keeps(frame, snapshot):
    kept = frame.query("depth > 0 and site == 'north' and state == 'open'")
    kept = kept[kept["story"].str.contains("rust")]
    found = ids(snapshot, where=("depth>0", "site=north"), status="open", words="RUST")
    assert found == sorted(kept["id"], key=names.natural) != []
    assert set(ids(snapshot, words="x1")) == {id_ for id_ in frame["id"] if "X1" in id_}
    both = frame["story"].isin(["rust weld", "weld rust"])
    assert set(ids(snapshot, words="weld rust")) == set(frame["id"][both])


def test_pages_cover_the_selection_once_and_end_at_the_last(snapshot):
    selection = Selection(sort="status")
    pages = [
        CaseBrowser(snapshot).sheet(selection, ["part"], start, 70) for start in range(0, SIZE, 70)
    ]
    cells = [row for page in pages for row in page.cells]
    assert [row[0] for row in cells] == ids(snapshot, sort="status")
    assert [*dict.fromkeys(row[1] for row in cells)] == ["open", "confirmed", "failed"]
    assert CaseBrowser(snapshot).sheet(selection, ["part"], 10**9, 70) == pages[-1]
    assert CaseBrowser(snapshot).sheet(Selection(words="nothing"), [], 50, 70).total == 0


def test_a_detail_is_shown_once_it_is_filtered_on_and_is_always_exported(snapshot):
    north = Selection(("site=north",))
    assert "site" not in CaseBrowser(snapshot).usual_columns(Selection())
    assert CaseBrowser(snapshot).usual_columns(north)[0] == "site"
    only = CaseBrowser(snapshot).narrowed(north)
    assert set(only.column(only.attribute("site")).cells()) == {"north"}


def test_findings_that_most_cases_lack_come_last():
    rows = [{"age": "old" if n < 3 else None, "size": "ab"[n % 2]} for n in range(10)]
    snapshot = creek.build(rows, findings=["age", "size"]).snapshot
    assert CaseBrowser(snapshot).usual_columns(Selection()) == ["size", "age"]


def test_browsing_keeps_no_cases_alive_after_their_knowledge_base_has_gone():
    kb = creek.open("car")
    assert len(kb.browser.rows(Selection(sort="status"))) == len(kb.cases)
    cases = weakref.ref(kb.snapshot.cases)
    kb.close()
    del kb
    gc.collect()
    assert cases() is None


def test_a_case_must_pass_every_word_filter():
    stories = {"a-1": "seal leak", "a-2": "seal worn", "b-1": "seal leak"}
    kb = creek.build([{"id": i, "story": s} for i, s in stories.items()], id="id", text="story")
    assert list(kb.browser.narrowed(Selection(words=("leak", "a-"))).cases.ids) == ["a-1"]
