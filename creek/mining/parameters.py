"""How a miner's options are declared, once, for the library, the CLI, the API and the form.

The options are the fields of a frozen dataclass. The command line reads them to print its help, so
this module imports nothing heavy.
"""

import dataclasses
import functools
import inspect
import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar, cast

from creek.core.arguments import checked
from creek.core.errors import CreekError
from creek.core.messages import Option, Phrase
from creek.warehouse.options import ReadKeywords, ReadOptions

P = ParamSpec("P")
T = TypeVar("T")
First = TypeVar("First")
Model = TypeVar("Model", bound="Options")

_READING = tuple(field.name for field in dataclasses.fields(ReadOptions))


class Bounds(NamedTuple):
    """The range of a numeric option. An end that is `None` is open."""

    at_least: float | None = None
    above: float | None = None
    at_most: float | None = None
    below: float | None = None

    def check(self, name: str, value: float) -> None:
        """Refuse a value outside the range, and NaN."""
        ends = [
            (self.at_least, operator.ge, "{:,} or more"),
            (self.above, operator.gt, "above {:,}"),
            (self.at_most, operator.le, "at most {:,}"),
            (self.below, operator.lt, "below {:,}"),
        ]
        stated = [(end, holds, words) for end, holds, words in ends if end is not None]
        if not all(holds(value, end) for end, holds, _ in stated):
            wanted = " and ".join(words.format(end) for end, _, words in stated)
            raise CreekError(Phrase("{} must be {}, not {}.", Option(name), wanted, value))


class Control(NamedTuple):
    """How the workbench offers an option. Its API takes only the options that have a control."""

    label: str
    choices: Mapping[Any, str] | None = None
    """The form's values, with their labels. `None` offers the knowledge base's attributes."""
    limit: int | None = None
    """The highest value that a server accepts, since its users share its processors."""


class Parameter(NamedTuple):
    """One option of a miner, as the interfaces read it."""

    name: str
    type: Any
    default: Any
    description: str
    bounds: Bounds
    control: Control | None


_UNBOUNDED = Bounds()


def option(
    default: T, description: str, bounds: Bounds = _UNBOUNDED, control: Control | None = None
) -> T:
    """Declare a field of an `Options` class."""
    metadata = {"description": description, "bounds": bounds, "control": control}
    return dataclasses.field(default=default, metadata=metadata)


def required(description: str) -> Any:
    """Declare a field that has no default."""
    return option(dataclasses.MISSING, description)


@dataclass(frozen=True)
class Options:
    """The base of every miner's options. An instance has passed the check of its bounds."""

    def __post_init__(self) -> None:
        for parameter in self.parameters():
            if (value := getattr(self, parameter.name)) is not None:
                parameter.bounds.check(parameter.name, value)

    @classmethod
    def parameters(cls) -> list[Parameter]:
        """Return the options that were declared with `option`."""
        return [
            Parameter(field.name, field.type, field.default, **field.metadata)
            for field in dataclasses.fields(cls)
            if field.metadata
        ]

    def keywords(self, *left_out: str) -> dict[str, Any]:
        """Return the declared options as keyword arguments, but for those that are `left_out`."""
        wanted = (parameter.name for parameter in self.parameters())
        return {name: getattr(self, name) for name in wanted if name not in left_out}


@dataclass(frozen=True, kw_only=True)
class SourceOptions(Options, ReadOptions):
    """The base for a miner that may read a file, and so takes the reader's options too."""

    def __post_init__(self) -> None:
        Options.__post_init__(self)
        ReadOptions.__post_init__(self)

    @property
    def reading(self) -> ReadKeywords:
        """The reader's options, as keyword arguments."""
        return cast(ReadKeywords, {name: getattr(self, name) for name in _READING})


def takes(
    model: Callable[P, Model], *, reading: bool = True
) -> Callable[[Callable[[First, Model], T]], Callable[Concatenate[First, P], T]]:
    """Turn `function(source, options)` into one whose parameters are the fields of `model`.

    Editors, type checkers and `help` then see each option with its type, default and description.
    A method that mines a knowledge base reads no file, and passes `reading=False`.

    >>> @dataclass(frozen=True)
    ... class Repeating(Options):
    ...     times: int = option(2, "How often.", Bounds(at_least=1))
    >>> @takes(Repeating)
    ... def repeat(text, options):
    ...     return text * options.times
    >>> print(repeat("ab", times=3), inspect.signature(repeat))
    ababab (text, times: int = 2)
    """
    described = {p.name: p.description for p in cast(type[Options], model).parameters()}
    fields = inspect.signature(model).parameters
    if reading and _READING[0] in fields:
        described |= dict.fromkeys(_READING, "How to read a file, as in `ReadKeywords`.")
    # The sort is stable, and puts the parameters that may be positional first.
    named = sorted((fields[name] for name in described), key=lambda parameter: parameter.kind)

    def decorate(function: Callable[[First, Model], T]) -> Callable[Concatenate[First, P], T]:
        own = inspect.signature(function)
        first = next(iter(own.parameters.values()))
        signature = own.replace(parameters=[first, *named])

        @functools.wraps(function)
        def call(*args: Any, **kwargs: Any) -> T:
            given = signature.bind(*args, **kwargs).arguments
            return function(given.pop(first.name), cast(Callable[..., Model], model)(**given))

        call.__signature__ = signature  # type: ignore[attr-defined]
        call.__doc__ = _with_arguments(inspect.getdoc(function) or "", described)
        return checked(call)

    return decorate


def _with_arguments(docstring: str, described: Mapping[str, str]) -> str:
    """Return the docstring with these arguments added to its `Args:`, before any example."""
    prose, prompt, example = docstring.partition(">>>")
    lines = [prose.rstrip()]
    if "Args:" not in prose:
        lines.append("\nArgs:")
    lines += [f"    {name}: {description}" for name, description in described.items()]
    return "\n".join([*lines, "", prompt + example]).rstrip()
