import pandas as pd
import pytest

import creek
from tests.discovery.test_classes import turbines


@pytest.fixture(scope="module")
def records(tmp_path_factory):
    path = tmp_path_factory.mktemp("learners") / "turbines.csv"
    pd.DataFrame(turbines()).drop(columns="id").to_csv(path, index=False)
    return path


@pytest.fixture(scope="module")
def base(records):
    path, findings = records.with_suffix(".creek"), ["model", "design", "site", "fuel", "part"]
    creek.build(records, diagnosis="cause", findings=findings, path=path).close()
    return path


@pytest.mark.parametrize("command", ["kex", "tree", "bayes"])
def test_a_learner_reads_a_file_or_a_knowledge_base(run, records, base, command):
    assert "fouling" in run("mine", command, records, "--decision", "cause").out
    assert run("mine", command, base, "--json").json["decision"] == "cause"
    refused = run("mine", command, records)
    assert (refused.code, "--decision" in refused.err) == (2, True)


def test_a_consultation_shows_the_rules_composed(run, records):
    asked = ["mine", "kex", records, "--decision", "cause", "--attributes", "site", "--consult"]
    best = run(*asked, "site=barge", "--json").json["verdicts"][0]
    assert (best["decision"], len(best["rules"])) == ("crack", 2)
    assert run(*asked, "sight=barge").code == 2
    assert 'Did you mean "barge"?' in run(*asked, "site=barg").err
    assert run(*asked, "site=?").code == 0


def test_each_report_on_the_classes(run, records):
    assert len(run("mine", "classes", records, "--json").json["classes"]) == 3
    assert "class 2 (30 rows)" in run("mine", "classes", records, "--report", "influences").out
    assert run("mine", "classes", records, "--report", "by-case", "--json").json[0]["id"] == "2"
    assert len(run("mine", "classes", records, "--report", "by-class").out.splitlines()) == 91


def test_classes_are_proposed_to_a_knowledge_base_only(run, records, base):
    assert "add the class" in run("mine", "classes", base, "--propose").out
    assert len(run("proposals", "list", base, "--json").json) == 5
    assert run("mine", "classes", records, "--propose").code == 2
