"""Importing an edited text form on the Net page."""

import pytest
from playwright.sync_api import expect

from tests.web.driving import press, upload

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
