import itertools
from xml.etree import ElementTree

import networkx as nx
import pytest

from creek.core.errors import CreekError
from creek.semnet.graph import Edge, Node
from creek.views.graphs import save, to_dot, to_svg
from creek.views.graphs.layout import assign_layers


def boxes(svg):
    """Each node's left, top, right and bottom."""
    found = {}
    for group in ElementTree.fromstring(svg).iterfind("{*}g"):
        rect = group.find("{*}rect")
        x, y, width, height = (float(rect.get(key)) for key in ("x", "y", "width", "height"))
        found[group.findtext("{*}title")] = x, y, x + width, y + height
    return found


@pytest.mark.parametrize("seed", range(10))
def test_nodes_lie_on_the_page_and_never_overlap(seed):
    graph = nx.gnm_random_graph(25, 40, seed=seed, directed=True)
    name = {n: f"{n} " + "word " * n for n in graph}
    edges = [Edge(name[a], name[b], "causes") for a, b in [*graph.edges, (3, 3)]]
    svg = to_svg([Node(n) for n in name.values()], edges)
    page, placed = ElementTree.fromstring(svg), list(boxes(svg).values())
    assert len(placed) == 25
    assert svg.count(">causes<") == 41
    for left, top, right, bottom in placed:
        assert 0 < left < right < float(page.get("width"))
        assert 0 < top < bottom < float(page.get("height"))
    for a, b in itertools.combinations(placed, 2):
        assert a[2] < b[0] or b[2] < a[0] or a[3] < b[1] or b[3] < a[1]


@pytest.mark.parametrize("seed", range(10))
def test_without_cycles_every_arc_runs_to_the_right(seed):
    arcs = [(max(arc), min(arc)) for arc in nx.gnm_random_graph(20, 30, seed=seed).edges]
    rank = assign_layers(20, arcs)
    assert all(rank[source] < rank[target] for source, target in arcs)


def test_arcs_that_need_not_cross_do_not():
    edges = [Edge("a", "y"), Edge("b", "x")]
    top = {name: box[1] for name, box in boxes(to_svg([*map(Node, "abxy")], edges)).items()}
    assert (top["a"] < top["b"]) == (top["y"] < top["x"])


def test_names_stay_text():
    name = '<b> & "x" \\N\x00'
    nodes, edges = [Node(name)], [Edge(name, name, name)]
    assert list(boxes(to_svg(nodes, edges))) == ['<b> & "x" \\N ']
    assert to_dot(nodes, edges).count('label="<b> &amp; \\"x\\" \\\\N "') == 2


def test_an_empty_graph_is_an_empty_page():
    assert boxes(to_svg([], [])) == {}


def test_saving_goes_by_the_suffix(tmp_path):
    save([Node("a")], [], tmp_path / "a.DOT", overwrite=False)
    assert (tmp_path / "a.DOT").read_text().startswith("digraph")
    with pytest.raises(CreekError, match=r"\.svg or \.dot"):
        save([Node("a")], [], tmp_path / "a.png", overwrite=False)
