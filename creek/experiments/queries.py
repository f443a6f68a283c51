"""The queries of an experiment, each with the cases that answer it well."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from creek.cases.fitting.holdout import query_of, teaching_rows
from creek.cases.model.snapshot import Snapshot
from creek.cases.query.findings import Finding, Query, case_findings, findings_of
from creek.core.arrays import Ints
from creek.experiments.experiment import Experiment

Grades = Mapping[str, int]
"""Cases by id with their relevance, the most relevant first."""

_DRAWS = 50
"""How many cases are looked at for a wrong value, before a finding is left as it is."""


@dataclass(frozen=True, eq=False)
class JudgedQuery:
    """A query with its relevance judgements. Those of one `case` are a single observation."""

    id: str
    case: str
    query: Query
    diagnosis: str | None = None
    grades: Grades = field(default_factory=dict)

    def judged(self) -> Iterable[tuple[str, int]]:
        """Return `grades`, less the query's own case if that is left out."""
        left_out = None if self.query.leave_out is None else self.case
        return ((case, grade) for case, grade in self.grades.items() if case != left_out)

    def best_grades(self, k: int) -> list[int]:
        """Return the grades of the best ranking that there could be."""
        return [grade for _, grade in itertools.islice(self.judged(), k)]


def diagnoses_of(snapshot: Snapshot) -> list[str | None]:
    """Return each case's confirmed diagnosis."""
    if snapshot.schema.diagnosis is None:
        return [None] * len(snapshot.cases)
    column = snapshot.causes.column
    diagnoses = column.by_row(column.values.astype(object), None, None)
    diagnoses[~snapshot.cases.teaching] = None
    return diagnoses.tolist()


def draw(
    snapshot: Snapshot, rows: Iterable[int], experiment: Experiment, random: np.random.Generator
) -> list[JudgedQuery]:
    """Draw queries from parts of these cases. A case with nothing to ask gives none."""
    findings = None if experiment.findings == "all" else experiment.findings
    words = None if experiment.words == "all" else experiment.words
    repeats, questions = experiment.repeats or 1, []
    diagnoses = diagnoses_of(snapshot)
    donors = teaching_rows(snapshot) if experiment.wrong else None
    for row, repeat in itertools.product(rows, range(repeats)):
        query = query_of(snapshot, row, findings=findings, words=words, random=random)
        if donors is not None:
            query = _with_wrong_findings(snapshot, row, query, experiment.wrong, donors, random)
        if query.findings or query.text:
            case = snapshot.cases.ids[row]
            id_ = case if repeats == 1 else f"{case}:{repeat + 1}"
            questions.append(JudgedQuery(id_, case, query, diagnoses[row]))
    return questions


def _with_wrong_findings(
    snapshot: Snapshot,
    row: int,
    query: Query,
    wrong: int,
    donors: Ints,
    random: np.random.Generator,
) -> Query:
    """Replace some findings by other cases' values, which are as plausible as real mistakes."""
    findings = list(query.findings)
    for i in random.permutation(len(findings)).tolist():
        attribute = snapshot.schema[findings[i].attribute]
        taken = {*findings, *case_findings(snapshot, row, [attribute])}
        for donor in random.choice(donors, _DRAWS).tolist():
            theirs = case_findings(snapshot, donor, [attribute])
            if others := [f for f in theirs if f.applicable and f not in taken]:
                findings[i], wrong = others[random.integers(len(others))], wrong - 1
                break
        if not wrong:
            break
    return replace(query, findings=tuple(sorted(findings)))


def posed(
    questions: Sequence[JudgedQuery],
    searched: Snapshot,
    experiment: Experiment,
    judgements: Mapping[str, Grades],
) -> list[JudgedQuery]:
    """Restate the queries for the searched cases, and judge which of those are relevant."""
    by_diagnosis: dict[str | None, dict[str, int]] = defaultdict(dict)
    if experiment.task == "diagnosis":
        by_diagnosis |= _sharing_a_cause(searched, {question.diagnosis for question in questions})
    result = []
    for question in questions:
        findings = tuple(_as_known_to(searched, finding) for finding in question.query.findings)
        leave_out = searched.cases.rows.get(question.case)
        grades = judgements.get(question.case, by_diagnosis[question.diagnosis])
        if experiment.task == "known-case":
            grades, leave_out = {question.case: 1}, None
        query = replace(question.query, findings=findings, leave_out=leave_out)
        result.append(replace(question, query=query, grades=grades))
    return result


def _sharing_a_cause(
    searched: Snapshot, labels: Iterable[str | None]
) -> dict[str | None, dict[str, int]]:
    """Return for each label the confirmed cases that have one of its causes, each with grade 1."""
    causes, ids = searched.causes, searched.cases.id_array
    rows_by_label = defaultdict(list)
    for row, label in enumerate(diagnoses_of(searched)):
        rows_by_label[label].append(row)
    rows_by_cause: dict[str, list[int]] = defaultdict(list)
    for label in filter(None, rows_by_label):
        for name in causes.names(label):
            rows_by_cause[name] += rows_by_label[label]
    relevant: dict[str | None, dict[str, int]] = {}
    for label in filter(None, labels):
        rows = sorted(row for name in causes.names(label) for row in rows_by_cause[name])
        relevant[label] = dict.fromkeys(ids[rows].tolist(), 1)
    return relevant


def _as_known_to(snapshot: Snapshot, finding: Finding) -> Finding:
    if not finding.concept or finding.concept in snapshot.net.concepts:
        return finding
    return findings_of(snapshot, snapshot.schema[finding.attribute], finding.value)[0]
