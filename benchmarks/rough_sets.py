"""Rough sets against their targets: `python -m benchmarks.rough_sets [PART]... [--peer PYTHON]`."""

import argparse
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.tree import DecisionTreeClassifier

from benchmarks.data import build, public
from benchmarks.timing import best_time, print_table
from creek import experiments, mining
from creek.warehouse.reader import read

PEER = """
import sys, time, numpy as np
from skrough.algorithms.reducts import get_approx_reduct_greedy_heuristic
from skrough.disorder_measures import conflicts_count

table, times = np.load(sys.argv[1]), []
for _ in range(3):
    start = time.perf_counter()
    (found,) = get_approx_reduct_greedy_heuristic(table[:, :-1], table[:, -1], conflicts_count, 0)
    times.append(time.perf_counter() - start)
print(min(times), len(found.attrs))
"""


def simulated(rows: int, columns: int, seed: int = 0) -> pd.DataFrame:
    """Attributes of 2 to 8 values. The class follows three of them, but for 20% noise."""
    random = np.random.default_rng(seed)
    frame = pd.DataFrame({f"a{i}": random.integers(2 + i % 7, size=rows) for i in range(columns)})
    noise = random.random(rows) < 0.2
    signal = (frame["a1"] + frame["a2"] * frame["a7"]) % 3
    return frame.assign(**{"class": np.where(noise, random.integers(3, size=rows), signal)})


def speed(peer: str | None) -> None:
    """On simulated tables, from the DataFrame to the result."""
    large, small = simulated(100_000, 25), simulated(1_200, 20)
    own = best_time(lambda: mining.reducts(large, "class"), 3)
    figure = f"{own:.2f} s, {len(mining.reducts(large, 'class')[0].attributes)} attributes"
    if peer:
        with tempfile.TemporaryDirectory() as folder:
            np.save(path := Path(folder, "table.npy"), large.to_numpy())
            seconds, length = subprocess.check_output([peer, "-c", PEER, path], text=True).split()
        figure += f"; the peer {float(seconds):.2f} s, {length}: {float(seconds) / own:.1f}x"
    rows = [("one greedy reduct, 100,000 x 25", "2x scikit-rough", figure)]
    for objects, target in (False, "2 s"), (True, "10 s"):
        took = best_time(
            lambda o=objects: mining.rough_rules(small, "class", "dynamic", objects=o), 1
        )
        what = f"{'object-related ' * objects}dynamic reducts and pruned rules, 1,200 x 21"
        rows.append((what, target, f"{took:.2f} s"))
    print_table(["what", "target", "figure"], rows)


def real(name: str) -> tuple[pd.DataFrame, str]:
    """A public table and its decision. Blanks stay unknown."""
    if name == "gas":
        decision, folder = "MAP_CAUSE", "phmsa-gas-transmission"
        table = read(public(f"{folder}/incidents.xlsx"), needs=[decision], uses=())
        table = table.select([*public(f"{folder}/findings.txt").read_text().split(), decision])
    else:
        decision, table = "type" if name == "zoo" else "class", read(public(f"uci/{name}.arff"))
    frame = pd.DataFrame({label: column.cells() for label, column in table.columns.items()})
    return frame.drop(columns=["animal"], errors="ignore"), decision


def against_tree(name: str) -> tuple[object, ...]:
    """The tree sees a blank as a value, and its pruning is tuned inside each fold."""
    frame, decision = real(name)
    features, truth = frame.drop(columns=decision), frame[decision].to_numpy(str)
    features = pd.get_dummies(features, dummy_na=True).to_numpy(float)
    grid = {"ccp_alpha": [0, 0.001, 0.002, 0.004, 0.008, 0.016]}
    right, sizes = np.zeros(2), []
    for train, test in KFold(10, shuffle=True, random_state=0).split(frame):
        rules = mining.rough_rules(frame.iloc[train], decision)
        folds = KFold(3, shuffle=True, random_state=0)
        tree = GridSearchCV(DecisionTreeClassifier(random_state=0), grid, cv=folds)
        tree.fit(features[train], truth[train])
        guesses = rules.predict(frame.iloc[test]), tree.predict(features[test])
        right += [(guess == truth[test]).sum() for guess in guesses]
        sizes.append((len(rules), tree.best_estimator_.get_n_leaves()))
    (own, other), (count, leaves) = 100 * right / len(frame), np.mean(sizes, axis=0)
    return name, f"{own:.1f}%", f"{other:.1f}%", f"{own - other:+.1f}", round(count), round(leaves)


def accuracy(_: str | None) -> None:
    """The default rules against a pruned decision tree, on the same ten folds."""
    headers = ["table", "rules", "tree", "points (target -2)", "rules kept", "leaves"]
    print_table(headers, map(against_tree, ["iris", "zoo", "audiology", "mushroom", "gas"]))


def planted(_: str | None) -> None:
    """Two modes of twelve always mean class 0, in simulated records that are otherwise noisy."""
    first = 0
    for seed in range(10):
        frame = simulated(1_200, 19, seed)
        frame["mode"] = np.random.default_rng([seed, 1]).choice(
            [*"ABCDEFGHIJ", "AIR", "FTS"], 1_200
        )
        frame.loc[frame["mode"].isin(["AIR", "FTS"]), "class"] = 0
        best = {rule.condition for rule in mining.rough_rules(frame, "class")[:2]}
        first += best == {"mode = AIR", "mode = FTS"}
    print_table(["what", "target", "figure"], [("two planted rules", "first", f"in {first} of 10")])


def reasoning(_: str | None) -> None:
    """What accepted rules add on the gas table. Each fold mines its own."""
    base = build("gas")
    base.proposals.offer("rules", base.mining.proposals())
    base.proposals.accept(run="rules")
    for findings in 8, "all":
        print(experiments.evaluate(base, methods=["without-rules", "creek"], findings=findings))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, accuracy, planted, reasoning)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; all by default")
    parser.add_argument("--peer", help="a Python that has scikit-rough")
    arguments = parser.parse_args()
    for name in arguments.parts or parts:
        parts[name](arguments.peer)
