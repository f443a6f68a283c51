"""Models: the networks, the similarities that they give, and the miners."""

from creek.web.pages.models.mining import mining_view
from creek.web.pages.models.network import NetworkView
from creek.web.pages.models.similarity import similarity_view
from creek.web.shell import Visit, page
from creek.web.widgets.basics import empty, heading, page_links

_VIEWS = {"/models": "Network", "/models/similarity": "Similarity", "/models/mining": "Mining"}


@page("/models", "Network")
async def network(visit: Visit) -> None:
    """Show the posteriors, as findings are set."""
    _top("/models", "How findings bear on each other. Set some, and see what becomes likelier.")
    await NetworkView(visit).open()


@page("/models/similarity", "Similarity")
async def similarity(visit: Visit) -> None:
    """Show how alike an attribute's values are."""
    _top(
        "/models/similarity",
        "Two values are alike if they lead the network to expect the same things.",
    )
    if await _has_cases(visit):
        await similarity_view(visit)


@page("/models/mining", "Mining")
async def mining(visit: Visit) -> None:
    """Run a miner, and browse what it finds."""
    _top(
        "/models/mining",
        "Find rules and classes in the cases. Nothing joins the net until it is accepted.",
    )
    if await _has_cases(visit):
        await mining_view(visit)


def _top(path: str, hint: str) -> None:
    heading("Models", hint, level=1)
    page_links("Views", _VIEWS, path).classes("tabs")


async def _has_cases(visit: Visit) -> bool:
    snapshot = await visit.run(lambda: visit.kb.snapshot)
    if snapshot is None or not len(snapshot.cases):
        empty("No cases to learn from", "Retain some on the Ask page, and come back.")
    elif not snapshot.schema.matched:
        empty("No findings to learn from", "Models take symbols and numbers, and not text alone.")
    else:
        return True
    return False
