"""A page acts once for one press, and only while it is signed in to the base that is served."""

import re

from playwright.sync_api import expect

import creek
from tests.web.driving import button, connected, press


def click_again(page):
    """The second half of a double click, wherever the mouse is."""
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)


def test_a_double_click_neither_undoes_nor_repeats(site, visit):
    page = visit("/cases/case?id=case-81")
    press(page, "Mark as failed")
    button(page, "Confirm").hover()
    click_again(page)
    press(page, "Remove")
    expect(page.get_by_role("dialog")).to_be_visible()
    assert (site.kb.revision, site.kb.cases["case-81"]["status"]) == (1, "failed")

    page.goto("/experiments")
    press(connected(page), "Run")
    expect(page.get_by_role("heading", name=re.compile(r"^Run \d"))).to_be_visible()
    button(page, re.compile("^Run$")).hover()
    click_again(page)
    press(page, "Cancel")
    expect(page.locator(".runs-entry")).to_contain_text(["cancelled"])
    assert len(site.workbench.jobs.list("experiment")) == 1

    page.goto("/start")
    copy = button(connected(page).get_by_role("region", name="car"), "Make a copy")
    copy.evaluate("button => { button.click(); button.click() }")
    expect(page.get_by_role("heading", level=1)).to_have_text("car.creek")
    assert [path.name for path in site.workbench.saved()] == ["car.creek"]


def test_a_page_of_a_base_that_is_no_longer_served_says_so_and_stores_nothing(site, visit):
    page, old = visit("/cases/case?id=case-81"), site.kb
    site.kb = creek.init(source="car")
    told = page.get_by_role("alert").filter(has_text="car has been opened in place of drilling")
    expect(told).to_have_count(1)
    press(page, "Mark as failed")
    expect(told).to_have_count(2)
    assert (old.revision, site.kb.revision) == (0, 0)


def test_signing_out_in_one_tab_ends_the_others(site, browser, client):
    with browser.new_context(base_url=site.url) as context:
        tabs = context.new_page(), context.new_page()
        for tab in tabs:
            tab.goto(f"/cases/case?id=case-81&token={site.tokens['edit']}")
        (cookie,) = context.cookies()
        press(connected(tabs[1]), "Edith")
        tabs[1].get_by_text("Sign out").click()
        expect(tabs[0].get_by_role("heading", name="Sign in to creek")).to_be_visible()
    kept = {"Cookie": f"{cookie['name']}={cookie['value']}"}
    assert client(None).get("/api/me", headers=kept).status_code == 401
