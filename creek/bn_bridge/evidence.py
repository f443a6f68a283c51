"""The states of a variable that users' values stand for."""

import datetime as dt
import math
from bisect import bisect_right
from contextlib import suppress
from numbers import Real
from typing import Any

from creek.core import names
from creek.warehouse import cells
from creek.warehouse.coded import UNKNOWN, Variable
from creek.warehouse.column import EPOCH, spell


def state_code(variable: Variable, value: Any) -> int:
    """Return the state that `value` names or falls in. A blank or "?" is `UNKNOWN`.

    >>> depth = Variable("depth", ("<10", ">=10"), cuts=(10.0,))
    >>> state_code(depth, 12), state_code(depth, "<10"), state_code(depth, None)
    (1, 0, -1)
    """
    if cells.is_blank(value) and not isinstance(value, str):
        return UNKNOWN
    if (code := variable.code(str(value))) != UNKNOWN:
        return code
    if (code := variable.code(symbol := cells.symbol(value))) != UNKNOWN or symbol in ("", "?"):
        return code
    if (number := _number(value)) is not None:
        if variable.cuts is not None:
            return bisect_right(variable.cuts, number)
        for spelling in (spell("number", number), repr(number)):
            if (code := variable.code(spelling)) != UNKNOWN:
                return code
    raise names.unknown_name("state", str(value), variable.states, variable.name)


def _number(value: Any) -> float | None:
    """Return a number, or a date in days, as cuts have them."""
    with suppress(ValueError, OverflowError):
        number = float(value if isinstance(value, Real) else str(value))
        return None if math.isnan(number) else number
    with suppress(ValueError):
        moment = dt.datetime.fromisoformat(str(value)).replace(tzinfo=None)
        return (moment - EPOCH) / dt.timedelta(days=1)
    return None
