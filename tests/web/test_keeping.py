"""What was typed or chosen is not lost on the way from one page to another."""

import re

from playwright.sync_api import expect

import creek
from creek.knowledge_base import KnowledgeBase
from creek.web import runs
from creek.web.jobs import Jobs
from tests.cases.plant import built, failures
from tests.web.driving import button, connected, enter, pick, press


def test_the_query_outlasts_a_copy(site, visit):
    site.kb = creek.open("car")
    page = visit("/ask")
    page.get_by_role("combobox", name="Findings").focus()
    enter(page, "dim-lights")
    page.wait_for_url("**/ask?f=*")
    asked = page.url
    page.get_by_role("link", name="car", exact=True).click()
    page.wait_for_url("**/start")
    press(connected(page), "Make a copy that you can change")
    page.wait_for_url(asked)
    assert not site.kb.journal.read_only


def test_the_query_outlasts_signing_in_again_by_the_form_or_the_printed_link(site, client):
    asked, token = "/ask?f=tight-spot&text=a+%2526+b", site.tokens["ask"]
    sent = client(None).post("/sign-in", data={"token": token, "then": asked})
    assert sent.headers["location"] == asked
    stranger = client(None)
    assert stranger.get(asked, headers={"Accept": "text/html"}).status_code == 401
    assert stranger.get(f"/?token={token}").headers["location"] == asked
    assert stranger.get(f"/?token={token}").headers["location"] == "/"


def test_filters_add_up_and_outlast_a_case_whose_edit_is_not_left_unasked(site, visit):
    page = visit("/cases")
    page.get_by_role("combobox", name="Filter").focus()
    for count, words in enumerate(["case-14", "case-1"], 1):
        enter(page, words)
        expect(page.locator(".chip")).to_have_count(count)
    expect(page.locator("tbody tr")).to_have_count(11)
    filtered = page.url
    page.get_by_role("link", name="case-141").click()
    page.wait_for_url("**/case?id=*")
    press(connected(page).locator("#content"), "Edit")
    field, back = page.get_by_label("Reason"), page.get_by_role("link", name="All cases")
    field.click()
    page.keyboard.type("half")
    with page.expect_event("dialog") as asking:
        page.once("dialog", lambda dialog: dialog.dismiss())
        back.click(no_wait_after=True)
    assert asking.value.type == "beforeunload"
    expect(field).to_have_value("half")
    press(page, "Cancel")
    expect(field).to_have_count(0)
    back.click()
    page.wait_for_url(filtered)


def test_a_link_opens_no_other_servers_run_and_no_constant_column_is_a_time(site, visit):
    site.kb = built(failures(60).assign(year=2020))
    site.kb.edit.set("year", kind="number")
    before_restart, since = (
        jobs.start(site.kb, KnowledgeBase.check, kind=runs.EXPERIMENT, title="Check")
        for jobs in (Jobs(), site.workbench.jobs)
    )
    for job in before_restart, since:
        job.cancel()
    assert before_restart.id == since.id
    page = visit(f"/experiments?run={before_restart.key}")
    expect(page.get_by_role("alert")).to_contain_text("That run is gone")
    pick(page, "Protocol", "Learn the past, test the future")
    page.get_by_role("combobox", name="By", exact=True).click()
    expect(page.get_by_role("option", name="speed")).to_be_visible()
    expect(page.get_by_role("option", name="year")).to_have_count(0)


def test_a_flag_of_the_audit_is_dismissed_for_good(site, visit):
    records = failures(60)
    records.loc[0, "speed"] = 9e6
    site.kb, stray = built(records), records["id"][0]
    page = visit("/cases/upkeep")
    press(page, "Run the audit")
    page.get_by_text("Outliers").click()
    press(page, f"Dismiss {stray}")
    expect(button(page, re.compile(f"^Dismiss {stray}$"))).to_have_count(0)
    assert stray not in [remark.subject for remark in site.kb.audit().outliers]
