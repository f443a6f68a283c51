import functools
import signal
import socket
import subprocess
import sys

import httpx
import pytest


def test_it_serves_by_its_link_and_stops_on_ctrl_c_leaving_nothing(tmp_path):
    command = [sys.executable, "-m", "creek", "serve", "car", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # Tests that run in the background ignore Ctrl-C, and a child would inherit that.
    heeding = functools.partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, cwd=tmp_path, preexec_fn=heeding, **pipes) as server:
        try:
            link = httpx.URL(server.stdout.readline().strip())
            with httpx.Client(timeout=120, trust_env=False, follow_redirects=True) as browser:
                assert browser.get(link).status_code == 200
                sent = browser.post(link.join("/api/ask"), json={"findings": ["engine-turns"]})
            server.send_signal(signal.SIGINT)
            out, err = server.communicate(timeout=60)
        finally:
            server.kill()
    assert link.host == "127.0.0.1"
    assert sent.json()["matches"]
    assert (server.returncode, out) == (130, "")
    assert "Traceback" not in err
    assert link.params["token"] not in err
    assert not list(tmp_path.iterdir())


def test_a_port_in_use_is_an_error(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = run("serve", "car", "--port", taken.getsockname()[1])
    assert ran.code == 2
    assert "is in use" in ran.err


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["driling"], 'Did you mean "drilling"'),
        (["--token", ""], "a token is"),
        (["--allow-host", "creek.example", "--token", "short"], "16 characters"),
        (["--host", "0.0.0.0"], "add --allow-host"),
        (["--allow-host", "https://creek.example"], "a bare name"),
        ([], "cannot read the tokens"),
    ],
)
def test_an_unsafe_or_mistaken_start_is_refused(run, arguments, words):
    ran = run("serve", *arguments, "--team", "nobody.json")  # So that it can never listen.
    assert ran.code == 2
    assert words in ran.err
