"""The pages and the API as one application."""

import importlib
import pkgutil
from pathlib import Path

import nicegui
from fastapi import FastAPI
from nicegui import ui
from starlette.responses import RedirectResponse, Response

from creek.web import pages
from creek.web.widgets import charts

_HERE = Path(__file__).parent


def application() -> FastAPI:
    """The whole of it, unguarded. NiceGUI allows one in a process."""
    app = FastAPI(openapi_url=None)
    sheets = [_HERE / "style.css", *sorted(_HERE.glob("*/**/*.css"))]
    style = "\n".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
    app.add_route("/style.css", lambda _: Response(style, media_type="text/css"))
    app.add_route("/", lambda _: RedirectResponse("/ask"))

    ui.add_head_html('<link rel="stylesheet" href="/style.css">', shared=True)
    nicegui.app.colors(
        primary=charts.ACCENT, positive=charts.GOOD, warning=charts.WARN, negative=charts.BAD
    )
    ui.button.default_props("no-caps unelevated :ripple=false")
    ui.tabs.default_props("no-caps dense align=left")
    ui.toggle.default_props("no-caps unelevated")
    for field in (ui.input, ui.textarea, ui.number, ui.select):
        field.default_props("outlined dense")
    for module in pkgutil.iter_modules(pages.__path__, f"{pages.__name__}."):
        importlib.import_module(module.name)
    ui.run_with(
        app,
        title="creek",
        favicon=_HERE / "icon.svg",
        language="en-US",
        tailwind=False,
        reconnect_timeout=60,
        show_welcome_message=False,
    )
    return app
