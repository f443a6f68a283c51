"""The flags of `creek mine`, made from the miners' own options."""

import functools
from collections.abc import Callable, Collection
from typing import Annotated, Any, NamedTuple

import typer

from creek.cli import options
from creek.mining.options import Label, Labels, Names, Pairs
from creek.mining.parameters import Options, Parameter

Command = Callable[..., None]
Given = dict[str, Any]
"""The options that the user gave, as the library's keyword arguments."""


class _Flag(NamedTuple):
    """How the command line takes an option of some type."""

    type: Any
    metavar: str | None
    parse: Callable[[Any], Any] = lambda value: value


_PAIRS = {"literals": ("--literal", "COLUMN=KIND"), "dated": ("--dated", "TABLE=COLUMN")}
"""The flag and the form of each option that is a mapping."""

_LIST = _Flag(list[str] | None, "A,B,...", options.listed)
_BY_TYPE: dict[Any, _Flag] = {
    bool: _Flag(bool, None),
    Label: _Flag(str | None, "COL"),
    Labels: _LIST,
    Names: _LIST,
    **dict.fromkeys([int, int | None], _Flag(int | None, "N")),
    **dict.fromkeys([float, float | None], _Flag(float | None, "X")),
    **dict.fromkeys([str, str | None], _Flag(str | None, "TEXT")),
}
"""An option of any other type, such as a function or a net, is for Python alone."""


def taking(*models: type[Options], but: Collection[str] = ()) -> Callable[[Command], Command]:
    """Give a command a flag for each option of these models, `but` for those named.

    The command gets them as `given`. What the user did not give is left out, so that the library's
    defaults hold.
    """
    parameters = {p.name: p for model in models for p in model.parameters() if p.name not in but}
    flags = {name: flag for name, p in parameters.items() if (flag := _flag(p))}
    declared = {name: _declaration(parameters[name], flag) for name, flag in flags.items()}

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def run(**arguments: Any) -> None:
            given = {}
            for name, flag in flags.items():
                value = arguments.pop(name)
                if value is not None and value is not False:
                    given[name] = flag.parse(value)
            command(**arguments, given=given)

        return options.with_options(run, command, declared, "given")

    return decorate


def _flag(parameter: Parameter) -> _Flag | None:
    if parameter.type == Pairs:
        _, form = _PAIRS[parameter.name]
        return _Flag(list[str] | None, form, functools.partial(options.pairs, form=form))
    return _BY_TYPE.get(parameter.type)


def _declaration(parameter: Parameter, flag: _Flag) -> tuple[Any, Any]:
    """Return the annotation and the default that Typer reads."""
    name, help_ = f"--{parameter.name.replace('_', '-')}", parameter.description
    if parameter.name in _PAIRS:
        name, _ = _PAIRS[parameter.name]
    is_switch = flag.type is bool
    if parameter.default is not None and not is_switch:
        help_ += f" [default: {parameter.default}]"
    declared = typer.Option(name, metavar=flag.metavar, help=help_)
    return Annotated[flag.type, declared], False if is_switch else None
