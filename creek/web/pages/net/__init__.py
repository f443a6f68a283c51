"""The Net page: an expert reads the net, changes it, and holds it against the cases."""

from collections.abc import Callable
from pathlib import Path

from nicegui import ui

from creek.web.pages.net.concepts import Concepts
from creek.web.pages.net.exchange import Exchange
from creek.web.pages.net.explaining import Explaining
from creek.web.pages.net.faults import Faults
from creek.web.pages.net.history import History, Reversals
from creek.web.pages.net.page_state import PageState, View
from creek.web.pages.net.settings_tab import SettingsTab
from creek.web.pages.net.verdicts import VerdictsPanel
from creek.web.shell import Visit, page
from creek.web.widgets.basics import box, heading

_VIEWS: dict[str, tuple[str, Callable[[PageState], View]]] = {
    "concepts": ("Concepts", Concepts),
    "validation": ("Validation", VerdictsPanel),
    "explain": ("Explain", Explaining),
    "faults": ("Faults", Faults),
    "history": ("History", History),
    "settings": ("Settings", SettingsTab),
    "exchange": ("Import and export", Exchange),
}
_SCRIPT = Path(__file__).with_name("net.js").read_text(encoding="utf-8")


@page("/net", "Net")
async def net(visit: Visit) -> None:
    """Show the Net page. `?concept=NAME` opens a concept, and `?view=history` a tab."""
    ui.add_body_html(f"<script>{_SCRIPT}</script>")
    desk = PageState(visit)
    with desk.root:
        with heading("Net", "What the experts know: concepts, and the links between them.", 1):
            desk.heading = Reversals(desk)
        visit.explain_missing("edit")
        with desk.tabs.move(desk.root):
            for key, (label, _) in _VIEWS.items():
                ui.tab(key, label)
        desk.problem.move(desk.root)
        for key, (label, view) in _VIEWS.items():
            with box("stack").props("role=tabpanel") as panel:
                panel.props["aria-label"] = label
                desk.views[key] = panel, view(desk)
    await desk.follow(visit.query)
