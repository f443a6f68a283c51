"""The textbook clauses, and Mutagenesis on its ten given folds."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd
from scipy.stats import binomtest
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.pipeline import Pipeline

from benchmarks.data import public
from benchmarks.timing import print_table
from creek.mining import ilp

Tables = dict[str, pd.DataFrame]
Route = Callable[[Tables, Tables], Any]

KEYS: dict[str, Any] = {"main": "molecules", "key": "molecule"}
GIVEN = ("logp", "lumo", "ind1", "inda")


def textbook() -> Iterator[tuple[str, str]]:
    """Each task, with the clauses that FOIL finds."""
    trains = {n: pd.read_csv(public(f"michalski-trains/{n}.csv")) for n in ("trains", "cars")}
    parent = [("ann", "mary"), ("ann", "tom"), ("tom", "eve"), ("tom", "ian")]
    daughters = {"female": ["ann", "mary", "eve"], "daughter": [("mary", "ann"), ("eve", "tom")]}
    longer = [*parent, ("bob", "tom"), ("eve", "kim"), ("kim", "lee"), ("mary", "sam")]
    ancestor = nx.transitive_closure(nx.DiGraph(longer)).edges
    theories = {
        "trains": ilp.foil(trains, main="trains", key="train", decision="direction"),
        "daughter": ilp.foil({"parent": parent, **daughters}, target="daughter"),
        "ancestor": ilp.foil({"parent": longer, "ancestor": ancestor}, target="ancestor"),
    }
    for task, theory in theories.items():
        yield task, " ".join(f"`{clause.text}`" for clause in theory)


def by_clauses(learn: Callable[..., ilp.Theory], train: Tables, test: Tables) -> Any:
    """A learner with its default settings."""
    return learn(train, **KEYS, decision="active").predict(test)


def by_features(train: Tables, test: Tables) -> Any:
    """LINUS's table and the molecule's own numbers. The training rows choose the learner."""
    found = ilp.features(train, **KEYS, decision="active")
    numbers = train["molecules"].filter(GIVEN)

    def table(tables: Tables) -> Any:
        scaled = (tables["molecules"].filter(GIVEN) - numbers.mean()) / numbers.std()
        return np.hstack([scaled, found.table(tables)])

    learners = [LogisticRegression(C=c, max_iter=1000) for c in (0.01, 0.1, 1)]
    grid = {"learner": [*learners, RandomForestClassifier(random_state=0)]}
    inner = StratifiedKFold(5, shuffle=True, random_state=0)
    search = GridSearchCV(Pipeline([("learner", learners[0])]), grid, cv=inner)
    return search.fit(table(train), train["molecules"]["active"]).predict(table(test))


def by_numbers(train: Tables, test: Tables) -> Any:
    """The baseline without atoms or bonds."""
    learner = LogisticRegression(max_iter=1000)
    learner.fit(train["molecules"].filter(GIVEN), train["molecules"]["active"])
    return learner.predict(test["molecules"].filter(GIVEN))


def mutagenesis(route: Route, used: Sequence[str]) -> tuple[str, ...]:
    """The accuracy over all folds, its interval, and the CPU time of one fold."""
    whole = {
        n: pd.read_csv(public(f"mutagenesis/{n}.csv")) for n in ("molecules", "atoms", "bonds")
    }
    folds = whole["molecules"].set_index("molecule")["fold"]
    whole["molecules"] = whole["molecules"][["molecule", "active", *used]]
    right, start = 0, time.process_time()
    for fold in folds.unique():
        held = {name: table["molecule"].map(folds) == fold for name, table in whole.items()}
        train = {name: table[~held[name]] for name, table in whole.items()}
        test = {name: table[held[name]].copy() for name, table in whole.items()}
        actual = test["molecules"].pop("active").to_numpy()
        right += int((route(train, test) == actual).sum())
    seconds = (time.process_time() - start) / folds.nunique()
    low, high = binomtest(right, len(folds)).proportion_ci(method="wilson")
    return f"{right / len(folds):.1%}", f"{low:.0%} to {high:.0%}", f"{seconds:.1f} s"


def main() -> None:
    """Print both tables."""
    print_table(["Task", "FOIL's clauses"], textbook())
    foil, linus = partial(by_clauses, ilp.foil), partial(by_clauses, ilp.linus)
    runs: list[tuple[str, Route, Sequence[str], str]] = [
        ("FOIL", foil, GIVEN, "80%"),
        ("LINUS's table, scikit-learn", by_features, GIVEN, "88%"),
        ("Logistic regression, no atoms or bonds", by_numbers, GIVEN, ""),
        ("LINUS, tree", linus, GIVEN, ""),
        ("FOIL", foil, GIVEN[:2], ""),
        ("FOIL", foil, (), ""),
    ]
    print_table(
        ["Route", "Molecule's columns", "Target", "Accuracy", "95% interval", "CPU a fold"],
        (
            (name, ", ".join(used) or "none", target, *mutagenesis(route, used))
            for name, route, used, target in runs
        ),
    )


if __name__ == "__main__":
    main()
