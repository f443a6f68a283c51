"""Words on the pages: findings read from them, excerpts, and the encoder's control."""

from playwright.sync_api import expect

import creek
from creek.text.encoder import DEFAULT_MODEL
from tests.web.driving import HOSTILE, button

JOBS = [
    ("corrosion", "CRUDE OIL", "PIPE", f"crude seeping from the pipe {HOSTILE}"),
    ("corrosion", "CRUDE OIL", "PIPE", "pipe rusted through"),
    ("wear", "NATURAL GAS", "VALVE", "valve stem worn"),
]


def build():
    records = [dict(zip(("cause", "product", "item", "story"), job, strict=True)) for job in JOBS]
    return creek.build(records, diagnosis="cause", findings=["product", "item"], text=["story"])


def test_findings_from_words_can_be_removed_and_the_rest_are_retained(site, visit):
    site.kb = build()
    page = visit("/ask?text=crude+seeps+at+the+pipe", "retain")
    expect(page.locator(".chip.recognised")).to_have_text(["item PIPE", "product CRUDE OIL"])
    best = page.locator(".ask-gist").first
    expect(best.locator("mark")).to_have_text(["crude", "seeping", "pipe"])
    expect(best).to_contain_text(HOSTILE[:10])

    page.get_by_label("Remove item PIPE").click()
    expect(page.locator(".chip.recognised")).to_have_text(["product CRUDE OIL"])
    button(page, "Confirm and retain").click()
    expect(page.get_by_text("kept unless you remove it: product=CRUDE OIL.")).to_be_visible()
    button(page, "Retain the case").click()
    expect(page.get_by_text("retained case 4")).to_be_visible()
    story = "crude seeps at the pipe"
    kept = {"id": "4", "cause": "corrosion", "product": "CRUDE OIL", "story": story}
    assert site.kb.cases["4"] == kept


def test_an_editor_turns_meaning_on_and_names_no_model(site, visit):
    site.kb = build()
    page = visit("/net")
    page.get_by_role("tab", name="Settings").click()
    button(page, "Match by meaning").click()
    expect(page.get_by_role("dialog").get_by_role("textbox")).to_have_count(1)  # The reason.
    button(page, "Apply").click()
    expect(page.get_by_text(f"by meaning through {DEFAULT_MODEL}")).to_be_visible()
    assert site.kb.info().encoder == DEFAULT_MODEL
