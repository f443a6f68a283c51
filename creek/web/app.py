"""The pages and the API as one application."""

import importlib
import pkgutil
from pathlib import Path

import nicegui
from fastapi import FastAPI
from fastapi_offline import FastAPIOffline
from nicegui import ui
from starlette.responses import RedirectResponse, Response

from creek.core.version import VERSION
from creek.web import ownership, pages, shell, signing
from creek.web.api import asking, backlog, cases, history, jobs, net, overview, proposals, routing

_HERE = Path(__file__).parent

_RECONNECT_SECONDS = 60
"""A page keeps what was typed into it through a break in the network of this length."""


def application() -> FastAPI:
    """Return the pages and the API, for `Guard` to wrap. NiceGUI allows one in a process."""
    app = FastAPI(openapi_url=None)
    app.mount("/api", _api())
    sheets = [signing.STYLE, *sorted(_HERE.glob("*/**/*.css"))]
    style = "\n".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
    app.add_route("/style.css", lambda _: Response(style, media_type="text/css"))
    script = (_HERE / "page.js").read_text(encoding="utf-8")
    app.add_route("/page.js", lambda _: Response(script, media_type="text/javascript"))
    app.add_route("/", lambda _: RedirectResponse("/ask"))

    ui.add_head_html('<link rel="stylesheet" href="/style.css">', shared=True)
    ui.add_head_html('<script src="/page.js"></script>', shared=True)
    nicegui.app.colors(primary="var(--accent)", dark="var(--paper)", dark_page="var(--ground)")
    ui.button.default_props("no-caps unelevated :ripple=false")
    ui.tabs.default_props("no-caps dense align=left")
    for field in (ui.input, ui.textarea, ui.number, ui.select):
        field.default_props("outlined dense")
    for module in pkgutil.iter_modules(pages.__path__, f"{pages.__name__}."):
        importlib.import_module(module.name)
    ownership.guard_messages()
    nicegui.app.on_page_exception(shell.broken)
    ui.run_with(
        app,
        root=shell.missing,
        title="creek",
        favicon=_HERE / "icon.svg",
        language="en-US",
        dark=None,  # Follow the system.
        tailwind=False,
        reconnect_timeout=_RECONNECT_SECONDS,
        show_welcome_message=False,
    )
    return app


def _api() -> FastAPI:
    api = FastAPIOffline(
        title="creek",
        version=VERSION,
        description="Send `Authorization: Bearer TOKEN`. A browser that is signed in needs none.",
        redoc_url=None,
        redirect_slashes=False,
        responses=routing.ERRORS,
        exception_handlers=routing.HANDLERS,
        dependencies=[routing.TOKEN],
        generate_unique_id_function=lambda route: route.name,
        swagger_ui_parameters={"validatorUrl": None, "defaultModelsExpandDepth": 0},
    )
    for routes in asking, cases, backlog, net, history, overview, proposals, jobs:
        api.include_router(routes.router)
    return api
