"""An import applies what a folder changed, and leaves what was done since its export."""

import random
import shutil

import pytest
import yaml

import creek
from creek import CreekError
from creek.store.digest import digest, entry_hash, records_of

RECORDS = [
    {"id": "a", "sign": "drip", "head": 5, "site": "north", "fault": "rust"},
    {"id": "b", "sign": "hum", "head": 7, "site": "south", "fault": "wear"},
    {"id": "c", "sign": "drip", "head": 9, "site": "north", "fault": "rust"},
    {"id": "d", "sign": "smoke", "head": 4, "site": "south", "fault": "fire"},
]


@pytest.fixture
def kb():
    kb = creek.build(RECORDS, id="id", diagnosis="fault", findings=["sign", "head"])
    kb.edit.add("damp")
    kb.edit.link("damp", "causes", "fault=rust", 0.5)
    return kb


@pytest.fixture
def folder(kb, tmp_path):
    kb.export(tmp_path / "text")
    return tmp_path / "text"


def edit(path, change):
    data = yaml.load(path.read_text(), yaml.BaseLoader)
    change(data)
    path.write_text(yaml.safe_dump(data))


def set_strength(folder, strength):
    causes = {"causes": {"fault=rust": strength}}
    edit(folder / "net.yaml", lambda net: net["concepts"]["damp"].update(causes))


def strength(kb):
    return kb.snapshot.net.relations["damp", "causes", "fault=rust"].strength


def without_base(folder):
    edit(folder / "net.yaml", lambda net: net.pop("exported-from"))


@pytest.mark.parametrize("has_base", [True, False])
def test_all_that_was_done_since_the_export_stays(kb, folder, has_base):
    if not has_base:
        without_base(folder)
    kb.edit.add_case({"sign": "squeal", "fault": "belt"}, id="new")
    kb.edit.correct_case("a", {"fault": "wear"})
    kb.edit.remove_cases("c")
    kb.edit.add("salt")
    kb.edit.link("salt", "causes", "fault=rust")
    kb.edit.rename("sign=hum", "drone")
    kb.edit.rename("head", "lift")
    kb.edit.set("damp", description="Moist air.")
    assert kb.import_(folder).action == "none"

    set_strength(folder, 0.9)
    edit(folder / "cases.yaml", lambda cases: cases["a"].update(head=6))
    edit(folder / "cases.yaml", lambda cases: cases.update(e={"sign": "hum"}))
    entry = kb.import_(folder)
    assert entry.summary == "imported text: 1 relation changed, 1 case changed, 1 case added"
    assert (kb.cases["a"]["lift"], kb.cases["a"]["fault"], strength(kb)) == (6, "wear", 0.9)
    assert kb.cases["e"]["sign"] == "drone"
    assert "case a (fault, status)" in str(entry)


@pytest.mark.parametrize("missing", [["cases.yaml"], ["net.yaml"], ["cases.yaml", "net.yaml"]])
@pytest.mark.parametrize("remove", [False, True])
def test_a_missing_file_says_nothing(kb, folder, missing, remove):
    for name in missing:
        (folder / name).unlink()
    assert kb.import_(folder, remove=remove).action == "none"


def test_a_dropped_link_goes_but_a_dropped_case_only_when_told(kb, folder):
    kb.edit.add_case({"sign": "hum"}, id="new")
    edit(folder / "net.yaml", lambda net: net["concepts"]["damp"].pop("causes"))
    edit(folder / "cases.yaml", lambda cases: cases.pop("b"))
    entry = kb.import_(folder)
    assert entry.summary == "imported text: 1 relation removed"
    assert "Keeps what the folder lacks: case b. Pass remove=True" in str(entry)
    kb.import_(folder, remove=True)
    assert sorted(kb.snapshot.cases.ids) == ["a", "c", "d", "new"]


def test_a_column_or_an_attribute_is_emptied_only_when_told(kb, folder):
    edit(folder / "attributes.yaml", lambda attributes: attributes.pop("site"))
    edit(folder / "cases.yaml", lambda c: [(v.pop("site"), v.pop("fault")) for v in c.values()])
    entry = kb.import_(folder)
    assert entry.action == "none"
    assert "attribute site, the cells of fault" in str(entry)
    kb.import_(folder, remove=True)
    assert kb.cases["a"] == {"id": "a", "sign": "drip", "head": 5}


def test_a_folder_written_by_hand_removes_nothing(kb, tmp_path):
    (tmp_path / "net.yaml").write_text("concepts:\n  salt: {causes: damp}\n  damp: {}\n")
    kb.edit.set("damp", description="Moist air.")
    entry = kb.import_(tmp_path)
    assert entry.summary.endswith(": 1 concept added, 1 relation added")


@pytest.mark.parametrize(("side", "expected"), [("here", 0.2), ("folder", 0.9)])
def test_a_conflict_stops_until_a_side_is_preferred(kb, folder, side, expected):
    kb.edit.link("damp", "causes", "fault=rust", 0.2)
    kb.edit.correct_case("a", {"head": 1})
    set_strength(folder, 0.9)
    with pytest.raises(CreekError, match=r"\(strength\): 0.2 here, .* the folder\n.*prefer="):
        kb.import_(folder)
    kb.import_(folder, prefer=side)
    assert (strength(kb), kb.cases["a"]["head"]) == (expected, 1)


def test_two_new_cases_with_one_id_are_not_blended(kb, folder):
    kb.edit.add_case({"sign": "hum"}, id="e")
    edit(folder / "cases.yaml", lambda cases: cases.update(e={"head": 3}))
    with pytest.raises(CreekError, match="case e"):
        kb.import_(folder)


def test_one_folder_can_be_edited_and_imported_again_and_again(kb, folder):
    for figure in (0.6, 0.7, 0.5):
        kb.edit.correct_case("a", {"head": figure})
        set_strength(folder, figure)
        kb.import_(folder)
        assert (strength(kb), kb.cases["a"]["head"]) == (figure, figure)


def test_an_undone_import_can_be_made_again(kb, folder):
    set_strength(folder, 0.6)
    kb.import_(folder)
    kb.undo()
    kb.import_(folder)
    assert strength(kb) == 0.6


def test_two_experts_copies_of_one_export_both_count(kb, folder, tmp_path):
    other = shutil.copytree(folder, tmp_path / "other")
    set_strength(folder, 0.6)
    edit(folder / "net.yaml", lambda net: net["concepts"]["damp"].update(synonyms=["wet"]))
    edit(other / "net.yaml", lambda net: net["concepts"]["damp"].update(synonyms=["moist"]))
    kb.import_(folder)
    kb.import_(other)
    assert (strength(kb), kb.snapshot.net.find("damp").synonyms) == (0.6, ("wet", "moist"))


def test_a_value_renamed_in_the_folder_is_renamed_in_newer_cases(kb, folder):
    kb.edit.add_case({"sign": "hum"}, id="new")
    renamed = {"sign=drone": {"id": "sign=hum"}}
    for name in ("attributes.yaml", "cases.yaml"):
        (folder / name).write_text((folder / name).read_text().replace("hum", "drone"))
    edit(folder / "net.yaml", lambda net: net["concepts"].update(renamed))
    kb.import_(folder)
    assert kb.cases["new"]["sign"] == kb.cases["b"]["sign"] == "drone"


def test_what_the_folder_dropped_stays_while_newer_work_uses_it(kb, folder):
    kb.edit.add_case({"sign": "smoke"}, id="new")
    kb.edit.link("damp", "causes", "fault=wear")
    edit(folder / "net.yaml", lambda net: net["concepts"].pop("damp"))
    edit(folder / "attributes.yaml", lambda a: a["sign"]["values"].pop("smoke"))
    edit(folder / "cases.yaml", lambda cases: cases["d"].update(sign="hum"))
    assert "still in use: damp, sign=smoke" in str(kb.import_(folder))
    assert (kb.cases["new"]["sign"], kb.check().faults) == ("smoke", ())


def test_the_folder_s_edits_follow_a_merge_made_since(kb, folder):
    kb.edit.merge("fault=fire", "fault=wear")
    causes = {"causes": {"fault=rust": 0.5, "fault=fire": 0.1}}
    edit(folder / "net.yaml", lambda net: net["concepts"]["damp"].update(causes))
    edit(folder / "cases.yaml", lambda cases: cases["a"].update(fault="fire"))
    kb.import_(folder)
    assert kb.cases["a"]["fault"] == kb.cases["d"]["fault"] == "wear"
    assert kb.snapshot.net.related("damp", "causes") == {"fault=rust": 0.5, "fault=wear": 0.1}


def test_numbers_in_two_units_are_never_mixed(kb, tmp_path):
    kb.edit.set("head", unit="m")
    kb.export(tmp_path)
    kb.edit.add_case({"head": 3}, id="new")
    edit(tmp_path / "attributes.yaml", lambda attributes: attributes["head"].update(unit="ft"))
    with pytest.raises(CreekError, match=r"head has another kind or unit.*case new"):
        kb.import_(tmp_path)


def test_a_kind_changed_in_the_folder_keeps_every_cell(kb, folder):
    edit(folder / "attributes.yaml", lambda attributes: attributes["site"].update(kind="text"))
    kb.import_(folder)
    assert (kb.snapshot.attribute("site").kind, kb.cases["b"]["site"]) == ("text", "south")


def test_a_unit_converted_here_is_not_undone_or_mixed(kb, tmp_path):
    kb.edit.set("head", unit="m")
    kb.export(tmp_path)
    kb.edit.set("head", unit="cm")
    assert kb.import_(tmp_path).action == "none"
    edit(tmp_path / "cases.yaml", lambda cases: cases.update(e={"head": 3}))
    with pytest.raises(CreekError, match=r"head has another kind or unit.*case e"):
        kb.import_(tmp_path)


def test_another_base_s_export_does_not_overwrite_a_case(kb, tmp_path):
    theirs = [RECORDS[1] | {"id": "a"}]
    creek.build(theirs, id="id", diagnosis="fault", findings=["sign", "head"]).export(tmp_path)
    with pytest.raises(CreekError, match="case a"):
        kb.import_(tmp_path)


def test_replacing_goes_back_to_the_folder_with_or_without_its_cases(kb, folder):
    before = digest(kb.snapshot)
    kb.edit.add_case({"sign": "squeal"}, id="new")
    kb.edit.link("damp", "causes", "fault=rust", 0.2)
    kb.import_(folder, replace=True, cases=False)
    assert (strength(kb), kb.cases["new"]["sign"]) == (0.5, "squeal")
    kb.import_(folder, replace=True)
    assert digest(kb.snapshot) == before


def test_the_command_takes_the_options(kb, folder, tmp_path, run):
    kb.edit.link("damp", "causes", "fault=rust", 0.2)
    kb.save(path := tmp_path / "kb.creek")
    set_strength(folder, 0.9)
    edit(folder / "cases.yaml", lambda cases: cases.pop("b"))
    assert run("net", "import", path, folder).code == 2
    assert run("net", "import", path, folder, "--prefer", "folder", "--remove").code == 0
    assert (strength(creek.open(path)), len(creek.open(path).cases)) == (0.9, 3)


def test_the_digest_is_the_sum_of_its_entries():
    snapshot = creek.open("car").snapshot
    entries = [entry for kind in records_of(snapshot).values() for entry in kind.values()]
    entries += map(snapshot.cases.get, snapshot.cases.ids)
    assert digest(snapshot) == sum(map(entry_hash, entries)) % 2**64


@pytest.mark.parametrize("seed", range(6))
def test_edits_made_apart_merge_to_what_they_make_in_turn(kb, folder, tmp_path, seed):
    """The oracle is a second knowledge base that takes both sides' edits directly."""
    edits = [
        lambda base: base.edit.correct_case("a", {"head": 50}),
        lambda base: base.edit.correct_case("a", {"fault": "wear"}),
        lambda base: base.edit.correct_case("b", status="open"),
        lambda base: base.edit.remove_cases("c"),
        lambda base: base.edit.add_case({"sign": "hiss", "site": "east"}, id="x"),
        lambda base: base.edit.add_case({"head": 2, "fault": "fire"}, id="y"),
        lambda base: base.edit.add("salt"),
        lambda base: base.edit.unlink("damp", "causes", "fault=rust"),
        lambda base: base.edit.set("damp", description="Moist air."),
        lambda base: base.edit.set("sign", cost=3),
        lambda base: base.edit.rename("fault=wear", "abrasion"),
        lambda base: base.edit.rename("sign=drip", "weep"),
        lambda base: base.edit.add_attribute("age", kind="number"),
    ]
    rng = random.Random(seed)
    rng.shuffle(edits)
    expert, oracle = creek.init(source=folder), creek.init(source=folder)
    for one in edits:
        one(rng.choice([kb, expert]))
        one(oracle)
    # The expert's files take the place of the exported ones, as if edited by hand.
    base = yaml.safe_load((folder / "net.yaml").read_text())["exported-from"]
    expert.export(folder, overwrite=True)
    edit(folder / "net.yaml", lambda net: net.update({"exported-from": base}))
    kb.import_(folder, remove=True)
    assert records_of(kb.snapshot) == records_of(oracle.snapshot)
    assert digest(kb.snapshot) == digest(oracle.snapshot)
