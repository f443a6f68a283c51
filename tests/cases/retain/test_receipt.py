import numpy as np
import pytest

from creek.cases.networks.conflict import LEAST_ALARM, conflicts, given_the_rest
from creek.cases.retain.duplicates import SHOWN, duplicates
from creek.cases.retain.indexes import indexings
from creek.warehouse.coded import UNKNOWN
from tests.cases.plant import FINDINGS, SIGNS, built, failures, typical


@pytest.fixture(scope="module")
def kb():
    return built(failures(600))


def receipt(kb, source):
    return kb.retain(source, dry_run=True)


def test_one_propagation_gives_what_leaving_each_finding_out_does(kb):
    network = kb.retriever.models.domain
    random = np.random.default_rng(0)
    codes = np.array([random.integers(UNKNOWN, size, 20) for size in network.sizes], np.int16)
    chances = given_the_rest(network, codes)
    for position in range(len(codes)):
        rest, span = codes.copy(), kb.retriever.models.span(position)
        rest[position] = UNKNOWN
        assert chances[:, span] == pytest.approx(
            network.infer(network.likelihoods(rest))[0][:, span]
        )


def test_the_conflict_is_the_likelihood_ratio_of_one_slip(kb):
    network = kb.retriever.models.domain
    codes = network.sample(1, seed=4).codes

    def chance(position, state):
        other = codes.copy()
        other[position] = state
        return np.exp(network.infer(network.likelihoods(other))[1][0])

    by_slip = [
        np.mean([chance(v, state) for state in range(size) if state != codes[v, 0]])
        for v, size in enumerate(network.sizes)
    ]
    ratio = np.mean(by_slip) / chance(0, codes[0, 0])
    assert conflicts(network, codes).scores[0] == pytest.approx(np.log(ratio))


def test_a_planted_slip_is_named_with_its_likelier_value(kb):
    case = receipt(kb, typical("seal") | {"fault": "bearing"}).case
    assert case.consistent is False
    assert (case.slip.attribute, case.slip.value, case.slip.likelier) == (
        "fault",
        "bearing",
        "seal",
    )


def test_few_clean_cases_are_flagged_though_noise_is_common(kb):
    cases = receipt(kb, failures(1_000, seed=5, first=600)).cases
    assert 5 <= sum(not case.consistent for case in cases) <= 40
    assert sum(case.conflict > LEAST_ALARM for case in cases) > 60


def test_too_few_cases_judge_nothing():
    assert receipt(built(failures(10)), typical("seal")).case.consistent is None


def test_a_number_far_out_is_pointed_out(kb):
    assert receipt(kb, typical("seal", speed=1900)).case.out_of_range == ()
    (line,) = receipt(kb, typical("seal", speed=25)).case.out_of_range
    assert line.startswith("speed is 25, far outside")


def test_only_signs_of_the_fault_are_relevant(kb):
    relevant = receipt(kb, typical("seal")).case.indexing.relevant
    assert relevant
    assert {finding.partition("=")[0] for finding in relevant} < set(SIGNS)


def test_indexes_are_few_and_find_the_case(kb):
    for row in range(0, 600, 20):
        [found] = indexings(kb.retriever.models, [row])
        complete = [match.id for match in kb.ask(found.indexes).matches if match.complete]
        assert f"c{row}" in complete
        assert len(complete) == found.rivals + 1
        assert len(found.indexes) <= found.findings / 2


def test_duplicates_are_those_that_comparing_all_pairs_finds():
    frame = failures(200, fidelity=0.5).assign(speed=lambda f: (f.speed / 200).round())
    cells = frame[list(FINDINGS)].to_numpy()
    differences = (cells[:, None] != cells).sum(axis=2) + 9 * np.eye(200, dtype=int)
    found = duplicates(built(frame).snapshot, range(200))
    assert sum(map(len, found)) > 20
    for row, twins in enumerate(found):
        closest = [n for n in sorted(differences[row])[:SHOWN] if n <= 1]
        assert [len(twin.differs_in) for twin in twins] == closest
        assert [differences[row, int(twin.id[1:])] for twin in twins] == closest


def test_a_twin_with_another_diagnosis_needs_a_look(kb):
    stored = kb.cases["c3"]
    shown = receipt(kb, [typical("seal"), stored | {"id": "n1", "fault": "shaft"}])
    assert f"n1: like c3 (the same findings; diagnosed {stored['fault']})" in str(shown)
