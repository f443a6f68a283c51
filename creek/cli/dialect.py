"""The library's options and operations as the command line names them."""

import shlex
from collections.abc import Mapping

from creek.core.messages import Dialect, Operation, Option

FLAGS = {
    "functions": "function",
    "intervals": "interval",
    "kinds": "kind",
    "runs": "run",
    "source": "from",
}
"""The keyword arguments whose flags are spelt otherwise."""

COMMANDS = {
    "edit.correct_case": "cases correct",
    "edit.link": "net link",
    "edit.merge": "net merge",
    "edit.set": "net set",
    "edit.undo": "undo",
    "edit.unlink": "net unlink",
    "frame": "net show",
    "check": "net check",
    "proposals": "proposals list",
}
"""The operations whose commands are not their paths with spaces for the dots."""

_DATES: dict[object, str] = {
    None: "--dates",
    True: "--dates day-first",
    False: "--dates month-first",
}
"""`day_first` is true or false in Python, and a choice of two words on the command line."""


def _flag(option: Option) -> str:
    if option.name == "day_first":
        return _DATES[option.value]
    name = FLAGS.get(option.name, option.name).replace("_", "-")
    match option.value:
        case None | True:
            return f"--{name}"
        case False:
            return f"--no-{name}"
        case Mapping() as pairs:
            values = [f"{key}={value}" for key, value in pairs.items()]
        case list() as items:
            values = list(map(str, items))
        case value:
            values = [str(value)]
    return " ".join(f"--{name} {shlex.quote(value)}" for value in values)


def _command(operation: Operation) -> str:
    words = [COMMANDS.get(operation.path, operation.path.replace(".", " "))]
    words += (_flag(a) if isinstance(a, Option) else shlex.quote(a) for a in operation.arguments)
    return f"`creek {' '.join(words)}`"


COMMAND_LINE = Dialect(_flag, _command)
