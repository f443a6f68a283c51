"""The public tables that benchmarks run on. They lie beside the checkout."""

import sys
from pathlib import Path
from typing import Any

import creek

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
NAMES = ("gas", "cer", "audiology", "zoo", "mushroom", "iris", "cars")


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
