"""What every request passes first."""

import hmac

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from creek.web.people import Person
from creek.web.workbench import Workbench


class Guard:
    """Lets in only those who hold a token."""

    def __init__(self, app: ASGIApp, workbench: Workbench, people: dict[str, Person]) -> None:
        self.app, self.workbench, self.people = app, workbench, people

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        linked = request.query_params.get("token")
        given = (linked or request.cookies.get("creek", "")).encode()
        known = (p for t, p in self.people.items() if hmac.compare_digest(t.encode(), given))
        response: Response
        if not (person := next(known, None)):
            response = PlainTextResponse("Open the link that `creek serve` printed.", 401)
        elif linked:
            response = RedirectResponse(request.url.remove_query_params("token"), 303)
            response.set_cookie("creek", linked, httponly=True)
        else:
            scope.update(user=person, workbench=self.workbench)
            return await self.app(scope, receive, send)
        return await response(scope, receive, send)
