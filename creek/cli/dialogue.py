"""`creek ask --interactive`. The talk goes to standard error, so that the answer can be piped."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, TypeVar

from creek.cli.dialect import COMMAND_LINE
from creek.cli.terminal import show
from creek.core.errors import CreekError

if TYPE_CHECKING:
    from creek.cases.answer.answer import Answer
    from creek.cases.answer.dialogue import Dialogue

T = TypeVar("T")

_HELP = """Reply with a value, or state any other finding. Tab completes.
Enter or ? means "don't know". Also: back, show (the answer so far), done."""
_DONT_KNOW = ("", "?", "don't know", "dont know", "skip")
_DONE = ("done", "quit", "exit")


def answer_screen(answer: Answer, full: bool = False) -> Iterator[object]:
    """Yield an answer's lines, with its remedies worded for the command line."""
    from creek.views.answer_terminal import answer_lines
    from creek.views.answer_view import answer_view

    return answer_lines(answer_view(answer, COMMAND_LINE), full=full, full_option="--all")


def converse(dialogue: Dialogue) -> Dialogue:
    """Ask until the user is done, or the input ends."""
    from creek.views.answer_terminal import turn_lines

    _say(_HELP)
    _say(dialogue, turn_lines)
    while (line := _read(dialogue)).casefold() not in _DONE:
        if dialogue.question is None and line.casefold() in _DONT_KNOW:
            break
        try:
            dialogue = _turn(dialogue, line)
            _say(dialogue, turn_lines)
        except CreekError as error:
            _say(f"error: {error.worded(COMMAND_LINE)}")
    _say(" ")
    return dialogue


def _turn(dialogue: Dialogue, line: str) -> Dialogue:
    """Act on one line. A value that is spelt like a command is given as ATTRIBUTE=VALUE."""
    if line.casefold() == "back":
        return dialogue.back()
    if line.casefold() == "show":
        _say(dialogue.answer, answer_screen)
        return dialogue
    if line.casefold() in _DONT_KNOW:
        return dialogue.skip()
    return dialogue.reply(line) if dialogue.question else dialogue.state(line)


def _read(dialogue: Dialogue) -> str:
    try:
        if sys.stdin.isatty() and sys.stdout.isatty():
            _complete_from(dialogue)
            return input("> ").strip()
        print("> ", end="", file=sys.stderr, flush=True)
        line = input().strip()
    except EOFError:
        return _DONE[0]
    if not sys.stdin.isatty():
        _say(line or " ")
    return line


def _complete_from(dialogue: Dialogue) -> None:
    with contextlib.suppress(ImportError):  # Windows has no readline.
        import readline

        readline.set_completer_delims("")
        readline.set_completer(lambda start, i: [*dialogue.completions(start), None][i])
        is_libedit = "libedit" in (readline.__doc__ or "")
        readline.parse_and_bind("bind ^I rl_complete" if is_libedit else "tab: complete")


def _say(result: T, view: Callable[[T], Iterable[object]] | None = None) -> None:
    with contextlib.redirect_stdout(sys.stderr):
        show(result, False, view)
