import pytest

import creek
from creek import CreekError

QUERIES = [
    {"fluid": "water", "signs": ["rattle", "whine"]},
    {"heat": "hot", "log": ["alarm", "trip"]},
    {"signs": "whine"},
    ["bubbles", "aqueous"],
]


def scores(kb):
    answers = (kb.ask(query, k=30) for query in QUERIES)
    return [[(match.id, round(match.score, 9)) for match in answer.matches] for answer in answers]


def stated(kb):
    net = kb.snapshot.net
    return {(net.name(s), type_, net.name(o)) for s, type_, o in net.relations}


@pytest.mark.parametrize(
    "name",
    ["water", "whine", "rattle", "hot", "cavitation", "trip", "bubbles", "fluid", "signs", "cause"],
)
def test_a_rename_leaves_scores_alone_and_the_old_name_still_asks(kb, name):
    before = scores(kb)
    kb.edit.rename(name, "Aardvark")
    assert scores(kb) == before


def test_a_value_is_renamed_by_its_label_alone(kb):
    kb.edit.rename("fluid=water", "Fresh Water")
    assert kb.snapshot.net.find("fluid=water").name == "fluid=Fresh Water"
    assert kb.ask({"fluid": "water"}).findings == ("fluid=Fresh Water",)
    assert {case.get("fluid") for case in kb.cases.values()} == {
        *("Fresh Water", "brine", "oil", "n/a", None)
    }
    assert kb.snapshot.attribute("fluid").similarities["oil"] == {"Fresh Water": 0.3}


def test_a_rename_reaches_intervals_sets_events_solutions_and_diagnoses(kb):
    for old, new in (
        ("hot", "scalding"),
        ("whine", "a squeal"),
        ("trip", "halt"),
        ("stop", "isolate"),
    ):
        kb.edit.rename(old, new)
    kb.edit.rename("cavitation", "Boiling")
    assert kb.snapshot.attribute("heat").intervals["scalding"] == (70, None)
    assert (kb.cases["p3"]["heat"], kb.cases["p3"]["log"]) == ("scalding", ("0: alarm", "5: halt"))
    assert kb.cases["p5"]["signs"] == ("a squeal", "smell")
    assert [*kb.cases["p4"]["relevance"]] == ["signs=a squeal"]
    answer = kb.ask(["rattle"])
    assert (next(iter(answer.diagnoses)), answer.matches[0].solution[0]) == ("Boiling", "isolate")


def test_old_records_load_after_their_attribute_and_value_are_both_renamed(kb):
    kb.edit.rename("water", "aqua")
    kb.edit.rename("fluid", "pumped")
    kb.edit.rename("site", "plant")
    assert kb.snapshot.net.find("fluid=water").name == "pumped=aqua"
    kb.edit.add_case({"tag": "old", "fluid": "water", "site": "north", "cause": "cavitation"})
    assert kb.cases["old"] == {
        "tag": "old",
        "pumped": "aqua",
        "plant": "north",
        "cause": "cavitation",
    }


def test_renaming_back_and_respelling_leave_no_name_twice(kb):
    kb.edit.rename("trip", "halt")
    kb.edit.rename("halt", "Trip")
    concept = kb.snapshot.net.find("halt")
    assert (concept.name, concept.synonyms) == ("Trip", ("halt",))
    assert kb.edit.rename("trip", "Trip").action == "none"


def test_a_relation_type_is_renamed_in_either_direction(kb):
    kb.edit.rename("worsens", "inflames")
    kb.edit.rename("worsened-by", "inflamed-by")
    assert ("fluid=oil", "inflames", "cause=seal leak") in stated(kb)
    assert kb.snapshot.net.types["inflames"].inverse == "inflamed-by"
    assert "worsens" not in kb.snapshot.net.types


def test_merging_a_relation_type_into_an_inverse_turns_its_relations_round(kb):
    kb.edit.merge("worsens", "caused-by")
    assert ("cause=seal leak", "causes", "fluid=oil") in stated(kb)


def test_merged_values_share_their_cases_relations_and_names(kb):
    both = sum(case.get("fluid") in ("oil", "water") for case in kb.cases.values())
    kb.edit.merge("oil", "water")
    assert sum(case.get("fluid") == "water" for case in kb.cases.values()) == both
    assert ("fluid=water", "worsens", "cause=seal leak") in stated(kb)
    assert kb.ask({"fluid": "oil"}).findings == ("fluid=water",)
    assert kb.snapshot.attribute("fluid").similarities == {}


def test_merged_members_of_a_set_leave_no_trace_in_what_was_learned(kb):
    gone = kb.snapshot.concept("whine")
    kb.edit.merge("whine", "smell")
    assert kb.cases["p5"]["signs"] == ("smell",)
    assert [*kb.cases["p4"]["relevance"]] == ["signs=smell"]
    assert gone not in kb.snapshot.learned.model_dump_json()


def test_a_value_merged_into_the_experts_concept_becomes_it(kb):
    kb.edit.merge("rattle", "bubbles")
    assert kb.ask({"signs": "rattle"}).findings == ("signs=bubbles",)
    assert kb.snapshot.concept("bubbles") in kb.snapshot.learned.members["signs"]
    assert not any(subject == object_ for subject, _, object_ in stated(kb))


def test_intervals_that_meet_merge_into_one(kb):
    kb.edit.merge("hot", "warm")
    assert kb.snapshot.attribute("heat").intervals == {"cool": (None, 40), "warm": (40, None)}
    assert kb.cases["p3"]["heat"] == "warm"


def test_merged_attributes_pool_their_cells_and_values(kb):
    kb.edit.merge("medium", "fluid")
    assert (kb.cases["p1"]["fluid"], kb.cases["p2"]["fluid"]) == ("brine", "acid")
    assert kb.snapshot.net.find("medium=acid").name == "fluid=acid"
    assert kb.ask({"medium": "acid"}).matches[0].id == "p2"


def test_attributes_that_disagree_in_a_case_are_not_merged(kb):
    kb.edit.correct_case("p1", {"fluid": "oil"})
    with pytest.raises(CreekError, match=r"disagree in 1 case: p1 \(brine, oil\)"):
        kb.edit.merge("medium", "fluid")


@pytest.mark.parametrize(
    ("edit", "arguments", "message"),
    [
        ("rename", ["trip", "ALARM"], "already names"),
        ("rename", ["trip", "site"], "already names"),
        ("rename", ["water", "Oil"], "already has the value"),
        ("rename", ["hot", "70"], "read as a number"),
        ("rename", ["fluid", "tag"], "ids"),
        ("rename", ["causes", "makes"], "built in"),
        ("rename", ["worsens", "causes"], "already names"),
        ("merge", ["trip", "Trip"], "already one"),
        ("merge", ["water", "rattle"], "is a value of fluid"),
        ("merge", ["water", "liquid"], "cycle"),
        ("merge", ["cool", "hot"], "do not meet"),
        ("merge", ["fluid", "liquid"], "only with another attribute"),
        ("merge", ["fluid", "heat"], "differ in kind"),
        ("merge", ["trip", "worsens"], "is a relation type"),
        ("remove", ["subclass-of"], "built in"),
        ("remove", ["water"], r"1 relation: fluid=water .*\n.*cases: p.*\n.*oil and water"),
        ("remove", ["trip"], "2 cases: p3, p4"),
        ("remove", ["worsens"], "1 relation: fluid=oil worsens cause=seal leak"),
        ("remove", ["site"], "30 cases"),
    ],
)
def test_what_would_lose_or_confuse_knowledge_is_refused(kb, edit, arguments, message):
    with pytest.raises(CreekError, match=message):
        getattr(kb.edit, edit)(*arguments)
    assert kb.revision == 0


def test_what_nothing_uses_is_simply_removed(kb):
    kb.edit.remove("spare")
    kb.edit.remove("warm")
    assert kb.snapshot.net.get("spare") is None
    assert [*kb.snapshot.attribute("heat").intervals] == ["cool", "hot"]


def test_a_cascade_takes_a_concept_out_of_cases_but_keeps_the_cases(kb):
    for name in "trip", "whine", "water", "hot":
        kb.edit.remove(name, cascade=True)
    assert len(kb.cases) == 30
    assert kb.cases["p3"]["log"] == ("0: alarm",)
    assert "heat" not in kb.cases["p3"]
    assert not {"log", "relevance"} & kb.cases["p4"].keys()
    assert kb.cases["p5"]["signs"] == ("smell",)
    assert "water" not in repr([*kb.cases.values(), stated(kb), kb.snapshot.attribute("fluid")])
    assert kb.ask(["rattle"]).matches


def test_a_removed_attribute_takes_its_own_values_and_leaves_named_ones(kb):
    kb.edit.remove("fluid", cascade=True)
    kb.edit.remove("heat", cascade=True)
    assert [kb.snapshot.net.get(name) for name in ("fluid", "fluid=oil")] == [None, None]
    assert kb.snapshot.net.get("hot")
    assert kb.ask(["rattle"]).matches


def test_renames_in_a_shipped_domain_leave_its_answers_alone():
    kb, query = creek.init(source="drilling"), ["pit-loss", "reduced-return-flow"]
    before = [(match.id, round(match.score, 9)) for match in kb.ask(query).matches]
    for name in "pit-loss", "natural-fracture-lc", "circulating", "return-flow":
        kb.edit.rename(name, f"z-{name}")
    assert [(match.id, round(match.score, 9)) for match in kb.ask(query).matches] == before
    assert "4: z-pit-loss" in kb.cases["case-1"]["has-events"]
