import contextlib
import itertools
import random

import pytest

import creek
from creek import CreekError
from creek.cases.model.values import symbols_in
from creek.core import names
from creek.core.errors import StaleRevisionError
from creek.semnet.model import BUILT_IN
from creek.semnet.proposals import Proposal


def test_a_change_has_its_author_time_and_reason(kb):
    entry = kb.edit.add("tar", author="Ada", reason="met on site")
    assert kb.history()[-1] == entry
    assert (entry.revision, entry.author, entry.reason) == (1, "Ada", "met on site")
    assert entry.time.endswith("+00:00")


def test_each_undo_goes_one_further_back_and_a_new_change_ends_redo(kb):
    for name in "a", "b":
        kb.edit.add(name)
    assert [kb.undo().summary[-2] for _ in range(2)] == ["b", "a"]
    with pytest.raises(CreekError, match="nothing to undo"):
        kb.undo()
    assert kb.redo().summary[-2] == "a"
    kb.edit.add("c")
    with pytest.raises(CreekError, match="nothing to redo"):
        kb.redo()


def test_a_change_that_changes_nothing_is_no_revision(kb):
    entry = kb.edit.set("fluid", role="finding")
    assert (entry.action, kb.revision) == ("none", 0)
    assert "nothing to change" in str(entry)


@pytest.mark.parametrize("edit", [lambda kb: kb.edit.add("b"), lambda kb: kb.edit.undo()])
def test_a_change_against_a_stale_revision_is_refused(pumps_file, tmp_path, edit):
    first = creek.init(tmp_path / "shared.creek", source=pumps_file)
    second = creek.open(tmp_path / "shared.creek")
    first.edit.add("a", author="Ada")
    with pytest.raises(StaleRevisionError, match='Ada: added the concept "a"'):
        edit(second)
    with pytest.raises(StaleRevisionError):
        first.edit.add("b", revision=0)
    assert second.edit.add("b", revision=1).revision == 2


def test_a_shipped_domain_can_be_previewed_but_not_changed():
    car = creek.open("car")
    assert car.edit.add("x", dry_run=True).effects == ("1 concept added",)
    with pytest.raises(CreekError, match="read-only"):
        car.edit.add("x")


def random_edits(kb, dice):
    """One maker for each kind of edit. Each picks what it works on from the present state."""
    edit, counter = kb.edit, itertools.count()

    def pick(things):
        return dice.choice(sorted(things) or ["nothing"])

    def new():
        return dice.choice(["n", "Ny å ", "NO ", "x: #"]) + str(next(counter))

    def concept():
        return pick(c.name for c in kb.snapshot.net.concepts.values())

    def attribute(*kinds):
        return pick(a.name for a in kb.snapshot.schema.ordered if a.kind in kinds or not kinds)

    def values(*kinds):
        owner = kb.snapshot.attribute(attribute(*kinds))
        return owner.name, pick(owner.values), pick(owner.values)

    def value_pair():
        name, *labels = values()
        return [f"{name}={label}" for label in labels]

    def own_type():
        return pick(kb.snapshot.net.types.keys() - {type_.name for type_ in BUILT_IN})

    def unlink():
        net = kb.snapshot.net
        for subject, type_, object_ in dice.sample(sorted(net.relations), bool(net.relations)):
            edit.unlink(net.name(subject), type_, net.name(object_))

    def similarity():
        name, *pair = values("symbol")
        edit.set(name, similarities={tuple(pair): dice.choice([None, dice.random()])})

    def offer():
        snapshot = kb.snapshot
        first, second = (snapshot.concept(concept()) for _ in range(2))
        linking = {"set_relations": (snapshot.net.relation(first, "causes", second),)}
        does = dice.choice([linking, {"merge": (first, second)}])
        kb.proposals.offer("dice", [Proposal(summary="", evidence="", **does)])

    def pending():
        offer()
        return pick(review.number for review in kb.proposals.list())

    def record():
        name, label, _ = values("symbol", "set", "sequence")
        return {name: dice.choice([label, new(), "n/a", None]), attribute("number"): dice.random()}

    kinds = ["symbol", "number", "text", "set", "sequence"]
    return {
        "add": lambda: edit.add(new(), synonyms=new(), severity=1, subclass_of=concept()),
        "add a value": lambda: edit.add(new(), value_of=attribute("symbol", "set")),
        "add an attribute": lambda: edit.add_attribute(new(), kind=pick(kinds), cost=2),
        "add a type": lambda: edit.add_relation_type(new(), family=pick(["causal", "taxonomic"])),
        "link": lambda: edit.link(concept(), pick(kb.snapshot.net.types), concept(), dice.random()),
        "unlink": unlink,
        "describe": lambda: edit.set(concept(), description=new(), references=new()),
        "weigh": lambda: edit.set(attribute(), weight=dice.choice([None, 2]), cost=1),
        "role": lambda: edit.set(attribute(), role=pick(["finding", "detail"])),
        "kind": lambda: edit.set(attribute(), kind=pick(kinds)),
        "interval": lambda: edit.set(
            attribute("number"), intervals={"hot": (dice.randint(70, 90), 99)}
        ),
        "similarity": similarity,
        "settings": lambda: edit.set(description=new(), level=pick(["low", "medium", "high"])),
        "rename": lambda: edit.rename(concept(), new()),
        "rename an attribute": lambda: edit.rename(attribute(), new()),
        "rename a type": lambda: edit.rename(own_type(), new()),
        "merge": lambda: edit.merge(concept(), concept()),
        "merge values": lambda: edit.merge(*value_pair()),
        "merge attributes": lambda: edit.merge("medium", "fluid"),
        "merge types": lambda: edit.merge(own_type(), pick(["caused-by", "similar-to"])),
        "remove": lambda: edit.remove(concept(), cascade=True),
        "remove an attribute": lambda: edit.remove(attribute(), cascade=True),
        "remove a type": lambda: edit.remove(own_type(), cascade=True),
        "add a case": lambda: edit.add_case(record()),
        "correct a case": lambda: edit.correct_case(pick(kb.cases), record()),
        "remove cases": lambda: edit.remove_cases(pick(kb.cases), pick(kb.cases)),
        "accept": lambda: kb.proposals.accept(pending()),
        "reject": lambda: kb.proposals.reject(pending()),
    }


def assert_nothing_dangles(snapshot):
    net, schema = snapshot.net, snapshot.schema
    spellings = [names.fold(name) for name in net.spellings()]
    assert len(spellings) == len(set(spellings))
    assert all({s, o} <= net.concepts.keys() and t in net.types for s, t, o in net.relations)
    assert len(schema.bindings) == sum(len(a.values) for a in schema.ordered)
    assert schema.bindings.keys() <= net.concepts.keys()
    for standing in snapshot.cases.standings.values():
        assert standing.relevance.keys() <= net.concepts.keys()
    for attribute in schema.ordered:
        assert attribute.role == "detail" or attribute.id in net.concepts
        used = symbols_in(attribute, snapshot.column(attribute).values)
        used |= {*attribute.intervals, *itertools.chain(*attribute.similarities.values())}
        assert used <= attribute.values.keys()
    for id_, members in snapshot.learned.members.items():
        assert {*members} <= {*schema[id_].values.values()}


def test_any_changes_undone_and_redone_give_the_same_bytes(pumps_file, tmp_path, exported):
    made, kinds = set(), set()
    for seed in range(4):
        path, dice = tmp_path / f"{seed}.creek", random.Random(seed)
        kb = creek.init(path, source=pumps_file)
        edits, follower = random_edits(kb, dice), creek.open(path)
        states = [(exported(kb), kb.snapshot.learned)]
        for kind in dice.sample(sorted(edits), len(edits)):
            revision = kb.revision
            with contextlib.suppress(CreekError):
                edits[kind]()
            kinds.add(kind)
            if kb.revision > revision and kb.history()[-1].action == "change":
                made.add(kind)
                assert_nothing_dangles(kb.snapshot)
                states.append((exported(kb), kb.snapshot.learned))
                if len(states) % 3 == 0:
                    assert (exported(follower), follower.snapshot.learned) == states[-1]
        steps = [("undo", state) for state in states[-2::-1]] + [("redo", s) for s in states[1:]]
        for action, state in steps:
            if dice.random() < 0.3:
                kb.close()
                kb = creek.open(path)
            entry = getattr(kb, action)()
            assert (exported(kb), kb.snapshot.learned) == state, (seed, str(entry))
            if entry.revision % 5 == 0:
                assert (exported(follower), follower.snapshot.learned) == state
    assert made == kinds - {"reject"}


def test_a_password_in_a_reason_is_not_kept(kb):
    kb.edit.add("tar", reason="as in postgresql://ann:s3cret@db.example/plant")
    assert kb.history()[-1].reason == "as in postgresql://ann:***@db.example/plant"
