from typing import get_args

import pytest

from creek.core.choices import Kind
from creek.warehouse.coded import variables_of
from creek.warehouse.column import NOT_APPLICABLE, Column
from creek.warehouse.kinds.traits import KINDS

WRITTEN = {
    "symbol": "girth weld",
    "number": "12.5",
    "date": "2024-03-31 06:30:00",
    "text": "Seal weeping;  no noise.",
    "set": "dent; rust",
    "sequence": "rinse; dry; rinse",
}


@pytest.mark.parametrize("kind", get_args(Kind))
def test_every_kind_spells_a_cell_as_it_was_read(kind):
    traits = KINDS[kind]
    cell = traits.read(WRITTEN[kind])
    assert isinstance(cell, traits.value_type)
    assert traits.spell(Column.of(kind, [cell])[0]) == WRITTEN[kind]


def test_a_set_forgets_order_and_repeats_and_a_sequence_does_not():
    assert KINDS["set"].read("b; a; b") == ("a", "b")
    assert KINDS["sequence"].read("b; a; b") == ("b", "a", "b")


def test_a_variable_takes_the_callers_cuts_states_or_members():
    depth = Column.of("number", [1.0, 7.0, NOT_APPLICABLE])
    [binned] = variables_of("depth", depth, cuts=(5.0,))
    assert binned.states == ("<5", ">=5", "n/a")
    [named] = variables_of("depth", depth, cuts=(5.0,), states=["a", "b"], not_applicable=False)
    assert named.encode(depth).tolist() == [0, 1, -1]
    marks = Column.of("set", [("dent", "rust"), ("dent",)])
    [rust] = variables_of("marks", marks, key="m", members=["rust"])
    assert (rust.name, rust.column) == ("marks=rust", "m")
    assert [rust.states[code] for code in rust.encode(marks)] == ["yes", "no"]
