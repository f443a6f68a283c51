"""An open page belongs to whoever opened it.

To NiceGUI, whoever knows a page's id may watch it and press its buttons, with its opener's right.
"""

import re
from collections.abc import Callable
from typing import Any

import nicegui
from starlette.requests import HTTPConnection

from creek.web.people import Person

_UPLOAD = re.compile(r"/_nicegui/client/([^/]+)/upload/")


def is_upload(request: HTTPConnection) -> bool:
    """Return whether a request brings a file to a page that is open."""
    upload = _UPLOAD.match(request.scope["path"])
    return upload is not None and upload[1] in nicegui.Client.instances


def intrudes(request: HTTPConnection, person: Person) -> bool:
    """Return whether an upload or a new socket names someone else's page."""
    named = *_UPLOAD.findall(request.scope["path"]), *request.query_params.getlist("client_id")
    return any(_is_anothers(page, person) for page in named)


def guard_messages() -> None:
    """Drop each message on a socket that names someone else's page."""
    sio = nicegui.core.sio
    # With polling, a later request could join a socket that another person began.
    nicegui.app.config.socket_io_js_transports = sio.eio.transports = ["websocket"]

    def guarded(handle: Callable[..., Any]) -> Callable[..., Any]:
        async def checked(socket: str, message: Any) -> Any:
            person = sio.get_environ(socket)["asgi.scope"]["user"]
            if _is_anothers(message["client_id"], person):
                return False
            handled = handle(socket, message)
            return await handled if handled is not None else None

        return checked

    for event, handle in list(sio.handlers["/"].items()):
        if event not in ("connect", "disconnect"):
            sio.on(event, guarded(handle))


def _is_anothers(page: str, person: Person) -> bool:
    client = nicegui.Client.instances.get(page)
    return client is not None and client.request.scope["user"] != person
