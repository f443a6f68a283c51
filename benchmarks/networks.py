"""Structure search, inference and EM beside pyAgrum and pgmpy, on simulated rows.

    python -m benchmarks.networks [structure] [inference] [em] [large] [pgmpy]

`pgmpy` is its structure search, which takes minutes, so it runs only when named.
"""

import sys
import time
import warnings
from collections.abc import Callable, Iterator
from functools import cache, partial
from importlib.resources import files
from typing import Any

import numpy as np
import pandas as pd
import pyagrum as gum
from pgmpy.causal_discovery import HillClimbSearch
from pgmpy.inference import VariableElimination

from benchmarks.timing import print_table
from creek import bn_bridge
from creek.bn_bridge import Network
from creek.core.errors import LimitError
from creek.warehouse.coded import UNKNOWN, CodedTable

NETWORKS = ("alarm", "insurance", "hepar2", "win95pts")
SEEDS = range(5)
Row = list[object]
Arcs = list[tuple[str, str]]


@cache
def published(name: str) -> Network:
    return bn_bridge.read(str(files("pgmpy") / "utils" / "example_models" / f"{name}.bif.gz"))


def frame_of(table: CodedTable) -> pd.DataFrame:
    """pyAgrum reads "?" as unknown, and so does creek."""
    pairs = zip(table.variables, table.codes, strict=True)
    return pd.DataFrame({v.name: np.array([*v.states, "?"])[codes] for v, codes in pairs})


def in_pyagrum(network: Network) -> Any:
    """Built directly, since its file reader rounds to single precision."""
    model = gum.BayesNet()
    for variable in network.variables:
        model.add(gum.LabelizedVariable(variable.name, "", list(variable.states)))
    for child, parents in enumerate(network.parents):
        for parent in reversed(parents):
            model.addArc(parent, child)
        model.cpt(child).fillWith(network.tables[child].ravel().tolist())
    return model


def timed(work: Callable[[], Any]) -> tuple[Any, float, float]:
    """The result, the wall time and the processor time of one run."""
    wall, processor = time.perf_counter(), time.process_time()
    return work(), time.perf_counter() - wall, time.process_time() - processor


def least_time(work: Callable[[], object], repeats: int) -> float:
    """Processor time, which other work on the machine disturbs less than it does wall time."""
    return min(timed(work)[2] for _ in range(repeats))


def creek_arcs(score: str, frame: pd.DataFrame) -> Arcs:
    return bn_bridge.learn(frame, score=score).edges


def pyagrum_arcs(method: str, frame: pd.DataFrame) -> Arcs:
    learner = gum.BNLearner(frame)
    getattr(learner, method)()
    return [tuple(map(learner.nameFromId, arc)) for arc in learner.learnDAG().arcs()]


def pgmpy_arcs(frame: pd.DataFrame) -> Arcs:
    search = HillClimbSearch(scoring_method="bic-d", return_type="dag", show_progress=False)
    return list(search.fit(frame).causal_graph_.edges)


def structure_rows(learners: dict[str, Callable[[pd.DataFrame], Arcs]]) -> Iterator[Row]:
    bn_bridge.learn(frame_of(published("alarm").sample(100)))
    for name in NETWORKS:
        truth = published(name)
        runs: dict[str, list[tuple[int, float, float]]] = {label: [] for label in learners}
        for seed in SEEDS:
            table = truth.sample(10_000, seed)
            frame = frame_of(
                table.select(np.random.default_rng(seed).permutation(len(truth.names)))
            )
            for label, learner in learners.items():
                arcs, *times = timed(partial(learner, frame))
                parents = [[truth.index(a) for a, b in arcs if b == child] for child in truth.names]
                found = bn_bridge.equivalence_class(bn_bridge.fit(table, parents))
                runs[label].append((found.distance(bn_bridge.equivalence_class(truth)), *times))
        for label, results in runs.items():
            distances, wall, processor = zip(*results, strict=True)
            seconds = [f"{np.median(times):.2f}" for times in (wall, processor)]
            yield [name, label, np.mean(distances), " ".join(map(str, distances)), *seconds]


def findings(network: Network, count: int) -> list[dict[str, str]]:
    """Queries of 8 findings, each from a simulated row."""
    random, rows = np.random.default_rng(0), frame_of(network.sample(count)).to_dict("records")
    return [{n: row[n] for n in random.choice(network.names, 8, False).tolist()} for row in rows]


def pyagrum_marginals(engine: Any, network: Network, evidence: dict[str, str]) -> list[Any]:
    # By position, since pyAgrum takes a state that is spelt as a number for one.
    engine.setEvidence(
        {n: network.variables[network.index(n)].code(s) for n, s in evidence.items()}
    )
    engine.makeInference()
    return [engine.posterior(v) for v in range(len(network.names))]


def pgmpy_marginals(engine: Any, network: Network, evidence: dict[str, str]) -> dict[str, Any]:
    others = (name for name in network.names if name not in evidence)
    return {name: engine.query([name], evidence, show_progress=False).values for name in others}


def inference_row(name: str) -> Row:
    network = published(name)
    queries, model = findings(network, 10), in_pyagrum(network)
    engines = gum.LazyPropagation(model), gum.ShaferShenoyInference(model)
    lazy, shafer = (partial(pyagrum_marginals, engine, network) for engine in engines)
    by_pgmpy = partial(pgmpy_marginals, VariableElimination(network.to_pgmpy()), network)
    gap = 0.0
    for query in queries:
        ours = {n: np.array([*p.values()]) for n, p in network.posteriors(query).items()}
        theirs = [*zip(ours, (p.toarray() for p in lazy(query)), strict=True)]
        gap = max(gap, *(abs(ours[n] - p).max() for n, p in [*theirs, *by_pgmpy(query).items()]))

    def each(ask: Callable[[dict[str, str]], object], repeats: int) -> float:
        return 1000 * least_time(lambda: [ask(query) for query in queries], repeats) / len(queries)

    times = [each(network.posteriors, 15), each(lazy, 15), each(shafer, 15), each(by_pgmpy, 1)]
    return [name, *(f"{t:.3f}" for t in times), f"{min(times[1:3]) / times[0]:.1f}x", f"{gap:.0e}"]


def em_rows() -> Iterator[Row]:
    alarm = published("alarm")
    table, held_out = alarm.sample(2_000), alarm.sample(50_000, seed=1)
    table.codes[np.random.default_rng(2).random(table.codes.shape) < 0.2] = UNKNOWN

    def by_pyagrum() -> Network:
        model = in_pyagrum(alarm)
        learner = gum.BNLearner(frame_of(table), model, ["?"])
        learner.useSmoothingPrior(1)
        learner.useEM(1e-4)
        fitted, tables = learner.learnParameters(model.dag()), []
        for child, parents in enumerate(alarm.parents):
            axes = [alarm.names[v] for v in (child, *reversed(parents))]
            flat = fitted.cpt(axes[0]).reorganize(axes).toarray()
            tables.append(flat.reshape(alarm.tables[child].shape))
        return Network(alarm.variables, alarm.parents, tuple(tables))

    bn_bridge.em(table, alarm.parents)
    best = bn_bridge.log_likelihood(alarm, held_out)
    ours = partial(bn_bridge.em, table, alarm.parents)
    for label, work in (("creek", ours), ("pyAgrum", by_pyagrum)):
        network, wall, processor = timed(work)
        loss = (best - bn_bridge.log_likelihood(network, held_out)) / len(held_out)
        yield [label, f"{loss:.3f}", f"{wall:.2f}", f"{processor:.2f}"]


def large_row(name: str) -> Row:
    network = published(name)
    [query] = findings(network, 1)
    try:
        tree, _, building = timed(lambda: network.tree)
    except LimitError:
        return [name, len(network.names), "refused", "", ""]
    asking = least_time(lambda: network.posteriors(query), 2)
    return [name, len(network.names), f"{tree.cells:,}", f"{building:.3f}", f"{asking:.3f}"]


def main(parts: list[str]) -> None:
    warnings.simplefilter("ignore", FutureWarning)
    gum.setNumberOfThreads(1)  # like creek; on a busy machine its threads stall each other
    print(f"pyAgrum {gum.__version__}, on one thread\n")
    headers = ["Network", "Learner", "Distance", "By seed", "Wall s", "CPU s"]
    if "structure" in parts:
        learners = {
            "creek": partial(creek_arcs, "sparse"),
            "creek, BIC": partial(creek_arcs, "bic"),
            "pyAgrum MIIC": partial(pyagrum_arcs, "useMIIC"),
            "pyAgrum hill climbing": partial(pyagrum_arcs, "useGreedyHillClimbing"),
        }
        print_table(headers, structure_rows(learners))
    if "pgmpy" in parts:
        print_table(headers, structure_rows({"pgmpy hill climbing": pgmpy_arcs}))
    if "inference" in parts:
        engines = ["creek ms", "Lazy ms", "Shafer-Shenoy ms", "pgmpy ms"]
        print_table(["Network", *engines, "Lead", "Largest gap"], map(inference_row, NETWORKS))
    if "em" in parts:
        print_table(["EM", "Held-out KL", "Wall s", "CPU s"], em_rows())
    if "large" in parts:
        rows = map(large_row, ("pathfinder", "andes", "munin", "link", "munin1"))
        print_table(["Network", "Variables", "Tree cells", "Tree s", "Query s"], rows)


if __name__ == "__main__":
    main(sys.argv[1:] or ["structure", "inference", "em", "large"])
