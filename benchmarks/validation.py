"""Does validation find planted faults, and leave a true net alone? All rows are simulated."""

import sys
from importlib.resources import files
from random import Random

import networkx as nx
import numpy as np

from benchmarks.timing import print_table
from creek import bn_bridge
from creek.bn_bridge.experts import ground, validate
from creek.bn_bridge.noisy_or import compile_net
from creek.bn_bridge.validation.fragments import fragments
from creek.bn_bridge.validation.kl_divergence import check_fragment
from creek.semnet.net import Net

TRUE = [
    ("wet", "causes", "rust", 0.7),
    ("salt", "causes", "rust", 0.5),
    ("rust", "causes", "pit", 0.8),
    ("rust", "causes", "stain", 0.6),
    ("rust", "causes", "flake", 0.5),
]
WORLDS = {
    "as the net says": TRUE,
    "pit also causes stain (0.4)": [*TRUE, ("pit", "causes", "stain", 0.4)],
    "wet also causes stain (0.4)": [*TRUE, ("wet", "causes", "stain", 0.4)],
    "rust causes pit at 0.5, not 0.8": [*TRUE, ("rust", "causes", "pit", 0.5)],
}


def planted(seed: int) -> tuple[int, int, int, int]:
    """False arcs contradicted, removed arcs found, true arcs contradicted, and arcs made up."""
    alarm = bn_bridge.read(str(files("pgmpy") / "utils/example_models/alarm.bif.gz"))
    chance, true = Random(seed), set(alarm.edges)
    removed, false, graph = set(chance.sample(sorted(true), 5)), set(), nx.DiGraph(alarm.edges)
    while len(false) < 10:
        parent, child = chance.sample(alarm.names, 2)
        if not graph.has_edge(parent, child) and not nx.has_path(graph, child, parent):
            graph.add_edge(parent, child)
            false.add((parent, child))
    expert = sorted((true - removed) | false)
    report = validate(expert, alarm.sample(10_000, seed), with_fragments=False)
    contradicted = {(arc.source, arc.target) for arc in report.with_verdict("contradicted")}
    missing = {frozenset((arc.source, arc.target)) for arc in report.with_verdict("missing")}
    found = len(missing & set(map(frozenset, removed)))
    return len(contradicted & false), found, len(contradicted & true), len(missing) - found


def rejections(world: str, rows: int, samples: int = 200) -> tuple[float, float]:
    """How often the structure, and the strengths, of the fragment around `rust` are rejected."""
    truth = compile_net(Net.of(WORLDS[world]), leak=0.05).network
    seen = [v for v, name in enumerate(truth.names) if name != "rust"]
    verdicts = []
    for seed in range(samples):
        study = ground(Net.of(TRUE), truth.sample(rows, seed).select(seen))
        check = check_fragment(study, next(fragments(study)), 0.05, seed)
        verdicts.append([test.verdict == "rejected" for test in (check.structure, check.strengths)])
    structure, strengths = np.mean(verdicts, axis=0)
    return structure, strengths


def main(seeds: int = 10) -> None:
    """Print both tables."""
    results = [planted(seed) for seed in range(seeds)]
    rows = [*((seed, *row) for seed, row in enumerate(results))]
    rows += [("mean", *np.mean(results, axis=0).round(1)), ("target", ">= 9", ">= 4", "<= 2", "")]
    headers = ["False arcs found, of 10", "Removed arcs found, of 5", "True arcs contradicted"]
    print_table(["Seed", *headers, "Wrongly called missing"], rows)
    print_table(
        ["The simulated world", "Rows", "Structure rejected", "Strengths rejected"],
        (
            (world, f"{size:,}", *(f"{share:.1%}" for share in rejections(world, size)))
            for world in WORLDS
            for size in (2_000, 10_000)
        ),
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
