"""An asset's history on the pages, from naming the columns to the answer."""

from playwright.sync_api import expect

from tests.web.driving import csv_file, upload

JOBS = """order,machine,raised,trouble,work
W1,P1,2021-03-01,seal leaking,isolate
W1,P1,2021-03-02,seal leaking,replace seal
W2,P2,2021-06-01,bearing noisy,grease bearing
W3,P1,2021-09-09,bearing noisy,grease bearing
"""


def test_jobs_are_built_with_their_asset_and_an_answer_tells_of_a_repeat(site, visit):
    site.kb = None
    page = visit("/start")
    upload(page, csv_file("jobs.csv", JOBS))
    expect(page.get_by_text("Proposed from the file: asset, date.")).to_be_visible()
    page.get_by_role("checkbox", name="Rows that share an id are one job").click()
    roles = {"Id": "order", "Narrative": "trouble"}
    for label, column in (roles | {"Solution": "work"}).items():
        page.get_by_role("combobox", name=label, exact=True).click()
        page.get_by_role("option", name=column, exact=True).click()
        page.keyboard.press("Escape")
        expect(page.get_by_role("listbox")).to_have_count(0)
    expect(page.get_by_role("row", name="work")).to_contain_text("solution")
    page.get_by_role("button", name="Build").press("Enter")
    expect(page.get_by_text("jobs.creek").first).to_be_visible()
    page = visit("/ask?f=machine=P1&text=seal+leak")
    expect(page.get_by_role("heading", name="History of P1")).to_be_visible()
    expect(page.get_by_text("Last time, 2021-03-01 (W1): isolate → replace seal.")).to_be_visible()
