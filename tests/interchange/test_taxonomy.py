import json

import pytest

import creek
from creek import CreekError
from creek.interchange.foreign import read_foreign
from tests.data import shared

TREE = {
    ("rust", "decay"),
    ("rot", "decay"),
    ("pitting", "rust"),
    ("scale", "rust"),
    ("dent", "force"),
}
LAYOUTS = {
    "levels": "kind,type,detail\ndecay,rust,pitting\ndecay,rust,scale\ndecay,rot,\nforce,dent,",
    "as above": "Level 1;Level 2;Level 3\ndecay;rust;pitting\n;;scale\n;rot;\nforce;dent;",
    "outline": "a,b,c\ndecay,,\n,rust,\n,,pitting\n,,scale\n,rot,\nforce,,\n,dent,",
    "no header": "decay,,\n,rust,\n,,pitting\n,,scale\n,rot,\nforce,,\n,dent,",
    "parents": "Parent,Child\ndecay,rust\ndecay,rot\nrust,pitting\nRUST,scale\nforce,dent",
    "codes": "id,name,parent_id\n1,decay,\n1.1,rust,1\n1.10,rot,1\n3,pitting,1.1\n4,scale,1.1\n"
    "5,force,\n6,dent,5",
}


def links(snapshot):
    net = snapshot.net
    return {(net.name(below), net.name(above)) for below, _, above in net.relations}


def written(tmp_path, text, name="t.csv"):
    (tmp_path / name).write_text(text)
    return tmp_path / name


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_tree(tmp_path, layout):
    assert links(read_foreign(written(tmp_path, LAYOUTS[layout]))) == TREE


def test_the_specific_column_may_come_first(tmp_path):
    path = written(tmp_path, "fault,group,description\nrust,decay,Brown.\nrot,decay,\ndent,force,")
    snapshot = read_foreign(path)
    assert links(snapshot) == {("rust", "decay"), ("rot", "decay"), ("dent", "force")}
    assert snapshot.net.get("rust").description == "Brown."


def test_one_word_below_two_classes_is_two_things(tmp_path):
    kb = creek.init()
    kb.import_(written(tmp_path, "a,b\ndecay,other\nforce,other\nforce,force"), levels=["a", "b"])
    assert links(kb.snapshot) == {("other (decay)", "decay"), ("other (force)", "force")}


def test_columns_that_do_not_nest_are_asked_about(tmp_path):
    with pytest.raises(CreekError, match="levels="):
        read_foreign(written(tmp_path, "a,b\nx,p\nx,q\ny,p\ny,q"))


def test_a_weight_sets_how_alike_the_children_are(tmp_path):
    text = (
        "name: all\nweight: 0\nchildren:\n"
        "- {name: near, weight: 0.81, children: [a, NO]}\n"
        "- {name: far, weight: 0.25, children: [c, d]}"
    )
    kb = creek.init()
    kb.import_(written(tmp_path, text, "t.yaml"))
    strengths = [kb.explain(*pair).strength for pair in (("a", "NO"), ("c", "d"), ("a", "c"))]
    assert strengths[0] > strengths[1] > strengths[2] == 0


@pytest.mark.parametrize(
    "text", ["", "concepts: {}", "name: a\nchildren: b", "name: a\nweight: 2\nchildren: [b]", "a"]
)
def test_yaml_that_is_no_taxonomy_is_named(tmp_path, text):
    with pytest.raises(CreekError, match=r"t\.yaml"):
        read_foreign(written(tmp_path, text, "t.yaml"))


def test_the_published_causes_need_no_options():
    net = read_foreign(shared("phmsa-gas-transmission/CauseMappingMethods.xlsx")).net
    below = {net.name(concept) for concept in net.descendants(net.find("corrosion").id)}
    assert below == {"EXTERNAL", "INTERNAL", "UNSPECIFIED CORROSION"}


def test_a_subcause_finds_the_cases_of_its_cause(gas, tmp_path, run):
    gas.save(path := tmp_path / "gas.creek")
    causes = shared("phmsa-gas-transmission/CauseMappingMethods.xlsx")
    assert run("net", "import", path, causes, "--levels", "MAP_CAUSE,MAP_SUBCAUSE").code == 0
    kb = creek.open(path)
    assert kb.ask(["LIGHTNING"]).matches[0].diagnosis == "NATURAL FORCE DAMAGE"
    assert kb.explain("LIGHTNING", "HIGH WINDS").paths
    for column in ("MAP_CAUSE", "MAP_SUBCAUSE"):
        matches = kb.ask({"ON_OFF_SHORE": "ONSHORE"}, where={column: "CORROSION"}, k=50).matches
        assert {match.diagnosis for match in matches} == {"CORROSION"}
    valve = kb.snapshot.concept("ITEM_INVOLVED=VALVE")
    assert not list(kb.snapshot.net.ancestors(valve))
    assert kb.import_(causes).action == "none"


def test_the_cars_taxonomy_joins_the_manufacturers():
    kb = creek.build(shared("cbr-cars-cbrkit/cars-1k.csv"))
    kb.import_(shared("cbr-cars-cbrkit/cars-taxonomy.yaml"))

    def makers(answer):
        return {kb.cases[match.id]["manufacturer"] for match in answer.matches}

    assert makers(kb.ask({"fuel": "gas"}, where={"manufacturer": "BMW AG"}, k=999)) == {
        "bmw",
        "mini",
    }
    others = kb.ask({"manufacturer": "mini"}, where=["manufacturer!=mini"], k=3)
    assert makers(others) == {"bmw"}
    assert "BMW AG" in others.matches[0].parts[0].reason
    assert makers(kb.ask({"manufacturer": "rolls-royce"}, k=1)) in ({"bmw"}, {"mini"})


@pytest.mark.parametrize(("suffix", "indent"), [(".json", "\t"), (".yaml", " ")])
def test_a_tree_may_have_nulls_and_json_may_have_tabs(tmp_path, suffix, indent):
    leaf = {"name": "rust", "weight": None, "children": None}
    tree = {"name": "decay", "weight": None, "children": [leaf, "rot"]}
    (path := tmp_path / f"tree{suffix}").write_text(json.dumps(tree, indent=indent))
    below = {(subject, object_) for subject, _, object_ in read_foreign(path).net.relations}
    assert below == {("rust", "decay"), ("rot", "decay")}
