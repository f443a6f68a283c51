import pytest

from creek.bn_bridge import results


def test_grouping_puts_alike_values_side_by_side_and_keeps_each_figure():
    matrix = ((1, 0.1, 0.9, 0.2), (0.1, 1, 0.1, 0.6), (0.7, 0.1, 1, 0.1), (0.2, 0.6, 0.1, 1))
    similarity = results.Similarity("part", tuple("abcd"), matrix)
    grouped = similarity.grouped()
    assert {frozenset(grouped.values[:2]), frozenset(grouped.values[2:])} == {
        frozenset("ac"),
        frozenset("bd"),
    }
    assert grouped.to_frame().loc[[*"abcd"], [*"abcd"]].equals(similarity.to_frame())
    assert similarity.closest(2) == [("a", "c", pytest.approx(0.8)), ("b", "d", 0.6)]
