"""How alike an attribute's values are, as a heat map."""

from collections.abc import Iterable, Iterator
from functools import partial

from nicegui import ui

from creek.bn_bridge.results import Similarity
from creek.cases.model.attributes import Attribute
from creek.core.markup import Markup, tag
from creek.knowledge_base import KnowledgeBase
from creek.web.shell import Visit
from creek.web.widgets.basics import bar, box, empty, heading, text
from creek.web.widgets.downloads import download_menu

_MOST_WITH_FIGURES = 14
"""With more values, the cells are too small to hold figures."""

_PAIRS = 8
"""The closest pairs that the side panel has room for."""


async def similarity_view(visit: Visit) -> None:
    """Show the choice of an attribute, its heat map, and its closest pairs."""
    if not (attributes := await visit.run(lambda: visit.kb.networks.comparable)):
        empty("Nothing to compare", "It takes an attribute of which the cases have two values.")
        return

    async def show() -> None:
        attribute = by_name[choice.value]
        if found := await visit.run(partial(_mapped, visit.kb, attribute), latest="similarity"):
            with body.clear():
                _lay_out(visit, *found)

    by_name = {attribute.name: attribute for attribute in attributes}
    # A map of two or three values says little, and one of forty is no place to start.
    first = max(
        attributes, key=lambda a: len(a.values) if len(a.values) <= _MOST_WITH_FIGURES else 0
    )
    choice = ui.select([*by_name], label="Attribute", value=first.name, with_input=True)
    choice.classes("models-attribute").on_value_change(lambda: choice.value and show())
    body = box("columns models-network")
    await show()


def _mapped(kb: KnowledgeBase, attribute: Attribute) -> tuple[Similarity, Markup]:
    similarity = kb.networks.similarity(attribute.name)
    similarity = similarity.grouped() if attribute.kind == "symbol" else similarity
    return similarity, _heat_map(similarity)


def _lay_out(visit: Visit, similarity: Similarity, heat_map: Markup) -> None:
    with box("panel stack", "section"):
        hint = "How alike the cases with one value (a row) are to those with another (a column)."
        with heading(similarity.attribute, hint):
            download_menu(visit, {"similarity.csv": "Spreadsheet (CSV)"}, similarity.write)
        ui.html(heat_map, sanitize=False).classes("scrolls").props("tabindex=0")
        with box("cluster muted small"):
            text("span", "0, unlike")
            box("models-scale")
            text("span", "1, the same")
            if similarity.overridden:
                text("span", "· A framed cell comes from the expert's table.")
    with box("panel stack models-side", "section"):
        if similarity.synonyms:
            heading("Perhaps one thing", "A question with either code finds the cases of both.")
            _pair_bars(similarity.synonyms)
        heading("Most alike")
        _pair_bars(similarity.closest(_PAIRS))


def _pair_bars(pairs: Iterable[tuple[str, str, float]]) -> None:
    for one, other, share in pairs:
        bar(f"{one}\nand {other}", share, f"{share:.2f}").classes("models-bar models-pair")


def _heat_map(similarity: Similarity) -> Markup:
    values, given = similarity.values, set(similarity.overridden)
    roomy = len(values) <= _MOST_WITH_FIGURES

    def label(value: str, scope: str) -> Markup:
        return tag("th", tag("div", value, title=value), scope=scope)

    def cells(stated: str, row: tuple[float, ...]) -> Iterator[Markup]:
        for stored, share in zip(values, row, strict=True):
            # Middle tones carry neither dark nor light figures well, so the scale stays pale.
            yield tag(
                "td",
                f"{share:.2f}" if roomy else "",
                style=f"--share: {share:.0%}",
                title=f"{stated} to {stored}: {share:.2f}",
                class_="given" if (stated, stored) in given else None,
            )

    head = tag("tr", tag("td"), *(label(value, "col") for value in values))
    rows = (
        tag("tr", label(stated, "row"), *cells(stated, row))
        for stated, row in zip(values, similarity.matrix, strict=True)
    )
    look = "models-heat roomy" if roomy else "models-heat"
    size = f"--values: {len(values)}"
    return tag("table", tag("thead", head), tag("tbody", *rows), class_=look, style=size)
