import csv
import shutil
import threading

import pytest
from playwright.sync_api import expect

import creek
from creek import bn_bridge
from creek.discovery.networks import Networks
from creek.web import runs
from creek.web.widgets.basics import percent
from tests.cases.fitting.test_synonyms import build, half, recoded, records
from tests.web.driving import (
    IMAGE,
    TEMPLATE,
    awkward_base,
    connected,
    download,
    enter,
    expect_only_text,
    pick,
    tab_to,
)
from tests.web.test_jobs import explain, spin


def expect_diagnosis(page, network, findings):
    after, before = (network.posteriors(given)["has-failure"] for given in (findings, {}))
    best = max(after, key=after.get)
    figures = dict.fromkeys([percent(before[best]), percent(after[best])])
    first = page.get_by_role("region", name="Probabilities").locator(".bar").first
    expect(first).to_have_text(best + " → ".join(figures))


def test_posteriors_follow_findings_as_they_are_set_and_cleared(site, visit, tmp_path):
    page, networks = visit("/models", "ask"), site.kb.networks
    expect(page.locator(".models-card")).to_have_count(len(networks.domain.names))
    expect(page.locator(".models-arc")).to_have_count(len(networks.domain.edges))
    cards = page.locator(".models-card")
    card = cards.and_(page.get_by_role("button", name="pit-volume")).filter(has_not_text="final")
    card.click()
    page.get_by_role("menuitem", name="pit-gain").click()
    expect_diagnosis(page, networks.domain, {"pit-volume": "pit-gain"})

    pick(page, "Network", "Built around the diagnosis")
    expect(page.get_by_text("has-failure also points to every other variable")).to_be_visible()
    expect_diagnosis(page, networks.diagnostic, {"pit-volume": "pit-gain"})
    shutil.copy(download(page, "XMLBIF"), tmp_path / "saved.xmlbif")
    assert {*bn_bridge.read(tmp_path / "saved.xmlbif").edges} == {*networks.diagnostic.edges}

    card.click()
    page.get_by_role("menuitem", name="Clear this finding").click()
    expect_diagnosis(page, networks.diagnostic, {})


def test_the_box_takes_findings_as_ask_does(site, visit):
    page, written = visit("/models"), "not pit-gain@0.9"
    expect(page.locator(".models-card").first).to_be_visible()
    tab_to(page, page.get_by_role("combobox", name="Findings"))
    page.keyboard.type(written)
    page.keyboard.press("Enter")
    expect(page.locator(".chip-words")).to_contain_text(["not pit-gain (90% sure)"])
    shares = site.kb.networks.query([written]).posteriors["has-failure"]
    first = page.get_by_role("region", name="Probabilities").locator(".bar").first
    expect(first).to_contain_text(percent(max(shares.values())))
    expect(page.get_by_text("A tick marks the chance before.")).to_be_visible()

    enter(page, "depth > 9000 ft")
    enter(page, "high pump pres")
    expect(page.locator(".chip")).to_have_count(3)
    pick(page, "Network", "Built around the diagnosis")
    page.wait_for_url("**/models?network=diagnostic&*")
    chances = first.text_content()
    page.reload()
    expect(connected(page).locator(".chip")).to_have_count(3)
    expect(first).to_have_text(chances)


def test_old_chances_are_marked_while_new_ones_are_worked_out(site, visit, monkeypatch):
    page, infer, go_on = visit("/models"), Networks.infer, threading.Event()
    monkeypatch.setattr(Networks, "infer", lambda *given: go_on.wait(60) and infer(*given))
    page.get_by_role("combobox", name="Findings").focus()
    enter(page, "pit-gain")
    expect(page.locator(".models-network")).to_have_attribute("aria-busy", "true")
    go_on.set()
    expect(page.locator(".models-network")).to_have_attribute("aria-busy", "false")


def test_findings_are_set_replaced_and_cleared_by_keyboard(site, visit):
    page, network = visit("/models"), site.kb.networks.domain
    tab_to(page, page.get_by_role("combobox", name="Findings"))
    for state in ("high-pump-pressure", "low-pump-pressure"):
        page.keyboard.type(state)
        page.keyboard.press("Enter")
        expect_diagnosis(page, network, {"pump-pressure": state})
        expect(page.locator(".chip-words")).to_have_text([f"pump-pressure {state}"])
        expect(page.get_by_role("listbox")).to_have_count(0)
    tab_to(page, page.get_by_role("button", name="Remove pump-pressure"))
    page.keyboard.press("Enter")
    expect_diagnosis(page, network, {})

    card = page.locator(".models-card").first
    tab_to(page, card)
    page.keyboard.press("Enter")
    tab_to(page, page.get_by_role("menuitem").first)
    page.keyboard.press("Enter")
    expect(card).to_have_attribute("data-set", "true")
    expect(card).to_be_focused()


def test_a_network_that_does_not_exist_says_what_to_do(site, visit):
    site.kb = creek.init()
    page = visit("/models")
    expect(page.get_by_text("no causal relations")).to_be_visible()
    page.get_by_role("link", name="Mining").click()
    expect(page.get_by_text("No cases to learn from")).to_be_visible()


def test_the_heat_map_holds_the_librarys_matrix(site, visit):
    page, matrix = visit("/models/similarity"), site.kb.networks.similarity("lithology").to_frame()
    page.get_by_role("combobox", name="Attribute").fill("lithology")
    page.get_by_role("option", name="lithology").click()
    expect(page.get_by_role("heading", name="lithology")).to_be_visible()
    values = page.locator(".models-heat tbody th").all_inner_texts()
    assert sorted(values) == sorted(matrix.index)
    figures = [f"{matrix.loc[stated, stored]:.2f}" for stated in values for stored in values]
    expect(page.locator(".models-heat tbody td")).to_have_text(figures)
    assert next(csv.reader(download(page, "CSV").read_text().splitlines())) == [
        "lithology",
        *values,
    ]


def test_two_codes_for_one_thing_are_listed_beside_the_heat_map(site, visit):
    site.kb = build(recoded(records(), half(), ["part"]))
    page = visit("/models/similarity")
    page.get_by_role("combobox", name="Attribute").fill("part")
    page.get_by_role("option", name="part").click()
    expect(page.get_by_role("heading", name="Perhaps one thing")).to_be_visible()
    expect(page.locator(".models-pair").first).to_contain_text("xpart")


def test_mine_browse_and_propose(site, visit):
    page = visit("/models/mining")
    pick(page, "Miner", "Associations")
    pick(page, "Most conditions", "2")
    page.get_by_role("button", name="Run", exact=True).click()
    rows = page.locator(".models-finds tbody tr")
    expect(rows).to_have_count(15)
    finds = site.workbench.jobs.list()[0].result.finds
    assert max(len(find.conditions) for find in finds) == 2
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_text(f"16 to 30 of {len(finds)} rules")).to_be_visible()
    assert len(download(page, "CSV").read_text().splitlines()) > len(finds)

    kicks = [find for find in finds if "kick" in find.detail]
    kicks.sort(key=lambda find: -find.figures["cases"])
    place, best = next((place, find) for place, find in enumerate(kicks) if find.proposal)
    page.get_by_label("Filter by words").fill("kick")
    expect(page.get_by_role("status").filter(has_text=f"{len(kicks)} rules")).to_be_visible()
    page.get_by_role("button", name="Cases", exact=True).click()
    tick = rows.nth(place).get_by_role("checkbox", name=f"Propose: {best.proposal.summary}")
    tick.click()
    rows.nth(place).get_by_role("button", name="See cases").click()
    expect(page.get_by_role("dialog").get_by_role("link")).to_have_text(
        [*best.exceptions, *best.cases]
    )
    page.get_by_role("button", name="Close").click()
    page.get_by_role("button", name="Send 1 to Proposals").click()
    expect(page.get_by_text("Sent 1 new proposal.")).to_be_visible()
    assert [p.gist for p in site.kb.snapshot.proposals.values()] == [best.proposal.gist]
    assert site.kb.history()[-1].author == "Edith"

    reader = visit("/models/mining", "retain")
    expect(reader.get_by_text("Your token may retain, but not edit.")).to_be_visible()
    expect(reader.locator(".models-finds").get_by_role("checkbox")).to_have_count(0)


def test_awkward_names_stay_text_while_one_mines_and_proposes_by_keyboard(site, visit):
    site.kb = awkward_base()
    page = visit("/models", size=(820, 1180))
    page.get_by_role("button", name=IMAGE).filter(has_not_text="fault").click()
    page.get_by_role("menuitem", name=TEMPLATE).click()
    expect(page.locator(".chip")).to_contain_text(f"{IMAGE} {TEMPLATE}")
    expect_only_text(page)
    page = visit("/models/similarity", size=(820, 1180))
    page.get_by_role("combobox", name="Attribute").fill("<img")
    page.get_by_role("option", name=IMAGE).click()
    expect(page.get_by_role("rowheader", name=TEMPLATE)).to_be_visible()
    expect_only_text(page)

    page = visit("/models/mining", size=(820, 1180))
    tab_to(page, page.get_by_role("button", name="Run", exact=True))
    page.keyboard.press("Enter")
    tab_to(page, page.get_by_role("checkbox", name="Propose").first)
    page.keyboard.press("Space")
    tab_to(page, page.get_by_role("button", name="See cases").first)
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("<b>1")
    expect_only_text(page)
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    tab_to(page, page.get_by_role("button", name="Send 1"), "Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Sent 1 new proposal.")).to_be_visible()
    expect(page.get_by_role("link", name="Review the proposals")).to_be_focused()
    assert IMAGE in site.kb.proposals.list()[0].summary


def test_a_run_outlives_a_reload_and_only_its_author_or_an_editor_cancels_it(site, visit):
    start = site.workbench.jobs.start
    failing = start(site.kb, explain, kind=runs.MINER, title="Fails", author="Rolf")
    job = start(site.kb, spin, kind=runs.MINER, title="Spins", author="Ada")
    other = visit(f"/models/mining?run={job.key}", "retain")
    expect(other.get_by_role("progressbar")).to_be_visible()
    expect(other.get_by_role("button", name="Cancel")).to_have_count(0)
    page = visit("/models/mining", "ask")
    page.reload()
    connected(page)
    page.get_by_role("button", name="Cancel").click()
    expect(other.get_by_text("This run was cancelled.")).to_be_visible()
    assert job.state == "cancelled"
    # A click on the list of runs is lost while the list is being redrawn.
    expect(page.get_by_text("This run was cancelled.")).to_be_visible()
    expect(page.get_by_role("button", name=f"Run {job.id}")).to_contain_text("cancelled")
    page.get_by_role("button", name=f"Run {failing.id}").click()
    expect(page.get_by_role("alert")).to_contain_text('"no-such-thing"')


def test_the_api_starts_follows_and_cancels_a_miner(site, client):
    ada, rolf = client("ask"), client("retain")
    started = ada.post("/api/jobs/mine", json={"miner": "reducts", "bins": 5})
    assert (started.status_code, started.json()["author"]) == (202, "Ada")
    place = f"/api/jobs/{started.json()['id']}"
    assert site.workbench.jobs[started.json()["id"]].wait(120)
    assert rolf.get(place).json()["state"] == "done"
    reduct = site.kb.mining.reducts(bins=5)[0]
    assert ada.get(f"{place}/result").json()["finds"][0]["text"] == ", ".join(reduct.attributes)

    job = site.workbench.jobs.start(site.kb, spin, kind=runs.MINER, title="", author="Ada")
    assert ada.get(f"/api/jobs/{job.id}/result").status_code == 409
    assert (rolf.delete(f"/api/jobs/{job.id}").status_code, job.active) == (403, True)
    assert ada.delete(f"/api/jobs/{job.id}").json()["state"] == "cancelled"
    assert [status["state"] for status in ada.get("/api/jobs").json()] == ["cancelled", "done"]
    assert ada.get("/api/jobs/99").status_code == 404


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ({"miner": "magic"}, 422),
        ({"miner": "associations", "cluster": "x"}, 422),
        ({"max_classes": 3}, 422),
        ({"accuracy": 2}, 422),
        ({"miner": "kex", "max_length": 6}, 422),
        ({"decision": "nothing"}, 400),
    ],
)
def test_the_api_refuses_bad_options_before_it_starts(site, client, options, status):
    assert client().post("/api/jobs/mine", json={"miner": "rules"} | options).status_code == status
    assert not site.workbench.jobs.list()
