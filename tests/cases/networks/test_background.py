"""A large base as a small site's domain. All cases are simulated."""

import numpy as np
import pytest

import creek
from creek.cases.fitting.handover import FEWEST_CASES
from creek.cases.query.parsing import parse_query

SIGNS = {"wear": ("grinding", 40), "leak": ("hissing", 20), "jam": ("silent", 90)}
PLAN = {"diagnosis": "cause", "findings": ["noise", "heat", "maker", "marks"]}


def records(cases, causes=tuple(SIGNS), seed=0):
    random = np.random.default_rng(seed)
    return [
        {
            "noise": SIGNS[cause][0],
            "heat": round(SIGNS[cause][1] + random.normal(0, 5), 1),
            "maker": str(random.choice(["acme", "bolt"])),
            "marks": "oil; rust" if cause == "leak" else "dust",
            "cause": cause,
        }
        for cause in np.resize(causes, cases).tolist()
    ]


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    path = tmp_path_factory.mktemp("fleet") / "fleet.creek"
    rare = {"noise": "secret-hum", "heat": 7777, "maker": "secret-maker", "cause": "secret-cause"}
    rare |= {"marks": "secret-mark", "story": "secret story", "ref": "secret-id"}
    rows = [row | {"ref": f"secret-{i}", "story": "fine"} for i, row in enumerate(records(90))]
    kinds = {"marks": "set"}
    with creek.build([*rows, rare], id="ref", text="story", kinds=kinds, path=path, **PLAN) as kb:
        kb.proposals.offer("mined", [*kb.mining.proposals(), *kb.mining.class_proposals()])
        kb.proposals.accept(run="mined")
    return path


@pytest.fixture
def site(large, tmp_path):
    """It has met wear alone."""
    with creek.build(records(6, ["wear"]), domain=large, path=tmp_path / "s.creek", **PLAN) as kb:
        yield kb


def likeliest(kb, findings):
    shares = kb.ask(findings).diagnoses
    return max(shares, key=shares.get)


def pool(kb, findings):
    return kb.retriever.search([parse_query(kb.snapshot, findings)]).pool


def support(kb, findings, diagnosis):
    position = kb.retriever.diagnoses.labels.index(diagnosis)
    return {one.source: one.reason for one in pool(kb, findings).explain(position)}


@pytest.mark.parametrize("findings", [{"noise": "hissing"}, {"heat": 19}, {"marks": "oil"}])
def test_a_site_diagnoses_what_only_the_large_base_has_met(site, findings):
    assert likeliest(site, findings) == "leak"
    assert "background: the network of fleet.creek (91 cases)" in str(site.ask(findings).support[0])


def test_nothing_that_one_case_has_is_handed_over(site, tmp_path):
    assert b"secret" not in (tmp_path / "s.creek").read_bytes()
    variables = site.snapshot.background.variables
    counts = [cell[-1] for v in variables for table in v.counts for cell in table]
    assert {n % FEWEST_CASES for n in counts} == {0}
    assert max(cut for v in variables for cut in v.cuts or ()) < 200


def test_the_background_outlasts_renaming_merging_relearning_and_undo(site, tmp_path):
    site.edit.rename("noise", "sound")
    site.edit.rename("cause=leak", "seepage")
    site.edit.merge("sound=hissing", "sound=silent")
    site.retain([{"sound": "grinding", "cause": "wear", "heat": 40 + i} for i in range(8)])
    assert site.snapshot.learned.cases == 14
    with creek.open(tmp_path / "s.creek") as again:
        said = [support(again, {"sound": "silent"}, d)["background"] for d in ("seepage", "jam")]
    assert said[0] == said[1]
    site.undo()
    site.undo()
    assert likeliest(site, {"sound": "hissing"}) == "seepage"
    assert likeliest(site, {"sound": "silent"}) == "jam"


def test_local_cases_overrule_the_background(large):
    rows = [row | {"cause": "jam"} for row in records(60, ["leak"])] + records(20, ["wear"])
    site = creek.build(rows, domain=large, **PLAN)
    shares = pool(site, {"noise": "hissing"}).probabilities
    assert site.retriever.diagnoses.labels[shares.argmax()] == "jam"


def test_a_site_with_fewer_columns_gets_only_their_counts(large):
    rows = [{"heat": row["heat"], "cause": row["cause"]} for row in records(6, ["wear"])]
    site = creek.build(rows, diagnosis="cause", findings="heat", domain=large)
    assert len(site.snapshot.background.variables) == 2
    assert likeliest(site, {"heat": 90}) == "jam"


def test_a_site_with_no_finding_in_common_is_told_that_the_network_stays_behind(large):
    rows = [{"din": row["noise"], "cause": row["cause"]} for row in records(6)]
    site = creek.build(rows, diagnosis="cause", findings="din", domain=large)
    assert any("stays behind" in note for note in site.notes)


def test_rules_alone_weigh_by_the_cases_that_they_were_mined_from(large, tmp_path):
    with creek.open(large) as kb:
        kb.export(tmp_path / "folder")
    site = creek.build(records(6, ["wear"]), domain=tmp_path / "folder", **PLAN)
    findings = {"noise": "hissing", "marks": "oil; rust"}
    assert likeliest(site, findings) == "leak"
    assert "30 of 30 cases in the domain" in support(site, findings, "leak")["background rules"]
