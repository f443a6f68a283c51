"""Virtual attributes: what they add on loans and molecules, and how fast they are worked out."""

import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import RepeatedStratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks.data import public
from benchmarks.timing import print_table
from creek.mining import virtual_attributes
from creek.warehouse.relational import read_tables

Frames = dict[str, pd.DataFrame]
Row = tuple[object, ...]

FOLDS, REPEATS = 5, 4
LEARNERS: dict[str, Callable[[], Any]] = {
    "logistic regression": lambda: make_pipeline(
        SimpleImputer(), StandardScaler(), LogisticRegression(C=0.1, max_iter=1_000)
    ),
    "random forest": lambda: RandomForestClassifier(100, min_samples_leaf=2, random_state=0),
}


def widened(tables: Frames, train: Any, **options: Any) -> pd.DataFrame:
    """The main table, with attributes that were chosen on its training rows alone."""
    main = options["main"]
    found = virtual_attributes(tables | {main: tables[main].iloc[train]}, **options)
    return found.apply(tables)


def predictions(frame: pd.DataFrame, truth: Any, train: Any, test: Any) -> list[Any]:
    """Each learner's probabilities for the test rows."""
    x = pd.get_dummies(frame).to_numpy(float)
    fitted = (learner().fit(x[train], truth[train]) for learner in LEARNERS.values())
    return [model.predict_proba(x[test])[:, 1] for model in fitted]


def bank() -> Frames:
    """The bank's tables, with their YYMMDD numbers as dates."""
    tables = {p.stem: pd.read_csv(p, sep=";") for p in public("berka-pkdd99").glob("*.asc")}
    born = tables["client"].pop("birth_number")
    # A woman's month of birth is written 50 higher.
    woman = born // 100 % 100 > 50
    tables["client"] = tables["client"].assign(born=born - 5_000 * woman, woman=woman)
    for name, column in {
        "loan": "date",
        "account": "date",
        "card": "issued",
        "client": "born",
    }.items():
        tables[name][column] = pd.to_datetime("19" + tables[name][column].astype(str).str[:6])
    return tables


def loans() -> Iterator[Row]:
    """AUC, and the gain with Nadeau and Bengio's interval for folds that share their rows."""
    tables = bank()
    bad = tables["loan"].pop("status").isin(["B", "D"]).to_numpy()
    # The district's unemployment and crime are those of 1995 and 1996, after many of the loans.
    late = [f"district.A{n}" for n in (12, 13, 15, 16)]
    routes = {
        "dated rows only": [],
        "and undated holders, districts": ["disp", "district"],
        "and undated orders": ["disp", "district", "order"],
    }
    splits = RepeatedStratifiedKFold(n_splits=FOLDS, n_repeats=REPEATS, random_state=0)
    scores: dict[str, list[list[float]]] = {route: [] for route in ["alone", *routes]}
    for train, test in splits.split(bad, bad):
        options = {"main": "loan", "until": "date", "ignore": [*late, "order.account_to"]}
        frames = {r: widened(tables, train, timeless=t, **options) for r, t in routes.items()}
        for route, frame in {"alone": tables["loan"], **frames}.items():
            days = (frame["date"] - pd.Timestamp(0)).dt.days
            own = frame.drop(columns=["loan_id", "account_id"]).assign(date=days)
            scores[route].append(
                [roc_auc_score(bad[test], p) for p in predictions(own, bad, train, test)]
            )
    alone, runs = np.array(scores["alone"]), FOLDS * REPEATS
    for route in routes:
        gains = np.array(scores[route]) - alone
        errors = gains.std(axis=0, ddof=1) * np.sqrt(1 / runs + 1 / (FOLDS - 1))
        halves = stats.t.ppf(0.975, runs - 1) * errors
        for name, base, gain, half in zip(
            LEARNERS, alone.mean(0), gains.mean(0), halves, strict=True
        ):
            interval = f"{gain:+.3f} ({gain - half:+.3f} to {gain + half:+.3f})"
            yield route, name, f"{base:.3f}", f"{base + gain:.3f}", interval


def molecules() -> Iterator[Row]:
    """Accuracy over the data's own ten folds."""
    tables = {p.stem: pd.read_csv(p) for p in public("mutagenesis").glob("*.csv")}
    active = (tables["molecules"].pop("active") == "yes").to_numpy()
    folds = tables["molecules"].pop("fold").to_numpy()
    kinds = {"atoms.type": "symbol", "bonds.type": "symbol"}
    own = list(tables["molecules"].columns)
    right: dict[str, Any] = {}
    for fold in np.unique(folds):
        train, test = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        frame = widened(tables, train, main="molecules", kinds=kinds)
        views = {
            "molecule table alone": frame[own[1:]],
            "atoms and bonds alone": frame.drop(columns=own),
        }
        for view, x in (views | {"both": frame.drop(columns=own[0])}).items():
            guesses = np.array(predictions(x, active, train, test)) > 0.5
            right[view] = right.get(view, 0) + (guesses == active[test]).sum(axis=1)
    for view, counts in right.items():
        yield view, *(f"{n / len(active):.1%} ({n} of {len(active)})" for n in counts)


def simulated_payments(rows: int, accounts: int) -> Frames:
    """Accounts, and their payments in no order."""
    chance = np.random.default_rng(0)
    payments = {
        "account": chance.integers(accounts, size=rows),
        "amount": chance.lognormal(5, 1, rows).round(2),
        "kind": chance.choice(["rent", "wage", "card"], rows),
        "day": pd.Timestamp("2020") + pd.to_timedelta(chance.integers(700, size=rows), "D"),
    }
    return {"accounts": pd.DataFrame({"account": range(accounts)}), "pay": pd.DataFrame(payments)}


def by_hand(tables: Frames) -> pd.DataFrame:
    """Aggregates as one would write them in pandas, under creek's names."""
    pay = tables["pay"]
    groups, columns = pay.groupby("account"), {}
    amounts = groups["amount"].agg(["size", "mean", "max", "min"])
    columns["count of pay"] = amounts.pop("size")
    columns |= {f"{how} of pay.amount": amounts[how] for how in amounts}
    columns |= {f"{how} of pay.day": groups["day"].agg(how) for how in ("max", "min")}
    month = pay["day"].dt.to_period("M")
    monthly = pay.groupby(["account", month])["amount"].agg(["sum", "size"]).groupby("account")
    for how in ("mean", "max", "min"):
        columns[f"{how} of sum of pay.amount per month of day"] = monthly["sum"].agg(how)
        columns[f"{how} of count of pay per month of day"] = monthly["size"].agg(how)
    kinds = pay.groupby(["account", "kind"])["amount"].agg(["size", "mean"]).unstack()
    for kind in kinds["size"]:
        columns[f"count of pay where kind is {kind}"] = kinds["size"][kind].fillna(0)
        columns[f"mean of pay.amount where kind is {kind}"] = kinds["mean"][kind]
    return pd.DataFrame(columns)


def cpu_time(work: Callable[[], object]) -> float:
    """The least of three runs, in seconds."""
    times = []
    for _ in range(3):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def speed() -> Iterator[Row]:
    """The same aggregates by both routes, checked to agree."""
    frames = simulated_payments(1_000_000, 10_000)
    tables = read_tables(frames, main="accounts", key="account")
    start = time.process_time()
    found = virtual_attributes(tables)
    choosing = time.process_time() - start
    expected = by_hand(frames)
    shared = list(expected)
    same = found.select(shared)
    pd.testing.assert_frame_equal(
        same.apply(tables)[shared], expected[shared].reset_index(drop=True), check_dtype=False
    )
    pandas = cpu_time(lambda: by_hand(frames))
    yield f"pandas by hand, {expected.shape[1]} aggregates", f"{pandas:.2f}", ""
    for route, source in {"from DataFrames": frames, "from tables already read": tables}.items():
        seconds = cpu_time(lambda: same.apply(source))  # noqa: B023
        yield f"creek, the same, {route}", f"{seconds:.2f}", f"{seconds / pandas:.2f}"
    yield f"creek, choosing {len(found)} attributes", f"{choosing:.2f}", ""


PARTS = {
    "loans": (
        ["Loans", "Learner", "AUC alone", "AUC with them", "Gain (95%; target: over 0)"],
        loans,
    ),
    "molecules": (["Mutagenesis (target: 88%)", *LEARNERS], molecules),
    "speed": (["1,000,000 simulated rows", "CPU seconds", "Ratio (target: 2 at most)"], speed),
}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        headers, rows = PARTS[part]
        print_table(headers, rows())
