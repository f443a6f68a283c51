import pandas as pd
import pytest

from creek import mining
from creek.core import progress
from creek.mining.guha import search
from tests import simulated


@pytest.fixture
def records(tmp_path):
    simulated.records()[["item", "leak", "age", "cause"]].to_csv(tmp_path / "r.csv", index=False)
    return tmp_path / "r.csv"


def test_the_view_folds_and_the_file_has_every_rule(run, records, tmp_path):
    task = ["mine", "associations", records, "--succedent", "cause", "--confidence", "0.8"]
    rules = mining.associations(records, "cause", confidence=0.8, literals={"age": "cuts"})
    ran = run(*task, "--literal", "age=cuts", "-o", tmp_path / "rules.csv")
    assert f"{len(rules)} rules" in ran.out
    assert len(ran.out.splitlines()) < len(rules) == len(pd.read_csv(tmp_path / "rules.csv"))
    assert run(*task, "--literal", "age=cuts", "--json").json == rules.to_dict()


def test_a_refusal_and_a_cut_each_say_so(run, records, monkeypatch):
    monkeypatch.setattr(search, "MAX_RESULTS", 5)
    refused, cut = (run("mine", "associations", records, *top) for top in ([], ["--top", 5]))
    assert (refused.code, cut.code) == (2, 0)
    assert "refused: more than 5 rules" in refused.err
    assert "Cut to the top 5" in cut.out


def test_ctrl_c_prints_the_rules_so_far(run, records, monkeypatch):
    def interrupt(task, *_):
        if task.endswith("length 2"):
            raise KeyboardInterrupt

    monkeypatch.setattr(progress, "report", interrupt)
    ran = run("mine", "associations", records, "--confidence", "0.7")
    assert ran.code == 130
    assert "Stopped by Ctrl-C" in ran.out
    assert "leak = pinhole" in ran.out


def test_a_knowledge_bases_rules_conclude_its_diagnosis_and_can_be_proposed(run, tmp_path):
    kb = simulated.build(path=tmp_path / "k.creek")
    task = ["mine", "associations", tmp_path / "k.creek", "--json"]
    assert {rule["succedent"]["attribute"] for rule in run(*task).json["rules"]} == {"cause"}
    filed = run(*task, "--propose").json
    assert filed
    assert not any("n/a" in proposal["summary"] for proposal in filed)
    assert [p["summary"] for p in filed] == [p.summary for p in kb.mining.association_proposals()]


def test_itemsets_and_their_rules(run, tmp_path):
    (tmp_path / "o.csv").write_text("order,part\n1,nut\n1,bolt\n2,nut\n2,bolt\n3,bolt\n")
    task = ["mine", "itemsets", tmp_path / "o.csv", "--basket", "order", "--item", "part"]
    assert "66.7%  bolt, nut" in run(*task).out
    (rule,) = run(*task, "--confidence", "0.9", "--json").json["rules"]
    assert rule["text"] == "if part has nut then part has bolt"
