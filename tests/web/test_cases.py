import re

import pandas as pd
from playwright.sync_api import expect

import creek
from tests.web.driving import HOSTILE, button, connected, csv_file, download, enter, tab_to, upload

DEPTH = "has-depth-of-occurrence"


def test_the_grid_filters_sorts_turns_and_exports_what_it_shows(site, visit):
    frame, page = site.kb.cases.to_frame(), visit("/cases", "ask")
    ids = page.locator("tbody td:first-child")
    tab_to(page, button(page, "Next"))
    for first in "case-51", "case-101":
        page.keyboard.press("Enter")
        expect(ids.first).to_have_text(first)

    page.get_by_role("combobox", name="Filter").focus()
    enter(page, "depth>4000")
    expect(page.locator(".chip")).to_have_count(1)
    button(page, "Confirmed").click()
    button(page, DEPTH + " (m)").click()
    expect(page.locator("[aria-sort=ascending]")).to_be_visible()
    button(page, DEPTH + " (m)").click()
    kept = frame[(frame[DEPTH] > 4000) & (frame["status"] == "confirmed")]
    expected = kept.sort_values(DEPTH, ascending=False, kind="stable")["id"].tolist()
    expect(ids).to_have_text(expected)
    expect(visit(page.url).locator("tbody td:first-child")).to_have_text(expected)

    assert pd.read_csv(download(page, "CSV"))["id"].tolist() == expected
    assert pd.read_excel(download(page, "Excel"), engine="calamine")["id"].tolist() == expected
    page.go_back()
    expect(ids.first).not_to_have_text(expected[0])


def test_a_case_is_edited_by_keyboard_and_a_stale_edit_loses_nothing(site, visit):
    page = visit("/cases/case?id=case-81")
    tab_to(page, button(page, "Edit").and_(page.locator("#content *")))
    page.keyboard.press("Enter")
    expect(page.get_by_label("Diagnosis: has-failure")).to_be_focused()
    site.kb.edit.correct_case("case-81", {"torque": "erratic-torque"}, author="Kari")
    page.keyboard.press("Control+A")
    enter(page, "salt-creep")
    expect(page.get_by_role("alert")).to_contain_text("Since you opened this case: torque")
    assert site.kb.cases["case-81"]["has-failure"] == "swelling-shale"
    expect(page.get_by_label("Diagnosis: has-failure")).to_have_value("salt-creep")

    page.keyboard.press("Enter")
    expect(page.locator(".cases-record .tag")).to_have_text("corrected")
    case = site.kb.cases["case-81"]
    assert (case["has-failure"], case["torque"]) == ("salt-creep", "erratic-torque")
    assert site.kb.history()[-1].author == "Edith"


def test_a_case_is_failed_confirmed_asked_with_and_removed(site, visit):
    page = visit("/cases/case?id=case-81")
    for label, status in ("Mark as failed", "failed"), ("Confirm", "confirmed"):
        button(page, label).click()
        expect(page.locator(".cases-record .tag")).to_have_text(status)
        assert site.kb.cases["case-81"].get("status", "confirmed") == status
    asking = visit(page.get_by_role("link", name="Ask with this case").get_attribute("href"))
    expect(asking.locator(".ask-cases summary").first).to_contain_text("case-81")
    button(page, "Remove").click()
    button(page, "Remove the case").click()
    expect(page.get_by_text("Case case-81 is removed")).to_be_visible()
    assert "case-81" not in site.kb.cases


def test_without_the_right_nothing_is_offered_and_the_page_says_why(site, visit):
    page = visit("/cases/case?id=case-81", "retain")
    expect(page.get_by_text("may retain, but not edit")).to_be_visible()
    expect(page.locator("#content button")).to_have_count(0)
    site.kb = creek.open("drilling")
    page.goto("/cases/add")
    expect(page.get_by_text("drilling is read-only")).to_be_visible()
    page.goto("/cases/case?id=case-999")
    expect(page.get_by_role("alert")).to_contain_text('no case "case-999"')


def test_a_file_is_tried_first_and_then_retained_once(site, visit):
    page = visit("/cases/add")
    upload(page, csv_file("new.csv", "id,torqeu\nn1,high-torque\n"))
    expect(page.get_by_role("alert")).to_contain_text('Did you mean "torque"')
    records = "id,torque,has-failure\nn1,high-torque,key-seeting\ncase-1,high-torque,\n"
    upload(page, csv_file("new.csv", records))
    expect(page.get_by_role("alert")).to_contain_text("use “Replace”")
    page.get_by_role("checkbox", name="Replace").click()
    expect(page.get_by_text('Diagnosis "key-seeting" may be a slip')).to_be_visible()
    assert site.kb.revision == 0
    button(page, "Retain 2 cases").evaluate("button => { button.click(); button.click() }")
    expect(page.get_by_role("heading", name="Retained 2 cases")).to_be_visible()
    assert (site.kb.revision, len(site.kb.cases)) == (1, 151)
    assert site.kb.cases["case-1"] == {"id": "case-1", "torque": "high-torque", "status": "open"}


def test_the_audit_links_to_the_cases_that_it_doubts(site, visit):
    page = visit("/cases/upkeep", "ask")
    expect(page.get_by_text("Not tested")).to_be_visible()
    button(page, "Run the audit").click()
    audit = site.kb.audit()
    expect(page.get_by_text(audit.headline)).to_be_visible()
    page.get_by_text("Pivotal cases").click()
    page.get_by_role("link", name=audit.pivotal[0].subject, exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(f"Case {audit.pivotal[0].subject}")


def test_ids_names_and_cells_stay_text(site, visit):
    records = [{"id": f"{HOSTILE}/#{n}", HOSTILE: f"={HOSTILE}{n % 2}"} for n in range(4)]
    site.kb = creek.build(records, id="id", findings=[HOSTILE])
    page = visit("/cases")
    button(page, HOSTILE).click()
    expect(page.locator("[aria-sort]")).to_have_text(HOSTILE)
    page.locator("tbody a").first.click()
    page.wait_for_url(re.compile("/case\\?"))
    connected(page)
    expect(page.get_by_role("heading", level=1)).to_have_text(f"Case {HOSTILE}/#0")
    page.locator("#content").get_by_role("button", name="Edit").click()
    page.get_by_role("combobox", name=HOSTILE).fill(f"<b>{HOSTILE}")
    button(page, "Save").click()
    expect(page.locator("dd")).to_have_text(f"<b>{HOSTILE}")
    assert page.locator("img, dd b").count() == 0
