"""Rows that a missing cell keeps out of a rule's table are counted, and coverage has them."""

import numpy as np
import pandas as pd
import pytest

import creek
from creek import mining


@pytest.mark.parametrize("condition", [None, ["site"]])
def test_coverage_and_the_rows_left_out_agree_with_pandas(condition):
    random = np.random.default_rng(0)
    columns = ["seal", "load", "site", "fault"]
    frame = pd.DataFrame({name: random.choice(["x", "y", None], 300) for name in columns})
    rules = mining.associations(frame, ["fault"], condition=condition, confidence=0.4, base=3)
    assert len(rules) > 10
    assert any("left out of a, b, c and d" in note for note in rules.notes)
    for rule in rules:
        rows = frame
        for literal in rule.given:
            rows = rows[rows[literal.attribute] == literal.states[0]]
        assert rule.a + rule.b + rule.c + rule.d + rule.left_out == len(rows)
        assert rule.coverage == rule.a / (rows.fault == rule.succedent.states[0]).sum()


def test_a_proposal_s_coverage_is_of_all_cases_with_its_conclusion():
    records = [{"seal": "dry", "fault": "wear"}] * 10 + [{"fault": "wear"}] * 30
    records += [{"seal": "wet", "fault": "leak"}] * 5
    best = creek.build(records, diagnosis="fault", findings=["seal"]).mining.association_proposals()
    assert best[0].evidence == "10 of 10 cases; coverage 25% (10 of the 40 with its conclusion)"
