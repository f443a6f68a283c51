import pytest

import creek


def test_a_sound_domain_exits_with_0(run):
    assert run("net", "check", "car")[:2] == (0, "car: no faults\n")


def test_faults_exit_with_1_and_name_their_place(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "kb").mkdir()
    (tmp_path / "kb" / "net.yaml").write_text("concepts:\n  rust: {causes: '[red]leak'}")
    code, out, _ = run("net", "check", "kb")
    assert code == 1
    assert 'net.yaml, line 2: no concept "[red]leak"' in out
    assert '"line": 2' in run("net", "check", "kb", "--json").out


def test_a_file_is_checked_too(run, tmp_path):
    with creek.init(tmp_path / "car.creek", source="car") as kb:
        kb.edit.add("carburetor")
    code, out, _ = run("net", "check", tmp_path / "car.creek")
    assert (code, out.splitlines()[-1]) == (1, "car.creek: 1 warning")


def test_a_frame_says_where_each_slot_comes_from(run):
    own, inherited = run("net", "show", "car", "van").out.split("Inherited")
    assert "subclass-of  vehicle" in own
    assert "from vehicle" in inherited
    slots = run("net", "show", "car", "van", "--json").json["slots"]
    assert slots == creek.open("car").frame("van").to_dict()["slots"]


def test_values_are_counted_over_the_cases(run):
    records = creek.open("car").cases.values()
    turning = sum("engine-turns" in record.get("has-engine-status", ()) for record in records)
    assert run("net", "show", "car", "Engine Turns", "--json").json["cases"] == turning
    volts = [record["battery-voltage"] for record in records if "battery-voltage" in record]
    shown = run("net", "show", "car", "battery-voltage", "--json").json
    assert {use["concept"]: use["cases"] for use in shown["values"]} == {
        "low-battery-voltage": sum(volt < 12.2 for volt in volts),
        "normal-battery-voltage": sum(volt >= 12.2 for volt in volts),
    }


def test_a_case_has_a_frame_with_its_relevance_factors(run):
    slots = run("net", "show", "car", "CASE#51", "--json").json["slots"]
    strengths = {slot["value"]: slot["strength"] for slot in slots}
    assert (strengths["cloudy-fuel"], strengths["water-in-gas-tank"]) == (0.95, 1)
    assert "relevance" in run("net", "show", "car", "case#51").out


def test_with_no_name_it_lists_the_taxonomy(run):
    assert "\n  transportation\n    vehicle" in run("net", "show", "car").out


@pytest.mark.parametrize(
    ("name", "drawn"), [("van", "vehicle"), ("lights", "dim-lights"), ("case#51", "cloudy-fuel")]
)
def test_a_drawing_is_saved_and_not_overwritten(run, tmp_path, name, drawn):
    command = "net", "show", "car", name, "--draw", tmp_path / "a.svg"
    assert run(*command).code == 0
    assert f">{drawn}</text>" in (tmp_path / "a.svg").read_text("utf-8")
    assert run(*command).code == 2


def test_a_misspelt_name_gets_the_nearest(run):
    code, _, err = run("net", "show", "car", "vehicel")
    assert (code, 'Did you mean "vehicle"' in err) == (2, True)
