"""Units of measure: what a spelling may mean, and numbers from one unit into another."""

from __future__ import annotations

import functools
import itertools
import math
import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from creek.core import names
from creek.core.errors import CreekError
from creek.core.messages import Operation, Option, Phrase
from creek.warehouse import cells
from creek.warehouse.units import unit_names

DIGITS = 7
"""The significant digits of a converted number, as in published tables, unless it had more."""

_ATMOSPHERE = 101_325.0
"""In pascals: the zero of a gauge."""
_LONGEST_UNIT = 60
"""Longer text is no unit, and is spared the parsing."""
_MOST_FACTORS = 5
"""With two meanings to a word, this bounds the meanings of a spelling."""

_DEGREES = re.compile(
    r"(?i)(?<![a-z_])(?:deg(?:ree)?s?\.?|°) ?(?=(?:[cfkr]|api|celsius|centigrade|fahrenheit)\b)"
)
_SQUARE_OR_CUBIC = re.compile(r"(?i)(?<![a-z_])(?:(sq)(?:uare |\.? ?)|cu(?:bic |\. ?| ))([a-z]+)")
_PER = re.compile(r"(?i) ?/ ?|(?:^| )per (?!cent)")
_TIMES = re.compile(r"(?<!\*)\*(?!\*)|[ ·⋅.]|-(?![0-9])")
_FACTOR = re.compile(r"([1-9][0-9]{0,3})?(.*?)(?:(?:\^|\*\*)?(-?[1-9]))?")
_DATUM = re.compile(r"(?i)(.+?)[ _-]?\(?(?:(g|ga|gauge|gage)|(a|abs|absolute)|d|diff)\)?")
_AMPLITUDE = re.compile(
    r"(?i)(.+?)[ _,-]*\(?(?:(rms)|(p-?p|pk-?pk|peak[ -](?:to[ -])?peak)|(?:0-)?(?:pk|peak))\)?"
)
_SIGN_FIRST = re.compile(r"([-+(]?) ?([A-Z]{0,2}[$€£¥₹]|[A-Z]{3}) ?([-+]?[0-9.,][0-9.,' ]*[-)]?)")
_UNIT_WITH_DIGITS_FIRST = re.compile(r"(?i)([-+]?[0-9.,]+) ((?:1/[a-z]|(?:e|10\^)[36] ?m).*)")
_IN_BRACKETS = re.compile(r"\((.*[0-9]) ?([$€£¥%])\)")


class UnitError(CreekError):
    """A unit that does not convert to the one that is wanted."""


class AmbiguousUnitError(UnitError):
    """A unit that converts in more than one way."""


class Basis(NamedTuple):
    """How an amount was taken. Within a `family`, it counts in proportion to its `weight`."""

    family: str
    weight: float


@dataclass(frozen=True)
class Unit:
    """One meaning of a spelling: `size` times a product of powers of root units.

    `zero` is where its scale starts, and is `None` if the spelling does not say, as "psi" does not.
    """

    size: float = 1.0
    powers: frozenset[tuple[str, float]] = frozenset()
    zero: float | None = None
    basis: Basis | None = None

    def times(self, other: Unit, power: int) -> Unit:
        """Return the product with a power of `other`. A compound unit has no zero."""
        powers = dict(self.powers)
        for root, exponent in other.powers:
            powers[root] = powers.get(root, 0) + exponent * power
        return Unit(
            self.size * other.size**power,
            frozenset(item for item in powers.items() if item[1]),
            basis=self.basis
            or (other.basis and Basis(other.basis.family, other.basis.weight**power)),
        )


@dataclass(frozen=True)
class Conversion:
    """The map `amount * scale + shift`, rounded so that it shows no noise of the arithmetic."""

    scale: float = 1.0
    shift: float = 0.0

    def __call__(self, amount: float) -> float:
        if self == SAME or not math.isfinite(amount):
            return amount
        converted = amount * self.scale + self.shift
        if abs(converted) < abs(self.shift) * 10**-DIGITS:  # 32 °F is 0 °C, and not 4e-15.
            return 0.0
        digits = len(f"{abs(amount):.14e}".partition("e")[0].replace(".", "").rstrip("0"))
        return float(f"{converted:.{max(digits, DIGITS)}g}")


SAME = Conversion()


def is_unit(spelling: str) -> bool:
    """Return whether `spelling` names a unit."""
    return bool(meanings(spelling))


def is_usual_unit(spelling: str) -> bool:
    """Return whether `spelling` is made of the field's units alone, and none of Pint's others.

    Pint makes a unit of many a short word, so this is the test for words that may be no unit.
    """
    return bool(meanings(spelling, usual=True))


def is_currency(spelling: str) -> bool:
    """Return whether `spelling` is a currency's sign or code."""
    return spelling.lower() in _CURRENCIES


def split(text: str) -> tuple[str, str] | None:
    """Return the number in `text` as it is written, and the unit or the sign beside it.

    >>> split("4,5 bar"), split("-$1,200"), split("EUR 40"), split("12")
    (('4,5', 'bar'), ('-1,200', '$'), ('40', 'EUR'), None)
    """
    text = cells.symbol(text).replace("\N{MINUS SIGN}", "-")
    if first := _SIGN_FIRST.fullmatch(text):
        amount = first[1] + first[3]
        is_money = is_currency(first[2]) and cells.number_readings(amount) != (None, None)
        return (amount, first[2]) if is_money else None
    if bracketed := _IN_BRACKETS.fullmatch(text):
        return f"({bracketed[1]})", bracketed[2]
    if spaced := _UNIT_WITH_DIGITS_FIRST.fullmatch(text):  # "1500 1/min", "2 e3m3"
        return spaced[1], spaced[2]
    return cells.amount_and_unit(text)


def read_amount(text: str, target: str, decimal: str | None = None) -> float | None:
    """Return a number with its unit in the `target` unit, or `None` if `text` is not one.

    >>> read_amount("590 psig", "barg"), read_amount("$1,200.50", "USD"), read_amount("12", "m")
    (40.67907, 1200.5, None)
    """
    if not (parts := split(text)) or (amount := cells.parse_number(parts[0], decimal)) is None:
        return None
    if (number := convert(amount, parts[1], target)) is None:
        raise UnitError(
            f'"{parts[1]}" does not convert to {target}. '
            "Give a unit of the same quantity, or the number alone."
        )
    return number


def convert(amount: float, unit: str, target: str) -> float | None:
    """Return `amount` of `unit` in the `target` unit, or `None` if they measure different things.

    >>> convert(150, "bbl", "m3"), convert(50, "Hz", "rpm"), convert(1, "lb/100ft2", "Pa")
    (23.84809, 3000.0, 0.4788026)
    """
    try:
        converted = conversion(unit, target)(amount)
    except AmbiguousUnitError:
        raise
    except UnitError:
        return None
    return converted if math.isfinite(converted) else None


@functools.lru_cache(1024)
def conversion(unit: str, target: str) -> Conversion:
    """Return the one way from `unit` to `target`, or raise a `UnitError` that says why not."""
    if unit == target or target.upper() in unit_names.SHARED_SIGNS.get(unit, ()):
        return SAME
    sources, targets = meanings(unit), meanings(target)
    if sources and sources == targets:
        return SAME
    if names.fold(unit) == names.fold(target) and (sources & targets or not (sources and targets)):
        return SAME
    pairs = [(a, b) for a, b in itertools.product(sources, targets) if a.powers == b.powers]
    if not pairs:
        raise UnitError(f'"{unit}" does not convert to {target}.')
    if any(a.basis and b.basis and a.basis.family != b.basis.family for a, b in pairs):
        raise AmbiguousUnitError(
            f'"{unit}" does not convert to {target}: the ratio of a peak to an RMS value depends '
            f"on the waveform. Give it in {target}."
        )
    first, *others = sorted((_between(*pair) for pair in pairs), key=lambda way: way.scale)
    if not all(math.isclose(way.scale, first.scale) for way in others):
        raise _ambiguity(unit, target)
    return first


def are_comparable(unit: str, target: str) -> bool:
    """Return whether two units measure the same thing, even if the factor is in doubt."""
    try:
        return convert(1, unit, target) is not None
    except AmbiguousUnitError:
        return True


def references(spelling: str) -> set[tuple[float | None, Basis | None]]:
    """Return the zero and the basis that a spelling states, as "psig" does and "psi" does not."""
    return {(meaning.zero, meaning.basis) for meaning in meanings(spelling)} - {(None, None)}


def _between(source: Unit, target: Unit) -> Conversion:
    """Return the conversion. A unit that states no zero or basis shares the other's."""
    scale, shift = source.size / target.size, 0.0
    if source.basis and target.basis:
        scale *= source.basis.weight / target.basis.weight
    if source.zero is not None and target.zero is not None:
        shift = (source.zero - target.zero) / target.size
    return SAME if math.isclose(scale, 1) and not shift else Conversion(scale, shift)


def _ambiguity(unit: str, target: str) -> AmbiguousUnitError:
    """Return the error that names the ambiguous word, with the plainer ways to write it."""
    if found := _ambiguous_word(unit):
        word, plainer = found
        return AmbiguousUnitError(f'"{word}" has several meanings.', f"Write {plainer}.")
    if found := _ambiguous_word(target):
        word, plainer = found
        return AmbiguousUnitError(
            f'"{word}" has several meanings.',
            f"Say which it is: {plainer}.",
            Phrase("Use {} with {}.", Operation("edit.set"), Option("relabel", True)),
        )
    return AmbiguousUnitError(f'"{unit}" converts to {target} in several ways. Spell it out.')


def _ambiguous_word(spelling: str) -> tuple[str, str] | None:
    """Return a word of the spelling that has several sizes, and its plainer spellings."""
    for word in re.findall(r"\w+", _tidy(spelling)):
        plainer = unit_names.PLAINER.get(word.lower().removesuffix("s"))
        if plainer and len({meaning.size for meaning in meanings(word)}) > 1:
            return word, plainer
    return None


@functools.lru_cache(4096)
def meanings(spelling: str, usual: bool = False) -> frozenset[Unit]:
    """Return all that `spelling` may mean; if `usual`, among the field's own units alone."""
    if len(spelling) > _LONGEST_UNIT:
        return frozenset()
    spelling = _tidy(spelling)
    for read in (_listed, _qualified, _compound):
        if found := frozenset(read(spelling, usual)):
            return found
    return frozenset()


def _tidy(spelling: str) -> str:
    """Return one form for degrees, powers and spaces: "deg. F" is "°F", and "sq ft" is "ft2"."""
    spelling = re.sub("[º˚]", "°", spelling.replace("″", '"'))
    spelling = " ".join(unicodedata.normalize("NFKC", spelling).split()).removesuffix(".")
    spelling = _DEGREES.sub("°", spelling.replace("\N{MINUS SIGN}", "-"))
    spelling = re.sub(r"(?i)^10\^?([36]) ?m\^?3", r"e\1m3", spelling)
    spelling = _SQUARE_OR_CUBIC.sub(lambda m: m[2] + ("2" if m[1] else "3"), spelling)
    return re.sub(r"(?i)(?<=m)(?:\^|\*\*)3", "3", spelling)


def _listed(spelling: str, usual: bool = True) -> list[Unit]:
    """Return the meanings that the tables give to a whole spelling."""
    if spelling in _EXACT_CASE:
        return [_sized(expression) for expression in _EXACT_CASE[spelling]]
    word = re.sub(r"\.? |[-·⋅*]|(?<=\w\w)\.", "_", spelling.lower()).replace("w.", "w")
    singular = word.removesuffix("s") if len(word) > 2 else word
    return list(_any_case(word)) or list(_any_case(singular))


def _any_case(word: str) -> Iterator[Unit]:
    for expression in _ANY_CASE.get(word, ()):
        is_absolute = expression in ("atmosphere", "torr")
        yield replace(_sized(expression), zero=0.0 if is_absolute else None)
    for degree, zero in _TEMPERATURES.get(word, ()):
        yield Unit(degree, _sized("kelvin").powers, zero)
    for kelvins, volumes in _STANDARD_VOLUMES.items():
        for expression in volumes.get(word, ()):
            yield replace(_sized(expression), basis=Basis("gas", 1 / kelvins))
    for name in (*_CURRENCIES.get(word, ()), *_NONLINEAR.get(word, ())):
        yield Unit(powers=frozenset({(name, 1)}))


def _qualified(spelling: str, usual: bool) -> Iterator[Unit]:
    """Yield the meanings of a pressure that says "gauge", or a vibration that says "peak"."""
    if datum := _DATUM.fullmatch(spelling):
        for unit in meanings(datum[1], usual=True):
            if unit.powers == (pascal := _sized("pascal")).powers:
                zero = _ATMOSPHERE * pascal.size if datum[2] else 0.0 if datum[3] else None
                yield replace(unit, zero=zero)
    if amplitude := _AMPLITUDE.fullmatch(spelling):
        basis = Basis("rms", 1) if amplitude[2] else Basis("peak", 0.5 if amplitude[3] else 1)
        yield from (replace(unit, basis=basis) for unit in meanings(amplitude[1], usual=True))


def _compound(spelling: str, usual: bool) -> Iterator[Unit]:
    """Yield the meanings of a product of words. All that follows a slash divides."""
    factors: list[list[tuple[Unit, int]]] = []
    for position, part in enumerate(_PER.split(spelling)):
        part = part.strip("() ")
        words = [part] if _listed(part) else list(filter(None, _TIMES.split(part)))
        if position and not words:
            return
        for word in words:
            sign = -1 if position else 1
            factors.append([(unit, sign * power) for unit, power in _factor(word, usual)])
    if len(factors) > _MOST_FACTORS:
        return
    for choice in itertools.product(*factors):
        product = functools.reduce(lambda unit, factor: unit.times(*factor), choice, Unit())
        if any(unit.powers for unit, _ in choice) or re.search(r"[^\W\d]", spelling):
            yield product
        if product.powers == frozenset({("second", -1)}):  # A shaft's speed is written "1/min".
            yield product.times(_sized("revolution"), 1)


def _factor(word: str, usual: bool) -> list[tuple[Unit, int]]:
    """Return the meanings of a word such as "100ft2", each with the power to raise it to."""
    if found := _listed(word):
        return [(unit, 1) for unit in found]
    if word.isascii() and word.isdigit():
        return [(Unit(float(word)), 1)] if int(word) else []
    parts = _FACTOR.fullmatch(word)
    assert parts
    count, name, power = Unit(float(parts[1] or 1)), parts[2], int(parts[3] or 1)
    found = _listed(name) or ([] if usual else _known_to_pint(name))
    return [(count.times(unit, power), 1) for unit in found]


def _known_to_pint(word: str) -> list[Unit]:
    """Return Pint's meaning of a word. Pint evaluates its input, so it gets only a name."""
    if not re.fullmatch(r"[^\W\d]+", word):
        return []
    for spelling in (word, word.lower(), word.lower().replace("litre", "liter")):
        try:
            # A scale that does not start at zero, such as a logarithmic one, has no one size.
            if _registry().Quantity(0.0, spelling).to_root_units().magnitude == 0:
                return [_sized(spelling)]
        except Exception:  # Pint lets out whatever its tokenizer and its arithmetic raise.
            continue
    return []


@functools.cache
def _sized(expression: str) -> Unit:
    """Return a Pint expression in root units. They keep the radian, so a hertz is 60 rpm."""
    quantity = _registry().parse_expression(expression).to_root_units()
    return Unit(float(quantity.magnitude), frozenset(quantity.unit_items()))


@functools.cache
def _registry() -> Any:
    import pint  # It takes half a second, which most tables need not spend.

    return pint.UnitRegistry()


def _by_spelling(table: Mapping[Any, str]) -> dict[str, list[Any]]:
    inverted: dict[str, list[Any]] = {}
    for meaning, spellings in table.items():
        for spelling in spellings.split():
            inverted.setdefault(spelling, []).append(meaning)
    return inverted


_ANY_CASE = _by_spelling(unit_names.ANY_CASE)
_EXACT_CASE = _by_spelling(unit_names.EXACT_CASE)
_TEMPERATURES = _by_spelling(unit_names.TEMPERATURES)
_CURRENCIES = _by_spelling(unit_names.CURRENCIES)
_NONLINEAR = _by_spelling(unit_names.NONLINEAR)
_STANDARD_VOLUMES = {t: _by_spelling(table) for t, table in unit_names.STANDARD_VOLUMES.items()}
