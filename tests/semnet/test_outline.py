import itertools

from creek.semnet import outline
from creek.semnet.graph import Node
from creek.semnet.net import Net


def test_a_neighbourhood_reaches_as_far_as_it_is_told():
    net = Net.of([(a, "causes", b, 0.5) for a, b in itertools.pairwise("abcdef")])
    nodes, edges, left_out = outline.neighbourhood(net, ["c"], 2)
    assert ({node.name for node in nodes}, len(edges), left_out) == (set("abcde"), 4, 0)


HUB = Net.of(
    [*((f"n{n}", "subclass-of", "hub", 1) for n in range(500)), ("z", "causes", "hub", 0.1)]
)


def test_a_hub_is_capped_but_keeps_each_kind_of_relation():
    nodes, _, left_out = outline.neighbourhood(HUB, ["hub"])
    assert (len(nodes), len(nodes) + left_out) == (outline.MAX_NODES, 502)
    assert Node("z") in nodes


def test_a_large_taxonomy_is_capped_and_counts_what_it_hides():
    tree = outline.taxonomy(HUB)
    assert tree.branches[0].hidden + len(tree.branches) == 501
    deep = Net.of([(f"n{n}", "subclass-of", f"n{n // 3}", 1) for n in range(1, 5000)])
    assert len(outline.taxonomy(deep).branches) == outline.MAX_LINES
    assert max(branch.depth for branch in outline.taxonomy(deep, 2).branches) == 2
