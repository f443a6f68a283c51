"""What a person does in a browser, and names that would do harm if they were not kept as text."""

from pathlib import Path

from playwright.sync_api import expect

import creek

IMAGE = '<img src=x onerror="console.error(1)">'
HOSTILE = IMAGE + "{{7*7}} '&"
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


def connected(page):
    """Until then, the server hears no click."""
    page.wait_for_function("() => window.did_handshake")
    return page


def button(scope, name):
    return scope.get_by_role("button", name=name)


def press(scope, name):
    scope.get_by_role("button", name=name, exact=isinstance(name, str)).click()


def enter(page, typed):
    page.keyboard.type(typed)
    page.keyboard.press("Enter")


def pick(page, label, option):
    page.get_by_role("combobox", name=label, exact=True).click()
    page.get_by_role("option", name=option, exact=True).click()
    expect(page.get_by_role("listbox")).to_have_count(0)


def tab_to(page, target, key="Tab"):
    """Reach it as someone without a mouse would."""
    expect(target).to_be_visible()
    element = target.element_handle()
    for _ in range(120):
        if element.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press(key)
    raise AssertionError(f"the keyboard never reaches {target}")


def upload(page, files):
    with page.expect_file_chooser() as choosing:
        button(page, "Choose a file").press("Enter")
    choosing.value.set_files(files)


def csv_file(name, content):
    return {"name": name, "mimeType": "text/csv", "buffer": content.encode()}


def download(page, choice):
    press(page, "Download")
    with page.expect_download() as arriving:
        page.get_by_role("menuitem", name=choice).click()
    expect(page.get_by_role("menu")).to_have_count(0)
    return Path(arriving.value.path())
