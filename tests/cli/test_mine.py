from xml.etree import ElementTree

import pytest

import creek


@pytest.fixture
def records(tmp_path):
    rows = [
        f"{mode},{i % 4},{'trip' if mode == 'AIR' else 'wear'}"
        for i, mode in enumerate(["AIR", "VIB", "<b>"] * 14)
    ]
    (path := tmp_path / "pumps.csv").write_text("\n".join(["mode,seal,fault", *rows]))
    return path


def test_a_file_and_its_knowledge_base_give_the_same(run, records, tmp_path):
    creek.build(records, diagnosis="fault", path=tmp_path / "pumps.creek").close()
    for source in [records, "--decision", "Fault"], [tmp_path / "pumps.creek"]:
        found = run("mine", "reducts", *source, "--method", "exhaustive", "--json").json
        assert ([r["attributes"] for r in found["reducts"]], found["core"]) == (
            [["mode"]],
            ["mode"],
        )
        assert run("mine", "approximations", *source, "--json").json["dependency"] == 1
        assert "mode = AIR" in run("mine", "rules", *source, "--test", records).out


def test_rules_go_to_a_file_a_plot_and_a_confusion_matrix(run, records, tmp_path):
    files = "-o", tmp_path / "rules.txt", "--plot", tmp_path / "plot.svg", "--test", records
    found = run("mine", "rules", records, "--decision", "fault", *files, "--json").json
    assert found["confusion"]["counts"] == [[14, 0], [0, 28]]
    assert "if mode = AIR then fault = trip (14 of 14)" in (tmp_path / "rules.txt").read_text()
    dots = ElementTree.parse(tmp_path / "plot.svg").findall(".//{*}circle")
    assert len(dots) == len(found["pruning"]["points"])
    assert "exists" in run("mine", "rules", records, "--decision", "fault", *files).err


def test_rules_are_proposed_accepted_and_checked(run, records, tmp_path):
    creek.build(records, diagnosis="fault", path=(base := tmp_path / "pumps.creek")).close()
    assert len(run("mine", "rules", base, "--propose", "--most", 2, "--json").json) == 2
    assert run("proposals", "accept", base, 1, 2).code == 0
    assert "Mined rules in the net: 2. Flagged: 0." in run("mine", "check", base).out
    assert "mode=AIR" in run("mine", "indexes", base).out
    assert "42 cases" in run("mine", "relevance", base).out


def test_what_cannot_be_done_says_why(run, records):
    assert "--decision" in run("mine", "rules", records).err
    assert "takes a knowledge base" in run("mine", "rules", records, "--propose").err


def test_numbers_without_named_intervals_give_no_proposals_and_say_why(run, tmp_path):
    rows, base = [{"mm": n / 2, "fault": "ab"[n > 9]} for n in range(30)], tmp_path / "mm.creek"
    creek.build(rows, diagnosis="fault", findings=["mm"], path=base).close()
    assert "Name some intervals" in run("mine", "rules", base, "--propose").err


def test_ctrl_c_exits_with_130(run, records, monkeypatch):
    def split(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("creek.mining.rough.discernibility._split", split)
    assert run("mine", "reducts", records, "--method", "exhaustive").code == 130
