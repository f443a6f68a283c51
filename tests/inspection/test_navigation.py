import pytest

import creek
from creek.cases.model.snapshot import Snapshot
from creek.inspection.navigation import below, name_of, roots, search, starting_point
from creek.semnet.net import Net
from creek.semnet.outline import MAX_NODES
from creek.views.graphs.surroundings import LOOKS, MOST_SPOKES, surroundings


@pytest.fixture
def pipes():
    kb = creek.build(
        [{"size": "big", "rust report": "A1"}, {"size": "small", "rust report": "A2"}],
        findings=["size"],
    )
    kb.edit.add("surface rust", synonyms=["red dust"])
    kb.edit.add("rust-hole")
    kb.edit.add("rust")
    kb.edit.add("leak", description="Often follows rust.")
    return kb.snapshot


def test_a_search_puts_the_closest_names_first_and_descriptions_last(pipes):
    assert search(pipes, "RUST") == ["rust", "rust-hole", "surface rust", "rust report", "leak"]


def test_a_search_finds_synonyms_and_slips_and_nothing_for_a_blank(pipes):
    assert search(pipes, "red_dust") == search(pipes, "surfase rust") == ["surface rust"]
    assert search(pipes, " ") == search(pipes, "zzzz") == []


@pytest.mark.parametrize("domain", ["car", "drilling", "pipeline"])
def test_every_concept_can_be_reached_in_the_tree(domain):
    snapshot = creek.open(domain).snapshot
    queue = [name for group in roots(snapshot).values() for name in group]
    for name in queue:
        queue += [member for member in below(snapshot, name) if member not in queue]
    assert {concept.name for concept in snapshot.net.concepts.values()} <= {*queue}


def test_browsing_starts_at_the_best_linked_concept_and_follows_it_through_a_rename():
    kb = creek.init()
    assert starting_point(kb.snapshot) is None
    for name in ("rust", "leak", "dent"):
        kb.edit.add(name)
    for cause in ("rust", "dent"):
        kb.edit.link(cause, "causes", "leak")
    start = starting_point(kb.snapshot)
    kb.edit.rename("leak", "seep")
    assert name_of(kb.snapshot, start) == "seep"
    kb.edit.remove("seep", cascade=True)
    assert name_of(kb.snapshot, start) is None


def test_a_picture_grows_until_it_is_full_and_then_drops_the_oldest():
    links = [(f"hub-{h}", "causes", f"leaf-{h}-{n}", 0.5) for h in range(5) for n in range(20)]
    snapshot = Snapshot("hubs", Net.of(links))
    one, two = (surroundings(snapshot, opened) for opened in (["hub-0"], ["hub-1", "hub-0"]))
    assert (len(one.edges), one.left_out) == (MOST_SPOKES, 20 - MOST_SPOKES)
    assert {*one.edges} < {*two.edges}
    full = surroundings(snapshot, [f"hub-{h}" for h in range(5)])
    assert full.opened == ["hub-0", "hub-1", "hub-2"]
    assert len(full.names) <= MAX_NODES


def test_verdicts_mark_the_links_of_a_chain_and_lapse_once_a_link_is_changed():
    rows = [
        {"sky": f"sky-{i % 2}", "lawn": f"lawn-{i % 2}", "moon": f"moon-{i // 2 % 2}"}
        for i in range(400)
    ]
    kb = creek.build(rows, findings=["sky", "lawn", "moon"])
    kb.edit.add("rain")
    kb.edit.link("sky-1", "causes", "rain", 1)
    kb.edit.link("rain", "causes", "lawn-1", 1)
    kb.edit.link("moon-1", "causes", "sky-1", 0.9)
    report = kb.validate()

    def marks(name):
        edges = surroundings(kb.snapshot, [name], report).edges
        return {(edge.source, edge.target): edge.label.split()[0] for edge in edges}

    assert [*marks("rain").values()] == [LOOKS["supported"].mark] * 2
    assert marks("moon=moon-1")["moon=moon-1", "sky=sky-1"] == LOOKS["contradicted"].mark
    kb.edit.link("moon-1", "causes", "sky-1", 0.1)
    assert marks("moon=moon-1")["moon=moon-1", "sky=sky-1"] == "causes"


@pytest.mark.parametrize("typed", ["failure mode", "FailureMode", "failure_mode"])
def test_a_search_finds_words_whether_they_are_joined_or_apart(typed):
    kb = creek.init()
    for name in "FailureMode", "rare failure mode", "failure":
        kb.edit.add(name)
    assert search(kb.snapshot, typed) == ["FailureMode", "rare failure mode"]
