import json

import pandas as pd
import pytest

import creek
from tests.cases.plant import SIGNS, built, failures, typical


@pytest.fixture(scope="module")
def kb():
    planted = [
        typical("seal", id="wrong") | {"fault": "bearing"},
        typical("seal", id="odd", site="moon", shift="none", **dict.fromkeys(SIGNS, "strange")),
        typical("seal", id="unit", speed=90_000.0),
        typical("seal", id="only", noise="clank") | {"fault": "shaft"},
        *(typical("impeller", id=f"copy{i}") for i in range(6)),
        *(
            typical("seal", id=f"sea{i}", site="sea", **{s: f"{s}-x{i}" for s in SIGNS[:2]})
            for i in range(6)
        ),
    ]
    return built(pd.concat([failures(300), pd.DataFrame(planted)]))


@pytest.fixture(scope="module")
def audit(kb):
    return kb.audit()


def subjects(remarks):
    return [remark.subject for remark in remarks]


def test_the_wrong_diagnosis_alone_is_doubted(audit):
    assert subjects(audit.wrong_diagnoses) == ["wrong"]
    assert "like seal" in audit.wrong_diagnoses[0].reason


def test_a_strange_case_and_a_stray_number_are_outliers(audit):
    assert {"odd", "unit"} <= set(subjects(audit.outliers))
    assert sum(id_.startswith("c") for id_ in subjects(audit.outliers)) <= 6


def test_a_rare_diagnosis_and_a_scattered_site_are_thin(audit):
    assert subjects(audit.thin_regions) == ["fault=shaft", "site=sea"]


def test_the_only_case_of_its_kind_is_pivotal_and_a_wrong_one_is_not(audit):
    assert "only" in subjects(audit.pivotal)
    assert "wrong" not in subjects(audit.pivotal)


def test_removing_all_redundant_cases_loses_no_competence(kb, audit, tmp_path):
    spare = subjects(audit.redundant)
    assert 0 < sum(id_.startswith("copy") for id_ in spare) < 6
    kb.save(tmp_path / "copy.creek")
    with creek.open(tmp_path / "copy.creek") as smaller:
        smaller.edit.remove_cases(*spare)
        for id_ in spare:
            record = kb.cases[id_]
            nearest = smaller.ask({k: v for k, v in record.items() if k not in ("id", "fault")})
            assert nearest.matches[0].diagnosis == record["fault"]


def test_a_sample_is_stated(kb):
    assert "a sample of 20 of the 316 cases" in str(kb.audit(sample=20))
    with pytest.raises(creek.CreekError, match="1 or more"):
        kb.audit(sample=0)


def test_it_goes_to_json_and_a_frame(audit):
    assert json.loads(audit.to_json())["wrong_diagnoses"][0]["subject"] == "wrong"
    assert len(audit.to_frame()) == sum(map(len, audit.sections.values()))


@pytest.mark.parametrize("size", [1, 2, 3])
def test_a_tiny_base_is_audited(size):
    assert built(failures(size)).audit().audited == size


def test_an_empty_base_has_nothing_to_list():
    assert not any(creek.init().audit().sections.values())


def test_cases_of_words_alone_are_audited_by_their_solutions():
    problems = [
        f"the {part} is {fault}" for part in ("plug", "seal") for fault in ("worn", "loose")
    ]
    frame = pd.DataFrame({"problem": problems * 5, "action": ["replace", "tighten"] * 10})
    kb = creek.build(frame, text=["problem"], solution=["action"], findings=[])
    assert kb.audit().solved == 1


def test_a_dismissed_flag_stays_away_until_its_case_changes(kb, tmp_path):
    def flagged(base):
        found = base.audit()
        return {*subjects(found.wrong_diagnoses + found.outliers)} & {"wrong", "odd", "unit"}

    kb.save(path := tmp_path / "plant.creek")
    creek.open(path).edit.dismiss_flags("wrong", "unit")
    checked = creek.open(path)
    checked.export(tmp_path / "text")
    assert flagged(checked) == flagged(creek.open(tmp_path / "text")) == {"odd"}
    checked.edit.correct_case("unit", {"speed": 95_000})
    assert flagged(checked) == {"odd", "unit"}
