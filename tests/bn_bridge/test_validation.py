"""All rows here are simulated."""

import json

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import creek
from creek import CreekError
from creek.bn_bridge.experts import ground, validate
from creek.bn_bridge.noisy_or import compile_net
from creek.bn_bridge.validation.fragments import fragments
from creek.bn_bridge.validation.kl_divergence import check_fragment
from creek.bn_bridge.validation.significance import independence
from creek.bn_bridge.validation.verdicts import Mend
from creek.semnet.net import Net

WORLD = {("wet", "rust"): 0.7, ("rust", "pit"): 0.8, ("rust", "stain"): 0.6, ("rust", "flake"): 0.5}


def net_of(links):
    return Net.of((a, "causes", b, strength) for (a, b), strength in links.items())


def network_of(links):
    return compile_net(net_of(links), leak=0.05).network


def rows_of(links, hide="", rows=4_000, seed=0):
    table = network_of(links).sample(rows, seed)
    return table.select([v for v, variable in enumerate(table.variables) if variable.name != hide])


def verdicts(report):
    return {(arc.source, arc.target): arc.verdict for arc in report.arcs}


def fragment_of(said, rows):
    study = ground(net_of(said), rows)
    return check_fragment(study, next(fragments(study)), 0.05, 0)


def test_each_kind_of_fault_gets_its_verdict_and_its_mend():
    said = WORLD | {("rust", "pit"): 0.3, ("pit", "stain"): 0.5, ("ghost", "pit"): 0.5}
    del said["rust", "flake"]
    report = validate(net_of(said), rows_of(WORLD))
    found = verdicts(report)
    assert found["wet", "rust"] == found["rust", "stain"] == "supported"
    assert found["ghost", "pit"] == "not decidable"
    assert report.arcs[0].mend == Mend("pit", "causes", "stain", None)
    [wrong] = report.with_verdict("wrong strength")
    assert wrong.proposal.set_relations[0].strength == pytest.approx(0.8, abs=0.05)
    assert {"rust", "flake"} in [{a.source, a.target} for a in report.with_verdict("missing")]
    assert json.loads(report.to_json())["tally"]["contradicted"] == 1
    assert len(report.to_frame()) == len(report.arcs)


def test_a_true_net_has_no_faults():
    assert set(verdicts(validate(net_of(WORLD), rows_of(WORLD))).values()) == {"supported"}


def test_a_cause_that_makes_its_effect_rarer_is_contradicted():
    frame = pd.DataFrame({"coat": ["tar"] * 300 + ["bare"] * 300, "fault": ["dent", "rust"] * 300})
    frame.loc[:250, "fault"] = "dent"
    report = validate(net_of({("coat=tar", "rust"): 0.5}), frame)
    assert report.arcs[0].verdict == "contradicted"
    assert (report.arcs[0].counts.both, report.arcs[0].counts.with_cause) == (25, 300)


def test_a_cause_is_not_blamed_for_what_a_rival_value_takes_from_it():
    net = net_of({("wet", "rust"): 0.6, ("digger", "dent"): 0.9})
    table = compile_net(net, {"fault": ["rust", "dent"]}).network.sample(100_000)
    digging = table.take(table.codes[table.index("digger")] == 1)
    assert verdicts(validate(net, digging, with_fragments=False))["wet", "rust"] == "supported"


def test_a_few_cases_decide_nothing():
    rows = pd.DataFrame({"wet": ["yes", "no"] * 4, "pit": ["yes"] * 3 + ["no"] * 5})
    report = validate(net_of({("wet", "pit"): 0.2}), rows)
    assert verdicts(report) == {("wet", "pit"): "not decidable"}


def test_arcs_between_columns_and_the_directions_that_rows_compel():
    world = {("a", "c"): 0.8, ("b", "c"): 0.8, ("c", "d"): 0.8, ("e", "f"): 0.8}
    report = validate([("a", "c"), ("b", "c"), ("a", "d"), ("e", "f")], rows_of(world))
    arcs = {(arc.source, arc.target): (arc.verdict, arc.direction) for arc in report.arcs}
    assert arcs == {
        ("a", "d"): ("contradicted", "open"),
        ("c", "d"): ("missing", "compelled"),
        ("a", "c"): ("supported", "compelled"),
        ("b", "c"): ("supported", "compelled"),
        ("e", "f"): ("supported", "open"),
    }


def test_a_network_s_wrong_table_is_a_wrong_strength():
    frame = rows_of(WORLD).to_frame()
    report = validate(network_of(WORLD | {("rust", "pit"): 0.4}), frame)
    assert [arc.target for arc in report.arcs if arc.verdict != "supported"] == ["pit"]


def test_a_hidden_node_in_a_chain_is_not_testable_but_its_strengths_are():
    chain = {("wet", "rust"): 0.7, ("rust", "pit"): 0.8}
    check = fragment_of(chain | {("wet", "rust"): 0.2}, rows_of(chain, "rust"))
    assert (check.structure.verdict, check.strengths.verdict) == ("not testable", "rejected")


def test_a_true_fragment_is_seldom_rejected_and_a_wrong_one_is():
    checks = [fragment_of(WORLD, rows_of(WORLD, "rust", seed=seed)) for seed in range(20)]
    assert sum(check.structure.verdict == "rejected" for check in checks) <= 3
    # 14 free counts, less 2 parameters for the hidden node and 2 for each of its three effects.
    assert checks[0].structure.degrees == pytest.approx(6, abs=1)
    wrong = fragment_of(WORLD, rows_of(WORLD | {("pit", "stain"): 0.5}, "rust"))
    assert wrong.structure.kl > wrong.structure.alpha


def test_the_g_test_agrees_with_scipy_on_a_full_table():
    first, second = np.random.default_rng(0).integers(3, size=(2, 3_000), dtype=np.int16)
    theirs = stats.chi2_contingency(pd.crosstab(first, second), lambda_="log-likelihood")
    assert independence(first, second).p_value == pytest.approx(theirs.pvalue)


def test_bad_input_is_refused():
    with pytest.raises(CreekError, match='Did you mean "rust"'):
        validate([("rusty", "pit")], rows_of(WORLD))
    with pytest.raises(CreekError, match="between 0 and 1"):
        validate([], rows_of(WORLD), level=5)


def test_a_chain_that_fails_is_shown_and_no_link_of_it_is_blamed():
    said = {("wet", "rust"): 0.7, ("rust", "pit"): 0.8}
    [arc] = validate(net_of(said), rows_of({("wet", "mud"): 0.5, ("acid", "pit"): 0.5})).about(
        "rust"
    )
    assert (arc.verdict, arc.mend, arc.record) == ("contradicted", None, ("rust",))
    assert "wet -> rust -> pit" in arc.reason


def test_a_link_is_blamed_when_a_supported_claim_vouches_for_the_rest_of_its_chain():
    world = {("wet", "rust"): 0.7, ("rust", "pit"): 0.8, ("digger", "dent"): 0.5}
    report = validate(net_of(world | {("rust", "dent"): 0.6}), rows_of(world, "rust"))
    assert [arc.mend for arc in report.arcs if arc.mend] == [Mend("rust", "causes", "dent", None)]


def failures(**leaks):
    """Build 200 cases of each diagnosis, of which so many leak."""
    rows = [
        {"cause": cause, "release": "leak" if i < some else "none", "shift": "ab"[i % 2]}
        for cause, some in leaks.items()
        for i in range(200)
    ]
    return creek.build(rows, diagnosis="cause", findings=["release", "shift"])


def test_an_effect_of_a_diagnosis_is_not_refuted_by_another_diagnosis_having_it_too():
    kb = failures(rust=100, seal=160)
    kb.edit.link("cause=rust", "causes", "release=leak", 0.5)
    [arc] = [arc for arc in kb.networks.validate().arcs if arc.stated]
    assert (arc.verdict, arc.mend) == ("not decidable", None)


def test_an_overstated_effect_of_a_diagnosis_is_lowered_to_its_share_and_not_removed():
    kb = failures(rust=60, seal=160)
    kb.edit.link("cause=rust", "causes", "release=leak", 0.9)
    [arc] = [arc for arc in kb.networks.validate().arcs if arc.stated]
    assert arc.mend == Mend("cause=rust", "causes", "release=leak", 0.3)
