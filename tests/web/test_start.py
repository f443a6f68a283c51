import threading

from playwright.sync_api import expect

import creek
from tests.web.driving import csv_file, pick, upload

NASTY = "<img src=x onerror=alert(1)>{{7*7}}"
ROWS = [
    f'p{n},{"hot" if n % 2 else NASTY},"{n + 1},318",{"wear" if n % 2 else "leak"}'
    for n in range(12)
]
RECORDS = "\n".join([f"tag,{NASTY},depth,fault", *ROWS])


def test_a_file_is_previewed_settled_and_built(site, visit, tmp_path):
    site.kb = None
    (taken := tmp_path / "pumps.creek").write_text("mine")
    page = visit("/")
    upload(page, csv_file("../pumps.csv", RECORDS))
    expect(page.get_by_role("alert")).to_contain_text('depth is "1,318"')
    expect(page.get_by_role("alert")).to_contain_text("“Decimal mark”")
    expect(page.get_by_role("button", name="Build")).to_be_disabled()
    pick(page, "Decimal mark", "Point: 5,318.5")
    expect(page.get_by_text("Proposed from the file: diagnosis.")).to_be_visible()
    pick(page, "Id", "tag")
    expect(page.get_by_role("row", name="tag")).to_have_count(0)
    expect(page.get_by_role("row", name="fault")).to_contain_text("diagnosis")
    expect(page.get_by_role("row", name="depth")).to_contain_text("1318..12318")
    expect(page.get_by_role("cell", name=NASTY, exact=True)).to_be_visible()
    page.get_by_role("button", name="Build").press("Enter")
    expect(page.get_by_text(str(tmp_path / "pumps-2.creek"))).to_be_visible()
    assert creek.open(tmp_path / "pumps-2.creek").cases["p1"]["depth"] == 2318
    assert site.kb.info().diagnoses == {"leak": 6, "wear": 6}
    assert taken.read_text() == "mine"


def test_what_was_said_of_one_file_is_not_applied_to_the_next(site, visit):
    page = visit("/start")
    upload(page, csv_file("first.csv", RECORDS))
    expect(page.get_by_role("alert")).to_contain_text("first.csv")
    pick(page, "Decimal mark", "Comma: 5.318,5")
    expect(page.get_by_role("row", name="depth")).to_contain_text("1.318..12.318")
    upload(page, csv_file("second.csv", RECORDS))
    expect(page.get_by_role("alert")).to_contain_text('second.csv, row 2: depth is "1,318"')


def test_a_file_that_could_name_others_is_refused(site, visit):
    site.kb = None
    page = visit("/start")
    address = page.evaluate("Object.values(mounted_app.elements).find(e => e.props?.url).props.url")
    file = csv_file("mapping.yaml", RECORDS)
    assert page.request.post(address, multipart={"file": file}).ok
    expect(page.get_by_role("alert")).to_contain_text("Choose another file")


def test_an_example_is_opened_and_then_copied(site, visit, tmp_path):
    site.kb = None
    page = visit("/start")
    page.get_by_role("region", name="car").get_by_role("button", name="Open").click()
    page.wait_for_url("**/ask")
    assert site.kb.journal.read_only
    page = visit("/start")
    page.get_by_role("button", name="Make a copy that you can change").click()
    expect(page.get_by_text(str(tmp_path / "car.creek"))).to_be_visible()
    site.kb.edit.add("rust")
    assert creek.open(tmp_path / "car.creek").revision == 1


def test_others_cannot_change_what_is_served(site, client, monkeypatch):
    assert "Choose a file" in client("edit").get("/start").text
    assert "Choose a file" not in client("retain").get("/start").text
    monkeypatch.setattr(site.workbench, "named", True)
    assert "Choose a file" not in client("edit").get("/start").text


def pick_among(page, label, option):
    """A list that takes several options stays open, so close it."""
    page.get_by_role("combobox", name=label, exact=True).click()
    page.get_by_role("option", name=option, exact=True).click()
    page.keyboard.press("Escape")
    expect(page.get_by_role("listbox")).to_have_count(0)


def test_outcomes_placeholders_and_exclusions_are_settled_before_the_build(site, visit):
    site.kb = None
    rows = ["drip,A,90,seal,No joy", "hum,B,40,bearing,Fixed", "hum,A,75,see notes,Parked"] * 4
    page = visit("/start")
    upload(page, csv_file("jobs.csv", "\n".join(["sign,crew,cost,fault,result", *rows])))
    expect(page.get_by_role("row", name="cost")).to_contain_text("never asked")
    expect(page.get_by_role("row", name="Parked").first).to_contain_text("not understood")
    pick_among(page, "Failed", "No joy")
    expect(page.get_by_role("row", name="No joy").first).to_contain_text("failed")
    pick_among(page, "Exclude", "crew")
    expect(page.get_by_role("row", name="crew")).to_contain_text("is excluded")
    page.get_by_role("combobox", name="Not recorded").fill("see notes")
    page.keyboard.press("Enter")
    expect(page.get_by_text("fault is read as not recorded")).to_be_visible()
    page.get_by_role("button", name="Build").press("Enter")
    expect(page.get_by_text("It is saved")).to_be_visible()
    assert site.kb.info().diagnoses == {"seal": 4, "bearing": 4}
    assert site.kb.info().private == ("crew",)
    assert site.kb.snapshot.attribute("result").failed == ("No joy",)


def choose(page, label, file):
    with page.expect_file_chooser() as choosing:
        page.get_by_role("button", name=label).press("Enter")
    choosing.value.set_files(file)


def test_a_list_of_codes_joins_records_that_have_no_cause(site, visit):
    site.kb = None
    page = visit("/start")
    upload(page, csv_file("jobs.csv", "sign\n" + "drip\nhum\n" * 6))
    choose(page, "Add your codes", csv_file("codes.csv", "Fault\nSeal leak\nWorn bearing"))
    expect(page.get_by_role("row", name="diagnosis").first).to_be_visible()
    page.get_by_role("button", name="Build").press("Enter")
    expect(page.get_by_text("It is saved")).to_be_visible()
    assert set(site.kb.ask({"sign": "hum"}).diagnoses) == {"Seal leak", "Worn bearing"}


def test_a_troubleshooting_table_alone_can_be_asked(site, visit):
    site.kb = None
    page = visit("/start")
    choose(page, "Choose a table", csv_file("t.csv", "Symptom,Cause,Remedy\nhum,wear,regrease"))
    page.wait_for_url("**/ask")
    assert site.kb.ask(["hum"]).advice["wear"].remedies == ("regrease",)


def test_a_stopped_preview_leaves_build_at_hand(site, visit, monkeypatch):
    stopped = threading.Event()

    def slow(*_):
        stopped.wait(60)
        raise creek.CreekError("Stopped.")

    monkeypatch.setattr("creek.web.pages.start.building.raw_table", slow)
    site.kb = None
    page = visit("/start")
    upload(page, csv_file("pumps.csv", RECORDS.replace(",318", "")))
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_role("button", name="Preview again")).to_be_visible()
    stopped.set()
    expect(page.get_by_role("alert")).to_contain_text("Stopped")
    page.get_by_role("button", name="Build").click()
    expect(page.get_by_text("It is saved")).to_be_visible()
