"""The networks take a finding in each spelling that `ask` does."""

import pytest

import creek
from creek.cases.answer.completion import complete

DEPTH = "has-depth-of-occurrence"


@pytest.fixture(scope="module")
def drilling():
    return creek.open("drilling")


@pytest.mark.parametrize(
    "typed", ["depth 3000..3500", "not depth 3000..3500", "depth > 9000 ft", "mud dens 12.9 ppg"]
)
def test_what_the_box_completes_is_evidence(drilling, typed):
    option = complete(drilling.snapshot, typed).options[0]
    assert drilling.networks.query([option.item]).moved()[option.attribute] > 0


def test_a_range_with_an_open_end_is_a_bound(drilling):
    ranged, bounded = (drilling.networks.query([DEPTH + end]) for end in ("=4000..", ">=4000"))
    assert ranged.posteriors == bounded.posteriors
