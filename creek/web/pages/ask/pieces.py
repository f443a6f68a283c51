"""The pieces that every part of an answer is made of."""

from collections.abc import Mapping, Sequence

from creek.core.markup import Markup, tag
from creek.semnet.draw import Edge, Node, to_svg
from creek.web.widgets.address import case_link

_STATED, _BETWEEN, _REACHED = "#e5f1f0", "#ffffff", "#b9dedb"


def section(title: str, hint: str, *content: Markup, name: str = "") -> Markup:
    """A panel under a heading; nothing, if it has no content."""
    if not any(content):
        return Markup()
    head = tag("header", tag("h2", title), muted(hint, "p"))
    return tag("section", head, *content, class_=f"panel stack {name}", aria_label=title)


def muted(words: object, element: str = "span") -> Markup:
    """Smaller and fainter; nothing, if there are no words."""
    return tag(element, words, class_="muted small") if words else Markup()


def listed(items: Sequence[Markup], classes: str = "", element: str = "ul") -> Markup:
    """A list; nothing, if it has no items."""
    return tag(element, *items, class_=f"ask-list {classes}") if items else Markup()


def first_few(items: Sequence[Markup], shown: int, key: str, classes: str = "") -> Markup:
    """A list whose rest is folded away."""
    if len(items) <= shown + 1:
        return listed(items, classes)
    rest = tag("summary", f"{len(items) - shown:,} more"), listed(items[shown:], classes)
    folded = tag("details", *rest, data_key=key)
    return tag("div", listed(items[:shown], classes), folded, class_="stack")


def link_to(case: str) -> Markup:
    """A case's id, as a link to it."""
    return tag("a", case, href=case_link(case))


def graph(chains: Mapping[str, Sequence[Edge]]) -> Markup:
    """Chains of edges, by the finding that each starts from. A screen reader gets it in words."""
    edges = list(dict.fromkeys(edge for chain in chains.values() for edge in chain))
    if not edges:
        return Markup()
    colours = {name: _BETWEEN for edge in edges for name in (edge.source, edge.target)}
    colours |= {chain[-1].target: _REACHED for chain in chains.values()}
    colours |= dict.fromkeys(chains, _STATED)
    # `to_svg` escapes every name.
    picture = Markup(to_svg([Node(*node) for node in colours.items()], edges))
    words = "; ".join(f"{edge.source}, {edge.label}, {edge.target}" for edge in edges)
    return tag("div", picture, class_="ask-graph", role="img", aria_label=words)
