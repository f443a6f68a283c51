from playwright.sync_api import expect

import creek
from tests.cases.model.jobs import JOBS
from tests.web.driving import button, connected, enter

PHONE = (390, 800)


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_on_a_phone_a_sentence_is_asked_reworded_and_retained(site, visit):
    roles = {"diagnosis": "Cause", "solution": "Action", "asset": "Tag", "date": "Raised"}
    site.kb = creek.build(JOBS, id="Order", **roles)
    page = visit("/ask?text=boom+hose&f=SITE_NAME=north", size=PHONE)
    expect(page.locator(".chip").first).to_have_text("Site name north")
    best = page.locator(".ask-cases summary").first
    for told in "boom hose leaking", "Tag P-", "2020-0", "Repair: replaced hose":
        expect(best).to_contain_text(told)

    page.locator(".chip.words .chip-words").click()
    expect(page.get_by_role("combobox", name="Findings")).to_have_value("boom hose")
    page.keyboard.press("Control+A")
    enter(page, "stick pin very worn")
    expect(page.locator(".chip.words")).to_have_text("words stick pin very worn")

    button(page, "Confirm and retain").click()
    page.get_by_label("Diagnosis: Cause").fill("le")
    expect(page.get_by_role("option").first).to_be_visible()
    menu = page.locator("form .combo-menu:visible").bounding_box()
    assert page.get_by_label("Repair: Action").bounding_box()["y"] > menu["y"] + menu["height"]
    assert fits(page)

    for path in "/backlog", "/proposals":
        page.goto(path)
        expect(connected(page).get_by_role("link", name="Experiments")).to_be_in_viewport(ratio=1)
        assert fits(page)
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(18, 26, 27)")
    page.emulate_media(color_scheme="light")


def test_a_query_from_a_whole_case_folds_its_findings(site, visit):
    signs = [f"sign{n}" for n in range(14)]
    site.kb = creek.build([dict.fromkeys(signs, value) for value in "ab"], findings=signs)
    page = visit("/ask?case=1")
    expect(page.locator(".chip").first).to_be_hidden()
    page.locator("summary", has_text="14 findings").first.click()
    page.locator(".chip-remove").first.click()
    expect(page.locator(".chip:visible")).to_have_count(13)
