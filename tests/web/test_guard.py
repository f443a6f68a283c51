import json
import re
import socket

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from creek.web import limits

PAGE = {"Accept": "text/html"}
QUERY = {"findings": ["tight-spot"]}


def signed_in(client, token):
    browser = client(None)
    assert browser.get("/", params={"token": token}).status_code == 303
    return browser


def open_page(person):
    return re.search(r"client_id\W+([0-9a-f-]{36})", person.get("/start").text)[1]


def socket_to(site, token, page=None, **options):
    address = site.url.replace("http", "ws") + "/_nicegui_ws/socket.io/?EIO=4&transport=websocket"
    headers = {"Authorization": f"Bearer {token}"}
    address += f"&client_id={page}" * bool(page)
    return connect(address, additional_headers=headers, proxy=None, **options)


def test_nothing_is_served_without_a_token(client):
    static = re.search(r"/_nicegui/[\d.]+/static/nicegui.js", client().get("/start").text)[0]
    paths = ["/start", "/style.css", "/api/info", "/api/docs", "/api/openapi.json", static]
    for path in paths:
        assert client().get(path).status_code == 200
        assert client(None).get(path).status_code == 401
    for header in "Bearer", "Bearer wrong", "Basic the-owners-token", b"Bearer \xe6":
        refused = client(None).post("/api/ask", json=QUERY, headers={"Authorization": header})
        assert (refused.status_code, refused.headers["WWW-Authenticate"]) == (401, "Bearer")


def test_a_link_is_exchanged_for_a_cookie_that_is_not_the_token(site, client):
    browser, token = client(None), site.tokens["retain"]
    sent = browser.get("/ask", params={"f": "a b", "token": token})
    assert sent.headers["Location"] == "/ask?f=a+b"
    cookie = sent.headers["Set-Cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=lax" in cookie
    assert token not in cookie
    assert browser.get("/api/me").json() == {"name": "Rolf", "right": "retain"}
    browser.post("/sign-out")
    assert browser.get("/api/me").status_code == 401


@pytest.mark.parametrize("then", ["//other.example", "/\\other.example", "/\t/other.example", "x:"])
def test_signing_in_leads_only_to_this_server(site, client, then):
    sent = client(None).post("/sign-in", data={"token": site.tokens["ask"], "then": then})
    assert sent.headers["Location"] == "/"


def test_a_browser_signs_in_with_the_form_and_out_with_the_menu(site, browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{site.url}/start")
        page.get_by_label("Token").fill("wrong")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text("not known")
        page.get_by_label("Token").fill(site.tokens["ask"])
        page.keyboard.press("Enter")
        page.get_by_role("button", name="Ada").click()
        assert page.url == f"{site.url}/start"
        page.get_by_text("Sign out").click()
        expect(page.get_by_role("heading", name="Sign in to creek")).to_be_visible()


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:1", 200),
        ("[::1]:1", 200),
        ("Creek.example", 200),
        ("other.example", 400),
        ("localhost.other.example", 400),
        ("other.example@localhost", 400),
    ],
)
def test_only_known_host_names_are_answered(client, host, status):
    assert client().get("/api/me", headers={"Host": host}).status_code == status


def test_a_page_of_another_origin_cannot_use_the_cookie(site, client):
    browser = signed_in(client, site.tokens["edit"])

    def adding(origin):
        return browser.post("/api/net/add", json={"name": "x"}, headers={"Origin": origin})

    for origin in "http://127.0.0.1:1", "http://other.example", "null":
        assert adding(origin).status_code == 403
    assert adding(site.url).json()["revision"] == 1
    for kind, status in ("script", 403), ("iframe", 403), ("document", 200):
        headers = {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": kind}
        assert browser.get("/start", headers=headers).status_code == status


def test_behind_a_tls_proxy_the_cookie_and_the_origin_are_secure(site, client):
    proxied = {"Host": "creek.example", "X-Forwarded-Proto": "https"}
    sent = client(None).get("/", params={"token": site.tokens["ask"]}, headers=proxied)
    assert "Secure" in sent.headers["Set-Cookie"]
    for scheme, status in ("https", 200), ("http", 403):
        headers = proxied | {"Origin": f"{scheme}://creek.example"}
        assert client().post("/api/ask", json=QUERY, headers=headers).status_code == status


def test_every_response_forbids_other_origins(client):
    for response in client().get("/start"), client(None).get("/", headers=PAGE):
        policy = response.headers["Content-Security-Policy"]
        assert "default-src 'self'" in policy
        assert "frame-ancestors 'none'" in policy
        assert not re.search(r"\*|http", policy)


def test_a_long_body_is_refused_before_it_is_sent(site):
    host, port = site.url.removeprefix("http://").split(":")
    head = f"POST /api/ask HTTP/1.1\r\nHost: {host}\r\nContent-Length: {10**10}\r\n"
    with socket.create_connection((host, port), timeout=60) as line:
        line.sendall(f"{head}Authorization: Bearer {site.tokens['ask']}\r\n\r\n".encode())
        assert line.recv(12) == b"HTTP/1.1 413"


@pytest.mark.parametrize("path", ["/api/ask", "/sign-in"])
def test_a_long_body_is_refused_without_a_stated_length(client, caplog, path):
    refused = client().post(path, content=(b" " * 100_000 for _ in range(11)))
    assert (refused.status_code, caplog.text) == (413, "")
    assert "1 MB" in refused.json()["detail"]


def test_an_upload_is_limited_and_only_for_ones_own_page(site, client, monkeypatch, caplog):
    path = re.search(r"/_nicegui/client/[\w-]+/upload/\d+", client().get("/start").text)[0]
    assert client("ask").post(path, files={"file": ("a.csv", b"a")}).status_code == 403
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 1000)
    start = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\n'
    headers = {"Content-Type": "multipart/form-data; boundary=b"}
    refused = client().post(path, content=iter([start, b"a" * 2000]), headers=headers)
    assert (refused.status_code, caplog.text) == (413, "")


def test_a_socket_needs_a_token_its_own_origin_and_its_own_page(site, client):
    page, token = open_page(client("edit")), site.tokens["edit"]
    with socket_to(site, token, page, origin=site.url) as line:
        assert line.recv().startswith("0")
    for given, origin in ("wrong", None), (token, "http://127.0.0.1:1"), (site.tokens["ask"], None):
        with pytest.raises(InvalidStatus, match="403"), socket_to(site, given, page, origin=origin):
            pass
    polling = client().get("/_nicegui_ws/socket.io/?EIO=4&transport=polling")
    assert polling.status_code == 400


@pytest.mark.parametrize(("right", "joined"), [("edit", True), ("ask", False)])
def test_a_message_cannot_name_anothers_page(site, client, right, joined):
    greeting = {"client_id": open_page(client("edit")), "tab_id": "t", "document_id": "d"}
    with socket_to(site, site.tokens[right]) as line:
        line.recv()
        line.send("40")
        line.recv()
        line.send("421" + json.dumps(["handshake", greeting]))
        assert json.loads(next(m for m in line if m.startswith("431"))[3:]) == [joined]


def test_revoking_ends_a_cookie_and_an_open_socket(site, client):
    token = site.team.add("Tom", "edit")
    browser = signed_in(client, token)
    with socket_to(site, token) as line:
        line.recv()
        site.team.revoke("tom")
        line.send("40")
        with pytest.raises(ConnectionClosed):
            line.recv(timeout=60)
    assert browser.get("/api/me").status_code == 401
