import pytest

import creek
from creek import CreekError

RECORDS = [
    {"id": "1", "maker": "bmw", "model": "mini", "fault": "rust"},
    {"id": "2", "maker": "mini", "model": "one", "fault": "dent"},
    {"id": "3", "maker": "fiat", "model": "uno", "fault": "rust"},
]
FOLDER = {
    "net.yaml": "concepts:\n  rust: {causes: leak}\n  leak: {}\n  dent: {}\n",
    "attributes.yaml": "sign: {values: [leak]}\nsite: {role: detail}\nfault: {role: diagnosis}\n",
    "cases.yaml": "a: {sign: leak, site: x, fault: rust}\nb: {fault: dent}\nc: {site: z}\n",
}


@pytest.fixture
def kb():
    return creek.build(RECORDS, id="id", diagnosis="fault", findings=["maker", "model"])


def written(folder, files):
    folder.mkdir()
    for name, text in files.items():
        (folder / name).write_text(text)
    return folder


def exported(kb, folder):
    kb.export(folder, overwrite=True)
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def tree(tmp_path, text):
    (path := tmp_path / "tree.yaml").write_text(text)
    return path


def classes_of(kb, name):
    net = kb.snapshot.net
    return [net.name(concept) for concept in net.ancestors(kb.snapshot.concept(name))]


def test_import_after_export_changes_nothing(kb, tmp_path):
    kb.edit.rename("maker", "brand")
    for number, base in enumerate([kb, creek.init(source="car")]):
        base.export(tmp_path / str(number))
        assert base.import_(tmp_path / str(number)).action == "none"


def test_an_edited_folder_is_one_change_that_can_be_undone(tmp_path):
    kb = creek.init(source=written(tmp_path / "old", FOLDER))
    before = exported(kb, tmp_path / "out")
    edited = {
        "net.yaml": "concepts:\n  rust: {causes: {leak: 0.4}}\n  leak: {}\n  fire: {}\n",
        "attributes.yaml": FOLDER["attributes.yaml"].replace("role: detail", "kind: text"),
        "cases.yaml": "d: {fault: fire}\na: {sign: leak, site: x, fault: rust}\nc: {site: z}\n",
    }
    folder = written(tmp_path / "new", edited)
    assert kb.import_(folder, dry_run=True).effects
    assert exported(kb, tmp_path / "out") == before
    entry = kb.import_(folder, remove=True)
    for count in ("1 concept removed", "1 relation changed", "1 case added", "1 case removed"):
        assert count in entry.summary
    assert exported(kb, tmp_path / "out") == exported(creek.open(folder), tmp_path / "theirs")
    kb.undo()
    assert exported(kb, tmp_path / "out") == before


def test_a_folder_without_ids_meets_renamed_concepts_by_name(tmp_path):
    kb = creek.init(source=written(tmp_path / "old", FOLDER))
    kb.edit.rename("leak", "drip")
    renamed = {name: text.replace("leak", "drip") for name, text in FOLDER.items()}
    kb.import_(written(tmp_path / "new", renamed))
    assert kb.snapshot.net.get("drip").id == "leak"
    assert kb.cases["a"]["sign"] == "drip"


def test_names_become_the_values_of_the_attribute_that_has_most_of_them(kb, tmp_path):
    path = tree(tmp_path, "{name: BMW AG, children: [BMW, mini]}")
    kb.import_(path)
    assert classes_of(kb, "maker=mini") == classes_of(kb, "maker=bmw") == ["BMW AG"]
    assert classes_of(kb, "model=mini") == []
    with pytest.raises(CreekError, match="several attributes"):
        kb.ask(["mini"])
    assert kb.import_(path).action == "none"


def test_a_tie_between_attributes_is_the_user_s_to_settle(kb, tmp_path):
    path = tree(tmp_path, "{name: small, children: [mini]}")
    with pytest.raises(CreekError, match="`attribute`"):
        kb.import_(path)
    kb.import_(path, attribute="model")
    assert classes_of(kb, "model=mini") == ["small"]


def test_two_levels_may_be_two_attributes(kb, tmp_path):
    (path := tmp_path / "t.csv").write_text("maker,model\nmini,mini\nmini,one\nfiat,uno")
    kb.import_(path)
    assert classes_of(kb, "model=mini") == ["maker=mini"]


def test_concepts_meet_by_iri_after_a_rename_and_the_expert_s_word_stands(tmp_path):
    (path := tmp_path / "a.nt").write_text("<urn:x#rust> <urn:x#causes> <urn:x#leak> .\n")
    kb = creek.init()
    kb.import_(path)
    kb.edit.rename("rust", "corrosion")
    kb.edit.link("corrosion", "causes", "leak", strength=0.2)
    kb.import_(path)
    net = kb.snapshot.net
    assert {concept.name for concept in net.concepts.values()} == {"corrosion", "leak"}
    assert [relation.strength for relation in net.relations.values()] == [0.2]


def test_an_import_that_would_close_a_cycle_is_refused(kb, tmp_path):
    kb.import_(tree(tmp_path, "{name: a, children: [{name: b, children: [c]}]}"))
    with pytest.raises(CreekError, match="cycle: a → c → b → a"):
        kb.import_(tree(tmp_path, "{name: c, children: [a]}"))
    assert kb.revision == 1


def test_another_base_s_cases_are_added_and_never_replace_ours(kb, tmp_path):
    plan = {"id": "id", "diagnosis": "fault", "findings": ["maker", "age"]}
    theirs = [{"id": "4", "maker": "BMW", "age": 3, "fault": "fire"}]
    creek.build(theirs, **plan).export(tmp_path / "more.ttl")
    kb.import_(tmp_path / "more.ttl")
    assert kb.cases["4"] == {"id": "4", "maker": "bmw", "age": 3, "fault": "fire"}
    assert kb.ask({"age": 3}).matches[0].id == "4"

    creek.build([theirs[0] | {"id": "1", "maker": "kia"}], **plan).export(tmp_path / "clash.ttl")
    with pytest.raises(CreekError, match="cases=False"):
        kb.import_(tmp_path / "clash.ttl")
    kb.import_(tmp_path / "clash.ttl", cases=False)
    assert kb.cases["1"]["maker"] == "bmw"
    assert "kia" in kb.snapshot.attribute("maker").values


@pytest.mark.parametrize("name", ["missing.ttl", "notes.pdf", "empty"])
def test_a_wrong_source_exits_with_2_and_changes_nothing(kb, tmp_path, run, name):
    kb.save(path := tmp_path / "kb.creek")
    (tmp_path / "notes.pdf").touch()
    (tmp_path / "empty").mkdir()
    ran = run("net", "import", path, tmp_path / name)
    assert (ran.code, creek.open(path).revision) == (2, 0)
    assert name in ran.err


ONTOLOGY = """
@prefix : <urn:x#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
:clean a owl:Class ; skos:altLabel "flush" .
"""


@pytest.mark.parametrize(
    ("name", "synonyms"), [("flush", []), ("level", ["flush"]), ("spotless", ["clean"])]
)
def test_a_shared_synonym_does_not_fuse_two_concepts(kb, tmp_path, name, synonyms):
    kb.edit.add(name, synonyms=synonyms)
    before = kb.snapshot.net.find(name)
    (path := tmp_path / "work.ttl").write_text(ONTOLOGY)
    notes = kb.import_(path).notes
    assert kb.snapshot.net.find(name) == before
    assert any(note.startswith("kept apart") and f'"{name}"' in note for note in notes)
    assert kb.import_(path).action == "none"


def test_a_listed_name_may_be_the_expert_s_synonym_but_not_an_ontology_s(kb, tmp_path):
    (path := tmp_path / "work.ttl").write_text(ONTOLOGY)
    kb.import_(path)
    kb.edit.add("magneto", synonyms=["mag"])
    listed = tree(tmp_path, "{name: kit, children: [flush, mag]}")
    assert "matched by name: mag = magneto" in kb.import_(listed).notes
    assert (classes_of(kb, "magneto"), classes_of(kb, "clean")) == (["kit"], [])
    assert kb.import_(listed).action == "none"


def test_the_preview_names_every_match_and_every_ignored_difference(kb, tmp_path):
    theirs = creek.build(RECORDS, id="id", diagnosis="fault", findings=["maker"])
    for base, figure in ((kb, 0.25), (theirs, 0.75)):
        base.edit.add("damp", description=f"Above {figure}.")
        base.edit.link("damp", "causes", "fault=rust", figure)
        base.edit.set("maker", weight=figure)
    theirs.edit.correct_case("2", status="open")
    theirs.export(tmp_path / "theirs.ttl")
    assert set(kb.import_(tmp_path / "theirs.ttl", dry_run=True).notes) == {
        "matched as attributes: fault, maker, model",
        "matched as values: fault=dent, fault=rust, maker=bmw, maker=fiat, maker=mini",
        "matched by name: damp",
        'ignored for damp: description "Above 0.75."; it stays "Above 0.25."',
        "ignored for damp causes fault=rust: strength 0.75; it stays 0.25",
        "ignored for maker: weight 0.75; it stays 0.25",
        'ignored for model: role "detail"; it stays "finding"',
        'ignored for case 2: status "open"; it stays "confirmed"',
    }
