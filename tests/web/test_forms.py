"""The retain and edit forms store what their user meant."""

import re

from playwright.sync_api import expect

import creek
from tests.web.driving import button, csv_file, enter, press, upload


def retype(field, typed):
    field.select_text()
    enter(field.page, typed)


def test_enter_takes_the_suggestion_and_a_new_value_is_chosen_and_can_be_undone(site, visit):
    page = visit("/cases/case?id=case-81")
    before, field = site.kb.cases["case-81"], page.get_by_label("Diagnosis: has-failure")
    press(page.locator("#content"), "Edit")
    retype(field, "key")
    expect(field).to_have_value("key-seating")
    field.fill("key")
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text('Did you mean "key-seating"')
    retype(field, "gremlins")
    expect(page.get_by_role("option", selected=True)).to_have_text("New value “gremlins”")
    assert site.kb.revision == 0

    field.fill("key")
    page.get_by_role("option", name="New value “key”").click()
    site.kb.retain({"torque": "high-torque"}, author="Kari")
    page.keyboard.press("Enter")
    expect(page.locator(".cases-record .tag")).to_have_text("corrected")
    assert site.kb.cases["case-81"]["has-failure"] == "key"
    press(page, "Undo")
    expect(page.locator(".cases-record .tag")).to_have_text("confirmed")
    assert (site.kb.cases["case-81"], len(site.kb.cases)) == (before, 151)


def test_untouched_fields_follow_the_answer_and_typed_ones_stay(site, visit):
    page = visit("/ask?f=tight-spot", "retain")
    first, second = (next(iter(site.kb.ask([f]).diagnoses)) for f in ("tight-spot", "pit-gain"))
    assert first != second
    diagnosis, repair = page.get_by_label("Diagnosis: has-failure"), page.get_by_label("Repair")
    press(page, "Confirm and retain")
    expect(diagnosis).to_have_value(first)
    expect(repair).to_have_value(re.compile("."))
    old_repair = repair.input_value()
    page.get_by_label("id", exact=True).fill("w-1")

    press(page, "Clear")
    expect(button(page, "Retain the case")).to_be_disabled()
    expect(repair).to_have_value("")
    retype(page.get_by_role("combobox", name="Findings"), "pit-gain")
    expect(diagnosis).to_have_value(second)
    expect(repair).to_have_value(re.compile("."))
    assert repair.input_value() != old_repair
    press(page, "Retain the case")
    expect(button(page, "Undo")).to_be_visible()
    assert site.kb.cases["w-1"]["has-failure"] == second

    press(page, "Undo")
    expect(button(page, "Confirm and retain")).to_be_enabled()
    assert "w-1" not in site.kb.cases


def test_a_base_with_no_column_for_them_records_the_repair_and_the_narrative(site, visit):
    rows = [{"id": n, "noise": "ab"[n % 2], "cause": ["wear", "rust"][n % 2]} for n in range(12)]
    site.kb = creek.build(rows, id="id", diagnosis="cause", findings=["noise"])
    page = visit("/ask?f=noise=a&text=it+squeals", "retain")
    press(page, "Confirm and retain")
    expect(page.get_by_label("What happened")).to_have_value("it squeals")
    page.get_by_label("Repair").fill("changed the belt")
    press(page, "Retain the case")
    expect(page.get_by_text("The one such case was wear.")).to_be_visible()
    expect(page.get_by_role("button", name="Confirm and retain")).to_be_disabled()
    expect(page.get_by_text("Retained 1 case")).to_be_visible()  # It outlasts the new answer.
    case = site.kb.cases["13"]
    assert (case["narrative"], case["repair"]) == ("it squeals", ("changed the belt",))


def test_replacing_shows_what_goes_and_its_tick_does_not_carry_over(site, visit):
    page = visit("/cases/add")
    replace = page.get_by_role("checkbox", name="Replace")
    upload(page, csv_file("few.csv", "id,torque\ncase-1,high-torque\n"))
    expect(page.get_by_role("alert")).to_contain_text("use “Replace”")
    replace.click()
    expect(page.get_by_text(re.compile(r"Replacing erases \d+ stored cells"))).to_be_visible()
    upload(page, csv_file("other.csv", "id,torque\ncase-2,high-torque\n"))
    expect(page.get_by_role("alert")).to_contain_text('"case-2"')
    expect(replace).not_to_be_checked()
    assert site.kb.revision == 0
