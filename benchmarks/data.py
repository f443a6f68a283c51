"""The public tables that benchmarks run on. They lie beside the checkout."""

import sys
from pathlib import Path
from typing import Any

import pandas as pd

import creek

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
NAMES = ("gas", "cer", "audiology", "zoo", "mushroom", "iris", "cars")

REPAIRS = {
    "printers": ("printcat.csv", "printcat_fault_types.csv"),
    "vacuums": ("dustup.csv", "dustup_fault_types.csv"),
    "laptops": ("compcat_laptops.csv", "compcat_fault_types.csv"),
}
"""Each Open Repair table, and its list of fault types."""

NO_FAULT_TYPE = ("Unknown", "Poor data")


def public(relative: str) -> Path:
    """A file of the public data, without which a benchmark stops."""
    if not (DATA / relative).exists():
        sys.exit(f"this benchmark needs {DATA / relative}; see docs/figures.md")
    return DATA / relative


def build(name: str, **options: Any) -> creek.KnowledgeBase:
    """A knowledge base with default settings. Only the gas table has its findings given."""
    if name == "gas":
        findings = public("phmsa-gas-transmission/findings.txt").read_text().split()
        source = public("phmsa-gas-transmission/incidents.xlsx")
        plan = {"diagnosis": "MAP_CAUSE", "id": "REPORT_NUMBER", "findings": findings}
        plan["text"] = ["NARRATIVE"]
    elif name == "cer":
        source = public("cer-pipeline-incidents/pipeline-incidents-comprehensive-data.csv")
        plan = {"diagnosis": "What happened category", "id": "Incident Number"}
    elif name == "cars":
        source, plan = public("cbr-cars-cbrkit/cars-1k.csv"), {"diagnosis": "type"}
    else:
        source, plan = (
            public(f"uci/{name}.arff"),
            {"diagnosis": "type" if name == "zoo" else "class"},
        )
    return creek.build(source, **plan | options)


def build_repairs(name: str, **options: Any) -> creek.KnowledgeBase:
    """An Open Repair table's texts and fault types, less the rows that lack either."""
    repairs = pd.read_csv(public(f"open-repair/{REPAIRS[name][0]}"))
    repairs = repairs[["problem", "fault_type"]].dropna()
    repairs = repairs[~repairs["fault_type"].isin(NO_FAULT_TYPE)]
    return creek.build(repairs, diagnosis="fault_type", text=["problem"], findings=[], **options)
