"""Signing in and out of a browser: a token is exchanged for a cookie."""

import re
from pathlib import Path
from urllib.parse import parse_qs, quote, unquote, urlencode

from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from creek.core.markup import Markup, tag
from creek.web.tokens import Keyring

SIGN_IN = "/sign-in"
SIGN_OUT = "/sign-out"
STYLE = Path(__file__).with_name("style.css")

_RETURN_SECONDS = 3600
"""For so long, signing in by the printed link leads back to the page that asked for a token."""


def is_secure(request: HTTPConnection) -> bool:
    """Return whether a proxy says that the browser spoke TLS. A false claim gains nothing."""
    return request.headers.get("x-forwarded-proto") == "https"


def cookie_name(request: HTTPConnection) -> str:
    """Return this server's cookie name. It holds the port, since a host's ports share cookies."""
    return f"creek-{request.scope['server'][1]}"


def cookie_of(request: HTTPConnection) -> str:
    """Return the cookie that came with a request, or an empty string."""
    return request.cookies.get(cookie_name(request), "")


def by_link(request: Request, keyring: Keyring) -> Response:
    """Sign in with `?token=`, and go on to the same address without it.

    The link that creek prints names no page, so it leads back to the one that asked for a token.
    """
    then = _address(request)
    if then == "/":
        then = unquote(request.cookies.get(_return_cookie(request), "/"))
    return _exchange(request, keyring, request.query_params["token"], then)


async def by_form(request: Request, keyring: Keyring) -> Response:
    """Sign in with what `form` sent."""
    sent = {k: v[0] for k, v in parse_qs((await request.body()).decode("latin-1")).items()}
    return _exchange(request, keyring, sent.get("token", "").strip(), sent.get("then", "/"))


def sign_out(request: Request, keyring: Keyring) -> Response:
    """End the browser's session, and have it forget its cookie."""
    keyring.sign_out(cookie_of(request))
    response = Response(status_code=204)
    response.delete_cookie(cookie_name(request))
    return response


def _return_cookie(request: Request) -> str:
    return f"{cookie_name(request)}-return"


def _address(request: Request) -> str:
    rest = urlencode([pair for pair in request.query_params.multi_items() if pair[0] != "token"])
    path = quote(request.scope["path"])
    return f"{path}?{rest}" if rest else path


def _exchange(request: Request, keyring: Keyring, token: str, then: str) -> Response:
    # To a browser, two slashes would start another server's address.
    then = then if re.fullmatch(r"/(?![/\\])[!-~]*", then) else "/"
    if not keyring.by_token(token):
        return form(request, then, "That token is not known here. It may have been revoked.")
    response = RedirectResponse(then, 303)
    cookie, secure = keyring.sign_in(token, cookie_of(request)), is_secure(request)
    response.set_cookie(cookie_name(request), cookie, secure=secure, httponly=True, samesite="lax")
    if _return_cookie(request) in request.cookies:
        response.delete_cookie(_return_cookie(request))
    return response


def form(request: Request, then: str = "", problem: str = "") -> Response:
    """Return the page that asks for a token. It loads nothing, since all else needs one."""
    head = tag(
        "head",
        tag("title", "Sign in · creek"),
        tag("meta", name_="viewport", content="width=device-width, initial-scale=1"),
        tag("link", rel="icon", href="data:,"),
        tag("style", Markup(STYLE.read_text(encoding="utf-8"))),
    )
    field = tag("input", name_="token", type="password", required="", autofocus="")
    advice = "Open the link that creek printed when it started, or paste the token you were given."
    asking = tag(
        "form",
        tag("h1", "Sign in to creek"),
        tag("p", advice, class_="muted"),
        tag("p", problem, class_="problem", role="alert") if problem else "",
        tag("label", "Token", field),
        tag("input", name_="then", type="hidden", value=then or _address(request)),
        tag("button", "Sign in", class_="button-primary"),
        method="post",
        action=SIGN_IN,
        class_="sign-in panel stack",
    )
    page = tag("html", head, tag("body", tag("main", asking)), lang="en")
    response = HTMLResponse(f"<!doctype html>{page}", 401, {"WWW-Authenticate": "Bearer"})
    if request.query_params and not problem:
        response.set_cookie(
            _return_cookie(request),
            quote(_address(request), safe=""),
            max_age=_RETURN_SECONDS,
            secure=is_secure(request),
            httponly=True,
        )
    return response
