"""Retain's targets: `python -m benchmarks.retain [slips] [indexes] [stream] [audit] [speed]`."""

import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

import creek
from benchmarks import data
from benchmarks.networks import frame_of, published
from benchmarks.timing import print_table
from creek.bn_bridge.network import Network
from creek.cases.networks.conflict import conflicts
from creek.cases.retain.indexes import indexings
from creek.warehouse.coded import CodedTable, Codes
from creek.warehouse.counts import count

Row = list[object]


def corrupted(table: CodedTable, seed: int) -> tuple[CodedTable, np.ndarray]:
    """Each row with one variable, at random, in another state, at random; and those variables."""
    random, rows, codes = np.random.default_rng(seed), np.arange(len(table)), table.codes.copy()
    wrong = random.integers(len(codes), size=len(table))
    sizes = table.sizes[wrong]
    codes[wrong, rows] = (codes[wrong, rows] + random.integers(1, sizes)) % sizes
    return CodedTable(table.variables, codes), wrong


def jensen(network: Network, codes: Codes) -> np.ndarray:
    """Jensen's conflict: the log of the findings' probability if independent, over their joint."""
    prior = network.infer(np.ones((1, network.offsets[-1])))[0][0]
    apart = np.log(prior[network.offsets[:-1, None] + codes]).sum(axis=0)
    return np.nan_to_num(apart - network.infer(network.likelihoods(codes))[1], posinf=1e9)


def separation(clean: np.ndarray, corrupt: np.ndarray) -> str:
    """The area under the ROC curve."""
    return f"{roc_auc_score([0] * len(clean) + [1] * len(corrupt), [*clean, *corrupt]):.3f}"


def slip_rows() -> Iterator[Row]:
    """1,000 clean and 1,000 corrupted cases, sampled from ALARM apart from the stored ones."""
    alarm = published("alarm")
    clean, (corrupt, wrong) = alarm.sample(1_000, seed=1), corrupted(alarm.sample(1_000, seed=2), 3)
    auc = separation(jensen(alarm, clean.codes), jensen(alarm, corrupt.codes))
    yield ["Jensen's conflict, true network", auc, "", "", "", ""]
    good, bad = conflicts(alarm, clean.codes), conflicts(alarm, corrupt.codes)
    named = f"{np.mean(bad.suspects == wrong):.0%}"
    yield ["creek's check, true network", separation(good.scores, bad.scores), named, "", "", ""]
    for size in (1_000, 10_000):
        kb = creek.build(frame_of(alarm.sample(size)), findings=alarm.names)
        network = kb.retriever.models.domain
        cases = [
            kb.retain(frame_of(table), repeats=True, dry_run=True).cases
            for table in (clean, corrupt)
        ]
        auc = separation(*(np.array([case.conflict for case in some]) for some in cases))
        records = frame_of(corrupt).to_dict("records")
        suspects = conflicts(network, np.array([*map(network.encode, records)]).T).suspects
        right = np.array(network.names)[suspects] == np.array(alarm.names)[wrong]
        flagged = [np.array([case.slip is not None for case in some]) for some in cases]
        shares = (right.mean(), flagged[0].mean(), flagged[1].mean(), right[flagged[1]].mean())
        yield [f"creek's check, {size:,} stored cases", auc, *(f"{s:.1%}" for s in shares)]


def index_rows() -> Iterator[Row]:
    """Up to 500 stored cases, evenly spaced, each asked for by its indexes alone."""
    for name in ("gas", "audiology", "mushroom"):
        kb = data.build(name)
        ids, models = kb.snapshot.cases.ids, kb.retriever.models
        rows = np.unique(np.linspace(0, len(ids) - 1, 500).astype(int)).tolist()
        found = {ids[row]: one for row, one in zip(rows, indexings(models, rows), strict=True)}
        hits = [id_ in [m.id for m in kb.ask(i.indexes, k=3).matches] for id_, i in found.items()]
        kept, relevant, every = np.array(
            [(len(i.indexes), len(i.relevant), i.findings) for i in found.values()]
        ).T
        halved = np.mean(hits & (2 * kept <= every))
        means = (f"{counts.mean():.1f}" for counts in (every, relevant, kept))
        yield [name, *means, f"{np.mean(hits):.1%}", f"{halved:.1%}"]


def shifted(network: Network, name: str, how: str) -> Network:
    """With one variable's first state raised by 0.3, or with the variable cut from its parents."""
    child, tables = network.index(name), list(network.tables)
    if how == "raised":
        tables[child] = 0.7 * tables[child] + 0.3 * np.eye(network.sizes[child])[0]
    else:
        marginal = list(network.posteriors()[name].values())
        tables[child] = np.broadcast_to(marginal, tables[child].shape)
    return Network(network.variables, network.parents, tuple(tables))


def stream_rows(streams: int = 10) -> Iterator[Row]:
    """2,000 stored ALARM cases, and then 400 more, 25 at a time."""
    alarm = published("alarm")
    worlds = {
        "steady": ("", alarm),
        "HYPOVOLEMIA from 20% to 44%": ("HYPOVOLEMIA", shifted(alarm, "HYPOVOLEMIA", "raised")),
        "CVP cut from its parent, same shares": ("CVP", shifted(alarm, "CVP", "cut")),
    }
    bases = [
        creek.build(frame_of(alarm.sample(2_000, seed)), findings=alarm.names)
        for seed in range(streams)
    ]
    for title, (name, world) in worlds.items():
        delays, named, proposed = [], 0, 0
        for seed, kb in enumerate(bases):
            frame = frame_of(world.sample(400, seed=100 + seed))
            for end in range(25, 401, 25):
                receipt = kb.retain(frame[end - 25 : end], repeats=True)
                if receipt.drift.flagged:
                    delays.append(end)
                    named += any(name in str(shift) for shift in receipt.drift.shifts)
                    proposed += bool(receipt.proposals)
                    break
            for _ in range(end // 25):
                kb.undo()
        delay = f"{np.median(delays):.0f}" if delays else ""
        yield [
            title,
            f"{len(delays)} of {streams}",
            delay,
            *([named, proposed] if name else ["", ""]),
        ]


def same_counts() -> bool:
    """Whether 200 ALARM cases, retained one by one, give the counts of learning all at once."""
    frame = frame_of(published("alarm").sample(1_200))
    kb, whole = (creek.build(part, findings=[*frame]) for part in (frame[:1_000], frame))
    for record in frame[1_000:].to_dict("records"):
        kb.retain(record)
    ours, theirs = kb.retriever.models, whole.retriever.models
    families = [(*parents, child) for child, parents in enumerate(ours.domain.parents)]
    return all(np.array_equal(count(ours.table, f), count(theirs.table, f)) for f in families)


def audit_rows(planted: int = 30) -> Iterator[Row]:
    """Some cases, at random, are given another diagnosis, at random, before anything is learned."""
    for name in ("gas", "mushroom"):
        kb, random = data.build(name), np.random.default_rng(0)
        before, snapshot = len(kb.audit().wrong_diagnoses), kb.snapshot
        diagnosis, frame = snapshot.schema.diagnosis, kb.cases.to_frame()
        frame = frame.sample(min(len(frame), 2_000), random_state=0, ignore_index=True)
        for row in range(planted):
            others = sorted(diagnosis.values.keys() - {frame.loc[row, diagnosis.name]})
            frame.loc[row, diagnosis.name] = random.choice(others)
        findings, texts = (
            [a.name for a in s] for s in (snapshot.schema.matched, snapshot.schema.texts)
        )
        id_ = snapshot.settings.id_column
        frame = frame[[id_, diagnosis.name, *findings, *texts]]
        kb = creek.build(frame, diagnosis=diagnosis.name, id=id_, findings=findings, text=texts)
        start = time.process_time()
        found = [remark.subject in {*frame[id_][:planted]} for remark in kb.audit().wrong_diagnoses]
        yield [
            name,
            before,
            planted,
            sum(found),
            sum(found[:10]),
            f"{time.process_time() - start:.1f} s",
        ]


def simulated(size: int) -> pd.DataFrame:
    """27 findings from ALARM, four of them turned into numbers, and a diagnosis."""
    frame = frame_of(published("alarm").sample(size)).iloc[:, :28]
    random = np.random.default_rng(0)
    for name in frame.columns[-4:]:
        frame[name] = (frame[name].factorize()[0] + random.normal(0, 0.3, size)).round(3)
    return frame.rename(columns={"HYPOVOLEMIA": "diagnosis"}).rename_axis("id").reset_index()


def speed_rows(size: int = 100_000, retains: int = 550) -> Iterator[Row]:
    """Each retain writes to a file, and works out and prints its whole receipt."""
    frame = simulated(size + retains + 1 + 10_000)
    findings = [name for name in frame if name not in ("id", "diagnosis")]
    with tempfile.TemporaryDirectory() as folder:
        path, times = Path(folder, "large.creek"), []
        plan = {"diagnosis": "diagnosis", "id": "id", "findings": findings}
        with creek.build(frame[:size], path=path, **plan) as kb:
            for record in frame[size:-10_000].to_dict("records"):
                start = time.perf_counter(), time.process_time()
                receipt = kb.retain(record)
                str(receipt)
                times.append((time.perf_counter() - start[0], time.process_time() - start[1]))
                assert not receipt.relearned
            for title, share in {
                "median": 0.5,
                "9 in 10": 0.9,
                "99 in 100": 0.99,
                "slowest": 1,
            }.items():
                wall, cpu = np.quantile(times[1:], share, axis=0) * 1e3
                yield [f"one retain, {title} of {retains}", f"{wall:.0f} ms", f"{cpu:.0f} ms"]
            frame[-10_000:].to_csv(Path(folder, "new.csv"), index=False)
            works = {
                "a file of 10,000": lambda: kb.retain(Path(folder, "new.csv")),
                "audit": kb.audit,
            }
            for title, work in works.items():
                start = time.perf_counter(), time.process_time()
                work()
                wall, cpu = time.perf_counter() - start[0], time.process_time() - start[1]
                yield [title, f"{wall:.1f} s", f"{cpu:.1f} s"]


def main(parts: list[str]) -> None:
    """Print the tables that are named, or all."""
    if "slips" in parts:
        headers = ["One slip in ALARM", "AUC (target 0.85)", "Finding named (target 70%)"]
        alarms = ["Clean flagged", "Corrupted flagged", "Named, of those flagged"]
        print_table(headers + alarms, slip_rows())
    if "indexes" in parts:
        headers = ["Table", "Findings", "Relevant", "Indexes", "In its top 3"]
        print_table([*headers, "And at most half the findings (target 95%)"], index_rows())
    if "stream" in parts:
        print(f"One by one, the same counts as at once: {same_counts()}\n")
        headers = ["Stream", "Flagged", "Median cases until then", "Variable named", "Proposals"]
        print_table(headers, stream_rows())
    if "audit" in parts:
        headers = ["Table", "Listed before", "Planted", "Found", "Among the first 10", "CPU"]
        print_table(headers, audit_rows())
    if "speed" in parts:
        print_table(["At 100,000 cases (target 50 ms)", "Wall", "CPU"], speed_rows())


if __name__ == "__main__":
    main(sys.argv[1:] or ["slips", "indexes", "stream", "audit", "speed"])
