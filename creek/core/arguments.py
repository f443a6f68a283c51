"""A check of the arguments of public calls, against the names and types in their signatures.

>>> @checked
... def ask(text: str | None = None, *, limit: int = 10) -> None: ...
>>> ask(limt=3)
Traceback (most recent call last):
creek.core.arguments.ArgumentError: `ask` has no parameter `limt`. Did you mean `limit`?
>>> ask(limit="3")
Traceback (most recent call last):
creek.core.arguments.ArgumentError: `limit` of `ask` must be a whole number, not str.
"""

from __future__ import annotations

import functools
import inspect
import math
import numbers
import os
import sys
import types
import typing
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, ParamSpec, TypeVar

from creek.core.errors import CreekError

P = ParamSpec("P")
R = TypeVar("R")


class ArgumentError(CreekError, TypeError):
    """A call with a keyword that it does not take, or an argument of the wrong type."""


class _Expected(NamedTuple):
    """The classes that an argument may have, and what an error calls them."""

    classes: tuple[type, ...]
    description: str


_ANYTHING = _Expected((object,), "anything")
_LIST = _Expected((list, tuple, Iterable), "a list")
_DICT = _Expected((dict, Mapping), "a dict")

# The abstract classes admit NumPy's numbers and pandas' indexes. The concrete ones come first,
# because they are much quicker to test.
_EXPECTED: dict[object, _Expected] = {
    type(None): _Expected((type(None),), "None"),
    str: _Expected((str,), "text"),
    bool: _Expected((bool,), "True or False"),
    int: _Expected((int, numbers.Integral), "a whole number"),
    float: _Expected((float, int, numbers.Real), "a number"),
    Hashable: _Expected((str, Hashable), "a name"),
    os.PathLike: _Expected((os.PathLike,), "a path"),
    Callable: _Expected((Callable,), "a function"),  # type: ignore[arg-type]
    **dict.fromkeys([list, tuple, set, frozenset, Sequence, Collection, Iterable], _LIST),
    **dict.fromkeys([dict, Mapping], _DICT),
}


def checked(function: Callable[P, R]) -> Callable[P, R]:
    """Make a public function or method raise `ArgumentError` for a call that does not fit it.

    Only an argument's own class is tested, and not its items. `**options: Unpack[Options]` admits
    the keys of that `TypedDict`. A type imported only under `TYPE_CHECKING` is not tested.
    """
    # Annotations are read at the first call, when every name in the module is defined.
    parameters = functools.cache(lambda: _Parameters(function))

    @functools.wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        parameters().check(args, kwargs)
        return function(*args, **kwargs)

    return call


class _Parameters:
    """What one function expects of its arguments, by position and by name."""

    def __init__(self, function: Callable[..., object]) -> None:
        self.function = function.__name__
        self.positional: list[str] = []
        self.expected: dict[str, _Expected] = {}
        self.takes_any_keyword = False
        for name, parameter in inspect.signature(function).parameters.items():
            hint = _evaluated(parameter.annotation, function.__module__)
            if parameter.kind is parameter.VAR_KEYWORD:
                self._add_keywords(hint)
            elif parameter.kind is not parameter.VAR_POSITIONAL:
                self.expected[name] = _expected(hint)
                if parameter.kind is not parameter.KEYWORD_ONLY:
                    self.positional.append(name)

    def _add_keywords(self, hint: object) -> None:
        if typing.get_origin(hint) is not typing.Unpack:
            self.takes_any_keyword = True
            return
        (group,) = typing.get_args(hint)
        for name, annotation in group.__annotations__.items():
            self.expected[name] = _expected(_evaluated(annotation, group.__module__))

    def check(self, args: Sequence[object], kwargs: Mapping[str, object]) -> None:
        for name, value in (*zip(self.positional, args, strict=False), *kwargs.items()):
            expected = self.expected.get(name)
            if expected is None:
                if not self.takes_any_keyword:
                    raise self._unknown_keyword(name)
            elif not isinstance(value, expected.classes) and not _scalar_fits(value, expected):
                if value is None:  # As from a form's empty field.
                    raise ArgumentError(f"{name} has no value. Give it {expected.description}.")
                given = type(value).__name__
                raise ArgumentError(
                    f"`{name}` of `{self.function}` must be {expected.description}, not {given}."
                )

    def _unknown_keyword(self, keyword: str) -> ArgumentError:
        import difflib

        known = [name for name in self.expected if name not in ("self", "cls")]
        cause = f"`{self.function}` has no parameter `{keyword}`."
        if nearest := difflib.get_close_matches(keyword, known, n=1):
            return ArgumentError(cause, f"Did you mean `{nearest[0]}`?")
        return ArgumentError(cause, f"It takes {', '.join(known) or 'none'}.")


def _scalar_fits(value: Any, expected: _Expected) -> bool:
    """Return whether a DataFrame's cell fits: NaN or NA as `None`, `np.True_` as `True`."""
    if (isinstance(value, float) and math.isnan(value)) or type(value).__name__ == "NAType":
        return isinstance(None, expected.classes)
    return getattr(value, "shape", None) == () and isinstance(value.item(), expected.classes)


def _evaluated(annotation: object, module: str) -> object:
    """Return the type that an annotation names, or `Any` if only a type checker can tell."""
    if isinstance(annotation, typing.ForwardRef):
        module = annotation.__forward_module__ or module
        annotation = annotation.__forward_arg__
    if not isinstance(annotation, str):
        return Any if annotation is inspect.Parameter.empty else annotation
    try:
        return eval(annotation, vars(sys.modules[module]))  # As `typing.get_type_hints` does.
    except NameError:
        return Any


def _expected(hint: object) -> _Expected:
    origin, parts = typing.get_origin(hint) or hint, typing.get_args(hint)
    if origin is typing.Annotated:
        return _expected(parts[0])
    if origin in (typing.Union, types.UnionType):
        return _any_of([_expected(part) for part in parts])
    if origin is typing.Literal:
        return _any_of([_expected(type(value)) for value in parts])
    if origin in _EXPECTED:
        return _EXPECTED[origin]
    if origin is Any or not isinstance(origin, type) or typing.Protocol in origin.__bases__:
        return _ANYTHING
    if typing.is_typeddict(origin):
        return _DICT
    return _Expected((origin,), f"a {origin.__name__}")


def _any_of(choices: Sequence[_Expected]) -> _Expected:
    classes = tuple(cls for choice in choices for cls in choice.classes)
    descriptions = dict.fromkeys(c.description for c in choices if c.description != "None")
    return _Expected(classes, " or ".join(descriptions))
