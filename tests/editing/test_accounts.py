"""What a retain records beyond its base's columns, and what replacing erases."""

import pytest

import creek


@pytest.fixture
def bare():
    """Simulated cases with no narrative, and with a finding that has the name "repair"."""
    rows = [{"id": n, "repair": "ab"[n % 2], "cause": ["wear", "rust"][n % 2]} for n in range(12)]
    return creek.build(rows, id="id", diagnosis="cause", findings=["repair"])


def test_a_narrative_and_a_repair_get_attributes_only_when_their_case_is_stored(bare):
    told = {"text": "squeals when cold", "repair": "drained; changed the belt"}
    assert bare.retain({"cause": "wear"}, dry_run=True, **told).revision == 0
    with pytest.raises(creek.CreekError, match="stored already"):
        bare.retain({"cause": "wear"}, id="1", **told)
    assert (bare.revision, bare.snapshot.schema.texts) == (0, ())

    for id_ in "first", "second":
        bare.retain({"cause": "wear"}, id=id_, **told)
    (repair,) = bare.snapshot.schema.with_role("solution")
    assert bare.cases["second"][repair.name] == ("drained", "changed the belt")
    assert bare.cases["second"]["narrative"] == told["text"]
    assert bare.ask(text="squeals").matches[0].id in ("first", "second")


def test_a_receipt_names_the_cells_that_replacing_erases(bare):
    records = [{"id": "1", "repair": "a"}, {"id": "2", "repair": "b"}, {"id": "x", "repair": "a"}]
    receipt = bare.retain(records, replace=True, dry_run=True)
    assert receipt.erased == {"cause": ("1", "2")}
    assert "erases 2 stored cells" in receipt.warnings[0]
    assert "cause of 1" in str(receipt)
