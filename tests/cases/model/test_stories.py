import pytest

import creek
from creek.cases.model.plan import Plan
from creek.inspection.columns import proposed_plan
from creek.warehouse.options import ReadOptions
from tests.cases.model.jobs import JOBS


def test_a_work_orders_short_text_is_the_narrative_unasked():
    kb = creek.build(JOBS, id="Order")
    assert kb.ask(text="boom hose").matches[0].text.startswith("boom hose")
    assert any("ShortText is taken as the narrative" in note for note in kb.notes)


def test_phrases_under_another_header_are_no_narrative():
    parts = [{"Part description": job["ShortText"], "SITE": job["SITE_NAME"]} for job in JOBS]
    assert not creek.build(parts).snapshot.schema.texts


def test_a_case_is_told_by_its_asset_and_date_or_by_the_columns_named(tmp_path):
    roles = {"id": "Order", "asset": "Tag", "date": "Raised"}
    assert creek.build(JOBS, **roles).browser.listing().cases[0].shown == {
        "Tag": "P-0",
        "Raised": "2020-01-01",
    }
    kb = creek.build(JOBS, **roles, show=["site*"])
    kb.edit.set("SITE_NAME", label="Mine")
    kb.export(tmp_path / "folder")
    again = creek.open(tmp_path / "folder")
    assert again.ask({"SITE_NAME": "north"}).matches[0].shown == {"SITE_NAME": "north"}
    assert again.snapshot.attribute("SITE_NAME").title == "Mine"
    with pytest.raises(creek.CreekError, match="SITE_NAME"):
        creek.build(JOBS, show=["SITE_NAM"])


def test_the_plain_roles_of_a_file_are_proposed(tmp_path):
    lines = [",".join(JOBS[0]), *(",".join(map(str, job.values())) for job in JOBS)]
    (file := tmp_path / "jobs.csv").write_text("\n".join(lines))
    assert proposed_plan(file, ReadOptions()) == Plan(
        diagnosis=["Cause"],
        id="Order",
        text=["ShortText"],
        solution=["Action"],
        asset=["Tag"],
        date="Raised",
    )


def test_a_new_value_is_doubted_only_where_new_values_are_rare():
    towns = ["MANGO", *(f"Town {first}{second}" for first in "abcdef" for second in "abcdefghij")]
    rows = [{"town": town, "item": ["valve", "flange"][n % 2]} for n, town in enumerate(towns)]
    kb = creek.build(rows, findings=["town", "item"])
    receipt = kb.retain({"town": "BANGOR", "item": "flagne"})
    assert {value.value: value.nearest for value in receipt.new_values} == {
        "BANGOR": None,
        "flagne": "flange",
    }
    assert "nats" not in str(receipt)
