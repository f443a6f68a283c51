"""Numbers given in another unit than their attribute's."""

from __future__ import annotations

import functools
import re
from typing import Any

import pint

from creek import names
from creek.cases.attributes import Attribute
from creek.errors import CreekError

# Engineers' units that Pint lacks. Gauge pressure is measured from one atmosphere.
_DEFINITIONS = (
    "ppg = pound / gallon",
    "specific_gravity = kilogram / liter = sg = SG",
    "psig = psi; offset: 14.695949",
    "barg = bar; offset: 1.01325",
    "gpm = gallon / minute",
    "lpm = liter / minute",
    "mcf = 1000 * foot ** 3 = MCF",
)
# Pint evaluates what it is given, so it is given nothing but names, slashes and small powers.
_FACTOR = r"(?:[0-9]{1,4} ?)?(?:[^\W\d]|[%°])+(?:(?:\^|\*\*)?-?[0-9])?"
_UNIT = re.compile(rf"{_FACTOR}(?: ?[/* ] ?{_FACTOR}){{0,4}}")
_BARE_POWER = re.compile(r"(?<=[a-zA-Z])([23])\b")


def convert(amount: float, unit: str, attribute: Attribute) -> float:
    """`amount` of `unit`, in the attribute's own unit.

    >>> density = Attribute(id="density", name="density", kind="number", unit="kg/l")
    >>> round(convert(12.9, "ppg", density), 3)
    1.546
    """
    if not attribute.unit:
        raise CreekError(
            f'{attribute.name} has no unit to convert "{unit}" to. Give the number alone, '
            "or set the attribute's unit."
        )
    if unit == attribute.unit:
        return amount
    try:
        source, target = _parse(unit), _parse(attribute.unit)
        quantity = _registry().Quantity(amount * source.magnitude, source.units)
        return float(f"{quantity.to(target.units).magnitude / target.magnitude:.7g}")
    except (pint.PintError, ValueError, ZeroDivisionError) as error:
        if names.fold(unit) == names.fold(attribute.unit):
            return amount
        raise CreekError(
            f'{attribute.name} is in {attribute.unit}, and "{unit}" does not convert to that. '
            "Give a unit of the same quantity, or the number alone."
        ) from error


def _parse(unit: str) -> Any:
    if not _UNIT.fullmatch(unit):
        raise ValueError(unit)
    powers = _BARE_POWER.sub(r"**\1", unit)
    # A number belongs to the unit after it, as in lb/100ft2.
    return _registry().parse_expression(re.sub(r"/ ?([0-9]+) ?([^/ ]+)", r"/(\1*\2)", powers))


@functools.cache
def _registry() -> Any:
    registry: Any = pint.UnitRegistry()
    for definition in _DEFINITIONS:
        registry.define(definition)
    return registry
