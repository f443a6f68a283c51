import re

import pytest
from playwright.sync_api import expect

import creek
from creek.core.wording import percent
from tests.cases.networks.test_rules import CONJUNCTION, records
from tests.web.driving import HOSTILE, button, enter, tab_to

STUCK = "/ask?f=tight-spot&f=high-pump-pressure"


def expect_answer(page, answer):
    label, share = next(iter(answer.diagnoses.items()))
    expect(page.locator(".ask-bars li").first).to_have_text(label + percent(share))
    expect(page.locator(".ask-score").first).to_have_text(f"{answer.matches[0].score:.2f}")
    expect(page.locator(".ask-cases summary").first).to_contain_text(answer.matches[0].id)


def test_an_engineer_asks_replies_and_retains_by_keyboard_alone(site, visit):
    page = visit("/ask", "retain")
    expect(page.get_by_role("combobox", name="Findings")).to_be_focused()
    for typed in "tight", "not pit gain", "mud dens 12.9 ppg":
        enter(page, typed)
    stated = ["tight-spot", "not pit-gain", "mud-density=12.9 ppg"]
    expect(page.locator(".chip")).to_have_count(3)
    expect_answer(page, site.kb.ask(stated))

    tab_to(page, page.locator("[data-act=pass]").first)
    page.keyboard.press("Enter")
    expect(page.locator(".chip.passed")).to_contain_text(site.kb.questions(stated)[0].subject)
    expect(page.locator("[data-act=pass]").first).to_be_focused()

    tab_to(page, button(page, "Confirm and retain"))
    page.keyboard.press("Enter")
    expect(page.get_by_label("Diagnosis: has-failure")).to_be_focused()
    expect(page.get_by_text("is left out: pit-volume!=pit-gain")).to_be_visible()
    page.keyboard.press("Control+A")
    page.keyboard.type("key")
    expect(page.get_by_role("option")).to_have_text(["key-seating", "New value “key”"])
    page.keyboard.press("Enter")
    expect(page.get_by_label("Repair")).to_have_value(re.compile("key-seat-wiper"))
    page.keyboard.press("Tab")
    page.keyboard.type("success")
    page.keyboard.press("Tab")
    enter(page, "w-1")
    expect(page.get_by_text("retained case w-1 as confirmed")).to_be_visible()

    case = site.kb.cases["w-1"]
    assert "ran-key-seat-wiper" in case.pop("has-repair-activity")
    assert case == {
        "id": "w-1",
        "has-observable-parameter": ("tight-spot",),
        "mud-density": pytest.approx(1.5458, abs=1e-4),
        "has-failure": "key-seating",
        "has-outcome": "success",
    }
    assert site.kb.history()[-1].author == "Rolf"
    expect(page.locator(".ask-cases")).to_contain_text("w-1")


def test_by_mouse_from_an_example_to_one_case_however_often_retain_is_clicked(site, visit):
    page = visit("/ask")
    page.locator(".ask-example").first.click()
    expect(page.locator(".chip")).to_have_count(3)
    page.locator("[data-act=state]").first.click()
    expect(page.locator(".chip")).to_have_count(4)
    page.locator(".chip-remove").first.click()
    expect(page.locator(".chip")).to_have_count(3)
    stated = page.evaluate("new URLSearchParams(location.search).getAll('f')")
    expect_answer(page, site.kb.ask(stated))

    page.locator(".ask-cases summary").first.click()
    adds = page.locator(".ask-cases [open] td.number").all_inner_texts()
    assert sum(map(float, adds)) == pytest.approx(site.kb.ask(stated).matches[0].score, abs=0.005)

    button(page, "Confirm and retain").click()
    page.get_by_label("Diagnosis: has-failure").fill("ledge-hang-up")
    page.get_by_label("id", exact=True).fill("case-1")
    button(page, "Retain the case").click()
    expect(page.get_by_role("alert")).to_contain_text('case "case-1" is stored already')
    page.get_by_label("id", exact=True).fill("")
    button(page, "Retain the case").evaluate("button => { button.click(); button.click() }")
    expect(page.get_by_role("link", name="Open the case")).to_be_visible()
    expect(button(page, "Confirm and retain")).to_be_disabled()
    assert len(site.kb.cases) == 151


def test_a_slip_is_suggested_in_place_and_the_address_follows_and_leads_back(site, visit):
    page = visit("/ask", "ask")
    expect(page.get_by_role("combobox", name="Findings")).to_be_focused()
    enter(page, "tihgt-spot")
    expect(page.get_by_text("Did you mean")).to_be_visible()
    expect(page.locator(".chip")).to_have_count(0)
    page.get_by_role("option", name="has-observable-parameter tight-spot").click()
    enter(page, "the pipe is dragging")
    expect(page.locator(".chip")).to_have_count(2)
    button(page, "Limit the search").click()
    expect(page.get_by_role("combobox", name="Limits")).to_be_focused()
    enter(page, "depth>3000")
    expect(page.locator(".chip.limit")).to_contain_text("over 3000 m")
    where = ["has-depth-of-occurrence>3000"]
    answer = site.kb.ask(["tight-spot"], "the pipe is dragging", where=where)
    expect_answer(page, answer)
    assert "token" not in page.url
    expect_answer(visit(page.url, "retain"), answer)

    page.go_back()
    page.go_back()
    expect(page.locator(".chip")).to_have_count(1)
    expect_answer(page, site.kb.ask(["tight-spot"]))
    page.go_forward()
    expect(page.locator(".chip.words")).to_contain_text("dragging")


def test_an_old_link_is_mended_by_removing_the_finding_that_is_gone(site, visit):
    page = visit("/ask?f=tight-spot&f=overpul")
    expect(page.get_by_role("alert")).to_contain_text('Did you mean "overpull"')
    page.locator(".chip.bad button").click()
    expect_answer(page, site.kb.ask(["tight-spot"]))
    expect(page.get_by_role("alert")).to_have_count(0)


def test_every_part_of_an_answer_is_shown_saved_and_printed(site, visit):
    stated = ["tight-spot", "high-pump-pressure", "has-events=tight-spot"]
    answer, page = site.kb.ask(stated), visit(f"{STUCK}&f=has-events=tight-spot", "ask")
    parts = {
        "Less likely, but grave": answer.risks[0].check,
        "What came next": str(answer.sequels[0]),
        "What to do": answer.solution[0].reason,
        "Rivals": next(iter(answer.rivals.values())).id,
        "Why": "caused-by",
    }
    with page.expect_download() as download:
        button(page, "Save report").click()
    assert not site.kb.replay(download.value.path()).changes

    button(page, "Confirm and retain").click()
    expect(page.get_by_text("may ask, but not retain")).to_be_visible()
    page.emulate_media(media="print")
    for name, said in parts.items():
        expect(page.get_by_role("region", name=name)).to_contain_text(said)
    expect(page.get_by_role("combobox")).to_have_count(0)
    expect(page.get_by_role("heading", level=1)).to_have_text("Answer from drilling")


def test_a_rule_that_fires_is_shown(site, visit):
    findings = ["mode", "seal", "load"]
    site.kb = creek.build(records(), diagnosis="fault", id="id", findings=findings)
    site.kb.proposals.offer("rules", site.kb.mining.proposals(attributes=findings, most=2))
    site.kb.proposals.accept(run="rules")
    page = visit("/ask?f=seal=dry&f=load=high")
    expect(page.get_by_role("region", name="Rules that fire")).to_contain_text(CONJUNCTION)


def test_names_and_narratives_stay_text(site, visit):
    part, cause = f"part {HOSTILE}", HOSTILE + "x" * 400
    rows = [
        {"id": f"{HOSTILE}{n}", part: [HOSTILE, "b"][n % 2], "story": HOSTILE}
        | {"size": HOSTILE + str(n % 4), "cause": [cause, "wear"][n % 2], "fix": HOSTILE}
        for n in range(16)
    ]
    roles = {"findings": [part, "size"], "text": ["story"], "solution": ["fix"]}
    site.kb = creek.build(rows, id="id", diagnosis="cause", **roles)
    page = visit("/ask", size=(820, 1180))
    page.get_by_role("combobox", name="Findings").fill("part=img")
    page.get_by_role("option", name=f"{part} {HOSTILE}").click()
    expect(page.locator(".chip")).to_contain_text(f"{part} {HOSTILE}")
    page.locator(".ask-cases summary").first.click()
    expect(page.locator(".ask-graph")).to_contain_text("{{7*7}}")
    button(page, "Confirm and retain").click()
    expect(page.get_by_label("Diagnosis: cause")).to_have_value(cause)
    button(page, "Retain the case").click()
    expect(page.get_by_text("Retained 1 case")).to_be_visible()
    assert site.kb.cases["17"][part] == HOSTILE
    assert page.locator("#content img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 820
