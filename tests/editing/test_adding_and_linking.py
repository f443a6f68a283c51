import math

import pytest

import creek
from creek import CreekError


def related(kb, name, relation):
    net = kb.snapshot.net
    others = net.related(kb.snapshot.concept(name), relation)
    return {net.name(other): strength for other, strength in others.items()}


def test_a_concept_is_added_with_its_fields_and_class_as_one_change(kb):
    kb.edit.add("Slurry", synonyms="mud", references=["a book"], severity=0.4, subclass_of="liquid")
    concept = kb.snapshot.net.find("MUD")
    assert (concept.name, concept.references, concept.severity) == ("Slurry", ("a book",), 0.4)
    assert related(kb, "slurry", "subclass-of") == {"liquid": 0.9}
    assert kb.revision == 1


def test_an_empty_knowledge_base_can_be_built_up_by_edits_alone():
    kb = creek.init()
    kb.edit.add_attribute("fault", role="diagnosis", values=["flat", "worn"])
    kb.edit.add_attribute("pressure", unit="bar", intervals={"low": (None, 1.5), "fine": "1.5.."})
    kb.edit.link("flat", "causes", "low")
    assert next(iter(kb.ask({"pressure": 1}).diagnoses)) == "flat"
    kb.edit.add_case({"pressure": "0.5", "fault": "flat"})
    assert kb.ask(["low"]).matches[0].complete


def test_a_value_takes_its_plain_name_unless_that_is_anothers(kb):
    kb.edit.add("glycol", value_of="fluid", subclass_of="liquid")
    kb.edit.add("glycol", value_of="medium")
    kb.edit.add("spare", value_of="fluid")
    snapshot = kb.snapshot
    spelt = ("fluid=glycol", "medium=glycol", "fluid=spare")
    assert [snapshot.net.name(snapshot.concept(name)) for name in spelt] == [
        "glycol",
        "medium=glycol",
        "spare",
    ]


def test_a_link_may_be_stated_backwards_and_again_sets_its_strength(kb):
    kb.edit.link("trip", "caused-by", "alarm")
    assert related(kb, "alarm", "causes") == {"trip": 0.9}
    assert "from 0.9 to 0.4" in kb.edit.link("alarm", "causes", "trip", 0.4).summary
    assert kb.edit.link("alarm", "causes", "trip").action == "none"
    assert related(kb, "alarm", "causes") == {"trip": 0.4}
    kb.edit.unlink("trip", "caused by", "alarm")
    assert related(kb, "alarm", "causes") == {}


def test_a_causal_cycle_is_legal(kb):
    kb.edit.link("rattle", "causes", "cavitation")
    assert kb.ask(["rattle"]).matches


def test_a_link_changes_the_next_answer(kb):
    assert kb.ask(["spare"]).diagnoses["seal leak"] < 0.5
    kb.edit.link("seal leak", "causes", "spare")
    assert kb.ask(["spare"]).matches[0].diagnosis == "seal leak"


def test_a_detail_is_promoted_to_a_finding_and_back(kb):
    kb.edit.set("site", role="finding")
    kb.edit.link("north", "causes", "cavitation")
    assert kb.cases[kb.ask({"site": "north"}).matches[0].id]["site"] == "north"
    kb.edit.set("site", role="detail")
    with pytest.raises(CreekError, match="left out"):
        kb.ask({"site": "north"})
    assert kb.ask(["rattle"], where={"site": "south"}).matches
    assert related(kb, "north", "causes") == {"cause=cavitation": 0.9}


def test_another_kind_reads_the_cells_anew(kb):
    kb.edit.add_attribute("stage")
    kb.edit.correct_case("p1", {"stage": "2"})
    kb.edit.set("stage", kind="number")
    assert kb.cases["p1"]["stage"] == 2.0
    assert kb.snapshot.net.get("stage=2") is None
    kb.undo()
    assert kb.cases["p1"]["stage"] == "2"


def test_the_experts_similarity_holds_both_ways_until_it_is_cleared(kb):
    kb.edit.set("fluid", similarities={("OIL", "brine"): 0.8, ("oil", "water"): None})
    assert kb.snapshot.attribute("fluid").similarities == {
        "oil": {"brine": 0.8},
        "brine": {"oil": 0.8},
    }


def test_synonyms_are_added_and_dropped(kb):
    kb.edit.set("trip", synonyms=["shutdown", "stall", "TRIP"])
    kb.edit.correct_case("p6", {"log": ["3: stall"]})
    kb.edit.set("trip", drop_synonyms=["Stall"], severity=None)
    assert kb.snapshot.net.find("trip").synonyms == ("shutdown",)
    assert kb.cases["p6"]["log"] == ("3: trip",)


def test_the_whole_has_a_description_and_a_level(kb):
    kb.edit.set(description="Pumps.", level="HIGH")
    assert (kb.snapshot.settings.description, kb.snapshot.settings.level) == ("Pumps.", "high")


REFUSED = [
    ("add", [" "], {}, "must be some text"),
    ("add", [None], {}, "name has no value. Give it text"),
    ("add", ["a\nb"], {}, "one line"),
    ("add", ["LIQUID"], {}, 'already names the concept "liquid"'),
    ("add", ["site"], {}, 'already names the attribute "site"'),
    ("add", ["fluid = Water"], {}, "already names"),
    ("add", ["x"], {"synonyms": ["trip"]}, "already names"),
    ("add", ["x"], {"severity": 2}, "severity should be less than or equal to 1, not 2"),
    ("add", ["x"], {"subclass_of": "x"}, "to itself"),
    ("add", ["x"], {"subclass_of": "liqid"}, 'Did you mean "liquid"'),
    ("add", ["x"], {"unit": "m"}, "has no parameter `unit`"),
    ("add", ["Water"], {"value_of": "fluid"}, "already has the value"),
    ("add", ["n/a"], {"value_of": "fluid"}, "has no value"),
    ("add", ["a; b"], {"value_of": "signs"}, "several values"),
    ("add", ["tepid"], {"value_of": "heat"}, "intervals"),
    ("add", ["east"], {"value_of": "site"}, "no list of values"),
    ("add_attribute", ["tag"], {}, "cases' ids"),
    ("add_attribute", ["a=b"], {}, "cannot hold"),
    ("add_attribute", ["x"], {"kind": "numbr"}, 'Did you mean "number"'),
    ("add_attribute", ["x"], {"role": "diagnosis"}, "is the diagnosis already"),
    ("add_attribute", ["x"], {"cost": 0}, "cost should be greater than 0"),
    ("add_relation_type", ["caused by"], {}, "already names a relation"),
    ("add_relation_type", ["x"], {"inverse": "x", "family": "causal"}, "has a direction"),
    ("add_relation_type", ["x"], {"synonyms": ["y"]}, "has no parameter `synonyms`"),
    ("link", ["trip", "causes", "alarm", 0], {}, "greater than 0"),
    ("link", ["trip", "causes", "alarm", 1.1], {}, "less than or equal to 1"),
    ("link", ["trip", "causes", "alarm", math.nan], {}, "finite"),
    ("link", ["trip", "causes", "alarm", "high"], {}, "must be a number"),
    ("link", ["trip", "couses", "alarm"], {}, 'Did you mean "causes"'),
    ("link", ["trip", "causes", "alarms"], {}, 'Did you mean "alarm"'),
    ("link", ["trip", "causes", "TRIP"], {}, "to itself"),
    ("link", ["liquid", "instance-of", "water"], {}, "makes a cycle"),
    ("unlink", ["rattle", "causes", "bubbles"], {}, 'Between them: "bubbles causes signs=rattle"'),
    ("unlink", ["water", "subclass-of", "liquid"], {}, "inherited"),
    ("set", ["trip"], {"sevrity": 1}, "Did you mean `severity`"),
    ("set", ["trip"], {"description": b"x"}, "must be text, not bytes"),
    ("set", ["trip"], {}, "nothing is given"),
    ("set", ["trip"], {"weight": 1}, 'has no "weight"'),
    ("set", ["water"], {"synonyms": ["oil"]}, "already has the value"),
    ("set", ["trip"], {"drop_synonyms": ["x"]}, 'no synonym "x"'),
    ("set", ["sitte"], {"role": "finding"}, 'Did you mean "site"'),
    ("set", ["heat"], {"intervals": {"warm": "30..70"}}, "overlap"),
    ("set", ["heat"], {"intervals": {"warm": "70..40"}}, "is empty"),
    ("set", ["heat"], {"intervals": {"warm": "40"}}, "LOW..HIGH"),
    ("set", ["heat"], {"intervals": {"warm": (math.nan, 70)}}, "cannot be the end"),
    ("set", ["heat"], {"kind": "symbol"}, "has intervals"),
    ("set", ["fluid"], {"kind": "number"}, "cannot become a number"),
    ("set", ["fluid"], {"similarities": {("oil", "water"): 2}}, "less than or equal to 1"),
    ("set", ["fluid"], {"similarities": {("oil", "watr"): 1}}, 'Did you mean "water"'),
    ("set", ["causes"], {"family": "none"}, "built in"),
    ("set", [], {"level": "top"}, 'no level "top"'),
]


@pytest.mark.parametrize(("edit", "arguments", "options", "message"), REFUSED)
def test_a_bad_edit_says_what_is_wrong_and_changes_nothing(kb, edit, arguments, options, message):
    with pytest.raises(CreekError, match=message):
        getattr(kb.edit, edit)(*arguments, **options)
    assert kb.revision == 0


def test_a_concept_is_located_in_one_place(kb):
    kb.edit.link("trip", "located-in", "alarm")
    with pytest.raises(CreekError, match="one at most"):
        kb.edit.link("trip", "located-in", "spare")
