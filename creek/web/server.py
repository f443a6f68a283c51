"""Running the workbench."""

import contextlib
import errno
import gc
import ipaddress
import socket
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import platformdirs
import uvicorn

from creek.core import progress
from creek.core.errors import CreekError, StoreError
from creek.editing.journal import new_entry
from creek.knowledge_base import KnowledgeBase
from creek.web import limits
from creek.web.app import application
from creek.web.guard import LOOPBACK, Guard
from creek.web.people import Person
from creek.web.tokens import Keyring, Team, new_token
from creek.web.workbench import Workbench

SHORTEST_SHARED_TOKEN = 16
"""A token that others could try to guess needs this many characters."""

_KEEP_ALIVE_SECONDS = 75
"""Longer than a proxy's usual 60, so that it never reuses a connection that has been closed."""

_SHUTDOWN_SECONDS = 3
"""After Ctrl-C, requests under way have this long to end."""

_SWITCH_SECONDS = 0.0005
"""NumPy lets go of the interpreter often, and each time a busy writer would keep it for 5 ms."""


def serve(
    kb: KnowledgeBase | None,
    announce: Callable[[str], None],
    *,
    host: str,
    port: int,
    token: str | None = None,
    team: Path | None = None,
    allowed: Sequence[str] = (),
) -> None:
    """Serve until Ctrl-C. The link that is announced holds the token only if that is made here."""
    _refuse_unsafe(host, token, allowed)
    secret, owner = token or new_token(), Person(new_entry(0, "none", "").author or "owner", "edit")
    keyring = Keyring(secret, owner, Team(team) if team else None)
    workbench = Workbench(kb, platformdirs.user_data_path("creek"), named=kb is not None)
    with _listener(host, port) as listener, contextlib.closing(workbench):
        server = uvicorn_server(Guard(application(), workbench, keyring, [host, *allowed]))
        _warm_up(kb)
        name = allowed[0] if _is_everywhere(host) else host
        link = f"http://{f'[{name}]' if ':' in name else name}:{listener.getsockname()[1]}/"
        announce(link if token else f"{link}?token={secret}")
        sys.setswitchinterval(_SWITCH_SECONDS)
        _run(server, listener)


def _run(server: uvicorn.Server, listener: socket.socket) -> None:
    """Run the server. After Ctrl-C, a request's work ends at its next report of progress."""

    def unless_stopping(*_: object) -> None:
        if server.should_exit:
            raise StoreError("the server is stopping. Try again when it is back.")

    with progress.listening(unless_stopping):
        server.run([listener])


def uvicorn_server(app: Guard) -> uvicorn.Server:
    """Return a server that logs warnings, but no addresses, since one may hold a token."""
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,
        server_header=False,
        proxy_headers=False,
        ws_max_size=limits.REQUEST_BYTES,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
    )
    return uvicorn.Server(config)


def _refuse_unsafe(host: str, token: str | None, allowed: Sequence[str]) -> None:
    if token is not None and not (token and all("!" <= letter <= "~" for letter in token)):
        raise CreekError("a token is ASCII letters, digits and marks. Leave it out to get one.")
    if token and (host not in LOOPBACK or allowed) and len(token) < SHORTEST_SHARED_TOKEN:
        raise CreekError(
            f"others can reach this server, so a token needs {SHORTEST_SHARED_TOKEN} characters "
            "or more. Leave it out to get one."
        )
    if _is_everywhere(host) and not allowed:
        raise CreekError("add --allow-host with the name or address that people will type.")
    for name in allowed:
        if "/" in name or "*" in name or name.count(":") == 1:
            raise CreekError(f'--allow-host takes a bare name, like creek.example, not "{name}".')


def _is_everywhere(host: str) -> bool:
    with contextlib.suppress(ValueError):
        return ipaddress.ip_address(host or "0.0.0.0").is_unspecified
    return False


def _listener(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CreekError(
                f"port {port} is in use. Pass another --port, or --port 0 for any that is free."
            ) from error
        cause = str(error.strerror).partition(" (")[0]
        raise CreekError(
            f"cannot listen at {host}, port {port}: {cause}. Check --host and --port."
        ) from error


def _warm_up(kb: KnowledgeBase | None) -> None:
    """Load the kernels and count the models before the first person waits for them."""
    with contextlib.suppress(CreekError):
        if kb:
            kb.ask(text="first answer").to_dict()
    gc.freeze()  # A full collection of all that is imported would stop every request.
