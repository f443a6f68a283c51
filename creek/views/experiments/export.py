"""An evaluation as CSV, JSON, LaTeX, HTML, YAML and TREC files."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from creek.core.errors import CreekError, StoreError
from creek.core.safe_files import csv_text, refuse_existing, write_text
from creek.experiments.evaluation import BETTER, WORSE, Evaluation
from creek.experiments.files import with_paths
from creek.experiments.queries import JudgedQuery
from creek.experiments.trec import qrels_text, run_text
from creek.views.experiments.report import to_html

_SUFFIXES = (".csv", ".json", ".tex", ".html", ".yaml")
_LATEX = str.maketrans(
    {mark: "\\" + mark for mark in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "\n": " "}
    | {BETTER: r"\rlap{$^{+}$}", WORSE: r"\rlap{$^{-}$}"}
)


def check_destination(path: Path, overwrite: bool) -> None:
    """Stop before the work if `save` would refuse this path."""
    if path.suffix.lower() not in _SUFFIXES:
        raise CreekError(f"cannot tell what to write to {path}. End it in {', '.join(_SUFFIXES)}.")
    refuse_existing(path, overwrite)


def save(evaluation: Evaluation, path: Path, overwrite: bool) -> None:
    """Write the form that the suffix names."""
    check_destination(path, overwrite)
    forms = {".csv": _to_csv, ".json": Evaluation.to_json, ".tex": _to_latex, ".html": to_html}
    form = forms.get(path.suffix.lower())
    text = form(evaluation) if form else _to_yaml(evaluation, path.parent)
    write_text(path, text, overwrite=overwrite)


def _to_yaml(evaluation: Evaluation, folder: Path) -> str:
    experiment = with_paths(evaluation.experiment, lambda path: os.path.relpath(path, folder))
    fields = experiment.model_dump(exclude_defaults=True) | {"seed": experiment.seed}
    return "".join(f"{k}: {json.dumps(v, ensure_ascii=False)}\n" for k, v in fields.items())


def _to_csv(evaluation: Evaluation) -> str:
    rows = [figure.to_dict() for figure in (*evaluation.figures, *evaluation.curve)]
    rows += [
        {"method": method, "metric": "milliseconds", "value": detail.milliseconds}
        for method, detail in evaluation.methods.items()
    ]
    return _csv_text(rows)


def _csv_text(rows: Sequence[dict[str, Any]]) -> str:
    headers = list(dict.fromkeys(key for row in rows for key in row))
    return csv_text([headers, *(map(row.get, headers) for row in rows)])


def _to_latex(evaluation: Evaluation) -> str:
    table = evaluation.table()
    head, *rows = (" & ".join(c.strip().translate(_LATEX) for c in row) + r" \\" for row in table)
    legend = evaluation.legend.replace(BETTER, "+").replace(WORSE, "-")
    caption = f"{evaluation.name}. {evaluation.description} {legend}".translate(_LATEX)
    lines = [
        r"% Needs \usepackage{booktabs}.",
        r"\begin{table}",
        r"\centering\small",
        rf"\caption{{{caption}}}",
        rf"\begin{{tabular}}{{l{'r' * (len(table[0]) - 1)}}}",
        *(r"\toprule", head, r"\midrule", *rows, r"\bottomrule"),
        r"\end{tabular}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


def save_trec(evaluation: Evaluation, folder: Path, overwrite: bool) -> None:
    """Write `qrels.txt`, a `.run` for each method that ranks, and the drawn `queries.csv`."""
    refuse_existing(folder, overwrite)
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise StoreError(f"cannot make {folder}: {error.strerror}. Try another place.") from error
    questions = evaluation._questions
    texts = {"qrels.txt": qrels_text(questions)}
    if not evaluation.experiment.queries:
        texts["queries.csv"] = _csv_text([_as_row(question) for question in questions])
    for method, replies in evaluation._replies.items():
        if replies[0].cases is not None:
            texts[f"{quote(method, safe='+')}.run"] = run_text(method, questions, replies)
    for name, text in texts.items():
        write_text(folder / name, text, overwrite=overwrite)


def _as_row(question: JudgedQuery) -> dict[str, str]:
    row = {"(query)": question.id} | (
        {"(text)": question.query.text} if question.query.text else {}
    )
    for finding in question.query.findings:
        row[finding.name] = "; ".join(filter(None, [row.get(finding.name), finding.value]))
    return row
