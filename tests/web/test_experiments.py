import json

import pytest
from playwright.sync_api import expect

from creek.experiments import evaluate
from tests.experiments import simulated
from tests.web.driving import (
    IMAGE,
    awkward_base,
    download,
    expect_only_text,
    pick,
    tab_to,
)

HALVES = ("The semantic net alone", "The Bayesian network alone")


def test_run_an_experiment_read_its_report_and_find_it_again(site, visit):
    page = visit("/experiments", "ask")
    pick(page, "Folds", "2")
    pick(page, "Most queries", "50")
    pick(page, "Protocol", "Leave one out")
    for half in HALVES:
        # The tick follows the server's reply, which `uncheck` would not wait for.
        page.get_by_role("checkbox", name=half).click()
        expect(page.get_by_role("checkbox", name=half)).not_to_be_checked()
    page.get_by_role("button", name="Run", exact=True).click()

    options = {"folds": 2, "sample": 50, "leave_one_out": True}
    expected = evaluate(site.kb, methods=["matching", "creek"], **options)
    figure = expected.figure("creek", "precision")
    cell = page.locator("table.figures tr").nth(2).locator("td").nth(1)
    expect(cell).to_contain_text(f"▲ {figure.value:.3f}")
    expect(page.get_by_role("img", name="Each method's value")).to_have_count(len(expected.titles))
    assert (
        json.loads(download(page, "JSON").read_bytes())["figures"] == expected.to_dict()["figures"]
    )
    assert f"{figure.value:.3f}" in download(page, "LaTeX").read_text("utf-8")
    assert download(page, "HTML").read_text("utf-8").startswith("<!DOCTYPE html>")

    later = visit("/experiments", "edit")
    expect(later.get_by_role("button", name="Run 1")).to_contain_text(expected.description)
    expect(later.get_by_text(expected.legend)).to_be_visible()


def test_by_keyboard_with_awkward_names(site, visit):
    site.kb = awkward_base()
    page = visit("/experiments", size=(820, 1180))
    tab_to(page, page.get_by_role("combobox", name="Protocol"))
    page.keyboard.press("Enter")
    expect(page.get_by_role("listbox")).to_be_visible()
    page.keyboard.press("End")
    page.keyboard.press("Enter")
    expect(page.get_by_role("combobox", name="By")).to_have_value(":size")
    for half in HALVES:
        tab_to(page, page.get_by_role("checkbox", name=half))
        page.keyboard.press("Space")
    tab_to(page, page.get_by_role("button", name="Run", exact=True))
    page.keyboard.press("Enter")
    tab_to(page, page.get_by_role("button", name="Download"))
    expect(page.locator("table.confusion").last).to_contain_text(IMAGE)
    expect_only_text(page)
    experiment = site.workbench.jobs.list()[0].result.experiment
    assert (experiment.group, experiment.methods) == (":size", ("matching", "creek"))


@pytest.mark.slow
def test_words_alone_with_few_labels(site, visit):
    site.kb = simulated.build(simulated.table(24))
    page = visit("/experiments")
    pick(page, "A query should find", "The diagnosis, from words")
    expect(page.get_by_role("combobox", name="Findings", exact=True)).to_be_hidden()
    pick(page, "Learning curve", "By the cases diagnosed")
    pick(page, "Folds", "2")
    page.get_by_role("button", name="Run", exact=True).click()
    expect(page.get_by_text("cases with a diagnosis, at most").first).to_be_visible()
    experiment = site.workbench.jobs.list()[0].result.experiment
    assert (experiment.findings, experiment.words, experiment.labels) == (0, 40, (0, 10))
    assert experiment.methods == ("word-regression", "bm25", "creek", "creek-choosing")


def test_choices_that_cannot_run_are_refused_beside_the_form(site, visit):
    page = visit("/experiments?run=7")
    expect(page.get_by_role("alert")).to_contain_text("That run is gone")
    pick(page, "A query should find", "The very case it came from")
    expect(page.get_by_role("checkbox", name="Random forest")).to_be_hidden()
    pick(page, "Wrong ones", "2")
    pick(page, "Findings", "0")
    expect(page.get_by_role("combobox", name="Wrong ones")).to_have_value("0")
    page.get_by_role("button", name="Run", exact=True).click()
    expect(page.get_by_role("alert").first).to_contain_text("A query must state something")
    assert not site.workbench.jobs.list()
