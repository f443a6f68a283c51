"""A diagnosis that looks like a typing error is stored only when the user says that it is new."""

from playwright.sync_api import expect

from tests.web.driving import button


def diagnoses(site):
    return site.kb.snapshot.attribute("has-failure").values


def test_the_api_refuses_until_it_is_told(site, client):
    cells = {"torque": "high-torque", "has-failure": "key-seeting"}
    refused = client().post("/api/retain", json={"cases": cells})
    assert (refused.is_client_error, "key-seating" in refused.text) == (True, True)
    assert client().patch("/api/cases/case-1", json={"record": cells}).is_client_error
    assert client().post("/api/retain", json={"cases": cells, "new_diagnosis": True}).is_success
    correction = {"record": {"has-failure": "salt-crep"}, "new_diagnosis": True}
    assert client().patch("/api/cases/case-1", json=correction).is_success
    assert {"key-seeting", "salt-crep"} <= diagnoses(site).keys()


def test_the_tick_box_vouches_only_for_the_word_that_was_refused(site, visit):
    page = visit("/ask?f=tight-spot&f=high-pump-pressure")
    button(page, "Confirm and retain").click()
    field, box = (
        page.get_by_label("Diagnosis: has-failure"),
        page.get_by_role("checkbox", name="New diagnosis"),
    )
    expect(field).to_be_focused()
    expect(box).to_be_hidden()
    for slip in "salt-crep", "key-seeting":
        field.fill(slip)
        button(page, "Retain the case").click()
        expect(page.get_by_role("alert")).to_contain_text(f'"{slip}" is not known')
        box.click()
        expect(box).to_be_checked()
    button(page, "Retain the case").click()
    expect(page.get_by_role("link", name="Open the case")).to_be_visible()
    assert diagnoses(site).keys() & {"salt-crep", "key-seeting"} == {"key-seeting"}


def test_a_correction_has_the_same_tick_box(site, visit):
    page = visit("/cases/case?id=case-81")
    button(page, "Edit").and_(page.locator("#content *")).click()
    page.get_by_label("Diagnosis: has-failure").fill("salt-crep")
    button(page, "Save").click()
    box = page.get_by_role("checkbox", name="New diagnosis")
    box.click()
    expect(box).to_be_checked()
    button(page, "Save").click()
    expect(page.locator(".cases-record .tag")).to_have_text("corrected")
    assert site.kb.cases["case-81"]["has-failure"] == "salt-crep"
