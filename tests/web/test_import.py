"""Importing an edited text form on the Net page."""

import pytest
from playwright.sync_api import expect

from tests.web.driving import download, press, upload

pytestmark = pytest.mark.usefixtures("few_cases")


def test_an_older_text_form_keeps_newer_work_unless_it_is_to_replace(site, visit, tmp_path):
    site.kb.export(folder := tmp_path / "text")
    site.kb.edit.add("salt")
    page = visit("/net?view=exchange")
    upload(page, [*folder.iterdir()])
    dialog = page.get_by_role("dialog")
    expect(dialog.locator(".preview")).to_contain_text("since the export: concept salt")
    dialog.get_by_role("checkbox", name="Replace").click()
    expect(dialog.locator(".preview")).to_have_count(0)
    press(dialog, "Import")
    expect(dialog).to_have_count(0)
    assert site.kb.snapshot.net.get("salt") is None


def test_the_page_takes_its_own_zip(site, visit):
    page = visit("/net?view=exchange")
    zipped = download(page, "Text form").read_bytes()
    site.kb.edit.add("salt")
    upload(page, {"name": "few.zip", "mimeType": "application/zip", "buffer": zipped[:99]})
    expect(page.get_by_text("few.zip cannot be unzipped")).to_be_visible()
    upload(page, {"name": "few.zip", "mimeType": "application/zip", "buffer": zipped})
    preview = page.get_by_role("dialog").locator(".preview")
    expect(preview).to_contain_text("since the export: concept salt")
