import pytest

import creek

KINDS = {
    "fouling": ("1535-121G", "aero", "offshore", "gas", "compressor"),
    "wear": ("KG5", "industrial", "onshore", "diesel", "gearbox"),
    "crack": ("Tornado", "light", "barge", "dual", "combustor"),
}
RESPELT = {
    ("fouling", "model"): "Avon 1525-121G",
    ("fouling", "part"): "compresor",
    ("wear", "fuel"): "duals",
}


def turbines():
    """Simulated. Two values have a second spelling; "duals" only looks like "dual"."""
    for cause, values in KINDS.items():
        for n in range(30):
            row = dict(zip(["model", "design", "site", "fuel", "part"], values, strict=True))
            if n % 6 < 5 and n < 24:
                name = [*row][n % 6]
                row[name] = RESPELT.get((cause, name), row[name])
            yield row | {"id": f"{cause}-{n}", "cause": cause}


@pytest.fixture
def kb():
    findings = ["model", "design", "site", "fuel", "part"]
    return creek.build([*turbines()], diagnosis="cause", id="id", findings=findings)


def test_an_accepted_class_is_a_described_concept_that_explains(kb):
    concepts = [proposal for proposal in kb.mining.class_proposals() if proposal.add_concepts]
    assert sorted(proposal.cases[0].split("-")[0] for proposal in concepts) == sorted(KINDS)
    assert not kb.explain("design=aero", "cause=fouling").paths

    kb.proposals.offer("classes", concepts)
    kb.proposals.accept(run="classes")

    added = kb.snapshot.net.find(concepts[0].add_concepts[0].name)
    assert added.description.startswith("30 cases: ")
    assert added.description.endswith(f"A typical one is {concepts[0].cases[0]}.")
    assert kb.explain("design=aero", "cause=fouling").strength > 0.8
    assert kb.explain("design=aero", "site=offshore").strength > 0.5
    assert not kb.mining.check().verdicts
    assert not kb.proposals.offer(
        "classes", [p for p in kb.mining.class_proposals() if not p.merge]
    )


def test_values_merge_only_if_they_are_spelt_alike_and_fall_in_the_same_classes(kb):
    merges = [proposal for proposal in kb.mining.class_proposals() if proposal.merge]
    assert [proposal.summary for proposal in merges] == [
        "merge model=Avon 1525-121G into model=1535-121G",
        "merge part=compresor into part=compressor",
    ]
    kb.proposals.offer("merges", merges)
    kb.proposals.accept(run="merges")
    assert {*kb.cases.to_frame().model} == {"1535-121G", "KG5", "Tornado"}


def test_the_classes_name_cases_by_their_ids(kb):
    members = kb.mining.clusters().by_class()
    assert (
        members.groupby("class").id.agg(lambda ids: len({i[:4] for i in ids})).tolist() == [1] * 3
    )
