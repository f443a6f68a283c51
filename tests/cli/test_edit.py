import pytest
import typer.main

import creek
from creek.cli import app
from creek.editing.fields import FieldChanges, fields_of


def test_an_expert_builds_a_domain_from_nothing_and_asks_it(run, tmp_path):
    kb = tmp_path / "bike.creek"
    creek.init(kb).close()
    intervals = ["--interval", "soft=..2", "--interval", "hard=2.."]
    for command, *arguments in [
        ("add", "fault", "--attribute", "--role", "diagnosis", "--values", "puncture,worn"),
        ("add", "pressure", "--attribute", "--unit", "bar", "--cost", "2", *intervals),
        ("add", "bent", "--value-of", "fault", "--synonym", "buckled", "--severity", "0.5"),
        ("add", "lowers", "--relation-type", "--inverse", "lowered-by", "--family", "causal"),
        ("link", "soft", "lowered-by", "puncture", "--strength", "0.8"),
        ("set", "fault", "--similarity", "worn", "buckled", "0.4", "--weight", "0"),
        ("set", "bent", "--clear", "severity", "--reference", "the manual"),
        ("set", "--description", "Bicycles.", "--level", "high"),
        ("rename", "puncture", "flat"),
    ]:
        assert run("net", command, kb, *arguments, "--json").json["action"] == "change"
    assert next(iter(run("ask", kb, "pressure=1", "--json").json["diagnoses"])) == "flat"
    snapshot = creek.open(kb).snapshot
    fault = snapshot.attribute("fault")
    assert (fault.weight, fault.similarities["bent"]) == (0, {"worn": 0.4})
    assert snapshot.net.find("bent").severity is None


def test_merge_unlink_and_remove(run, pumps):
    assert 'merged "fluid=oil" into "fluid=water"' in run("net", "merge", pumps, "oil", "water").out
    assert "unlinked" in run("net", "unlink", pumps, "water", "worsens", "seal leak").out
    refused = run("net", "remove", pumps, "trip")
    assert (refused.code, "2 cases: p3, p4" in refused.err) == (2, True)
    assert "used by 2 cases" in run("net", "remove", pumps, "trip", "--cascade").out


def test_a_dry_run_shows_the_effect_and_writes_nothing(run, pumps):
    before, command = (
        pumps.read_bytes(),
        ["net", "remove", pumps, "signs", "--cascade", "--dry-run"],
    )
    shown, preview = run(*command).out, run(*command, "--json").json
    assert f"{preview['after']['accuracy']:.1%}" in shown
    assert preview["shifts"][0]["id"] in shown
    assert pumps.read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["link", "trip", "causes", "alarm", "--strength", "nan"], "finite"),
        (["link", "trip", "causes", "alarm", "--revision", "0"], "made against revision 0"),
        (["add", ""], "must be some text"),
        (["add", "x", "--attribute", "--relation-type"], "just one of"),
        (["add", "x", "--inverse", "y"], 'has no "inverse"'),
        (["add", "x", "--attribute", "--interval", "low"], "NAME=LOW..HIGH"),
        (["set", "trip"], "nothing is given"),
    ],
)
def test_bad_input_exits_with_2(run, pumps, arguments, message):
    ran = run("net", arguments[0], pumps, *arguments[1:])
    assert (ran.code, ran.out) == (2, "")
    assert message in ran.err


def test_net_set_has_a_flag_for_every_keyword_of_the_library():
    command = typer.main.get_command(app).commands["net"].commands["set"]
    assert fields_of(FieldChanges).keys() <= {parameter.name for parameter in command.params}


def test_a_new_attribute_takes_the_fields_that_set_takes(run, pumps):
    assert run("net", "add", pumps, "bill", "--attribute", "--afterwards", "--cost", "2").code == 0
    bill = creek.open(pumps).snapshot.attribute("bill")
    assert (bill.afterwards, bill.cost) == (True, 2)
