"""Changing a unit, on the Net page and through the API."""

import pytest

from tests.web.test_net import begin, finish

DEPTH = "has-depth-of-occurrence"

pytestmark = pytest.mark.usefixtures("few_cases")


def deepest(site):
    snapshot = site.kb.snapshot
    attribute = snapshot.attribute(DEPTH)
    return snapshot.column(attribute).numbers.max(), attribute.unit


def test_the_page_converts_the_numbers_unless_the_unit_was_wrong(site, visit):
    metres, _ = deepest(site)
    page = visit(f"/net?concept={DEPTH}")
    dialog = begin(page, "Settings")
    dialog.get_by_label("Unit", exact=True).fill("km")
    finish(dialog)
    assert deepest(site) == (pytest.approx(metres / 1000), "km")

    dialog = begin(page, "Settings")
    dialog.get_by_label("Unit", exact=True).fill("mi")
    dialog.get_by_text("The unit was wrong").click()
    finish(dialog)
    assert deepest(site) == (pytest.approx(metres / 1000), "mi")


def test_the_api_converts_relabels_and_sets_a_notation(site, client):
    metres, _ = deepest(site)
    for fields in ({"unit": "km"}, {"unit": "mi", "relabel": True}, {"notation": "decimal-comma"}):
        client().post("/api/net/set", json={"name": DEPTH, **fields}).raise_for_status()
    assert deepest(site) == (pytest.approx(metres / 1000), "mi")
    assert site.kb.snapshot.attribute(DEPTH).notation == "decimal-comma"
