"""Columns, bins, coded tables and counts, against pandas."""

import numpy as np
import pandas as pd
import pytest

from creek.core.errors import LimitError
from creek.warehouse.bins import equal_frequency
from creek.warehouse.coded import MAX_STATES, UNKNOWN, CodedTable
from creek.warehouse.column import NOT_APPLICABLE, Column
from creek.warehouse.counts import count


def drawn(seed, choices, rows=300):
    return [choices[i] for i in np.random.default_rng(seed).integers(len(choices), size=rows)]


def states(table, variable):
    names = table.variables[variable].states
    return [None if code == UNKNOWN else names[code] for code in table.codes[variable]]


@pytest.mark.parametrize("distinct", [1, 253, 254, 255, 70_000])
def test_a_column_gives_back_its_cells_at_every_width_of_code(distinct):
    cells = [None, NOT_APPLICABLE, *map(float, range(distinct, 0, -1))]
    assert Column.of("number", cells).cells() == cells


def test_taking_rows_forgets_the_values_of_the_others():
    cells = drawn(0, [None, NOT_APPLICABLE, *"abcdefghij"])
    rows = np.array([5, 3, 3, 40])
    taken, fresh = Column.of("symbol", cells).take(rows), [cells[row] for row in rows]
    assert taken.cells() == fresh
    assert taken.values.tolist() == sorted({cell for cell in fresh if isinstance(cell, str)})


def test_frequencies_are_pandas_value_counts():
    cells = drawn(1, [None, *"abcd"])
    column = Column.of("symbol", cells)
    counts = dict(zip(column.values, column.frequencies, strict=True))
    assert counts == pd.Series(cells).value_counts().to_dict()


@pytest.mark.parametrize("bins", [2, 4, 5])
def test_equal_frequency_bins_are_pandas_quantiles(bins):
    numbers = np.random.default_rng(bins).lognormal(size=200)
    table = CodedTable.of({"x": Column.of("number", numbers.tolist())}, bins)
    assert table.codes[0].tolist() == pd.qcut(numbers, bins, labels=False).tolist()


def test_a_value_that_fills_most_rows_leaves_no_bin_empty():
    numbers = [0.0] * 90 + [float(n) for n in range(1, 11)]
    cuts = equal_frequency(Column.of("number", numbers), 5)
    assert cuts
    assert np.histogram(numbers, [-1, *cuts, 99])[0].all()


def test_a_set_is_coded_as_pandas_dummies():
    cells = drawn(2, [("a",), ("a", "c"), ("b", "c")])
    table = CodedTable.of({"x": Column.of("set", cells)})
    dummies = pd.Series(["|".join(cell) for cell in cells]).str.get_dummies()
    assert [variable.name for variable in table.variables] == ["x=a", "x=b", "x=c"]
    assert np.array_equal(table.codes.T, dummies)


def test_other_rows_are_coded_by_the_same_variables():
    first = CodedTable.of({"x": Column.of("symbol", ["Leak", "rupture", NOT_APPLICABLE])})
    later = {"x": Column.of("symbol", ["LEAK", "new", None, NOT_APPLICABLE])}
    assert states(CodedTable.encode(first.variables, later), 0) == ["Leak", None, None, "n/a"]


def test_too_many_states_are_refused():
    with pytest.raises(LimitError, match="30,001 distinct values"):
        CodedTable.of({"x": Column.of("symbol", map(str, range(MAX_STATES + 1)))})


@pytest.mark.parametrize("chosen", [[0], [2, 0], [0, 1, 2]])
def test_counts_are_pandas_group_sizes(chosen):
    choices = [[None, "a", "b"], [NOT_APPLICABLE, "c", "d", "e"], [None, "f", "g"]]
    cells = {f"v{i}": drawn(i, options) for i, options in enumerate(choices)}
    table = CodedTable.of({name: Column.of("symbol", column) for name, column in cells.items()})
    frame = pd.DataFrame({i: [c and str(c) for c in cells[f"v{i}"]] for i in chosen})
    expected = np.zeros(table.sizes[chosen])
    for key, size in frame.value_counts().items():
        at = tuple(table.variables[i].states.index(s) for i, s in zip(chosen, key, strict=True))
        expected[at] = size
    assert (count(table, chosen) == expected).all()
