"""Units of measure: which words are units, and numbers from one into another."""

from __future__ import annotations

import functools
import math
import re
from typing import Any

import pint

from creek import names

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
_FACTOR = r"(?:[1-9][0-9]{0,3} ?)?(?:[^\W\d]|[%°]){1,30}+(?:(?:\^|\*\*)?-?[1-9])?"
_UNIT = re.compile(rf"{_FACTOR}(?: ?[/* ] ?{_FACTOR}){{0,4}}")
_BARE_POWER = re.compile(r"(?<=[a-zA-Z])([23])\b")
_SQUARE = re.compile(r"(?<![a-z])sq\.? ?([a-z]+)")
_MASS = re.compile(r"\b(lb|kg)s?\b")


def is_unit(word: str) -> bool:
    """Whether `word` names a unit, as it is or in lower case."""
    return _quantity(word) is not None


def convert(amount: float, unit: str, target: str) -> float | None:
    """`amount` of `unit` in the `target` unit; `None` if they do not measure one quantity.

    >>> round(convert(12.9, "ppg", "kg/l"), 3), convert(1, "lb/100ft2", "Pa")
    (1.546, 0.4788026)
    """
    if unit == target:
        return amount
    if (converted := _converted(amount, unit, target)) is not None:
        return converted
    if names.fold(unit) == names.fold(target):
        return amount
    # Gauges say lb and kg for the force of that mass.
    unit, target = (_MASS.sub(r"\1f", spelling) for spelling in (unit, target))
    return _converted(amount, unit, target)


def _converted(amount: float, unit: str, target: str) -> float | None:
    source, wanted = _quantity(unit), _quantity(target)
    if source is None or wanted is None:
        return None
    try:
        quantity = _registry().Quantity(amount * source.magnitude, source.units)
        number = float(f"{quantity.to(wanted.units).magnitude / wanted.magnitude:.7g}")
    except (pint.PintError, ArithmeticError):
        return None
    return number if math.isfinite(number) else None


@functools.lru_cache(1024)
def _quantity(unit: str) -> Any:
    as_written = _parse(unit)
    return _parse(unit.lower()) if as_written is None else as_written


def _parse(unit: str) -> Any:
    unit = _SQUARE.sub(r"\g<1>2", unit)
    if not _UNIT.fullmatch(unit):
        return None
    # A number belongs to the unit after it, as in lb/100ft2.
    expression = re.sub(r"/ ?([0-9]+) ?([^/ ]+)", r"/(\1*\2)", _BARE_POWER.sub(r"**\1", unit))
    try:
        quantity = _registry().parse_expression(expression)
    except Exception:  # Pint lets out whatever its tokenizer and its arithmetic raise.
        return None
    return quantity if isinstance(quantity, pint.Quantity) else None


@functools.cache
def _registry() -> Any:
    registry: Any = pint.UnitRegistry()
    for definition in _DEFINITIONS:
        registry.define(definition)
    return registry
