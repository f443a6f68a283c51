"""Retrieval and diagnosis against their baselines: python -m benchmarks.retrieval [ROW]...

All use default settings and 3 folds, and all but `withheld` come from `experiments.evaluate`.
"""

import argparse
import gzip
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from importlib import resources

import numpy as np
from pgmpy.models import DiscreteBayesianNetwork
from pgmpy.readwrite import BIFReader
from scipy.stats import ttest_rel

import creek
from benchmarks import data
from benchmarks.timing import print_table
from creek.cases.fitting.holdout import query_of, split
from creek.cases.fitting.learn import learn
from creek.cases.query.findings import holding
from creek.cases.retrieve.retriever import Retriever
from creek.editing.change import Change
from creek.experiments import Evaluation, evaluate

Row = tuple[str, str, str, str, str, str]
HEADERS = ("What", "creek", "Baseline", "Ratio", "p", "Target")

build = cache(data.build)

QUERIES, FEW_CASES, ASKED = 2_500, 50, 300
HEPAR_DIAGNOSIS, HEPAR_ARCS, HEPAR_CASES = "Cirrhosis", 0.7, 600


def compared(what: str, evaluation: Evaluation, metric: str, target: str = "") -> Row:
    """Creek against the first method."""
    baseline = evaluation.figure(next(iter(evaluation.methods)), metric).value
    ours = evaluation.figure("creek", metric)
    ratio = f"{ours.value / baseline:.2f}x" if baseline else ""
    return what, f"{ours.value:.3f}", f"{baseline:.3f}", ratio, f"{ours.p:.2g}", target


def asked(name: str, **options: object) -> Evaluation:
    """A small table's cases are each asked several times, with other findings."""
    return evaluate(build(name), repeats=max(QUERIES // len(build(name).cases), 1), **options)


def precision(name: str, seed: int) -> Iterator[Row]:
    evaluation = asked(name, methods=["matching", "creek"], findings=8, seed=seed)
    gas = name == "gas"
    target = "1.25x, toward 1.35x" if gas else "above 1x"
    yield compared(f"{name}: P@5 from 8 findings", evaluation, "precision", target)
    error = evaluation.figure("creek", "calibration").value
    yield f"{name}: calibration error", f"{error:.3f}", "", "", "", "at most 0.05" * gas


def known_case(name: str, seed: int) -> Iterator[Row]:
    options = {"task": "known-case", "findings": 6, "wrong": 1, "seed": seed}
    evaluation = asked(name, methods=["matching", "creek"], **options)
    yield compared(f"{name}: MRR of a case from 6 findings, 1 wrong", evaluation, "mrr", "0.95x")


def diagnosis(name: str, seed: int) -> Iterator[Row]:
    evaluation = asked(name, methods=["forest", "creek"], findings=8, seed=seed)
    yield compared(f"{name}: accuracy, against a forest", evaluation, "accuracy", "above 1x")
    yield compared(f"{name}: log loss, against a forest", evaluation, "log_loss", "below 1x")


def text(name: str, seed: int) -> Iterator[Row]:
    if build(name).snapshot.schema.texts:
        options = {"findings": 8, "words": 40, "seed": seed}
        evaluation = asked(name, methods=["matching+bm25", "creek"], **options)
        yield compared(f"{name}: P@1 from 8 findings and 40 words", evaluation, "first", "1.15x")


def sources(name: str, seed: int) -> Iterator[Row]:
    """What each knowledge source adds. Here the baseline is creek with that source switched."""
    evaluation = asked(name, methods=["ablations"], findings=8, seed=seed)
    ours = evaluation.figure("creek", "precision").value
    for method in list(evaluation.methods)[1:]:
        other = evaluation.figure(method, "precision")
        figures = f"{ours:.3f}", f"{other.value:.3f}", f"{ours / other.value:.2f}x"
        yield f"{name}: P@5, against {method}", *figures, f"{other.p:.2g}", ""


def withheld(name: str, seed: int) -> Iterator[Row]:
    """How many of the findings left out of a query its top 5 have, with a source and without."""
    snapshot, shares = build(name).snapshot, defaultdict(list)
    for train, test in split(snapshot, 3, seed):
        taught = snapshot.take(train)
        taught = replace(taught, learned=learn(taught))
        for source in ("", "inference", "similarity"):
            settings = taught.settings.model_copy(update={"without": (source,)})
            retriever, random = (
                Retriever(replace(taught, settings=settings)),
                np.random.default_rng(seed),
            )
            for row in test[:ASKED].tolist():
                query = query_of(snapshot, row, findings=8, random=random)
                rows = retriever.score(query).best(5).rows
                rest = sorted({*query_of(snapshot, row).findings} - {*query.findings})
                held = [
                    holding(taught, f)[taught.cases.columns[f.attribute].codes[rows]] for f in rest
                ]
                shares[source] += [np.mean(held)] if held else []
    ours = shares.pop("")
    for source, other in shares.items() if ours else ():
        figures = f"{np.mean(ours):.3f}", f"{np.mean(other):.3f}", f"{sum(ours) / sum(other):.2f}x"
        what = f"{name}: withheld findings in the top 5, against without-{source}"
        yield what, *figures, f"{ttest_rel(ours, other).pvalue:.2g}", ""


def net_gain(
    what: str, base: Callable[[int], creek.KnowledgeBase], seeds: range, findings: int | str = 8
) -> Iterator[Row]:
    """With the net and without it. The paired t-test is over seeds, each three draws of cases."""
    options = {"methods": ["without-net", "creek"], "train": FEW_CASES, "sample": ASKED}
    draws = [evaluate(base(seed), seed=seed, findings=findings, **options) for seed in seeds]
    for metric in ("precision", "accuracy", "log_loss"):
        ours, bare = ([d.figure(m, metric).value for d in draws] for m in ("creek", "without-net"))
        figures = f"{np.mean(ours):.3f}", f"{np.mean(bare):.3f}", f"{sum(ours) / sum(bare):.2f}x"
        name = f"{what}, {FEW_CASES} cases, {findings} findings: {draws[0].titles[metric]}"
        yield name, *figures, f"{ttest_rel(ours, bare).pvalue:.2g}", "a gain, p < 0.05"


def pipeline(seeds: range) -> Iterator[Row]:
    return net_gain("gas with the pipeline net", lambda _: build("gas", domain="pipeline"), seeds)


def hepar(seeds: range) -> Iterator[Row]:
    for findings in (8, "all"):
        yield from net_gain("Hepar II (simulated)", hepar_base, seeds, findings)


@cache
def hepar_network() -> DiscreteBayesianNetwork:
    packed = resources.files("pgmpy") / "utils" / "example_models" / "hepar2.bif.gz"
    return BIFReader(string=gzip.decompress(packed.read_bytes()).decode()).get_model()


@cache
def hepar_base(seed: int) -> creek.KnowledgeBase:
    """Fresh samples, and a fresh share of the true arcs as relations between attributes."""
    network = hepar_network()
    samples = network.simulate(HEPAR_CASES, seed=seed, show_progress=False).astype(str)
    findings = sorted(set(samples) - {HEPAR_DIAGNOSIS})
    kinds = dict.fromkeys(samples, "symbol")
    kb = creek.build(samples, diagnosis=HEPAR_DIAGNOSIS, findings=findings, kinds=kinds)
    old, arcs = kb.snapshot, np.random.default_rng(seed).permutation(sorted(network.edges))
    relations = [
        old.net.relation(old.concept(cause), "causes", old.concept(effect))
        for cause, effect in arcs[: round(HEPAR_ARCS * len(arcs))].tolist()
    ]
    net = old.net.changed(relations={relation.key: relation for relation in relations})
    kb.edit.apply(Change.of("added true arcs", old, replace(old, net=net)))
    return kb


def aviation(seeds: range) -> Iterator[Row]:
    """A case base of text alone, with no diagnosis."""
    source = data.public("maintnet-aviation/Aircraft_Annotation_DataFile.csv")
    kb = creek.build(source, findings=[], text=["PROBLEM"], solution=["ACTION"])
    yield compared("aviation: MRR of a case from 5 words", evaluate(kb, seed=seeds[0]), "mrr")


BY_TABLE = {"precision": precision, "known-case": known_case, "diagnosis": diagnosis, "text": text}
BY_TABLE |= {"sources": sources, "withheld": withheld}
OTHERS = {"aviation": aviation, "pipeline": pipeline, "hepar": hepar}


def measured(rows: list[str], tables: list[str], seed: int, seeds: int) -> Iterator[Row]:
    for table in tables:
        for row in filter(rows.__contains__, BY_TABLE):
            yield from BY_TABLE[row](table, seed)
    for row in filter(rows.__contains__, OTHERS):
        yield from OTHERS[row](range(seed, seed + seeds))


def main() -> None:
    every = [*BY_TABLE, *OTHERS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"of {', '.join(every)}")
    parser.add_argument("--tables", nargs="+", choices=data.NAMES, default=data.NAMES)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--seeds", type=int, default=10, help="for pipeline and hepar")
    given = parser.parse_args()
    if not set(given.rows) <= set(every):
        parser.error(f"choose rows from {', '.join(every)}")
    print_table(HEADERS, measured(given.rows or every, given.tables, given.seed, given.seeds))


if __name__ == "__main__":
    main()
