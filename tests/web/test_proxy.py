"""The workbench behind a real nginx that speaks TLS, with the manual's own `location` block."""

import os
import re
import shutil
import socket
import ssl
import subprocess
import time
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from tests.web.driving import connected, csv_file, enter, upload

MANUAL = Path(__file__).parents[2] / "docs" / "serving.md"
CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .;
    fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_certificate certificate.pem;
        ssl_certificate_key key.pem;
        {location}
    }}
}}
"""
SELF_SIGNED = (
    "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -keyout key.pem -out certificate.pem "
    "-subj /CN=localhost -addext subjectAltName=IP:127.0.0.1"
)


@pytest.fixture
def proxy(site, tmp_path_factory):
    """The proxy's address, and its certificate."""
    if not (shutil.which("nginx") and shutil.which("openssl")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx or openssl is not installed")
    folder = tmp_path_factory.mktemp("nginx")
    subprocess.run(SELF_SIGNED.split(), cwd=folder, check=True, capture_output=True)
    (location,) = re.findall(r"```nginx\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    location = location.replace("http://127.0.0.1:8642", site.url)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (folder / "nginx.conf").write_text(CONFIGURATION.format(port=port, location=location))
    with subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            while not (folder / "nginx.pid").exists():  # It is written once nginx listens.
                assert nginx.poll() is None
                time.sleep(0.01)
            yield f"https://127.0.0.1:{port}", folder / "certificate.pem"
        finally:
            nginx.terminate()


def test_someone_signs_in_asks_and_uploads_through_the_proxy(site, browser, proxy):
    url, certificate = proxy
    best = site.kb.ask(["tight-spot"]).matches[0].id
    with browser.new_context(base_url=url, ignore_https_errors=True) as context:
        page, sockets = context.new_page(), []
        page.on("websocket", lambda opened: sockets.append(opened.url))
        page.goto("/ask")
        page.get_by_label("Token").fill(site.tokens["retain"])
        page.keyboard.press("Enter")
        expect(connected(page).get_by_role("combobox", name="Findings")).to_be_focused()
        enter(page, "tight-spot")
        expect(page.locator(".ask-cases")).to_contain_text(best)
        assert page.url.startswith(f"{url}/ask?f=")
        assert {address.split(":")[0] for address in sockets} == {"wss"}
        assert [(c["secure"], c["httpOnly"]) for c in context.cookies()] == [(True, True)]

        page.goto("/cases/add")
        past_nginx_default = "id,torque\nn1,high-torque\n" + "\n" * 2**20
        upload(connected(page), csv_file("new.csv", past_nginx_default))
        expect(page.get_by_role("heading", name="Would retain 1 case")).to_be_visible()

    trusting = ssl.create_default_context(cafile=certificate)
    with httpx.Client(base_url=url, verify=trusting, trust_env=False, timeout=60) as client:
        query = {"findings": ["tight-spot"]}
        assert client.post("/api/ask", json=query).status_code == 401
        client.headers["Authorization"] = f"Bearer {site.tokens['ask']}"
        assert client.post("/api/ask", json=query).json()["matches"][0]["id"] == best
