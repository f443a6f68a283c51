"""Models: the networks, the similarities that they give, and the miners."""

from nicegui import ui

from creek.web.pages.models.mining import mining_view
from creek.web.pages.models.network import NetworkView
from creek.web.pages.models.similarity import similarity_view
from creek.web.shell import Visit, page
from creek.web.widgets.basics import box, empty, heading

_TABS = {"Network": "/models", "Similarity": "/models/similarity", "Mining": "/models/mining"}


@page(_TABS["Network"], "Network")
async def network(visit: Visit) -> None:
    """Posteriors, as findings are set."""
    _top("Network", "How findings bear on each other. Set some, and see what becomes likelier.")
    await NetworkView(visit).open()


@page(_TABS["Similarity"], "Similarity")
async def similarity(visit: Visit) -> None:
    """An attribute's values against each other."""
    _top("Similarity", "Two values are alike if they lead the network to expect the same things.")
    if await _has_cases(visit):
        await similarity_view(visit)


@page(_TABS["Mining"], "Mining")
async def mining(visit: Visit) -> None:
    """Run a miner, and browse what it finds."""
    _top(
        "Mining", "Find rules and classes in the cases. Nothing joins the net until it is accepted."
    )
    if await _has_cases(visit):
        await mining_view(visit)


def _top(current: str, hint: str) -> None:
    heading("Models", hint, level=1)
    with box("models-tabs", "nav").props("aria-label=Models"):
        for name, path in _TABS.items():
            ui.link(name, path).props("aria-current=page" * (name == current))


async def _has_cases(visit: Visit) -> bool:
    snapshot = await visit.run(lambda: visit.kb.snapshot)
    if snapshot is None or not len(snapshot.cases):
        empty("No cases to learn from", "Retain some on the Ask page, and come back.")
    elif not snapshot.schema.matched:
        empty("No findings to learn from", "Models take symbols and numbers, and not text alone.")
    else:
        return True
    return False
