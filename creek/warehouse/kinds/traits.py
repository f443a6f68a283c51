"""The table of kinds: what a symbol, a number, a date, a text, a set and a sequence each can do.

Other code asks a kind's traits, as `column.traits` or `attribute.traits`, and does not compare
its name. A new kind is a subclass of `Traits`, listed in `choices.Kind` and in `KINDS`.
An ordered one also needs a reader for whole columns, in `quantities.readings_of`.

>>> KINDS["set"].read("rust; dent; rust"), KINDS["date"].spell(18262.0)
(('dent', 'rust'), '2020-01-01')
"""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any, ClassVar

from creek.core.choices import Kind
from creek.warehouse import cells
from creek.warehouse.cells import Absent, Cell
from creek.warehouse.options import Notation

DECIMAL_MARKS: Mapping[Notation | None, str] = {"decimal-point": ".", "decimal-comma": ","}
_DAY_FIRST: Mapping[Notation | None, bool] = {"month-first": False, "day-first": True}


class Traits:
    """The behaviour of one kind of attribute. The defaults are those of a single symbol."""

    is_symbolic: ClassVar[bool] = True
    """Whether its values, or their members, are symbols, which may be concepts of the net."""
    is_ordered: ClassVar[bool] = False
    """Whether its values are stored as floats, and so have ranges, bins and distances."""
    is_many_valued: ClassVar[bool] = False
    """Whether a cell is a tuple of symbols."""
    has_independent_members: ClassVar[bool] = False
    """Whether each member is a finding of its own, so that one does not rule out another."""
    is_free_text: ClassVar[bool] = False
    """Whether it is searched by its words, and is never a finding or a variable."""
    has_unit: ClassVar[bool] = False
    """Whether its values may be measured in a unit."""
    value_type: ClassVar[type] = str
    """The Python type of a stored value."""
    separators: ClassVar[str] = ""
    """The characters that may divide the members of a cell in a file, in order of preference."""
    example: ClassVar[str] = ""
    """A well-written value, for an error message."""

    def read(self, written: object, notation: Notation | None = None, header: str = "") -> Cell:
        """Return the value that a user wrote, or `None` if it is no value of this kind.

        The `notation` settles text that reads in two ways, and the `header` names its column.
        """
        return cells.symbol(written)

    def spell(self, cell: Cell) -> str:
        """Return a cell as people write it. An unknown one is empty."""
        if cell is None:
            return ""
        if isinstance(cell, tuple):
            return "; ".join(cell)
        return self._spell_number(cell) if isinstance(cell, float) else str(cell)

    def plain(self, cell: Cell) -> Any:
        """Return a cell as JSON holds it: a string, a number, a list or `None`."""
        return list(cell) if isinstance(cell, tuple) else self.recorded(cell)

    def recorded(self, cell: Cell) -> Cell:
        """Return a cell as a user's record holds it: a date, or "does not apply", as text."""
        return str(cell) if isinstance(cell, Absent) else cell

    def pack(self, members: Iterable[str]) -> tuple[str, ...]:
        """Return these members in the form in which a many-valued cell stores them."""
        return tuple(members)

    def _spell_number(self, number: float) -> str:
        return repr(float(number)).removesuffix(".0")


class _Symbol(Traits):
    """One of a few named values, such as a material."""


class _Text(Traits):
    """Prose, such as a narrative."""

    is_symbolic = False
    is_free_text = True

    def read(self, written: object, notation: Notation | None = None, header: str = "") -> Cell:
        return cells.as_text(written).strip()


class _Quantity(Traits):
    """A value on a scale."""

    is_symbolic = False
    is_ordered = True
    value_type = float


class _Number(_Quantity):
    """A count or a measurement."""

    has_unit = True
    example = "12.5"

    def read(self, written: object, notation: Notation | None = None, header: str = "") -> Cell:
        return cells.parse_number(written, DECIMAL_MARKS.get(notation))


class _Date(_Quantity):
    """A day or a moment, stored in days since 1970."""

    example = "2024-03-31"

    def read(self, written: object, notation: Notation | None = None, header: str = "") -> Cell:
        return cells.parse_date(written, _DAY_FIRST.get(notation), header)

    def recorded(self, cell: Cell) -> Cell:
        return None if cell is None else self.spell(cell)

    def _spell_number(self, number: float) -> str:
        return cells.spell_date(number)


class _Collection(Traits):
    """Several symbols in one cell."""

    is_many_valued = True
    value_type = tuple

    def read(self, written: object, notation: Notation | None = None, header: str = "") -> Cell:
        return self.pack(cells.split_members(written)) or None


class _Sequence(_Collection):
    """Symbols in order, perhaps repeated, such as the steps of a repair."""

    separators = ";\n"


class _Set(_Collection):
    """Symbols in no order, such as symptoms. They are stored sorted, each once."""

    has_independent_members = True
    separators = ";|\n,"

    def pack(self, members: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted(set(members)))


KINDS: Mapping[Kind, Traits] = MappingProxyType(
    {
        "symbol": _Symbol(),
        "number": _Number(),
        "date": _Date(),
        "text": _Text(),
        "set": _Set(),
        "sequence": _Sequence(),
    }
)
