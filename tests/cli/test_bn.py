import itertools
import shlex

import pytest

import creek
from creek import bn_bridge
from creek.bn_bridge import junction_tree
from tests.bn_bridge.networks import network_of


@pytest.fixture
def records(tmp_path):
    path = tmp_path / "pipes.csv"
    path.write_text("soil,fault\n" + "clay,rust\nsand,dent\n" * 90 + "clay,dent\nsand,rust\n" * 10)
    return path


def test_a_table_s_network_is_written_shown_asked_and_validated(run, records, tmp_path):
    file, picture = tmp_path / "pipes.bif", tmp_path / "pipes.svg"
    [link] = run("bn", "learn", records, "-o", file, "--require", "soil:fault", "--json").json[
        "links"
    ]
    assert (link["parent"], link["child"]) == ("soil", "fault")
    assert "exists" in run("bn", "learn", records, "-o", file).err
    assert "P(fault | soil)" in run("bn", "show", file, "fault", "--draw", picture).out
    assert "soil" in picture.read_text()
    found = run("bn", "query", file, "soil=clay", "--json").json["posteriors"]
    assert found["fault"]["rust"] == pytest.approx(0.9, abs=0.03)
    assert "1 supported" in run("bn", "validate", file, records).out


def test_the_commands_that_validate_prints_mend_the_net(run, records, tmp_path):
    base = tmp_path / "my pipes.creek"
    with creek.build(records, diagnosis="fault", findings=["soil"], path=base) as pipes:
        pipes.edit.link("soil=sand", "causes", "fault=rust", 0.8)
        pipes.edit.link("soil=clay", "causes", "fault=rust", 0.3)
    assert "New proposals: 3" in run("bn", "validate", base, "--propose").out
    lines = run("bn", "validate", base).out.splitlines()
    commands = [shlex.split(line) for line in lines if line.strip().startswith("creek net")]
    assert [run(*words[1:]).code for words in commands] == [0, 0, 0]
    assert "0 contradicted, 0 wrong strength, 0 missing" in run("bn", "validate", base).out


def test_a_shipped_domain_explains_learns_and_exports(run, tmp_path):
    assert "battery-low causes dim-lights" in run("explain", "car", "battery-low", "dim-lights").out
    assert run("bn", "learn", "car").code == run("bn", "validate", "car", "--all").code == 0
    assert "dim-lights" in run("bn", "show", "car", "--similarity", "lights").out
    assert run("bn", "export", "car", tmp_path / "car.net", "--from-net").code == 0
    assert "lights" in run("bn", "query", tmp_path / "car.net", "lights=dim-lights").out
    assert "--from-net" in run("bn", "query", "car", "no-chamber-ignition").err


def test_a_network_too_large_to_be_exact_is_sampled_with_its_error(run, tmp_path):
    either = [[[0.9, 0.1], [0.2, 0.8]], [[0.2, 0.8], [0.2, 0.8]]]
    roots = {f"r{i}": ("", [0.5, 0.5]) for i in range(27)}
    pairs = {a + b: (f"{a} {b}", either) for a, b in itertools.combinations(roots, 2)}
    bn_bridge.write(network_of(**roots, **pairs), tmp_path / "wide.xmlbif")
    found = run("bn", "query", tmp_path / "wide.xmlbif", "r0r1=s1", "--json").json
    assert found["notes"][0].endswith("sampled, with a standard error of 0.002")
    assert found["posteriors"]["r0"]["s1"] == pytest.approx(1.6 / 2.5, abs=0.008)
    assert found["priors"]["r0"]["s1"] == pytest.approx(0.5, abs=0.008)


def test_learn_and_validate_take_the_reader_s_options(run, tmp_path):
    (records := tmp_path / "bare.csv").write_text("clay,rust\nsand,dent\n" * 50)
    file = tmp_path / "bare.xmlbif"
    assert "1 arc," in run("bn", "learn", records, "--header-row", "0", "-o", file).out
    assert run("bn", "validate", file, records, "--header-row", "0", "--json").json["cases"] == 100


def test_validating_a_net_without_relations_says_so(run, tmp_path):
    rows = [{"depth": n, "fault": "ab"[n % 2]} for n in range(10)]
    creek.build(rows, diagnosis="fault", findings=["depth"], path=tmp_path / "bare.creek").close()
    assert "no relation to test" in run("bn", "validate", tmp_path / "bare.creek").out


def test_a_net_too_large_to_be_exact_is_sampled_too(run, monkeypatch):
    asked = "bn", "query", "car", "dim-lights", "--from-net", "--json"
    exact = run(*asked).json["posteriors"]["has-diagnosis"]
    monkeypatch.setattr(junction_tree, "MAX_CELLS", 4)
    junction_tree.junction_tree.cache_clear()
    found = run(*asked).json
    assert "sampled, with a standard error" in found["notes"][0]
    assert found["posteriors"]["has-diagnosis"] == pytest.approx(exact, abs=0.02)
