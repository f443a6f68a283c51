"""The Net page, as an expert uses it."""

import re
import zipfile

import pytest
import rdflib
from playwright.sync_api import expect

import creek
from creek.web.people import Person
from tests.web import driving
from tests.web.driving import connected, download, pick, press, tab_to, upload

HOSTILE = driving.HOSTILE + "w" * 80

pytestmark = pytest.mark.usefixtures("few_cases")


def begin(page, name):
    press(page, name)
    dialog = page.get_by_role("dialog")
    expect(dialog.locator(":focus")).to_have_count(1)
    return dialog


def finish(dialog, verb="Apply"):
    press(dialog, verb)
    expect(dialog).to_have_count(0)


def showing(page, name):
    expect(page.locator(".net-title")).to_have_text(name)


def previewed(dialog):
    preview = dialog.locator(".preview")
    expect(preview).to_contain_text("nothing is changed yet")
    return preview


def effects(kb, name):
    return kb.snapshot.net.related(kb.snapshot.concept(name), "causes")


def test_an_expert_links_previews_applies_undoes_and_redoes(site, visit):
    page = visit("/net")
    page.get_by_label("Search the net").fill("Key Seat")
    page.get_by_role("region", name="Search results").get_by_role("link").first.click()
    showing(page, "key-seating")
    dialog = begin(page, "Add a link")
    dialog.get_by_role("combobox", name="To concept").fill("pit-lo")
    dialog.get_by_role("option", name="pit-loss", exact=True).click()
    dialog.get_by_label("Strength").fill("7")
    press(dialog, "Preview")
    expect(dialog.locator(".problem")).to_contain_text("strength")
    dialog.get_by_label("Strength").fill("0.83")
    dialog.get_by_label("Reason").fill("seen twice")
    press(dialog, "Preview")
    expected = site.kb.edit.link("key-seating", "causes", "pit-loss", 0.83, dry_run=True)
    expect(previewed(dialog)).to_contain_text(str(expected))
    assert site.kb.revision == 0

    finish(dialog)
    assert effects(site.kb, "key-seating")["pit-loss"] == 0.83
    assert (site.kb.history()[-1].author, site.kb.history()[-1].reason) == ("Edith", "seen twice")
    named = r"Edith's change\s*linked key-seating causes pit-loss"
    finish(begin(page, re.compile(f"Undo {named}")), "Undo")
    assert "pit-loss" not in effects(site.kb, "key-seating")
    finish(begin(page, re.compile(f"Redo {named}")), "Redo")
    assert "pit-loss" in effects(site.kb, "key-seating")
    page.get_by_role("tab", name="History").click()
    expect(page.get_by_role("tabpanel").get_by_role("listitem").first).to_contain_text("redid")


def test_the_keyboard_alone_finds_follows_edits_previews_and_undoes(site, visit):
    page = visit("/net")
    keys = page.keyboard
    tab_to(page, page.get_by_label("Search the net"))
    keys.type("tight-spot\n")
    expect(page.locator(".net-title:focus")).to_have_text("tight-spot")
    tab_to(page, page.get_by_label("Own links").get_by_role("link", name="key-seating"))
    keys.press("Enter")
    showing(page, "key-seating")
    expect(page.locator(".net-title")).to_be_focused()
    expect(page.locator(".net-graph")).to_contain_text("undergauge-hole")

    tab_to(page, page.get_by_label("Change the strength: causes tight-spot"))
    keys.press("Enter")
    dialog = page.get_by_role("dialog")
    expect(dialog.get_by_label("Strength")).to_be_focused()
    keys.press("ControlOrMeta+a")
    keys.type("0.2\n")
    previewed(dialog)
    keys.press("Enter")
    expect(dialog).to_have_count(0)
    assert effects(site.kb, "key-seating")["tight-spot"] == 0.2

    tab_to(page, page.get_by_role("button", name="Undo"), "Shift+Tab")
    keys.press("Enter")
    previewed(dialog)
    keys.press("Enter")
    expect(dialog).to_have_count(0)
    assert effects(site.kb, "key-seating")["tight-spot"] == 0.6


def test_the_tree_opens_by_level_the_graph_grows_and_back_returns(visit):
    page = visit("/net?concept=TIGHT_SPOT")
    boxes = page.locator(".net-graph g")
    before = set(boxes.locator("title").all_text_contents())
    boxes.filter(has_text="key-seating").click()
    showing(page, "key-seating")
    assert before < set(boxes.locator("title").all_text_contents())

    tree = page.get_by_role("navigation", name="Taxonomy")
    expect(tree.get_by_text("lost-circulation")).to_have_count(0)
    press(tree, "Below drilling-failure")
    tree.get_by_role("link", name="lost-circulation").click()
    expect(page).to_have_url(re.compile(r"/net\?concept=lost-circulation$"))
    page.go_back()
    showing(page, "key-seating")
    page.goto("/net?concept=tight-spto")
    expect(page.locator(".problem:visible")).to_contain_text('Did you mean "tight-spot"')


def test_two_experts_editing_at_once_lose_nothing(site, visit):
    site.tokens["other"] = site.team.add("Bo", "edit")
    pages = visit("/net?concept=tight-spot"), visit("/net?concept=tight-spot", "other")
    edith, bo = (begin(page, "Settings") for page in pages)
    edith.get_by_label("Description").fill("Drag at one depth.")
    edith.get_by_label("Reason").fill("from the handbook")
    bo.get_by_label("Severity").fill("0.4")
    finish(bo)

    edith.get_by_role("button", name="Apply").dblclick(delay=100)
    expect(edith.locator(".change-news")).to_contain_text('Bo set "tight-spot": severity 0.4')
    expect(edith.locator(".change-news")).to_contain_text("Severity now: 0.4")
    expect(edith.get_by_label("Description")).to_have_value("Drag at one depth.")
    previewed(edith)
    assert site.kb.revision == 1
    finish(edith, "Apply again")
    frame = site.kb.frame("tight-spot")
    assert (frame.description, frame.severity) == ("Drag at one depth.", 0.4)
    made = [(entry.author, entry.reason) for entry in site.kb.history()[1:]]
    assert made == [("Bo", ""), ("Edith", "from the handbook")]


@pytest.mark.parametrize("overtaken", ["before the click", "in the dialog"])
def test_undo_never_reverses_another_change_than_it_named(site, visit, overtaken):
    site.kb.edit.add("rust", author="Ann")
    page = visit("/net")
    dialog = page.get_by_role("dialog")
    if overtaken == "in the dialog":
        previewed(begin(page, re.compile("Undo Ann's change")))
    site.kb.edit.add("leak", author="Bo")
    press(*(dialog, "Undo") if dialog.count() else (page, re.compile("Undo Ann's change")))
    expect(dialog).to_contain_text('Bo added the concept "leak"')
    expect(dialog.get_by_role("button")).to_have_text(["Cancel"])
    finish(dialog, "Cancel")
    expect(page.get_by_role("button", name="Undo Bo's change")).to_contain_text("leak")
    assert site.kb.revision == 2


def test_a_concept_with_a_hostile_name_is_added_renamed_merged_and_removed(site, visit):
    page = visit("/net?concept=key-seating")
    dialog = begin(page, "Add a subclass")
    dialog.get_by_label("Name").fill(HOSTILE)
    dialog.get_by_label("Description").fill(HOSTILE)
    dialog.get_by_label("Reason").fill(HOSTILE)
    press(dialog, "Preview")
    expect(previewed(dialog)).to_contain_text(HOSTILE)
    finish(dialog)
    showing(page, HOSTILE)
    expect(page.get_by_label("Inherited links")).to_contain_text("tight-spot")
    page.reload()
    connected(page)
    showing(page, HOSTILE)
    assert page.evaluate("!document.images.length && document.body.scrollWidth <= innerWidth")

    dialog = begin(page, "Rename")
    dialog.get_by_label("New name").fill("groove")
    finish(dialog, "Rename")
    showing(page, "groove")
    finish(begin(page, "Unlink: subclass-of key-seating"), "Unlink")
    assert not site.kb.frame("groove").slots
    dialog = begin(page, "Merge")
    dialog.get_by_role("combobox").fill("Tight Spot")
    expect(dialog.get_by_role("listbox")).to_be_visible()
    page.keyboard.press("Escape")
    finish(dialog, "Merge")
    showing(page, "tight-spot")
    assert "groove" in site.kb.frame("tight-spot").synonyms

    dialog = begin(page, "Remove")
    expect(dialog).to_contain_text("key-seating causes tight-spot")
    expect(dialog).to_contain_text("No case is removed")
    cases = len(site.kb.cases)
    finish(dialog, "Remove")
    assert (site.kb.snapshot.net.get("tight-spot"), len(site.kb.cases)) == (None, cases)


def test_attributes_take_settings_intervals_values_and_similarities(site, visit):
    page = visit("/net?concept=inclination")
    dialog = begin(page, "Set intervals")
    dialog.get_by_label("Below").first.fill("25")
    dialog.get_by_label("From").nth(1).fill("25")
    finish(dialog)
    dialog = begin(page, "Settings")
    dialog.get_by_label("Weight").fill("3")
    dialog.get_by_label("Synonyms").fill("hole angle\ndeviation")
    finish(dialog)
    inclination = site.kb.snapshot.attribute("hole angle")
    assert (inclination.weight, inclination.intervals["medium-inclination"]) == (3, (25, 65))

    dialog = begin(page, "Add an attribute")
    dialog.get_by_label("Name").fill("bit")
    finish(dialog)
    showing(page, "bit")
    for value in ("roller", "fixed"):
        dialog = begin(page, "Add a value")
        dialog.get_by_label("Value").fill(value)
        finish(dialog)
        expect(page.get_by_label("Values")).to_contain_text(value)
    dialog = begin(page, "Set a similarity")
    for label, typed in {"One value": "roller", "The other": "fixed"}.items():
        dialog.get_by_role("combobox", name=label).fill(typed)
    dialog.get_by_label("Similarity").fill("0.3")
    finish(dialog)
    assert site.kb.snapshot.attribute("bit").similarities["fixed"] == {"roller": 0.3}


def test_a_kind_of_link_is_added_changed_renamed_and_removed_and_the_level_is_set(site, visit):
    page = visit("/net?view=settings")
    expect(page.get_by_role("button", name="Remove causes")).to_have_count(0)
    dialog = begin(page, "Add a kind of link")
    dialog.get_by_label("Name").fill("masks")
    finish(dialog)
    dialog = begin(page, "Change masks")
    dialog.get_by_label("Usual strength").fill("0.3")
    finish(dialog)
    expect(page.get_by_role("listitem").filter(has_text="masks")).to_contain_text("strength 0.3")
    dialog = begin(page, "Rename masks")
    dialog.get_by_label("New name").fill(HOSTILE)
    finish(dialog, "Rename")
    assert site.kb.snapshot.net.types[HOSTILE].strength == 0.3
    finish(begin(page, f"Remove {HOSTILE}"), "Remove")
    assert HOSTILE not in site.kb.snapshot.net.types

    expect(page.get_by_role("listitem").filter(has_text=HOSTILE)).to_have_count(0)
    dialog = begin(page, "Change")
    pick(page, "Integration level", "low: the network alone ranks the cases")
    finish(dialog)
    assert site.kb.snapshot.settings.level == "low"


def test_validation_gives_counts_marks_the_graph_and_mends(site, visit):
    rows = [{"moon": f"moon-{i // 2 % 2}", "sky": f"sky-{i % 2}"} for i in range(400)]
    site.kb = creek.build(rows, findings=["moon", "sky"])
    site.kb.edit.link("moon-1", "causes", "sky-1", 0.9)
    page = visit("/net?view=validation")
    press(page, "Validate the net")
    expect(page.get_by_role("button", name="contradicted")).to_have_text(re.compile("^1 "))
    claim = page.locator(".net-arcs:visible > li")
    expect(claim).to_contain_text("100 of 200 (50%)")
    claim.get_by_role("link", name="sky=sky-1").click()
    expect(page.locator(".net-graph")).to_contain_text("✕ causes 0.9")
    expect(page.get_by_label("Legend")).to_contain_text("✕ contradicted")
    finish(begin(page, re.compile("Mend: remove")), "Unlink")
    assert not site.kb.snapshot.net.relations
    expect(page.get_by_role("button", name="Mend")).to_have_count(0)


def test_explain_gives_the_paths_and_faults_lead_to_their_concept(site, visit):
    site.kb.edit.add("tight-spots")
    page = visit("/net?concept=key-seating")
    page.get_by_role("tab", name="Explain").click()
    expect(page.get_by_role("combobox", name="First concept")).to_have_value("key-seating")
    page.get_by_role("combobox", name="Second concept").fill("tight-spot")
    page.keyboard.press("Enter")
    panel = page.get_by_role("tabpanel")
    expect(panel).to_contain_text("key-seating → causes → tight-spot")
    expect(panel).to_contain_text(f"{site.kb.explain('key-seating', 'tight-spot').strength:.2f}")
    page.get_by_role("tab", name="Faults").click()
    expect(panel).to_contain_text("nearly the same name")
    panel.get_by_role("link").click()
    showing(page, re.compile("tight-spots?"))


def choose(page, files):
    upload(page, files)
    return page.get_by_role("dialog")


def test_an_upload_is_previewed_and_imported_and_the_net_downloads(site, visit, tmp_path):
    page = visit("/net?view=exchange")
    (tmp_path / "broken.ttl").write_text("not turtle")
    dialog = choose(page, tmp_path / "broken.ttl")
    expect(dialog.locator(".problem")).to_contain_text("broken.ttl")
    expect(dialog.locator(".problem")).not_to_contain_text("/broken.ttl")
    finish(dialog, "Cancel")

    (tmp_path / "bits.csv").write_text("Level 1,Level 2\ndrill bit,roller\ndrill bit,fixed\n")
    dialog = choose(page, tmp_path / "bits.csv")
    expect(previewed(dialog)).to_contain_text("3 concepts added")
    assert site.kb.revision == 0
    finish(dialog, "Import")
    assert site.kb.history()[-1].summary.startswith("imported bits.csv")

    graph = rdflib.Graph().parse(download(page, "Turtle"), format="turtle")
    assert rdflib.Literal("roller") in graph.objects(None, rdflib.RDFS.label)
    with zipfile.ZipFile(download(page, "Text form (zip)")) as archive:
        archive.extractall(tmp_path / "text")
    net = tmp_path / "text" / "net.yaml"
    net.write_text(net.read_text(encoding="utf-8").replace("roller", "tricone"), encoding="utf-8")
    finish(choose(page, [*net.parent.iterdir()]), "Import")
    assert site.kb.frame("tricone").slots[0].value == "drill bit"


def test_without_the_right_or_a_copy_the_net_is_only_read(site, visit, monkeypatch):
    page = visit("/net?concept=tight-spot", "retain")
    expect(page.get_by_role("note")).to_contain_text("not edit")
    expect(page.locator(".net-frame").get_by_role("button")).to_have_count(0)

    dialog = begin(visit("/net?concept=tight-spot"), "Remove")
    previewed(dialog)
    monkeypatch.setattr(Person, "may", lambda _, right: right == "ask")
    press(dialog, "Remove")
    expect(dialog.locator(".problem")).to_contain_text("not edit")
    assert site.kb.revision == 0
    monkeypatch.undo()

    site.kb = creek.open("car")
    expect(visit("/net").get_by_role("note")).to_contain_text("car is read-only")


def test_an_attribute_is_set_apart_and_given_a_notation(site, visit):
    page = visit("/net?concept=mud-density")
    dialog = begin(page, "Settings")
    dialog.get_by_role("checkbox", name="Known only afterwards").click()
    dialog.get_by_role("checkbox", name="Left out of reports").click()
    pick(page, "Notation", "decimal comma: 2,5")
    finish(dialog)
    density = site.kb.snapshot.attribute("mud-density")
    assert (density.afterwards, density.private, density.notation) == (True, True, "decimal-comma")
