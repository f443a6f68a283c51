"""ASGI middleware that checks the host, origin, token and size of every request and socket."""

import contextlib
import re
from collections.abc import Iterable

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import JSONResponse, Response
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from creek.web import limits, ownership, signing
from creek.web.people import Person
from creek.web.tokens import Keyring
from creek.web.workbench import Workbench

LOOPBACK = ("127.0.0.1", "localhost", "::1")

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::[0-9]+)?")
_HEADERS = {
    # Vue compiles its templates in the page, so inline scripts and eval must stay.
    "Content-Security-Policy": (
        "default-src 'self'; script-src 'self' 'unsafe-inline' 'unsafe-eval'; "
        "style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; font-src 'self' data:; "
        "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


class Guard:
    """Wraps the application, which then finds the person and the workbench in each request."""

    def __init__(
        self, app: ASGIApp, workbench: Workbench, keyring: Keyring, hosts: Iterable[str] = ()
    ) -> None:
        self.app, self.workbench, self.keyring = app, workbench, keyring
        self.hosts = {host.lower() for host in (*LOOPBACK, *hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            with contextlib.suppress(ClientDisconnect):
                await self._request(scope, receive, _with_headers(send))
        elif scope["type"] == "websocket":
            await self._socket(scope, receive, send)
        else:
            await self.app(scope, receive, send)

    async def _request(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection = HTTPConnection(scope)
        person = self._person(connection)
        uploads = person is not None and ownership.is_upload(connection)
        body = _Limited(limits.UPLOAD_BYTES if uploads else limits.REQUEST_BYTES, receive, send)
        request = Request(scope, body.receive)
        answer = self._misdirected(request) or body.announced(request)
        answer = answer or await self._intercepted(request, person)
        scope.update(user=person, workbench=self.workbench)
        await (answer or self.app)(scope, body.receive, body.send)

    async def _socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        person = self._person(request)
        closing = {"type": "websocket.close", "code": WS_1008_POLICY_VIOLATION}
        if self._misdirected(request) or not person or ownership.intrudes(request, person):
            return await send(closing)

        async def while_known() -> Message:
            message = await receive()
            if message["type"] == "websocket.receive" and self._person(request) != person:
                await send(closing)
                return {**closing, "type": "websocket.disconnect"}
            return message

        scope.update(user=person, workbench=self.workbench)
        return await self.app(scope, while_known, send)

    def _person(self, request: HTTPConnection) -> Person | None:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            return self.keyring.by_token(token.strip())
        return self.keyring.by_cookie(signing.cookie_of(request))

    def _misdirected(self, request: HTTPConnection) -> Response | None:
        """Return a refusal of DNS rebinding or a cross-site request; `None` for any other.

        The cookie's SameSite does not suffice: to a browser, all ports of a host are one site.
        """
        headers = request.headers
        host = headers.get("host", "").lower()
        if not (parts := _HOST.fullmatch(host)) or (parts[1] or parts[2]) not in self.hosts:
            return refusal(400, "this server does not answer to that name. See --allow-host.")
        own = f"{'https' if signing.is_secure(request) else 'http'}://{host}"
        foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        link = request.scope.get("method") == "GET" and headers.get("sec-fetch-dest") == "document"
        if headers.get("origin", own) != own or (foreign and not link):
            return refusal(403, f"only pages from {own} may call this server.")
        return None

    async def _intercepted(self, request: Request, person: Person | None) -> Response | None:
        """Return the response to a sign-in, a sign-out or a stranger; `None` lets a request in."""
        method, path = request.method, request.scope["path"]
        if method == "GET" and "token" in request.query_params:
            return signing.by_link(request, self.keyring)
        if (method, path) == ("POST", signing.SIGN_IN):
            return await signing.by_form(request, self.keyring)
        if (method, path) == ("POST", signing.SIGN_OUT):
            return signing.sign_out(request, self.keyring)
        if person is None and method == "GET" and "text/html" in request.headers.get("accept", ""):
            return signing.form(request)
        if person is None:
            response = refusal(401, 'this needs a valid token. Send "Authorization: Bearer TOKEN".')
            response.headers["WWW-Authenticate"] = "Bearer"
            return response
        if ownership.intrudes(request, person):
            return refusal(403, "that page is someone else's. Open one of your own.")
        return None


def refusal(status: int, message: str) -> Response:
    """Return an error response, in the form that the whole API gives."""
    return JSONResponse({"detail": message.encode(errors="replace").decode()}, status)


class _Limited:
    """A request that is refused once its body is too long, whether it said so beforehand or not."""

    def __init__(self, limit: int, receive: Receive, send: Send) -> None:
        self._limit, self._receive, self._send = limit, receive, send
        self._size = 0

    def announced(self, request: Request) -> Response | None:
        too_long = int(request.headers.get("content-length", 0)) > self._limit
        return self._refusal() if too_long else None

    async def receive(self) -> Message:
        if self._size <= self._limit:
            message = await self._receive()
            self._size += len(message.get("body", b""))
            if self._size <= self._limit:
                return message
            await self._refusal()({"type": "http"}, self._receive, self._send)
        # The application gives up, as it would if the client had left.
        return {"type": "http.disconnect"}

    async def send(self, message: Message) -> None:
        if self._size <= self._limit:
            await self._send(message)

    def _refusal(self) -> Response:
        return refusal(413, f"a request may hold {self._limit / 1e6:g} MB at most. Split it.")


def _with_headers(send: Send) -> Send:
    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            for name, value in _HEADERS.items():
                headers.setdefault(name, value)
        await send(message)

    return sending
