"""Code each Open Repair table as a backlog, and hold creek's estimate against the truth.

The base starts with the texts and the list of fault types. The table's own labels answer for the
person, and a group gets the label of its first case.
"""

import tempfile
from pathlib import Path

import pandas as pd

import creek
from benchmarks.data import NO_FAULT_TYPE, REPAIRS, public

ROUNDS = 7
"""Each has ten chosen cases and five spot checks, as a sitting would offer them."""


def code(kb: creek.KnowledgeBase, truth: dict[str, str]) -> float:
    """Confirm the true labels, and return the share of the chosen cases that were suggested so."""
    right = []
    for _ in range(ROUNDS):
        backlog, done = kb.backlog(10), set[str]()
        for case in (*backlog.spot_checks, *backlog):
            if done.isdisjoint(case.ids):
                done.update(case.ids)
                label = truth[case.id]
                kb.edit.diagnose(case.ids, label, new_diagnosis=True, spot_check=case.spot_check)
                if not case.spot_check:
                    right.append(case.diagnosis == label)
    return sum(right) / len(right)


def main() -> None:
    for name, (repairs, codes) in REPAIRS.items():
        table = pd.read_csv(public(f"open-repair/{repairs}"))[["problem", "fault_type"]].dropna()
        table = table[~table["fault_type"].isin(NO_FAULT_TYPE)].rename(index="c{}".format)
        kb = creek.build(
            table[["problem"]].reset_index(names="id"),
            id="id",
            text=["problem"],
            domain=public(f"open-repair/{codes}"),
            unknown=NO_FAULT_TYPE,
            encoder="none",
        )
        truth = table["fault_type"].to_dict()
        among_chosen = code(kb, truth)
        with tempfile.TemporaryDirectory() as folder:
            kb.export(path := Path(folder, "coded.csv"), suggestions=True)
            coded = pd.read_csv(path, index_col="id").assign(truth=table["fault_type"])
        rest, confirmed = coded[coded["diagnosis"].isna()], coded.dropna(subset="diagnosis")
        wrong = (confirmed["diagnosis"] != confirmed["truth"]).sum()
        print(f"{name}: {kb.revision} decisions coded {len(confirmed)} cases, {wrong} wrongly")
        print(f"  {kb.backlog(0).summary}")
        print(f"  truly right: {(rest['diagnosis (suggested)'] == rest['truth']).mean():.0%}")
        print(f"  mean probability: {rest['diagnosis (probability)'].mean():.0%}")
        print(f"  right among the chosen: {among_chosen:.0%}", flush=True)


if __name__ == "__main__":
    main()
