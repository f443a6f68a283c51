"""Before a command does its work, it is checked that its results have a place to go."""

import functools
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

from creek.core.errors import CreekError
from creek.core.safe_files import refuse_existing, writing_to

T = TypeVar("T")


def writes(*outputs: str, reads: Iterable[str]) -> Callable[[Callable[..., T]], Callable[..., T]]:
    """Name the parameters that hold a command's outputs and inputs. It takes `overwrite` too."""

    def decorate(command: Callable[..., T]) -> Callable[..., T]:
        @functools.wraps(command)
        def run(**arguments: Any) -> T:
            paths = _given(arguments, outputs)
            _check(paths, _given(arguments, reads), arguments["overwrite"])
            return command(**arguments)

        return run

    return decorate


def _given(arguments: dict[str, Any], names: Iterable[str]) -> list[Any]:
    values = [arguments[name] for name in names if arguments[name]]
    return [one for value in values for one in (value if isinstance(value, list) else [value])]


def _check(paths: list[Path], sources: list[object], overwrite: bool) -> None:
    if len({path.resolve() for path in paths}) < len(paths):
        raise CreekError("two results would go to one file. Give each its own.")
    for path in paths:
        from creek.interchange.inputs import refuse_own_input

        # In a folder of results, the inputs that are at risk are tables and runs.
        with writing_to(path):
            inside = (*path.glob("*.csv"), *path.glob("*.txt"), *path.glob("*.run"))
        for place in path, *inside:
            refuse_own_input(place, *sources)
        refuse_existing(path, overwrite)
