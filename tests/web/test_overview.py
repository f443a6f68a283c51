from playwright.sync_api import expect

from tests.simulated_logs import base_of, simulated_log
from tests.web.driving import awkward_base, connected, download, enter, pick

LOG = simulated_log(1, assets=4, bad=3)


def test_a_bar_leads_to_its_cases_within_the_limits(site, visit):
    site.kb, north = base_of(LOG), LOG.query("site == 'North'")
    page = visit("/overview", "ask")
    page.get_by_role("combobox", name="Limit").focus()
    enter(page, "site=North")
    expect(page.locator(".ov-totals dd").first).to_have_text(str(len(north)))
    pick(page, "Group by", "shift")
    expect(page.get_by_role("heading", name="By shift")).to_be_visible()
    assert "By shift" in download(page, "This overview as a report").read_text("utf-8")

    page.locator("a.ov-row", has_text="(not coded)").first.click()
    uncoded = north[north["cause"].isna()]
    expect(page.locator("tbody tr")).to_have_count(len(uncoded))
    expect(page.locator("tbody a").first).to_have_text(
        uncoded.loc[uncoded["usd"].idxmax(), "order"]
    )
    connected(page).get_by_role("link", name="Back to the overview").click()
    expect(page.get_by_role("heading", name="By shift")).to_be_visible()


def test_names_stay_text_on_a_phone(site, visit):
    site.kb = awkward_base()
    page = visit("/overview?by=:size", "ask")
    page.set_viewport_size({"width": 390, "height": 800})
    expect(page.locator(".ov-name", has_text="<i>worn")).to_have_count(1)
    expect(page.locator("#content img")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_api_gives_the_overview_and_a_rows_cases(site, client):
    site.kb, api = base_of(LOG), client("ask")
    given = api.get("/api/overview", params={"where": "site=North", "by": "shift"})
    assert given.json() == site.kb.overview("site=North", by="shift").to_dict()
    cases = api.get("/api/overview/cases", params={"row": "assets/P1", "limit": 3}).json()
    assert [case["id"] for case in cases] == site.kb.overview().row("P1").ids[:3]
    assert api.get("/api/overview", params={"by": "nothing"}).status_code == 404
