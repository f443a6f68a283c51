"""A real server on loopback, and a real browser that is signed in to it."""

import contextlib
import os
import shutil
import socket
import threading
import time

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

import creek
from creek.web import jobs
from creek.web.app import application
from creek.web.guard import Guard
from creek.web.people import Person
from creek.web.server import uvicorn_server
from creek.web.tokens import Keyring, Team
from creek.web.workbench import Workbench
from tests.web.driving import connected

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PEOPLE = {"ask": "Ada", "retain": "Rolf", "edit": "Edith"}
PATIENCE_MS = 60_000


class Site:
    """The running server. Set `kb` to serve another knowledge base."""

    def __init__(self, url, workbench, team, tokens):
        self.url, self.workbench, self.team, self.tokens = url, workbench, team, tokens

    @property
    def kb(self):
        return self.workbench.kb

    @kb.setter
    def kb(self, kb):
        self.workbench.kb = kb


@pytest.fixture(scope="session")
def _running(tmp_path_factory):
    workbench = Workbench(None, tmp_path_factory.mktemp("served"))
    team = Team(workbench.folder / "team.json")
    tokens = {right: team.add(name, right) for right, name in PEOPLE.items()}
    keyring = Keyring("the-owners-token", Person("Olga", "edit"), team)
    server = uvicorn_server(Guard(application(), workbench, keyring, ["creek.example"]))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        while not server.started and thread.is_alive():
            time.sleep(0.01)
        yield Site(f"http://127.0.0.1:{listener.getsockname()[1]}", workbench, team, tokens)
        server.should_exit = True
        thread.join()


@pytest.fixture
def site(_running, tmp_path, monkeypatch):
    """The server, with a fresh copy of the drilling domain that can be changed."""
    monkeypatch.setattr(jobs, "NICENESS", 0)  # Or a busy machine would starve them.
    _running.kb, _running.workbench.folder = creek.init(source="drilling"), tmp_path
    yield _running
    _running.workbench.close()


@pytest.fixture(scope="session")
def _dozen(tmp_path_factory):
    path = tmp_path_factory.mktemp("dozen") / "few.creek"
    with creek.init(path, source="drilling") as kb:
        kept = {match.id for match in kb.ask(["tight-spot"], k=11).matches} | {"case-16"}
        kb.edit.remove_cases(*kb.cases.keys() - kept)
    return path


@pytest.fixture
def few_cases(site, _dozen):
    """Serve the drilling net with a dozen cases, since previews and relearning ask every one."""
    site.kb = creek.init(source=_dozen)


@pytest.fixture
def client(site):
    """`client("ask").post("/api/ask", ...)` has a token with that right; `client(None)`, none."""
    with contextlib.ExitStack() as stack:

        def client(right="edit"):
            headers = {"Authorization": f"Bearer {site.tokens[right]}"} if right else {}
            options = {"headers": headers, "timeout": PATIENCE_MS / 1000, "trust_env": False}
            return stack.enter_context(httpx.Client(base_url=site.url, **options))

        yield client


@pytest.fixture(scope="module")
def browser():
    """Not for the session: Playwright keeps an event loop running, which other tests would meet."""
    chromium = shutil.which("chromium")
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture(scope="module")
def tabs(browser):
    """Those that no test is using. A page loads at half the cost in a tab that has shown one."""
    return []


@pytest.fixture
def visit(site, browser, tabs, caplog):
    """`visit("/ask", "retain")` is a connected page, for someone with that right.

    The test fails on an error in the browser or the server, or a request to another server.
    """
    faults, own = [], (f"{site.url}/", "data:", "blob:")
    listeners = {
        "console": lambda said: said.type == "error" and faults.append(said.text),
        "pageerror": lambda thrown: faults.append(str(thrown)),
        "request": lambda sent: sent.url.startswith(own) or faults.append(sent.url),
    }
    with contextlib.ExitStack() as stack:

        def visit(path, right="edit", size=(1100, 700)):
            page = tabs.pop() if tabs else browser.new_page(base_url=site.url)
            stack.callback(tabs.append, page)
            stack.callback(page.goto, "about:blank")
            page.set_default_timeout(PATIENCE_MS)
            page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
            page.emulate_media(media="screen", reduced_motion="reduce")
            for event, listener in listeners.items():
                page.on(event, listener)
                stack.callback(page.remove_listener, event, listener)
            page.request.get(f"/?token={site.tokens[right]}", max_redirects=0)
            page.goto(path)
            return connected(page)

        yield visit
    faults += [r.getMessage() for r in caplog.get_records("call") if r.levelname == "ERROR"]
    assert not faults
