from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, TypedDict, Unpack

import numpy as np
import pytest

from creek import CreekError
from creek.core.arguments import checked

if TYPE_CHECKING:
    from decimal import Decimal


class Reading(TypedDict, total=False):
    sheet: Annotated[str | None, "The sheet of a workbook."]


@checked
def load(
    path: str | Path,
    k: int = 1,
    *,
    share: float = 0.5,
    columns: Sequence[str] = (),
    mode: Literal["a", "b"] = "a",
    force: bool = False,
    price: Decimal | None = None,
    **reading: Unpack[Reading],
):
    return path, k, reading


def test_a_call_that_fits_goes_through():
    assert load("a", 2, sheet="s", price=object()) == ("a", 2, {"sheet": "s"})


def test_numpy_values_pass_for_pythons():
    given = {"share": np.float32(1), "columns": np.array(["a"]), "force": np.True_}
    assert load(Path("a"), np.int64(2), **given)[1] == 2


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"shet": "s"}, "`load` has no parameter `shet`. Did you mean `sheet`?"),
        ({"zzz": 1}, "It takes path, k, share, columns, mode, force, price, sheet."),
        ({"k": 1.5}, "`k` of `load` must be a whole number, not float."),
        ({"k": None}, "k has no value. Give it a whole number."),
        ({"sheet": 3}, "`sheet` of `load` must be text, not int."),
        ({"columns": 3}, "must be a list, not int."),
        ({"force": "no"}, "must be True or False, not str."),
        ({"mode": 1}, "must be text, not int."),
    ],
)
def test_a_keyword_that_does_not_fit_is_named(given, message):
    with pytest.raises(CreekError) as raised:
        load("a", **given)
    assert message in str(raised.value)


def test_a_positional_argument_is_checked_and_the_error_is_a_type_error():
    with pytest.raises(TypeError, match="`path` of `load` must be text or a Path, not bytes"):
        load(b"a")
