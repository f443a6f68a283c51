"""Clustering against Debian's `autoclass`, and KEX against a pruned decision tree."""

import re
import resource
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_rand_score
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.tree import DecisionTreeClassifier

from benchmarks.data import public
from benchmarks.timing import print_table
from creek import mining
from creek.warehouse.column import spell
from creek.warehouse.folds import deal
from creek.warehouse.reader import read

ROWS, COLUMNS, CLASSES, VALUES = 10_000, 25, 6, 4
UCI = {"iris": "class", "zoo": "type", "audiology": "class", "mushroom": "class"}


def latent_classes() -> tuple[pd.DataFrame, np.ndarray]:
    """Simulated symbols, and the class that each row was drawn from."""
    random = np.random.default_rng(0)
    classes = random.integers(CLASSES, size=ROWS)
    below = random.dirichlet([0.5] * VALUES, (CLASSES, COLUMNS)).cumsum(axis=2)
    values = (random.random((ROWS, COLUMNS, 1)) > below[classes]).sum(axis=2)
    return pd.DataFrame(np.array(list("abcd"))[values]).add_prefix("x"), classes


def autoclass(frame: pd.DataFrame) -> tuple[float, list[str]]:
    """The CPU time of its search at 10 tries, and each row's class."""
    files = {
        "db2": frame.to_csv(sep=" ", header=False, index=False),
        "hd2": f"num_db2_format_defs 2\nnumber_of_attributes {COLUMNS}\nseparator_char ' '\n"
        + "".join(f'{i} discrete nominal "x{i}" range {VALUES}\n' for i in range(COLUMNS)),
        "model": "model_index 0 1\nsingle_multinomial default\n",
        "s-params": "max_n_tries = 10\ninteractive_p = false\nbreak_on_warnings_p = false\n",
        "r-params": 'report_mode = "data"\nbreak_on_warnings_p = false\n',
    }
    with tempfile.TemporaryDirectory() as folder:
        for suffix, text in files.items():
            Path(folder, f"t.{suffix}").write_text(text)

        def run(action: str, *suffixes: str) -> float:
            before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            command = ["autoclass", action, *(f"t.{suffix}" for suffix in suffixes)]
            subprocess.run(command, cwd=folder, check=True, capture_output=True, input=b"")
            return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before

        seconds = run("-search", "db2", "hd2", "model", "s-params")
        run("-reports", "results-bin", "search", "r-params")
        report = Path(folder, "t.case-data-1").read_text()
    return seconds, re.findall(r"^\s*\d+\s+(\d+)\s+[01]\.\d+", report, re.MULTILINE)


def clustering() -> Iterator[list[object]]:
    frame, classes = latent_classes()
    mining.clusters(frame.head(50))
    start = time.process_time()
    labels = mining.clusters(frame).labels
    ours = time.process_time() - start
    yield ["target", CLASSES, 0.98, "", "autoclass takes 2x"]
    runs = {"creek": (ours, labels)}
    if shutil.which("autoclass"):
        runs["autoclass"] = autoclass(frame)
    for name, (seconds, found) in runs.items():
        rand = adjusted_rand_score(classes, found)
        yield [name, len({*found}), f"{rand:.4f}", f"{seconds:.2f}", f"{seconds / ours:.1f}x"]


def accuracies(name: str, decision: str) -> list[object]:
    """Ten stratified folds. The tree's pruning is chosen inside each fold."""
    table = read(public(f"uci/{name}.arff"))
    frame = pd.DataFrame(
        {
            name: column.cells()
            if column.kind == "number"
            else [spell(column.kind, cell) or None for cell in column.cells()]
            for name, column in table.columns.items()
        }
    )
    truth = frame[decision].to_numpy()
    matrix = pd.get_dummies(frame.drop(columns=decision), dummy_na=True).to_numpy(np.float32)
    order = np.random.default_rng(0).permutation(len(frame))
    folds = deal(order, table.columns[decision].codes, 10)
    tree = GridSearchCV(
        DecisionTreeClassifier(criterion="entropy", random_state=0),
        {"ccp_alpha": [0.1, 0.03, 0.01, 0.003, 0.001, 0]},
        cv=KFold(3, shuffle=True, random_state=0),
    )
    right = np.zeros(4)
    for fold in range(10):
        train, test = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        guesses = [tree.fit(matrix[train], truth[train]).predict(matrix[test])]
        for learner in (mining.kex, mining.tree_rules, mining.naive_bayes):
            guesses.append(learner(table.take(train), decision).predict(table.take(test)))
        right += [(guess == truth[test]).sum() for guess in guesses]
    peer, kex, *others = 100 * right / len(frame)
    return [name, f"{peer:.1f}", f"{kex:.1f}", f"{kex - peer:+.1f}", *(f"{x:.1f}" for x in others)]


def main() -> None:
    print_table(["clustering", "classes", "adjusted Rand", "CPU s", "ratio"], clustering())
    headers = ["accuracy, %", "pruned tree", "KEX", "gap (target: -3)", "tree rules", "naive Bayes"]
    print_table(headers, (accuracies(name, decision) for name, decision in UCI.items()))


if __name__ == "__main__":
    main()
