"""The Backlog page and its routes."""

from playwright.sync_api import expect

from tests.web.driving import IMAGE, download, enter, expect_only_text, press
from tests.work_orders import TRUTH, work_orders


def test_the_api_suggests_to_anyone_and_confirms_for_a_retainer(site, client):
    site.kb = work_orders()
    (case,) = client("ask").get("/api/backlog", params={"n": 1}).json()["cases"]
    body = {"ids": [case["id"]], "diagnosis": case["diagnosis"]}
    assert client("ask").post("/api/backlog", json=body).status_code == 403
    assert client("retain").post("/api/backlog", json=body).json()["author"] == "Rolf"
    assert site.kb.cases[case["id"]]["cause"] == TRUTH[case["id"]]
    assert client("ask").get("/api/backlog/new-codes").json() == []


def test_cases_are_confirmed_and_undone_by_keyboard(site, visit):
    site.kb = work_orders()
    first = site.kb.backlog(1)[0]
    page = visit("/backlog", "retain")
    status, title = page.get_by_role("status"), page.locator(".backlog-card h2")
    expect(title).to_have_text(f"Case {first.id}")
    page.keyboard.press("1")
    expect(status).to_contain_text(f"as {first.diagnosis}")
    page.keyboard.press("u")
    expect(title).to_have_text(f"Case {first.id}")
    page.keyboard.press("o")
    expect(page.get_by_label("Another diagnosis")).to_be_focused()
    enter(page, first.rivals.popitem()[0][:3])
    expect(status).to_contain_text("1 case in this sitting")
    assert site.kb.cases[first.id]["cause"] != first.diagnosis
    assert "cause (suggested)" in download(page, "(CSV)").read_text()


def test_on_a_phone_a_new_diagnosis_is_added_by_taps_and_stays_text(site, visit):
    site.kb = work_orders(coded=len(TRUTH), more=[IMAGE + " long" * 30, "seat torn"])
    page = visit("/backlog", "retain", size=(390, 800))
    page.get_by_label("Another diagnosis").fill(IMAGE)
    press(page, f"Add “{IMAGE}” as a new diagnosis")
    expect(page.get_by_role("status")).to_contain_text(IMAGE)
    expect_only_text(page)
    assert IMAGE in site.kb.backlog(0).diagnoses
