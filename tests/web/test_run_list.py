from playwright.sync_api import expect

from creek.knowledge_base import KnowledgeBase


def test_a_click_on_a_run_counts_though_the_list_changes_under_it(site, visit):
    """A result that is cancelled needs no view, so any work will do."""

    def cancelled_run(title):
        jobs = site.workbench.jobs
        jobs.start(site.kb, KnowledgeBase.check, kind="experiment", title=title).cancel()

    cancelled_run("first")
    cancelled_run("second")
    page = visit("/experiments")
    first = page.get_by_role("button", name="Run 1")
    first.hover()
    page.mouse.down()
    cancelled_run("third")
    expect(page.get_by_role("button", name="Run 3")).to_be_visible()
    first.hover()
    page.mouse.up()
    expect(page.get_by_role("heading", name="Run 1")).to_be_visible()
    expect(page.locator(".runs-entry .strong")).to_have_text(["Run 3", "Run 2", "Run 1"])
