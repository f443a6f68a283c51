import pytest

import creek
from tests.mining.ilp.units import units

KEYS = "--main", "units", "--key", "unit"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "tables").mkdir()
    for name, table in units(80, seed=2).items():
        table.to_csv(tmp_path / "tables" / f"{name}.csv", index=False)
    return tmp_path / "tables"


def test_clauses_decide_rows_and_are_saved_once(run, folder, tmp_path):
    command = "mine", "clauses", folder, *KEYS, "--decision", "state", "-o", tmp_path / "state.pl"
    decisions = run(*command, "--predict", folder, "--json").json
    assert (decisions == units(80, seed=2)["units"].state).mean() > 0.95
    assert "has_events(units_" in (tmp_path / "state.pl").read_text()
    assert run(*command).code == 2


def test_queries_take_their_thresholds(run, folder):
    found = run("mine", "queries", folder, *KEYS, "--frequency", 0.7, "--json").json
    assert min(query["frequency"] for query in found["queries"]) >= 0.7


def test_a_link_that_a_clause_concludes_comes_back_as_a_proposal(run, tmp_path):
    lines = [f"  {kind}-{n}: {{}}" for n in range(6) for kind in ("rig", "test")]
    lines += [f"  leak-{n}: {{tested-by: test-{n}}}" for n in range(6)]
    for n in range(6):
        stated = f", tested-by: test-{n}" * (n > 0)
        lines.append(f"  pump-{n}: {{part-of: rig-{n}, has-fault: leak-{n}{stated}}}")
    (tmp_path / "text").mkdir()
    (tmp_path / "text" / "net.yaml").write_text("\n".join(["concepts:", *lines]))
    base = tmp_path / "pumps.creek"
    creek.init(base, source=tmp_path / "text")

    found = run("mine", "links", base, "tested-by", "--propose", "--json").json
    assert [proposal["summary"] for proposal in found["proposals"]] == ["pump-0 tested-by test-0"]
    kb = creek.open(base)
    kb.proposals.accept(found["proposals"][0]["number"])
    link = kb.snapshot.net.relations["pump-0", "tested-by", "test-0"]
    assert (link.source, "'has-fault'(A, C)" in link.evidence) == ("rule", True)
    assert not kb.mining.links("tested-by").proposals
