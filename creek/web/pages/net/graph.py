"""The neighbourhood of the opened concepts, with its legend."""

from functools import partial

from nicegui import ui

from creek.core.wording import counted
from creek.semnet.graph import EdgeStyle, Node, NodeStyle
from creek.views.graphs import EDGE_COLOURS, to_svg
from creek.views.graphs.surroundings import LOOKS, Surroundings
from creek.web.pages.net.page_state import PageState
from creek.web.widgets.basics import box, button, text

_FAMILIES: dict[EdgeStyle, str] = {
    "taxonomic": "is a kind of",
    "causal": "causes",
    "evidential": "is a sign of",
}


def graph(state: PageState, near: Surroundings) -> None:
    """Draw the neighbourhood. A click opens a box, as the frame's links do for the keyboard."""
    if not near.edges:
        return
    current = near.opened[0]
    styles: dict[str, NodeStyle] = dict.fromkeys(near.opened, "opened")
    styles[current] = "current"
    labels = _labels(near)
    nodes = [Node(labels[name], styles.get(name, "closed")) for name in near.names]
    edges = [e._replace(source=labels[e.source], target=labels[e.target]) for e in near.edges]
    # `to_svg` escapes every name.
    picture = ui.html(to_svg(nodes, edges), sanitize=False).classes("net-graph")
    picture.props.update({"role": "img", "aria-label": f"The links around {current}"})
    picture.on(
        "click",
        lambda click: state.open(near.names[click.args], grow=True),
        js_handler="event => netBox(event, emit)",
    )
    with box("stack tight small"):
        with box("cluster net-legend").props("role=group aria-label=Legend"):
            if state.report and state.marked:
                _verdict_legend()
            else:
                _family_legend(near)
        with box("cluster muted"):
            hint = "Click a box to open it and add its links."
            if near.left_out:
                hint += f" Not drawn: {counted(near.left_out, 'link')}, which the frames list."
            text("span", hint, "grow")
            if state.report:
                button(
                    "Hide verdicts" if state.marked else "Show verdicts",
                    partial(_toggle, state),
                    "quiet",
                )
            if len(near.opened) > 1:
                button("Start again from here", partial(state.open, current), "quiet")


def _labels(near: Surroundings) -> dict[str, str]:
    """Shorten `ATTRIBUTE=value` to the value beside its attribute, unless that is taken."""
    labels = {name: name for name in near.names}
    for edge in near.edges:
        if (short := edge.target.removeprefix(f"{edge.source}=")) not in labels.values():
            labels[edge.target] = short
    return labels


async def _toggle(state: PageState) -> None:
    state.marked = not state.marked
    await state.refresh()


def _family_legend(near: Surroundings) -> None:
    """Show a key for each family that is drawn. A grey link's own label explains it."""
    for family, meaning in _FAMILIES.items():
        if any(edge.style == family for edge in near.edges):
            _key(meaning, EDGE_COLOURS[family])
    if any(edge.dashed for edge in near.edges):
        _key("learned from the cases", EDGE_COLOURS["plain"], "dashed")


def _verdict_legend() -> None:
    for verdict, (mark, colour) in LOOKS.items():
        _key(f"{mark} {verdict}", colour, "dashed" if verdict == "missing" else "solid")
    _key("no mark: not checked", EDGE_COLOURS["plain"])


def _key(meaning: str, colour: str, line: str = "solid") -> None:
    text("span", meaning).style(f"--line-look: 2px {line} {colour}")
