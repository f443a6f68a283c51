"""What the tests of pages with runs share."""

from pathlib import Path

from playwright.sync_api import expect

import creek

IMAGE = '<img src=x onerror="console.error(1)">'
TEMPLATE = "{{7*7}} {a|b} 'q\" </style> " + "long" * 40


def awkward_base():
    """Simulated cases whose every name is markup or a template."""
    rows = [
        {"id": f"<b>{n}", IMAGE: [TEMPLATE, IMAGE][n % 2], ":size": "abc"[n % 3]}
        | {"fault": [IMAGE, "<i>worn"][n % 2 if n % 10 else 1]}
        for n in range(60)
    ]
    return creek.build(rows, diagnosis="fault", id="id", findings=[IMAGE, ":size"])


def expect_only_text(page):
    expect(
        page.locator("body img, body b:not(.experiments-report b), #content i:text('worn')")
    ).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def pick(page, label, option):
    page.get_by_role("combobox", name=label, exact=True).click()
    page.get_by_role("option", name=option, exact=True).click()
    expect(page.get_by_role("listbox")).to_have_count(0)


def tab_to(page, target, key="Tab"):
    """Reach it as someone without a mouse would."""
    expect(target).to_be_visible()
    element = target.element_handle()
    for _ in range(100):
        if element.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press(key)
    raise AssertionError(f"the keyboard never reaches {target}")


def download(page, choice):
    page.get_by_role("button", name="Download").click()
    with page.expect_download() as arriving:
        page.get_by_role("menuitem", name=choice).click()
    expect(page.get_by_role("menu")).to_have_count(0)
    return Path(arriving.value.path()).read_text(encoding="utf-8")
