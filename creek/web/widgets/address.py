"""The address bar as a page's state, so that a view has a link and Back undoes a step."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from urllib.parse import quote, urlencode, urlsplit

from nicegui import ui
from starlette.datastructures import QueryParams


def query_string(parameters: Mapping[str, str | Sequence[str]]) -> str:
    """Return a URL's query string, without the parameters that are empty.

    >>> query_string({"f": ["a=1", "b&c"], "text": ""})
    'f=a=1&f=b%26c'
    """
    given = {name: value for name, value in parameters.items() if value}
    return urlencode(given, doseq=True, safe="=/!,", quote_via=quote)


def case_link(id_: str) -> str:
    """Return the address of a case's page."""
    return f"/cases/case?{query_string({'id': id_})}"


def previous_address() -> str:
    """Return the path and query of this server's page whose link led here; empty if none did."""
    headers = ui.context.client.request.headers
    referrer = urlsplit(headers.get("referer", ""))
    # To a browser, two slashes would start another server's address.
    if referrer.netloc != headers.get("host") or referrer.path.startswith("//"):
        return ""
    return f"{referrer.path}?{referrer.query}".removesuffix("?")


class Address(ui.element, component="address.js"):
    """Calls `returned` with the parameters after Back or Forward."""

    def __init__(self, returned: Callable[[QueryParams], Awaitable[None]]) -> None:
        super().__init__()
        self.on("back", lambda event: returned(QueryParams(str(event.args))))

    def follow(self, parameters: Mapping[str, str | Sequence[str]]) -> None:
        """Make these the parameters, as a new step in the browser's history."""
        self.run_method("follow", query_string(parameters))
