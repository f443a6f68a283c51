"""The Proposals page, as an expert uses it."""

import pytest
from playwright.sync_api import expect

import creek
from creek.semnet.proposals import Proposal
from tests.web.driving import HOSTILE, press


@pytest.fixture
def queue(site, few_cases):
    """Proposals 1 to 3 are of one run, and 4 of another."""
    snapshot = site.kb.snapshot

    def proposal(cause):
        relation = snapshot.net.relation(cause, "causes", "pit-loss", 0.3)
        evidence, cases = f"9 of 10 {HOSTILE}", ["case-16"]
        return Proposal(summary=cause, evidence=evidence, set_relations=[relation], cases=cases)

    site.kb.proposals.offer("rules", map(proposal, ["tight-spot", "key-seating", "overpull"]))
    site.kb.proposals.offer(HOSTILE, [proposal("bit-drop")])
    return site.kb.proposals


def statuses(queue):
    return [review.status for review in queue.list(status=None)]


def test_an_empty_queue_says_how_to_fill_it(visit):
    link = visit("/proposals").get_by_role("link", name="Go to Models")
    expect(link).to_have_attribute("href", "/models")


def test_an_expert_reads_the_evidence_previews_and_accepts_by_keyboard(site, visit, queue):
    page = visit("/proposals")
    first = page.locator(".proposals-rows > li").first
    expect(first).to_contain_text(f"9 of 10 {HOSTILE}")
    first.get_by_role("checkbox").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(first).to_contain_text(f"case-16 {site.kb.cases['case-16']['has-failure']}")
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".preview")).to_contain_text(str(queue.preview(1)))
    assert statuses(queue) == ["pending"] * 4
    page.keyboard.type("it fits\n")
    expect(page.get_by_role("button", name="Accepted (1)")).to_be_visible()
    assert ("tight-spot", "causes", "pit-loss") in site.kb.snapshot.net.relations
    assert (site.kb.history()[-1].author, site.kb.history()[-1].reason) == ("Edith", "it fits")


def test_all_of_one_source_are_rejected_with_a_reason_and_one_is_reopened(site, visit, queue):
    page = visit("/proposals")
    dialog = page.get_by_role("dialog")
    page.get_by_role("checkbox", name="Select proposal 4").click()
    page.get_by_label("Source").click()
    expect(page.get_by_role("option").last).to_have_text(HOSTILE)
    page.get_by_role("option", name="rules").click()
    page.get_by_role("checkbox", name="Select all 3").click()
    press(page, "Reject 3 selected")
    dialog.get_by_label("Reason").fill("coincidence")
    press(dialog, "Reject")
    press(page, "Rejected (3)")
    assert statuses(queue) == ["rejected"] * 3 + ["pending"]
    assert site.kb.history()[-1].reason == "coincidence"
    press(page, "Reopen proposal 2")
    press(dialog, "Reopen")
    expect(page.get_by_role("button", name="Pending (1)")).to_be_visible()
    assert queue[2].status == "pending"


def test_a_decision_that_another_expert_overtook_is_refused_and_can_be_made_again(visit, queue):
    page = visit("/proposals")
    dialog = page.get_by_role("dialog")
    for number in (1, 2):
        page.get_by_role("checkbox", name=f"Select proposal {number}").click()
    queue.reject(2, 3, author="Bo")
    queue.reopen(2, author="Bo")
    press(page, "Accept 2 selected")
    expect(dialog).to_contain_text("Bo reopened proposal 2")
    press(dialog, "Accept again")
    expect(page.get_by_role("button", name="Accepted (2)")).to_be_visible()
    assert statuses(queue) == ["accepted", "accepted", "rejected", "pending"]


def test_a_proposal_whose_concept_is_gone_says_so_and_a_reader_decides_nothing(site, visit, queue):
    site.kb.edit.remove("overpull", cascade=True)
    gone = visit("/proposals").locator(".proposals-rows > li").nth(2)
    expect(gone).to_contain_text('"overpull" is gone')
    expect(gone.get_by_role("button")).to_have_text(["Reject"])
    rows = visit("/proposals", "ask").locator(".proposals-rows")
    expect(rows).to_contain_text("tight-spot causes pit-loss")
    expect(rows.get_by_role("button")).to_have_count(0)


def test_vocabulary_is_proposed_from_the_narratives(site, visit):
    orders = ["hydraulic hose leaking", "hyd hose leaking", "replace hydraulic hose"] * 6
    site.kb = creek.build([{"order": order} for order in orders], text="order")
    page = visit("/proposals")
    press(page, "Propose vocabulary from the narratives")
    expect(page.locator(".proposals-list")).to_contain_text("add hydraulic (also hyd)")
    press(page, "Propose vocabulary from the narratives")
    expect(page.get_by_text("The narratives suggest nothing")).to_be_visible()
